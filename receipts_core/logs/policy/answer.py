"""The policy itself."""

import re
from dataclasses import dataclass

from receipts_core.logs import tuning
from receipts_core.logs.policy import jobs
from receipts_core.logs.policy.cause import cause_in
from receipts_core.logs.policy.checks import Check
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.question import Question, clauses, parse_question
from receipts_core.logs.policy.relevance import bearing
from receipts_core.logs.policy.reports import read_report
from receipts_core.logs.policy.terms import shared
from receipts_core.logs.record import Record, Step
from receipts_core.logs.result import Proposal


@dataclass(frozen=True)
class Reading:
    proposal: Proposal
    checks: tuple[tuple[Step, Outcome], ...] = ()
    """Those that bear on the question, in order."""


def read_offline(record: Record, asked: str) -> Reading:
    """Every part of the question must be done. A part that failed outweighs one that is not shown."""
    if record.flaw:
        return Reading(Proposal(status="not_shown", reason=record.flaw))
    readings = [_read(record, parse_question(clause)) for clause in clauses(asked)]
    order = ("done", "not_shown", "failed")
    return max(readings, key=lambda reading: (order.index(reading.proposal.status), reading.proposal.row or 0))


def _read(record: Record, question: Question) -> Reading:
    if question.asks_for_failure:
        return Reading(Proposal(status="not_shown", reason="inverted"))
    if re.search(r"\b(?:before|after|by) \d\d?:\d\d", question.text):
        # A time of day cannot be compared without its date and its zone.
        return Reading(Proposal(status="not_shown", reason="no_value"))
    if record.cases is not None:
        return Reading(_proposal(record, *read_report(record.cases, question)))
    if question.about_job and not question.negated and (ending := jobs.job_ending(record)):
        cause = jobs.job_cause(record, ending.row) if ending.status == "failed" and ending.row else None
        return Reading(_proposal(record, ending, cause))
    checks = _checks(record, question)
    if not checks:
        return Reading(Proposal(status="not_shown", reason="no_check"))
    step, outcome = checks[-1]
    if outcome.status != "not_shown" and _changed_since(record, step, question):
        outcome = Outcome("stale", outcome.row)
    elif outcome.status == "done" and not step.finished:
        outcome = Outcome("cut_off", outcome.row)
    elif outcome.status == "done" and _leaves_out_a_failure(record, checks, question):
        outcome = Outcome("narrower", outcome.row)
    elif outcome.status == "done" and record.is_ci and question.about_job and not jobs.ran_to_its_end(record):
        outcome = Outcome("cut_off", outcome.row)
    cause = None
    if outcome.status == "failed" and outcome.row:
        cause = outcome.row if outcome.reason == "value_missed" else cause_in(record, step, outcome.row)
    return Reading(_proposal(record, outcome, cause, step), tuple(checks))


def _checks(record: Record, question: Question) -> list[tuple[Step, Outcome]]:
    found: list[tuple[float, Step, Outcome]] = []
    for step in reversed(record.steps):
        if fit := bearing(record, step, question):
            found.append((fit, step, Check(record, step, question).read()))
            if len(found) == tuning.MOST_CHECKS:
                break
    # A glance at something that gives no answer, such as a listing, does not displace a check that gave one.
    answered = [x for x in found if x[2].reason not in ("unclear", "no_value") or x[1].purpose == "check"] or found
    best = max((fit for fit, _, _ in answered), default=0)
    return [(step, outcome) for fit, step, outcome in reversed(answered) if fit >= best * tuning.RIVAL_SHARE]


def _leaves_out_a_failure(record: Record, checks: list[tuple[Step, Outcome]], question: Question) -> bool:
    """Once a suite has failed, a pass of fewer tests by another command does not speak for the suite."""
    if question.kinds != {"tests"} or question.terms:
        return False
    *earlier, (last, _) = checks
    latest = {step.command.text: (step, outcome) for step, outcome in earlier}
    latest.pop(last.command.text, None)
    failed = [Check(record, step, question).tests_run() for step, found in latest.values() if found.reason == "failed"]
    passed = Check(record, last, question).tests_run() if failed else None
    return passed is not None and any(passed < (ran or 0) for ran in failed)


def _changed_since(record: Record, check: Step, question: Question) -> bool:
    if record.is_ci:
        return False
    if check.command.edits_afterwards or (record.last_edit and record.last_edit.number > check.number):
        return True
    # Tests speak of code, which only an edit changes. A reading of a live thing is outdated by any act upon it.
    return not question.kinds & {"tests", "build", "lint", "types"} and any(
        step.purpose == "change"
        and not step.command.keeps_things_as_they_are
        and shared(question.terms, step.command.text)
        for step in record.steps[check.number :]
    )


def _proposal(record: Record, outcome: Outcome, cause: int | None, step: Step | None = None) -> Proposal:
    step = step or (record.step_at(outcome.row) if outcome.row else None)
    return Proposal(
        status=outcome.status,
        reason=outcome.reason,
        step=step.number if step else None,
        row=outcome.row,
        cause_row=cause,
    )
