"""The result of a test that the question names."""

import re
from itertools import islice

from receipts_core.logs import tuning
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.record import Record, Step
from receipts_core.logs.result import Reason
from receipts_core.logs.text import Line

_TEST_NAME = re.compile(r"\btest_\w+(?![\w.])|\bTest[A-Z]\w+|\b\w+_test\b(?!\.)|\btest[A-Z]\w+")
_MARKS: dict[Reason, re.Pattern[str]] = {
    "failed": re.compile(r"\b(?:FAILED|FAIL|ERROR)\b|[✕✗✘]"),
    "no_tests": re.compile(r"\b(?:SKIPPED|SKIP|skipped|ignored|XFAIL)\b"),
    "passed": re.compile(r"\b(?:PASSED|PASS|Passed)\b|(?:\.\.\. |^\s*)ok\b|[✓✔]"),
}
_BARE_MARK = re.compile(r"(?:.* \.\.\. )?(?:FAILED|FAIL|ERROR|SKIPPED|XFAIL|PASSED|ok)(?: +\(.*\))?(?: +\[ *\d+%\])?")
_ATTEMPT = re.compile(r"(?i)\b(?:TRY|Run|retry #?|attempt) ?\d+\b")


def named_test(record: Record, step: Step, question: str) -> Outcome | None:
    """None if no test is named, or if the command picked those very tests, so that its summary speaks for them."""
    names = _TEST_NAME.findall(question)
    outcomes = [_result(record, step, name) for name in names]
    if bad := next((found for found in outcomes if found and found.status != "done"), None):
        return bad
    if None in outcomes and not all(name in step.command.text for name in names):
        return Outcome("unclear")
    return outcomes[-1] if outcomes and None not in outcomes else None


def _result(record: Record, step: Step, name: str) -> Outcome | None:
    whole = re.compile(rf"\b{name}\b(?!\.py)")
    lines = [line for line in islice(record.backwards(step, [name]), tuning.RESULT_TAIL) if whole.search(line.text)]
    lines = [_with_its_mark(record, step, line) for line in lines]
    # Of numbered attempts only the last counts. Otherwise one failure, of one parameter, is a failure.
    lines = lines[:1] if lines and _ATTEMPT.search(lines[0].text) else lines
    found = (Outcome(reason, line.row) for reason, mark in _MARKS.items() for line in lines if mark.search(line.text))
    return next(found, None)


def _with_its_mark(record: Record, step: Step, line: Line) -> Line:
    """A test that prints something pushes its result down, onto a line of its own before the next test's name."""
    if any(mark.search(line.text) for mark in _MARKS.values()):
        return line
    for row in range(line.row + 1, min(step.last, line.row + tuning.GLANCE) + 1):
        text = record.text.shown(row)[: tuning.LONGEST_READ_LINE].strip()
        if _TEST_NAME.search(text) or "::" in text:
            break
        if _BARE_MARK.fullmatch(text):
            return Line(row, text)
    return line
