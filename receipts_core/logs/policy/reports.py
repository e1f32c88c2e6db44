"""What a test report says about a question."""

from collections.abc import Sequence

from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.quantities import COMPARE
from receipts_core.logs.policy.question import Question
from receipts_core.logs.policy.terms import terms_in
from receipts_core.logs.record import Case


def read_report(cases: Sequence[Case], question: Question) -> tuple[Outcome, int | None]:
    """The outcome, and the row of the first failure. Neither the report's totals nor its tests may show a failure."""
    is_about_tests = question.kinds <= {"tests"} and not (question.negated or question.literal or question.state)
    if not is_about_tests or (asked := _asked_about(cases, question)) is None:
        return Outcome("no_check"), None
    totals, tests = [case for case in asked if case.is_total], [case for case in asked if not case.is_total]
    total, test = (next((case.row for case in some if case.outcome == "failed"), None) for some in (totals, tests))
    if total or test:
        return Outcome("failed", total or test), test or total
    if unfinished := next((case for case in asked if case.outcome == "not_run"), None):
        return Outcome("cut_off" if unfinished.is_total else "not_run", unfinished.row), None
    passed = [case.row for case in tests if case.outcome == "passed"]
    if not passed:
        return Outcome("no_tests", asked[0].row if asked else None), None
    outcome = check_test_count(question, len(passed), totals[0].row if totals else passed[-1]) or Outcome("no_value")
    return outcome, outcome.row if outcome.status == "failed" else None


def check_test_count(question: Question, passed: int | None, row: int) -> Outcome | None:
    """The outcome of a passing run, given any number of tests asked for. None if a number is of something else."""
    for amount in (amount for amount in question.amounts if amount.value):
        if not amount.nouns & {"test", "spec", "time"}:
            return None
        if passed is None or not COMPARE[amount.comparison](passed, amount.value):
            return Outcome("no_value" if passed is None else "value_missed", row)
    return Outcome("passed", row)


def _asked_about(cases: Sequence[Case], question: Question) -> Sequence[Case] | None:
    """The tests that the question names, or the whole report if it names none or a suite. None if it names others."""
    terms = question.terms - {"unit", "junit"} - {noun for amount in question.amounts for noun in amount.nouns}
    if not terms:
        return cases
    named = [case for case in cases if terms_in(terms, case.name) == terms]
    return [case for case in named if not case.is_total] or (cases if named else None)
