"""The offline answer: find the steps that could answer the question, and let the last one decide."""

import re
from dataclasses import dataclass
from itertools import islice

from receipts_core.logs import tuning
from receipts_core.logs.policy import jobs
from receipts_core.logs.policy.asked_values import has_ambiguous_negation
from receipts_core.logs.policy.cause import cause_in
from receipts_core.logs.policy.check import Check
from receipts_core.logs.policy.doubts import is_dry_run, reason_to_doubt
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.question import Question, clauses, parse_question
from receipts_core.logs.policy.relevance import relevance
from receipts_core.logs.policy.reports import read_report
from receipts_core.logs.policy.step_result import result_of
from receipts_core.logs.record import Record, Step
from receipts_core.logs.result import Proposal


@dataclass(frozen=True)
class Answer:
    proposal: Proposal
    checks: tuple[tuple[Step, Outcome], ...] = ()
    """The steps that could answer the question, in order."""


def read_offline(record: Record, asked: str) -> Answer:
    """The answer to a question. If it has several parts all must be done, and a failed part outweighs one not shown."""
    if record.flaw:
        return Answer(_proposal(record, Outcome(record.flaw)))
    answers = [_answer(record, parse_question(clause)) for clause in clauses(asked)]
    order = ("done", "not_shown", "failed")
    return max(answers, key=lambda answer: (order.index(answer.proposal.status), answer.proposal.row or 0))


def _answer(record: Record, question: Question) -> Answer:
    if question.asks_for_failure:
        return Answer(_proposal(record, Outcome("inverted")))
    if re.search(r"\b(?:before|after|by) \d\d?:\d\d", question.text):
        # A time of day cannot be compared without its date and its zone.
        return Answer(_proposal(record, Outcome("no_value")))
    if question.amounts and has_ambiguous_negation(question.text):
        return Answer(_proposal(record, Outcome("negated")))
    if record.cases is not None:
        return Answer(_proposal(record, *read_report(record.cases, question)))
    if question.asks_about_whole_job and not question.negated and (ending := jobs.job_ending(record)):
        cause = jobs.job_cause(record, ending.row) if ending.status == "failed" and ending.row else None
        return Answer(_proposal(record, ending, cause))
    if not (checks := _checks(record, question)):
        return Answer(_proposal(record, Outcome("no_check")))
    check, outcome = checks[-1]
    if outcome.status != "not_shown" and (doubt := reason_to_doubt(check, outcome, checks[:-1])):
        outcome = Outcome(doubt, outcome.row)
    cause = None
    if outcome.status == "failed" and outcome.row:
        cause = outcome.row if outcome.reason == "value_missed" else cause_in(record, check.step, outcome.row)
    return Answer(_proposal(record, outcome, cause, check.step), tuple((each.step, shown) for each, shown in checks))


def _checks(record: Record, question: Question) -> list[tuple[Check, Outcome]]:
    """The last few steps that match the question best, in order, each with what it shows."""
    candidates = (Check(record, step, question) for step in reversed(record.steps))
    found = []
    for score, check in islice(((score, c) for c in candidates if (score := relevance(c))), tuning.MOST_CHECKS):
        outcome = result_of(check)
        found.append((score, check, Outcome("dry_run", outcome.row) if is_dry_run(check) else outcome))
    found = [(score, check, outcome) for score, check, outcome in found if _is_attempt(check, outcome)] or found
    least = max((score for score, _, _ in found), default=0) * tuning.LEAST_RELEVANCE
    return [(check, outcome) for score, check, outcome in reversed(found) if score >= least]


def _is_attempt(check: Check, outcome: Outcome) -> bool:
    """False for a dry run, and for a step such as a listing that gives no answer. Neither outdates an earlier check."""
    if outcome.reason in ("unclear", "no_value"):
        return check.step.purpose == "check" and (check.question.asks_for_a_check or check.question.asks_value)
    return outcome.reason != "dry_run"


def _proposal(record: Record, outcome: Outcome, cause: int | None = None, step: Step | None = None) -> Proposal:
    step = step or (record.step_at(outcome.row) if outcome.row else None)
    number = step.number if step else None
    return Proposal(status=outcome.status, reason=outcome.reason, step=number, row=outcome.row, cause_row=cause)
