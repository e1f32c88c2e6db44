"""Plants faults in a copy of a passing record, to show that the answer rests on the line that it cites."""

import re
from dataclasses import replace

from receipts_core.errors import InputError
from receipts_core.frozen import Frozen
from receipts_core.logs.formats.xml_reports import read_xml_report
from receipts_core.logs.policy.answer import read_offline
from receipts_core.logs.policy.quantities import NUMBER, number
from receipts_core.logs.policy.question import Question, clauses, parse_question
from receipts_core.logs.record import Record
from receipts_core.logs.result import LABELS, Status
from receipts_core.logs.text import Text

_FLIPS = (
    (r'(failures|failed)="0"', r'\1="1"'),
    (r'(outcome|result|status)="(?:Completed|Pass|Passed|Success|run)"', r'\1="Failed"'),
    (r"<(testsuites?|test-results|test-run|assembly)\b", r'<\1 invalid="1"'),
    (r"<testcase\b", '<testcase status="fail"'),
    (r"(exited with |exit.?code:? |<returncode>)0", r"\g<1>1"),
    (r"(?i)\b0 (failed|failures|errors|broken|violations)", r"3 \1"),
    (r"(Failures: )0", r"\g<1>3"),
    (r"\bpassing\b", "failing"),
    (r"\b(?:passed|succeeded|successful|Running|active|running|healthy|valid|ok)\b", "failed"),
    (r"\b(?:PASS(?:ED)?|SUCCESS(?:FUL)?|OK|VALID|Succeeded|Passed)\b", "FAILED"),
)


class PlantedFault(Frozen):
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


def self_test(record: Record, question: str) -> list[PlantedFault]:
    original = read_offline(record, question).proposal
    step = record.step_at(original.row or 0)
    if original.status != "done" or original.row is None or step is None:
        raise InputError("The self-test needs a log that the offline check finds done.")
    row, line = original.row, record.text.shown(original.row)
    emptied = _rewritten(record, range(step.output, step.last + 1), "")
    valued = [asked for asked in map(parse_question, clauses(question)) if asked.asks_value]
    if valued and original.reason == "value_met":
        second, planted = "Value changed", _with_another_value(line, valued[-1])
    else:
        second, planted = "Result flipped", _flipped(line)
    altered = _rewritten(record, range(row, row + 1), planted)
    if record.cases is not None:
        report = "\n".join(block for _, block in altered.text.blocks()).encode()
        emptied, altered = replace(emptied, cases=()), replace(altered, cases=read_xml_report(report, "A copy").cases)
    copies = [("Final check removed", None, emptied), (second, planted, altered)]
    faults = []
    for fault, changed, copy in copies:
        found = read_offline(copy, question).proposal
        cited = record.line_of(found.row) if found.row and found.status != "not_shown" else None
        moved = (found.status, found.row) != (original.status, row)
        faults.append(PlantedFault(fault=fault, planted=changed, status=found.status, line=cited, moved=moved))
    return faults


def _flipped(line: str) -> str:
    flipped = (re.sub(pattern, instead, line, count=1) for pattern, instead in _FLIPS)
    return next((text for text in flipped if text != line), "FAILED").replace("✔", "✖").replace("✓", "✗")


def _with_another_value(line: str, question: Question) -> str:
    """The line with its value changed to one that the question would not accept."""
    if literal := question.literal:
        if literal.comparison == "!=":
            return literal.written
        digit = "0" if literal.comparison in (">", ">=") else "9"
        return re.sub(r"\d", digit, line) if literal.shape != "words" else "something else"
    bound = question.amounts[-1]
    # Far enough past the bound that no change of unit brings it back.
    far = (abs(bound.value) + 1) * 10**10
    missing = {"<": far, "<=": far, "=": bound.value + 7, "!=": bound.value}
    wrong = missing.get(bound.comparison, -far if bound.value <= 0 else 0)
    return re.sub(rf"(?<![\w.!-]){NUMBER}|\b(?:[Nn]o|none)\b", f"{number(str(wrong)):f}", line)


def _rewritten(record: Record, rows: range, instead: str) -> Record:
    blocks = (
        "\n".join(instead if row in rows else line for row, line in enumerate(block.split("\n"), start=first)).encode()
        for first, block in record.text.blocks()
    )
    return replace(record, text=Text(b"\n".join([*blocks, b""])))
