"""The result of a test that the question names."""

import re
from itertools import islice

from receipts_core.logs import tuning
from receipts_core.logs.policy.check import Check
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.result import Reason
from receipts_core.logs.text import Line

_TEST_NAME = re.compile(r"\btest_\w+(?![\w.])|\bTest[A-Z]\w+|\b\w+_test\b(?!\.)|\btest[A-Z]\w+")
_RESULTS: dict[Reason, re.Pattern[str]] = {
    "failed": re.compile(r"\b(?:FAILED|FAIL|ERROR)\b|[✕✗✘]"),
    "no_tests": re.compile(r"\b(?:SKIPPED|SKIP|skipped|ignored|XFAIL)\b"),
    "passed": re.compile(r"\b(?:PASSED|PASS|Passed)\b|(?:\.\.\. |^\s*)ok\b|[✓✔]"),
}
_BARE_RESULT = re.compile(r"(?:.* \.\.\. )?(?:FAILED|FAIL|ERROR|SKIPPED|XFAIL|PASSED|ok)(?: +\(.*\))?(?: +\[ *\d+%\])?")
_ATTEMPT = re.compile(r"(?i)\b(?:TRY|Run|retry #?|attempt) ?\d+\b")


def named_test_result(check: Check) -> Outcome | None:
    """The named tests' own results. None if there are none, or the command ran only those, so its summary will do."""
    names = _TEST_NAME.findall(check.question.text)
    outcomes = [_result(check, name) for name in names]
    if bad := next((found for found in outcomes if found and found.status != "done"), None):
        return bad
    if None in outcomes and not all(name in check.command.text for name in names):
        return Outcome("unclear")
    return outcomes[-1] if outcomes and None not in outcomes else None


def _result(check: Check, name: str) -> Outcome | None:
    mentions = islice(check.record.backwards(check.step, [name]), tuning.RESULT_TAIL)
    lines = [_result_line(check, line) for line in mentions if re.search(rf"\b{name}\b(?!\.py)", line.text)]
    # Of numbered attempts only the last counts. Otherwise one failure, of one parameter, is a failure.
    lines = lines[:1] if lines and _ATTEMPT.search(lines[0].text) else lines
    found = (Outcome(reason, line.row) for reason, mark in _RESULTS.items() for line in lines if mark.search(line.text))
    return next(found, None)


def _result_line(check: Check, line: Line) -> Line:
    """The line with a test's result: its own or, if it printed something, one further down before the next test."""
    if any(mark.search(line.text) for mark in _RESULTS.values()):
        return line
    for row in range(line.row + 1, min(check.step.last, line.row + tuning.SHORT_TAIL) + 1):
        text = check.record.text.shown(row)[: tuning.LONGEST_READ_LINE].strip()
        if _TEST_NAME.search(text) or "::" in text:
            break
        if _BARE_RESULT.fullmatch(text):
            return Line(row, text)
    return line
