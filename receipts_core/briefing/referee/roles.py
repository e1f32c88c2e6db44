"""Whom a sentence is about, and who did what to whom."""

import re
from itertools import pairwise

from receipts_core.briefing.language.lexicon import Stems, lexicon
from receipts_core.briefing.language.statement import Name, Statement, Word, parse, span_of, stems_of
from receipts_core.briefing.referee.quotes import Sentence
from receipts_core.english.sentences import Span

_AUXILIARIES = re.compile(r"(?:\s+(?:has|have|had|also|then|later|will|\w+ly|Inc\.?|Corp\.?|Ltd\.?))*\s+")
_BY = re.compile(r"(?:\s+(?:of|in|on)\s[^,;]{1,40}?)?\s+by\s+(?:the\s+)?")
_PASSIVE = re.compile(r"\b(?:was|were|is|are|been|being|be)\s+(?:\w+ly\s+)?$")
_REFERS_BACK = re.compile(r"(?:Its?|He|His|She|Her|They|Their|The (?:company|firm|group|chain))\b")
_OPENING_PHRASE = re.compile(
    r"\W*(?:(?:In|On|By|During|For|Since|As of|Last|Based on|According to)\b.{0,50}?,(?!\s*\d)\s*)?"
)
_DATELINE = re.compile(r"[A-Z][^–—]{0,50}?(?:[A-Z]{2}|\)|\d{4}|[A-Z][a-z]+\.?)\s+(?:[–—]|--?)\s")
_ARTICLE = re.compile(
    r"(?:(?:[Tt]he|An?|Its|Our|Their)\s+)?"
    r"(?:(?:\w+\s+)?(?:rival|competitor|peer|supplier|customer|partner|subsidiary|parent|owner|founder),?\s+)?"
)
_UNNAMED = re.compile(r"(?i:its?|he|his|she|her|they|their|we|our)\b|[Tt]he\s+(?=[a-z])")
_TAKES_OFFICE = re.compile(r"\b(?:became|appointed|named|elected|promoted|hired|joined|took over)\b")
_REPLACES = re.compile(r"\b(?:succeed(?:s|ed|ing)?|replac(?:es?|ed|ing)|over from)\s+$")
_IS_REPLACED = re.compile(r"\s+(?:was|is|has been)\s+(?:succeeded|replaced)\b")
_OFFICER = re.compile(r"\b(?:officer|C[EFO]O|chief executive|chair\w*|president|director)\b", re.IGNORECASE)
_SHARE_OF = re.compile(r"(?:\b(?:stake|interest|shares|part|assets|division|unit|percent)|%)\s+(?:in|of)\s+$")
_THINGS = re.compile(r"\b(?:than|over|ahead\s+of|behind)\b")


def subject(said: Statement) -> Name | None:
    """The name that a sentence opens with, after any date or place."""
    article = _ARTICLE.match(said.text, _start(said))
    return next((name for name in said.names if article and name[0].span.start == article.end()), None)


def refers_to(said: Statement, claim: Statement, name: Name) -> bool:
    """Whether a sentence's "it" or "the film" stands where the claim has this name."""
    unnamed = _UNNAMED.match(said.text, _start(said))
    if not unnamed:
        return False
    noun = next((word for word in said.words if word.span.start == unnamed.end()), None)
    introduced = [word for word in claim.words if claim.between(word.span, name[0].span).isspace()]
    return name[0] in (subject(claim) or ()) or any(noun and word.stem in noun.alike for word in introduced)


def _start(said: Statement) -> int:
    dateline = _DATELINE.match(said.text)
    opening = _OPENING_PHRASE.match(said.text, dateline.end() if dateline else 0)
    return opening.end() if opening else 0


def other_subject(claim: Statement, sentence: Sentence) -> Name | None:
    """The name that the sentence is about, where that is plainly not whom the claim is about."""
    mine, said = subject(claim), sentence.said
    if not mine:
        return None
    named = not claim.found_in(said).isdisjoint(mine)
    # After a sentence about an officer, "the company" is still the one that the document is about.
    if said.text.startswith("The company") and _OFFICER.search(sentence.before):
        named = named or not claim.found_in(sentence.title).isdisjoint(mine)
    if not named and not subject(said) and _REFERS_BACK.match(said.text):
        said = parse(sentence.before)
        named = not claim.found_in(said).isdisjoint(mine)
    theirs = subject(said)
    if not theirs or not said.found_in(claim).isdisjoint(theirs):
        return None
    # "Globex, a rival of Acme, opened…" names Acme only in passing.
    aside = re.match(r",\s+(?:an?|the|which|who|whose)\s[^,]*,", said.text[theirs[-1].span.end :])
    in_passing = aside and claim.found_in(parse(said.text.replace(aside[0], ""))).isdisjoint(mine)
    return theirs if in_passing or not named else None


def other_doer(claim: Statement, said: Statement) -> tuple[Word, Name] | None:
    """A verb of the claim that the sentence gives to somebody else, and to whom."""
    ours = said.found_in(claim)
    for verb in claim.words:
        mine = None if verb.is_name or verb.is_light else _doer(claim, verb)
        if not mine:
            continue
        doers = [_doer(said, word) for word in said.words if word.stem in verb.alike and not word.is_name]
        if not doers or not all(doers) or any(stems_of(doer or ()) & stems_of(mine) for doer in doers):
            continue
        theirs = doers[0]
        assert theirs
        if not _acts_with(said, mine, theirs) and not (verb.stem in lexicon().symmetric and ours & set(theirs)):
            return verb, theirs
    return None


def done_to_the_doer(claim: Statement, said: Statement) -> Name | None:
    """ "Veltra bought it" against "our purchase of Veltra", where no buyer is named."""
    for verb in claim.words:
        mine = None if verb.is_name or verb.is_light or verb.stem in lexicon().symmetric else _doer(claim, verb)
        for word in said.words if mine else ():
            link = r"\s+" if word.is_past_verb else r"\s+of\s+"
            target = next((n for n in said.names if re.fullmatch(link, said.between(word.span, n[0].span))), ())
            same_act = word.stem in verb.alike and not word.is_name
            if same_act and stems_of(target) & stems_of(mine or ()) and _has_object(claim, verb):
                return target
    return None


def other_object(claim: Statement, said: Statement) -> tuple[Word, Name] | None:
    """ "Bought Dalmore" against "bought Kestrin from Dalmore": the claim's verb, and whom the sentence does it to."""
    for verb in claim.words:
        mine = _object(claim, verb) if verb.is_past_verb and not verb.is_light else None
        objects = [_object(said, word) for word in said.words if word.stem in verb.alike and word.is_past_verb]
        if not (mine and objects and all(objects)) or verb.stem in lexicon().symmetric:
            continue
        if not any(stems_of(name) & stems_of(mine) or _acts_with(said, mine, name) for name in filter(None, objects)):
            return next((verb, name) for name in filter(None, objects))
    return None


def swapped_parties(claim: Statement, said: Statement) -> bool:
    """ "A suit against Ardent by Selvane" against "a suit against us by Ardent"."""
    names = stems_of(word for name in claim.names for word in name)
    for preposition in ("by", "against", "from", "to"):
        mine, theirs = _after(claim, preposition), _after(said, preposition)
        if mine and mine.isdisjoint(theirs) and not theirs.isdisjoint(names):
            return True
    return False


def other_post(claim: Statement, said: Statement) -> Name | None:
    """ "Chief Executive Officer of Norhaven" against "Chief Operating Officer of Norhaven"."""
    for post, body in _posts(claim):
        theirs = [other for other, its_body in _posts(said) if its_body[0].stem == body[0].stem]
        same_kind = [other for other in theirs if other[-1].stem == post[-1].stem]
        if same_kind and not any(stems_of(post) <= stems_of(other) for other in same_kind):
            return same_kind[0]
    return None


def _after(said: Statement, preposition: str) -> Stems:
    governed = re.compile(rf"\b{preposition}\s+(?:the\s+)?$")
    return stems_of(word for name in said.names if governed.search(said.text, 0, name[0].span.start) for word in name)


def _posts(said: Statement) -> list[tuple[Name, Name]]:
    return [(a, b) for a, b in pairwise(said.names) if said.between(a[-1].span, b[0].span) in (" of ", " at ")]


def only_a_share(claim: Statement, said: Statement) -> Name | None:
    """ "Bought Oxbury" against "bought a stake in Oxbury"."""
    objects = stems_of(word for verb in claim.words if verb.is_past_verb for word in _object(claim, verb) or ())
    mentions = [name for name in said.names if name[0].stem in objects]
    shares = [name for name in mentions if _SHARE_OF.search(said.text[: name[0].span.start][-40:])]
    return shares[0] if shares and shares == mentions else None


def was_replaced(claim: Statement, said: Statement) -> bool:
    """ "Brandt became chair" against "Marlowe succeeded Brandt as chair"."""
    mine = stems_of(subject(claim) or ())
    if not _TAKES_OFFICE.search(claim.text):
        return False
    return any(
        _REPLACES.search(said.text[: name[0].span.start]) or _IS_REPLACED.match(said.text, name[-1].span.end)
        for name in said.names
        if name[-1].stem in mine
    )


def _object(said: Statement, verb: Word) -> Name | None:
    name = next((name for name in said.names if said.between(verb.span, name[0].span).isspace()), None)
    return name if name and not re.match(r"['’-]", said.text[name[-1].span.end :]) else None


def _has_object(said: Statement, verb: Word) -> bool:
    return bool(re.match(r"\s+(?:the\b|[A-Z])", said.text[verb.span.end :]))


def reversed_comparison(claim: Statement, said: Statement) -> bool:
    """ "Acme is larger than Globex" against "Globex is larger than Acme"."""
    mine, theirs = _THINGS.search(claim.text), _THINGS.search(said.text)
    if not (mine and theirs):
        return False
    (first, second), (stated_first, stated_second) = _sides(claim, mine.start()), _sides(said, theirs.start())
    return bool(first & (stated_second - stated_first) and second & (stated_first - stated_second))


def _sides(said: Statement, at: int) -> tuple[set[str], set[str]]:
    names = [word for word in said.words if word.is_name]
    return {w.stem for w in names if w.span.start < at}, {w.stem for w in names if w.span.start > at}


def _doer(said: Statement, verb: Word) -> Name | None:
    by = _BY.match(said.text, verb.span.end)
    if by and (agent := next((name for name in said.names if name[0].span.start == by.end()), None)):
        return agent
    if _PASSIVE.search(said.text[: verb.span.start]) or not (verb.is_past_verb or verb.text.endswith("s")):
        return None
    before = [name for name in said.names if name[-1].span.end < verb.span.start]
    if not before:
        return None
    if _AUXILIARIES.fullmatch(said.between(span_of(before[-1]), verb.span)):
        # In "Acme of Ohio bought", Ohio did not buy.
        governed = re.search(
            r"\b(?:of|in|at|from|for|on|to|with)\s+(?:the\s+)?$", said.text[: before[-1][0].span.start]
        )
        return None if governed else before[-1]
    opening = subject(said)
    aside = opening and re.fullmatch(r",[^;]*,\s+(?:ha[sd]\s+)?", said.between(span_of(opening), verb.span))
    return opening if aside else None


def _acts_with(said: Statement, mine: Name, theirs: Name) -> bool:
    """In "Acme and Globex built it", each of them did."""
    for name in said.names:
        if stems_of(name) & stems_of(mine):
            first, second = sorted([span_of(name), span_of(theirs)])
            gap = Span(first.end, second.start)
            if re.fullmatch(r"(?:[\s,(&]|and|the|[A-Z][\w.]*+)+", gap.of(said.text)):
                return True
    return False
