"""How a CI job as a whole came out, and what a JUnit report says."""

import re
from itertools import islice

from receipts_core.logs import tuning
from receipts_core.logs.policy.cause import cause_in
from receipts_core.logs.policy.finding import Finding
from receipts_core.logs.policy.quantities import COMPARE
from receipts_core.logs.policy.question import Question
from receipts_core.logs.policy.runners import exit_code
from receipts_core.logs.policy.terms import shared
from receipts_core.logs.record import Record
from receipts_core.logs.result import Reason

_ENDINGS: dict[Reason, re.Pattern[str]] = {
    "cut_off": re.compile(
        r"Done: Job Cancelled|ERROR: Job failed: cancel|Finished: ABORTED|##\[error\]The operation was c"
    ),
    "passed": re.compile(r"Done\. Your build exited with 0\b|Job succeeded$|Finished: SUCCESS$"),
    "failed": re.compile(
        r"Done\. Your build exited with [1-9]|ERROR: Job failed|Finished: (?:FAILURE|UNSTABLE)$|##\[error\]"
        r"|The command .* failed and exited with \d+ during|No output has been received in the last"
        r"|The job exceeded the maximum (?:time limit|log length)"
    ),
}
_ACTIONS_ENDED = ("Cleaning up orphan processes", "Post job cleanup.")


def job_ending(record: Record) -> Finding | None:
    """The job's own last word. GitHub prints none for a job that passed."""
    if record.format == "GitHub Actions":
        lines = record.text.backwards(1, record.text.rows, ["\n##[error]"])
    else:
        lines = record.text.backwards(1, record.text.rows)
    for line in islice(lines, tuning.ENDING_LINES):
        step = record.step_at(line.row)
        for reason, pattern in _ENDINGS.items():
            if pattern.match(line.text) and step and line.row >= step.output and line.text not in step.command.said:
                return Finding(reason, line.row)
    return None


def ran_to_its_end(record: Record) -> bool:
    return record.format == "GitHub Actions" and any(record.text.backwards(1, record.text.rows, _ACTIONS_ENDED))


def job_cause(record: Record, ending: int) -> int:
    """Travis goes on after a command fails, so the cause is sought in the first one that did."""
    exits = islice(record.text.backwards(1, ending, ["\nThe command "]), tuning.RESULT_TAIL)
    failure = min((line.row for line in exits if exit_code(line.text)), default=ending)
    step = record.step_at(failure)
    return cause_in(record, step, failure) if step else ending


def read_report(record: Record, question: Question) -> tuple[Finding, int | None]:
    """A JUnit report's finding and the row of its first failure. Its totals and its tests must both be clean."""
    if question.negated or not (question.kinds <= {"tests"} and not question.wanted and not question.state):
        return Finding("no_check"), None
    suites = [
        x for x in record.text.backwards(1, record.text.rows, ["<testsuite"]) if re.match(r"\s*<testsuite", x.text)
    ]
    terms = question.terms - {"unit", "junit"} - {noun for amount in question.amounts for noun in amount.nouns}
    cases = list(record.cases)
    fits = [len(shared(terms, case.name)) if terms else 0 for case in cases]
    best = max(fits, default=0)
    if best * 2 > len(terms):
        cases, suites = [case for case, fit in zip(cases, fits, strict=True) if fit == best], []
    elif terms and not any(shared(terms, suite.text) == terms for suite in suites):
        return Finding("no_check"), None
    failure = next((case.row for case in cases if case.outcome == "failed"), None)
    totals = next((x.row for x in reversed(suites) if re.search(r"\b(?:failures|errors)=[\"'][1-9]", x.text)), None)
    if failure or totals:
        return Finding("failed", totals or failure), failure or totals
    passed = [case.row for case in cases if case.outcome == "passed"]
    if not passed:
        return Finding("no_tests", suites[-1].row if suites else cases[-1].row if cases else None), None
    row = next((suite.row for suite in reversed(suites) if "tests=" in suite.text), passed[-1])
    for amount in (amount for amount in question.amounts if amount.value):
        if "test" not in amount.nouns:
            return Finding("no_value"), None
        if not COMPARE[amount.comparison](len(passed), amount.value):
            return Finding("value_missed", row), row
    return Finding("passed", row), None
