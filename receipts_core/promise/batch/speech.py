"""The promises in a speech, for a person to pick from. The offline reader finds them, so it costs nothing."""

import re
from collections.abc import Iterator

from receipts_core.errors import InputError
from receipts_core.promise import tuning
from receipts_core.promise.offline.goals import goal_of
from receipts_core.promise.offline.statements import SENTENCE_END, clauses, scope_of

LONGEST_SPEECH = 200_000
"""Characters: some three hours of talk."""

_STAGE_DIRECTION = re.compile(r"[(\[](?:applause|laughter|cheer|boo|inaudible|crosstalk)[^()\[\]]{0,40}[)\]]\.?", re.I)
_PARAGRAPH = re.compile(r"\n\s*\n|\n(?=\s*(?:[-*•]|\d+[.)])\s)")
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)]) ")


def promises_in(speech: str) -> list[str]:
    """In the order said, each once, and in the speaker's own words wherever a sentence holds just one."""
    if len(speech) > LONGEST_SPEECH:
        raise InputError(f"The speech has {len(speech):,} characters, and the limit is {LONGEST_SPEECH:,}.")
    return list(dict.fromkeys(promise for sentence in _sentences(speech) for promise in _promises(sentence)))


def _sentences(speech: str) -> Iterator[str]:
    for paragraph in _PARAGRAPH.split("\n".join(_STAGE_DIRECTION.sub(" ", speech).splitlines())):
        # Text from a PDF or an email breaks its lines in mid-sentence.
        text, start = _BULLET.sub("", " ".join(paragraph.split())), 0
        for end in SENTENCE_END.finditer(text):
            yield text[start : end.end()].strip("; ")
            start = end.end()
        yield text[start:]


def _testable(statement: str) -> bool:
    return scope_of(statement).kind in ("commitment", "position") and goal_of(statement) is not None


def _promises(sentence: str) -> list[str]:
    if len(sentence) > tuning.LONGEST_STATEMENT or sentence.rstrip('"”').endswith("?") or not _testable(sentence):
        return []
    found = [clause for clause in clauses(sentence) if _testable(clause.wording)]
    # Taken apart, the promises would lose the deadline or the condition that they share.
    if len(found) < 2 or any(clause.window or clause.precondition for clause in found):
        return [sentence]
    return [clause.wording for clause in found]
