"""Scores answers against their labels. It imports nothing of Receipts, so it cannot share a reader's mistake."""

import math
import re
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

Status = Literal["done", "failed", "not_shown"]
STATUSES: tuple[Status, ...] = ("done", "failed", "not_shown")


class Truth(BaseModel):
    status: Status
    accept: tuple[Status, ...] = ()
    """Other answers that a careful person could defend. They count as right, and earn no credit."""
    line: int | None = None
    step: int | None = None


class Reply(BaseModel):
    status: Status | None
    """None where the reader gave no answer."""
    source: str = ""
    """The SHA-256 of the record that it cites."""
    step: int | None = None
    line: int | None = None
    quote: str | None = None
    headline: str = ""
    raw: str | None = None
    """A model's reply exactly as it was received."""


class Mark(BaseModel):
    right: bool
    faults: tuple[str, ...]
    """Which of status, source, step, line and quote were wrong. Empty if the reply earns full credit."""


class Score(BaseModel):
    right: float
    credited: dict[Status, float]
    receipt_score: float | None
    """The product of the three credited rates. None if the set lacks one of the statuses."""
    false_done: int
    unanswered: int


def _squeezed(text: str) -> str:
    return " ".join(re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", text).split())


def mark(log: str, source: str, truth: Truth, reply: Reply) -> Mark:
    wrong = {"status": reply.status != truth.status}
    if truth.status != "not_shown" and not wrong["status"]:
        lines, quote = log.split("\n"), _squeezed(reply.quote or "")
        cited = lines[reply.line - 1] if reply.line and 0 < reply.line <= len(lines) else ""
        wrong |= {
            "source": reply.source != source,
            "step": truth.step is not None and reply.step != truth.step,
            "line": truth.line is not None and reply.line != truth.line,
            "quote": not quote or quote != _squeezed(cited),
        }
    right = reply.status in (truth.status, *truth.accept)
    return Mark(right=right, faults=tuple(name for name, is_wrong in wrong.items() if is_wrong))


def score(marked: Sequence[tuple[Truth, Reply, Mark]]) -> Score:
    groups = {status: [not m.faults for truth, _, m in marked if truth.status == status] for status in STATUSES}
    rates = {status: sum(group) / len(group) for status, group in groups.items() if group}
    return Score(
        right=round(100 * sum(m.right for _, _, m in marked) / len(marked), 1),
        credited={status: round(100 * rate, 1) for status, rate in rates.items()},
        receipt_score=round(100 * math.prod(rates.values()), 1) if len(rates) == len(STATUSES) else None,
        false_done=sum(reply.status == "done" != truth.status for truth, reply, _ in marked),
        unanswered=sum(reply.status is None for _, reply, _ in marked),
    )
