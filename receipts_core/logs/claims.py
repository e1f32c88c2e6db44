"""What the agent, or an `echo`, claimed about the work. Claims are shown, and never affect the answer."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from receipts_core.english.negation import CANNOT, NOT
from receipts_core.english.sentences import typed_sentences
from receipts_core.logs import tuning
from receipts_core.logs.record import Record
from receipts_core.logs.result import Claim, Status

_DONE = re.compile(
    r"\b(?:pass(?:es|ed|ing)?|succe(?:ss\w*|eded)|fixed|resolved|completed?|done|works|working|green|verified|finished)\b",
    re.I,
)
_FAILED = re.compile(
    rf"\b(?:still|(?:tests?|build|check|job)(?: is| are)?) fail|{CANNOT}"
    rf"|{NOT} (?:yet )?(?:pass|work|fix|complete|done|succe|finish)",
    re.I,
)
_PLAN = re.compile(
    r"\b(?:let me|let's|I will|I'll|I need|should|if|whether|to (?:see|verify|ensure|make sure))\b|\?$", re.I
)


def claims_in(record: Record) -> tuple[Claim, ...]:
    """The claims of success or failure in the agent's last message that makes any, or else in the last `echo`."""
    for line, remark in reversed(record.remarks[-tuning.MOST_CLAIMS :]):
        if claims := tuple(islice(_claims(re.sub(r"```.*?```", "", remark, flags=re.S), line), tuning.MOST_CLAIMS)):
            return claims
    for step in reversed(record.steps[-tuning.MOST_CHECKS :]):
        for row, text in islice(record.text.backwards(step.output, step.last), tuning.SHORT_TAIL):
            if text.strip() in step.command.echoed and (claims := tuple(_claims(text, record.line_of(row)))):
                return claims
    return ()


def _claims(text: str, line: int) -> Iterator[Claim]:
    for sentence in typed_sentences(text.encode(errors="replace").decode()):
        words = sentence.strip("#*- \r")[: tuning.LONGEST_CLAIM]
        if not _PLAN.search(words) and (_FAILED.search(words) or _DONE.search(words)):
            yield Claim(text=words, line=line, says="failed" if _FAILED.search(words) else "done")


def disagreement(claims: Sequence[Claim], status: Status) -> str | None:
    said = {claim.says for claim in claims}
    if said == {"done"} and status == "failed":
        return "The work is claimed to be done, but the log shows a failure."
    if said == {"done"} and status == "not_shown":
        return "The work is claimed to be done, but the log does not show it."
    if said == {"failed"} and status == "done":
        return "The work is said to have failed, but the log shows it done."
    return None
