"""The reading that needs no model: a claim is borne out only where a source all but quotes it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from receipts_core.briefing.language.lexicon import lexicon
from receipts_core.briefing.language.statement import Statement, Word, parse, span_of, subject
from receipts_core.briefing.language.tables import is_row
from receipts_core.briefing.readers.evidence import words_found
from receipts_core.briefing.referee.comparison import named_by_title
from receipts_core.briefing.referee.numbers import workings
from receipts_core.briefing.referee.quotes import Sentence, sentences_of
from receipts_core.english.cues import cues
from receipts_core.english.quantity import Quantity
from receipts_core.english.sentences import Span, unwrapped

_PASSIVE = re.compile(
    r"(.+?) (?:was|were|is|are|ha(?:s|ve|d) been) (\w+) ([^,;]*?)\bby ([A-Za-z][^,;]*?)(?= (?:in|on|for) |[,;]|\.?$)"
)
_PRONOUN = re.compile(r"(?:It|He|She|They)\b|(Its|His|Her|Their)\b")
_IS_A = re.compile(r" (?:is|was|are|were) (?:an?|the) ")
# Small words that the other rules pass over, and that change what a sentence says.
_TELLING = re.compile(
    r"\b(?:against|(?:to|from|by|with|under|over)(?= (?:the |an? )?[A-Za-z])|every|each|both|some|or|previously|once)\b"
)
_ASIDE = re.compile(r"\([^()]*\)|, (?:an?|the|which|who|whose|\w+ed) [^,]*,")
_CLAUSE_OPENS = re.compile(
    r"(?:^|[,;:|–—\"“(]|\b(?:that|and|but|while|when|after|said|says))\W*(?:(?:the|an?|its|our) )?$", re.IGNORECASE
)


class _Token(NamedTuple):
    span: Span
    value: Word | Quantity | str


def all_but_quoted(claim: Statement, sentence: Sentence) -> list[Sentence]:
    """The sentence, with the one that its "it" points to, if it has the claim's words in the claim's order."""
    if is_row(sentence.said) or workings(claim, [sentence]):
        return [sentence] if has_every_word(claim, [sentence]) else []
    known = named_by_title(claim, sentence).intersection(subject(claim) or ()) - claim.found_in(sentence.said)
    for text, earlier in _readings(sentence):
        described = claim.found_in(earlier[0].said) if earlier and _IS_A.search(earlier[0].text) else frozenset()
        spare = {word.stem for word in known.union(word for word in described if not word.is_name)}
        if any(
            _follows(parse(mine), parse(theirs), spare)
            for mine in _voices(unwrapped(claim.text))
            for theirs in _voices(text)
        ):
            return [sentence, *earlier]
    return []


def has_every_word(claim: Statement, rows: Sequence[Sentence]) -> bool:
    """Whether table rows hold all of a claim's words, in any order. The referee checks the cell and the sum."""
    found, is_worked_out = words_found(claim, rows), bool(workings(claim, rows))
    absent = {word.stem for word in claim.words if word not in found and not word.is_light}
    has_figures = bool(claim.quantities) or is_worked_out
    return has_figures and bool(found) and absent <= (lexicon().comparing if is_worked_out else set())


def _readings(sentence: Sentence) -> Iterator[tuple[str, list[Sentence]]]:
    text = unwrapped(sentence.text)
    yield text, []
    earlier = sentences_of(sentence.passage)[: sentence.number][-1:]
    if earlier and (pronoun := _PRONOUN.match(text)) and (name := subject(earlier[0].said)):
        yield earlier[0].said.show(span_of(name)) + text[pronoun.end() :], list(earlier)


def _voices(text: str) -> Iterator[str]:
    """The sentence as written and, if it is "A was bought by B", as "B bought A"."""
    yield text
    passive = _PASSIVE.match(text)
    if passive and any(word.is_past_verb for word in parse(f"it {passive[2]}").words):
        yield f"{passive[4]} {passive[2]} {passive[1]} {passive[3]}{text[passive.end() :]}"


def _tokens(said: Statement) -> list[_Token]:
    """A sentence's words and figures in order, without the dates, hedges and denials that other rules check."""
    marked = [cue.span for cue in cues(said.text)] + [when.span for when in said.dates]
    tokens = [_Token(word.span, word) for word in said.words] + [_Token(q.span, q) for q in said.quantities]
    figures = [*(q.span for q in said.quantities), *(when.span for when in said.dates)]
    small = (
        found for found in _TELLING.finditer(said.text) if not any(s.start - 1 <= found.end() <= s.end for s in figures)
    )
    tokens += [_Token(Span(*found.span()), found[0]) for found in small]
    return sorted((t for t in tokens if not any(span.holds(t.span.start) for span in marked)), key=lambda t: t.span)


def _follows(claim: Statement, said: Statement, spare: set[str]) -> bool:
    """Whether the claim is an unbroken stretch of the sentence, less its asides and its other figures."""
    theirs = _tokens(said)
    mine = [
        t for t in _tokens(claim) if not (isinstance(t.value, Word) and (t.value.stem in spare or t.value.is_light))
    ]
    if not any(isinstance(token.value, Word) for token in mine):
        return False
    for start, first in enumerate(theirs):
        if _same(mine[0], first) and _opens_a_clause(said, theirs[:start], first, claim):
            places = _matched(mine[1:], theirs, start, said)
            if places and _keeps_light_words(claim, said, Span(first.span.start, theirs[places[-1]].span.end)):
                return True
    return False


def _matched(mine: Sequence[_Token], theirs: Sequence[_Token], last: int, said: Statement) -> list[int]:
    places = [last]
    for token in mine:
        at = next((at for at in range(places[-1] + 1, len(theirs)) if _same(token, theirs[at])), None)
        if at is None or not _may_skip(said, theirs[places[-1]], theirs[places[-1] + 1 : at], theirs[at]):
            return []
        places.append(at)
    return places


def _same(mine: _Token, theirs: _Token) -> bool:
    if isinstance(mine.value, Word) and isinstance(theirs.value, Word):
        return theirs.value.stem in mine.value.alike
    if isinstance(mine.value, Quantity) and isinstance(theirs.value, Quantity):
        return mine.value.follows_from(theirs.value)
    return mine.value == theirs.value


def _is_spare(token: _Token) -> bool:
    word = token.value
    if isinstance(word, Word):
        return word.is_light or word.stem in lexicon().whole or word.stem in lexicon().corporate
    return isinstance(word, Quantity)


def _opens_a_clause(said: Statement, before: Sequence[_Token], first: _Token, claim: Statement) -> bool:
    """Whether the match begins a clause. In "the brother of Ida Marsh won", "Ida Marsh won" does not."""
    telling = [token for token in before if not _is_spare(token)]
    gap = said.text[telling[-1].span.start : first.span.start] if telling else ""
    is_owner = bool(re.search(r"['’]s (?:\w+ )?$", gap)) and not subject(claim)
    return is_owner or any(
        _CLAUSE_OPENS.search(gap[: end.start()]) for end in re.finditer(r"\b(?=\w)|$", gap) if end.start() or not gap
    )


def _may_skip(said: Statement, last: _Token, skipped: Sequence[_Token], following: _Token) -> bool:
    """Whether the claim may leave out these words of the sentence and still say the same."""
    asides = [Span(*aside.span()) for aside in _ASIDE.finditer(said.text, last.span.end, following.span.start)]
    left = [t for t in skipped if not _is_spare(t) and not any(aside.holds(t.span.start) for aside in asides)]
    if not left:
        return True
    first, then = left[0].value, following.value
    # "Acme opened shops and closed a depot" says that Acme closed a depot.
    verbs = all(isinstance(word, Word) and word.is_past_verb for word in (first, then))
    if verbs and said.text.endswith(" and ", 0, following.span.start):
        return True
    # "412 retail stores" are 412 stores.
    return (
        len(left) == 1
        and isinstance(last.value, Quantity)
        and said.between(last.span, left[0].span) == " " == said.between(left[0].span, following.span)
    )


def _keeps_light_words(claim: Statement, said: Statement, stretch: Span) -> bool:
    """Whether no light verb was swapped for another, as "received" for "provided". One may be added or dropped."""
    added = [word for word in claim.words if word.is_light and word not in claim.found_in(said)]
    dropped = [word for word in said.within(stretch) if word.is_light and word not in said.found_in(claim)]
    return not (any(word.is_past_verb for word in added) and any(word.is_past_verb for word in dropped))
