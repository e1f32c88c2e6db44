"""Plants faults in a copy of a passing record, to show that the answer rests on the line that it cites."""

import re
from collections.abc import Iterator
from dataclasses import replace

from receipts_core.errors import InputError
from receipts_core.frozen import Frozen
from receipts_core.logs.policy.quantities import NUMBER, number
from receipts_core.logs.policy.question import Question, parse_question
from receipts_core.logs.policy.reading import read_offline
from receipts_core.logs.record import Record
from receipts_core.logs.result import LABELS, Status
from receipts_core.logs.text import Text

_FLIPS = (
    (r'failures="0"', 'failures="1"'),
    (r"(exited with |exit.?code:? |<returncode>)0", r"\g<1>1"),
    (r"(?i)\b0 (failed|failures|errors|broken|violations)", r"3 \1"),
    (r"(Failures: )0", r"\g<1>3"),
    (r"\bpassing\b", "failing"),
    (r"\b(?:passed|succeeded|successful|active|running|healthy|valid|ok)\b", "failed"),
    (r"\b(?:PASS(?:ED)?|SUCCESS(?:FUL)?|OK|VALID|Succeeded|Passed)\b", "FAILED"),
)


class Plant(Frozen):
    fault: str
    planted: str | None
    """The line as it was changed to. None where lines were removed."""
    status: Status
    line: int | None
    moved: bool

    @property
    def sentence(self) -> str:
        answer = LABELS[self.status].lower() + (f", by line {self.line}" if self.line else "")
        return f"{self.fault}: the answer {'moves to' if self.moved else 'DOES NOT MOVE from'} {answer}."


def self_test(record: Record, question: str) -> list[Plant]:
    original = read_offline(record, question).proposal
    step = record.step_at(original.row or 0)
    if original.status != "done" or original.row is None or step is None:
        raise InputError("The self-test needs a record that the offline reader finds done.")
    row, line = original.row, record.text.shown(original.row)
    emptied = _rewritten(record, range(step.output, step.last + 1), "")
    copies: list[tuple[str, str | None, Record]] = [("Final check removed", None, replace(emptied, cases=()))]
    for fault, planted in _faulty(line, parse_question(question)):
        copies.append((fault, planted, _rewritten(record, range(row, row + 1), planted)))
    plants = []
    for fault, changed, copy in copies:
        found = read_offline(copy, question).proposal
        cited = record.line_of(found.row) if found.row and found.status != "not_shown" else None
        moved = (found.status, found.row) != (original.status, row)
        plants.append(Plant(fault=fault, planted=changed, status=found.status, line=cited, moved=moved))
    return plants


def _faulty(line: str, question: Question) -> Iterator[tuple[str, str]]:
    flipped = (re.sub(pattern, instead, line, count=1) for pattern, instead in _FLIPS)
    if not question.asks_value and (first := next((text for text in flipped if text != line), None)):
        yield "Result flipped", first
    if question.wanted:
        digit = "0" if question.wanted.comparison in (">", ">=") else "9"
        changed = re.sub(r"\d", digit, line) if question.wanted.shape != "words" else "something else"
    elif question.amounts:
        bound = question.amounts[-1]
        # Far enough past the bound that no change of unit brings it back.
        far = (abs(bound.value) + 1) * 10**10
        wrong = {"<": far, "<=": far, "=": bound.value + 7, "!=": bound.value}.get(
            bound.comparison, -far if bound.value <= 0 else 0
        )
        changed = re.sub(rf"(?<![\w.!-]){NUMBER}", f"{number(str(wrong)):f}", line)
    else:
        return
    if changed != line:
        yield "Value changed", changed


def _rewritten(record: Record, rows: range, instead: str) -> Record:
    blocks = (
        "\n".join(instead if row in rows else line for row, line in enumerate(block.split("\n"), start=first)).encode()
        for first, block in record.text.blocks()
    )
    return replace(record, text=Text(b"\n".join([*blocks, b""])))
