"""The offline answer: find the steps that could answer the question, and let the last one decide."""

import re
from dataclasses import dataclass

from receipts_core.logs import tuning
from receipts_core.logs.policy import jobs, words
from receipts_core.logs.policy.cause import cause_in
from receipts_core.logs.policy.checks import Check
from receipts_core.logs.policy.filters import is_filtered
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.question import Question, clauses, parse_question
from receipts_core.logs.policy.relevance import relevance
from receipts_core.logs.policy.reports import read_report
from receipts_core.logs.policy.runner_results import last_test_count
from receipts_core.logs.policy.staleness import is_stale
from receipts_core.logs.record import Record, Step
from receipts_core.logs.result import Proposal, Reason

Checks = list[tuple[Step, Outcome]]
_ASKS_FOR_A_DRY_RUN = re.compile(r"(?i)\b(?:dry|plan|preview|collect|diff|drift|simulat|would|format|up.to.date)")
_PICKS_SOME = re.compile(r"\s--(?:limit|hosts?|only|target|exclude|ignore|filter|shard)[ =](?!all\b)")
_RERUNS_FAILURES = re.compile(r"\s--(?:lf|last-failed|rerun-failed|only-?[fF]ailures|failed)\b")


@dataclass(frozen=True)
class Answer:
    proposal: Proposal
    checks: tuple[tuple[Step, Outcome], ...] = ()
    """The steps that could answer the question, in order."""


def read_offline(record: Record, asked: str) -> Answer:
    """Every part of the question must be done. A part that failed outweighs one that is not shown."""
    if record.flaw:
        return _not_shown(record.flaw)
    answers = [_answer(record, parse_question(clause)) for clause in clauses(asked)]
    order = ("done", "not_shown", "failed")
    return max(answers, key=lambda answer: (order.index(answer.proposal.status), answer.proposal.row or 0))


def _answer(record: Record, question: Question) -> Answer:
    if question.asks_for_failure:
        return _not_shown("inverted")
    if re.search(r"\b(?:before|after|by) \d\d?:\d\d", question.text):
        # A time of day cannot be compared without its date and its zone.
        return _not_shown("no_value")
    if record.cases is not None:
        return Answer(_proposal(record, *read_report(record.cases, question)))
    if question.about_job and not question.negated and (ending := jobs.job_ending(record)):
        cause = jobs.job_cause(record, ending.row) if ending.status == "failed" and ending.row else None
        return Answer(_proposal(record, ending, cause))
    if not (checks := _checks(record, question)):
        return _not_shown("no_check")
    step, outcome = checks[-1]
    if outcome.status != "not_shown" and (doubt := _doubt(record, checks, question)):
        outcome = Outcome(doubt, outcome.row)
    cause = None
    if outcome.status == "failed" and outcome.row:
        cause = outcome.row if outcome.reason == "value_missed" else cause_in(record, step, outcome.row)
    return Answer(_proposal(record, outcome, cause, step), tuple(checks))


def _checks(record: Record, question: Question) -> Checks:
    found: list[tuple[float, Step, Outcome]] = []
    for step in reversed(record.steps):
        if fit := relevance(record, step, question):
            outcome = Check(record, step, question).read()
            found.append(
                (fit, step, Outcome("dry_run", outcome.row) if _is_dry_run(record, step, question) else outcome)
            )
            if len(found) == tuning.MOST_CHECKS:
                break
    # A glance that gives no answer, such as a listing, does not displace a check that gave one.
    answered = [x for x in found if _displaces(x[1], x[2], question)] or found
    best = max((fit for fit, _, _ in answered), default=0)
    return [(step, outcome) for fit, step, outcome in reversed(answered) if fit >= best * tuning.RIVAL_SHARE]


def _displaces(step: Step, outcome: Outcome, question: Question) -> bool:
    if outcome.reason in ("unclear", "no_value"):
        return step.purpose == "check" and (question.asks_for_a_check or question.asks_value)
    return outcome.reason != "dry_run"


def _is_dry_run(record: Record, step: Step, question: Question) -> bool:
    # "Was the plan applied?" speaks of a plan, but asks about more.
    asked = " ".join(question.focus) if question.asks_about_an_event and "dry" not in question.text else question.text
    if _ASKS_FOR_A_DRY_RUN.search(asked) or (question.asks_if_sound and not question.kinds):
        return False
    said = not question.kinds and any(words.reports_dry_run(line.text) for line in record.tail(step, tuning.GLANCE))
    checks_only = "--check" in step.command.text.split() and not question.asks_for_a_check
    return step.command.is_dry_run or said or checks_only


def _doubt(record: Record, checks: Checks, question: Question) -> Reason | None:
    """Why the last check's result cannot stand, if it cannot."""
    step, outcome = checks[-1]
    if is_stale(record, step, question, outcome):
        return "stale"
    if outcome.status == "failed":
        # The job went on to its end with no error, so this was not its verdict.
        return "unclear" if question.about_job and jobs.ran_to_its_end(record) else None
    if not step.finished or (record.is_ci and question.about_job and not jobs.ran_to_its_end(record)):
        return "cut_off"
    if not (record.is_ci and question.about_job) and is_filtered(record, step, question, outcome):
        return "filtered"
    if re.search(r"\b(?:all|every)\b", question.text) and _PICKS_SOME.search(step.command.text):
        return "narrower"
    return "narrower" if _leaves_out_a_failure(record, checks, question) else None


def _leaves_out_a_failure(record: Record, checks: Checks, question: Question) -> bool:
    """Once a suite has failed, a pass of fewer tests speaks for it only as a rerun of the failures on the same code."""
    *earlier, (last, _) = checks
    if question.kinds != {"tests"} or question.terms or not (now := last_test_count(record, last)):
        return False
    latest = {step.command.text: (step, outcome) for step, outcome in earlier}
    latest.pop(last.command.text, None)
    for step in (step for step, outcome in latest.values() if outcome.reason == "failed"):
        if (then := last_test_count(record, step)) and then.passed is not None and now.passed is not None:
            same_code = not record.last_edit or record.last_edit.number <= step.number
            rerun = same_code and _RERUNS_FAILURES.search(last.command.text)
            if now.passed < then.failed + (0 if rerun else then.passed):
                return True
    return False


def _not_shown(reason: Reason) -> Answer:
    return Answer(Proposal(status="not_shown", reason=reason))


def _proposal(record: Record, outcome: Outcome, cause: int | None, step: Step | None = None) -> Proposal:
    step = step or (record.step_at(outcome.row) if outcome.row else None)
    number = step.number if step else None
    return Proposal(status=outcome.status, reason=outcome.reason, step=number, row=outcome.row, cause_row=cause)
