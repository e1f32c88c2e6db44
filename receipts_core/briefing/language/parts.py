"""A compound claim as the separate statements that it makes, so that each can be looked for and judged."""

import re
from collections.abc import Iterator

from receipts_core.briefing import tuning
from receipts_core.briefing.language.statement import Statement, parse, span_of
from receipts_core.english.cues import cues
from receipts_core.english.sentences import unwrapped
from receipts_core.text.phrases import capitalized

_AUXILIARY = re.compile(r"\b(?:is|are|was|were|ha(?:s|ve|d)(?: been)?|will|would|can|could|does|did)\b")
_ADVERBS = re.compile(r"(?:(?:also|then|later|now|still|\w+ly) )*")
_JOINT = re.compile(r"; (?:and |but )?|,? (?:and|but) |, (?:while|whereas|although|where) ")
_RELATIVE = re.compile(r", (?:which|who) ([^,]+)(?:,|\.?$)")
_OPENING = re.compile(r"(?:In|On|By|During|After|Before|For|Since|As|At|From|Following)\b.*, (?!\d)")
_PASSIVE = re.compile(r"\w+(?:[ew]n\b| (?:by|in|at|on|to|as|for|from|with)\b)")
_REPORTS = re.compile(r"\b(?:that|if|whether|said|says)\b|[\"“]")


def parts_of(claim: str) -> list[str]:
    """The statements that a claim makes. Just the claim, if it makes one or cannot safely be divided."""
    text = unwrapped(claim)
    if any(cue.kind != "plan" for cue in cues(text)):
        return [text]
    main, asides = _without_asides(text)
    parts = [f"{part.strip(' ,.')}." for part in (*_clauses(main), *asides)]
    return [capitalized(part) for part in parts] if 1 < len(parts) <= tuning.MOST_PARTS else [text]


def _without_asides(text: str) -> tuple[str, list[str]]:
    """A claim less its aside, and the aside: "Acme, which makes boots, grew" gives "Acme makes boots"."""
    for aside in _RELATIVE.finditer(text):
        name = next((name for name in parse(text).names if name[-1].span.end == aside.start()), None)
        rest = text[: aside.start()] + text[aside.end() :]
        if name and _verb(parse(aside[1])) in (0, None) and _verb(parse(rest)) and span_of(name).start < 5:
            return rest, [f"{span_of(name).of(text)} {aside[1]}"]
    return text, []


def _clauses(text: str) -> Iterator[str]:
    for joint in _JOINT.finditer(text):
        left, right = text[: joint.start()], text[joint.end() :]
        verb, next_verb = _verb(parse(left)), _verb(parse(right))
        in_brackets = left.count("(") > left.count(")")
        if not verb or next_verb is None or in_brackets or _REPORTS.search(left):
            continue
        if _ADVERBS.fullmatch(right[:next_verb]):
            # In "wrote and directed it" the verbs share an object. After two verbs, "and" could join this to either.
            if _ends_in_verb(left) or sum(word.is_past_verb for word in parse(left).words) > 1 or " being " in left:
                continue
            right = _subject(left, verb, right[next_verb:]) + right
        elif joint[0][0] not in ",;" or ", " in left[verb:]:
            continue
        yield left
        yield from _clauses(right)
        return
    yield text


def _verb(said: Statement) -> int | None:
    """Where the first word that is plainly a verb begins."""
    past = (word.span.start for word in said.words if word.is_past_verb)
    free = (
        at for at in past if not re.search(r"(?:-|\b(?:the|an?|its|his|her|their) )$", said.text[max(0, at - 8) : at])
    )
    return min([*free, *(found.start() for found in _AUXILIARY.finditer(said.text))], default=None)


def _ends_in_verb(text: str) -> bool:
    return any(word.is_past_verb and word.span.end == len(text) for word in parse(text).words)


def _subject(clause: str, verb: int, following: str) -> str:
    """The subject that a second verb takes from the first clause.

    After "she was born in Leeds", "raised in York" takes the "was" too.
    """
    opening = _OPENING.match(clause, 0, verb)
    auxiliary = _AUXILIARY.match(clause, verb)
    is_passive = not _AUXILIARY.match(following) and _PASSIVE.match(following)
    return clause[opening.end() if opening else 0 : auxiliary.end() + 1 if auxiliary and is_passive else verb]
