"""What one step shows about a question: by a runner's summary, a value, a state, its words or its exit status."""

import re

from receipts_core.logs.policy import words
from receipts_core.logs.policy.check import Check
from receipts_core.logs.policy.named_tests import named_test_result
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.runner_results import lists_tests, runner_result
from receipts_core.logs.policy.stated_results import StatedResult
from receipts_core.logs.policy.states import read_absence, read_state
from receipts_core.logs.policy.terms import terms_of
from receipts_core.logs.policy.values import measure

_ANY_PROBLEM = terms_of("errors failures problems issues violations findings")


def result_of(check: Check) -> Outcome:
    question, stated = check.question, StatedResult(check)
    if question.negated:
        return read_absence(check) or Outcome("negated")
    if found := _by_runner(check, stated) or _by_value(check) or check.bad_ending() or _by_words(check, stated):
        return found
    row = check.tail[-1].row if check.tail else None
    if question.asks_value:
        return Outcome("no_value", row)
    if check.exit and check.exited_with_zero and stated.exit_status_can_answer():
        return Outcome("passed", check.exit.row)
    under_way = lists_tests(check) or any(words.reports_under_way(line.text) for line in check.output[-1:])
    return Outcome("cut_off" if under_way else "unclear", row)


def _by_runner(check: Check, stated: StatedResult) -> Outcome | None:
    """A runner's summary shows that tests or a build passed, and nothing that they were meant to lead to."""
    question = check.question
    if question.asks_value and not ("tests" in question.kinds and re.search("pass|fail|green|succe", question.text)):
        return None
    found = named_test_result(check) or runner_result(check)
    if not found or found.status == "failed":
        return found
    is_about_the_run = question.kinds & {"tests", "build"} or stated.command_is_the_subject or not question.verbs
    return found if is_about_the_run and (question.kinds or not (check.changes_something or question.state)) else None


def _by_value(check: Check) -> Outcome | None:
    if not check.question.asks_value:
        return None
    lines = check.tail if "exit" in check.question.terms else check.output
    found = measure(check.question, [line for line in lines if not words.reports_crash(line.text)], check.command.text)
    if found and found.status == "done":
        if check.question.asks_about_all and any(words.NOTHING_CHECKED.search(line.text) for line in lines):
            return Outcome("no_tests", found.row)
        return check.bad_ending(after=found.row or 0, by_exit=False) or found
    return found


def _by_words(check: Check, stated: StatedResult) -> Outcome | None:
    question = check.question
    looks_at_a_state = not (check.changes_something or question.asks_about_an_event or question.asks_if_valid)
    found = read_state(question, stated.lines) if looks_at_a_state else None
    if not found and lists_tests(check):
        failed = (line for line in reversed(check.output) if re.search(r"\b(?:FAILED|FAIL)\b|^not ok", line.text))
        return next((Outcome("failed", line.row) for line in failed), None)
    found = found or stated.read()
    if not question.asks_value or _a_pass_implies_the_value(check):
        return found
    # A check that broke down has failed, but a pass says nothing of a value that it did not print.
    return found if found and found.status == "failed" and len(check.output) <= 2 else None


def _a_pass_implies_the_value(check: Check) -> bool:
    """Whether a bare PASS will do: the check was given the limit, or lists "all 3", or must find no errors."""
    question, command = check.question, check.command.text
    if question.literal:
        return check.step.purpose == "check" and question.literal.written in command
    given = {found.replace(",", "") for found in re.findall(r"\d[\d,]*(?:\.\d+)?", command)}
    listed = sum(words.reports_success(line.text) or words.reports_failure(line.text) for line in check.output)
    return all(
        (amount.value == 0 and amount.nouns <= _ANY_PROBLEM)
        or (str(amount.value) in given and not check.changes_something)
        or (f"all {amount.written} " in question.text and listed == amount.value)
        for amount in question.amounts
    )
