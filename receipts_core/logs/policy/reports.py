"""What a test report says about a question."""

from collections.abc import Sequence

from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.quantities import COMPARE
from receipts_core.logs.policy.question import Question
from receipts_core.logs.policy.terms import shared
from receipts_core.logs.record import Case


def read_report(cases: Sequence[Case], question: Question) -> tuple[Outcome, int | None]:
    """The outcome, and the row of the first failure. The report's totals and its tests must both be clean."""
    if question.negated or question.wanted or question.state or not question.kinds <= {"tests"}:
        return Outcome("no_check"), None
    if (asked := _asked_about(cases, question)) is None:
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
    row = totals[0].row if totals else passed[-1]
    for amount in (amount for amount in question.amounts if amount.value):
        if "test" not in amount.nouns:
            return Outcome("no_value"), None
        if not COMPARE[amount.comparison](len(passed), amount.value):
            return Outcome("value_missed", row), row
    return Outcome("passed", row), None


def _asked_about(cases: Sequence[Case], question: Question) -> Sequence[Case] | None:
    """The tests that the question names, or the whole report if it names none or a suite. None if it names others."""
    terms = question.terms - {"unit", "junit"} - {noun for amount in question.amounts for noun in amount.nouns}
    if not terms:
        return cases
    named = [case for case in cases if shared(terms, case.name) == terms]
    return [case for case in named if not case.is_total] or (cases if named else None)
