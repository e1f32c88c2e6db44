"""Whom a sentence is about, and who did what to whom."""

import re

from receipts_core.briefing.language.lexicon import lexicon
from receipts_core.briefing.language.statement import (
    Name,
    Statement,
    Word,
    parse,
    span_of,
    stems_of,
    subject,
)
from receipts_core.briefing.referee.quotes import Sentence
from receipts_core.english.sentences import Span

_AUXILIARIES = re.compile(r"(?:\s+(?:has|have|had|also|then|later|will|\w+ly|Inc\.?|Corp\.?|Ltd\.?))*\s+")
_BY = re.compile(r"(?:\s+(?:of|in|on)\s[^,;]{1,40}?)?\s+by\s+(?:the\s+)?")
_PASSIVE = re.compile(r"\b(?:was|were|is|are|been|being|be)\s+(?:\w+ly\s+)?$")
_REFERS_BACK = re.compile(r"(?:Its?|He|His|She|Her|They|Their|The (?:company|firm|group|chain))\b")
# In "Ida Marsh said that the club…", Marsh is the speaker and not the subject.
_SPEAKS = re.compile(r" (?:said|says|confirmed|announced|reported|wrote) (?:that )?the (?!company|firm|group|chain)")
_OFFICER = re.compile(r"\b(?:officer|C[EFO]O|chief executive|chair\w*|president|director)\b", re.IGNORECASE)
_SHARE_OF = re.compile(r"(?:\b(?:stake|interest|shares|part|assets|division|unit|percent)|%)\s+(?:in|of)\s+$")
_THINGS = re.compile(r"\b(?:than|over|ahead\s+of|behind)\b(?!\W*\d)")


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
    if not theirs or not said.found_in(claim).isdisjoint(theirs) or _SPEAKS.match(said.text, theirs[-1].span.end):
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


def doer_is_the_object(claim: Statement, said: Statement) -> bool:
    """Whether the sentence has the claim's doer on the receiving end of the same verb."""
    acts = (
        verb for verb in claim.words if verb.is_past_verb and not verb.is_light and verb.stem not in lexicon().symmetric
    )
    return any(
        stems_of(_doer(claim, verb) or ()) & stems_of(_object(said, word) or ())
        for verb in acts
        for word in said.words
        if word.stem in verb.alike and claim.text.startswith(" the ", verb.span.end)
    )


def only_a_share(claim: Statement, said: Statement) -> Name | None:
    """The name of which the sentence gives only a part: "bought a stake in Oxbury" for "bought Oxbury"."""
    objects = stems_of(word for verb in claim.words if verb.is_past_verb for word in _object(claim, verb) or ())
    mentions = [name for name in said.names if name[0].stem in objects]
    shares = [name for name in mentions if _SHARE_OF.search(said.text[: name[0].span.start][-40:])]
    return shares[0] if shares and shares == mentions else None


def _object(said: Statement, verb: Word) -> Name | None:
    name = next((name for name in said.names if said.between(verb.span, name[0].span).isspace()), None)
    return name if name and not re.match(r"['’-]", said.text[name[-1].span.end :]) else None


def reversed_comparison(claim: Statement, said: Statement) -> bool:
    """Whether the two sides of "than" are swapped: "Globex is larger than Acme" for the reverse."""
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
    """Whether two names act together, as in "Acme and Globex built it"."""
    for name in said.names:
        if stems_of(name) & stems_of(mine):
            first, second = sorted([span_of(name), span_of(theirs)])
            gap = Span(first.end, second.start)
            if re.fullmatch(r"(?:[\s,(&]|and|the|[A-Z][\w.]*+)+", gap.of(said.text)):
                return True
    return False
