"""Checks a proposed answer against the log, whoever proposed it. These rules can only lower it to not shown."""

from collections.abc import Sequence

from receipts_core.logs import tuning
from receipts_core.logs.claims import disagreement
from receipts_core.logs.excerpt import Excerpt, KeptLine
from receipts_core.logs.policy import runners, words
from receipts_core.logs.policy.question import parse_question
from receipts_core.logs.policy.values import measure
from receipts_core.logs.result import SENTENCES, LogResult, Proposal, Reason, Status
from receipts_core.logs.text import Line
from receipts_core.trace.events import RunStarted


def reason_to_lower(question: str, proposals: Sequence[Proposal], excerpt: Excerpt) -> Reason | None:
    """Why the last proposal cannot stand, if it cannot. The first is always the offline policy's."""
    policy, proposal = proposals[0], proposals[-1]
    if proposal.status == "not_shown":
        return None
    line = excerpt.at(proposal.row)
    if line is None or not line.text.strip() or not _quote_matches(proposal.quote, line):
        return "no_such_line"
    if line.step != proposal.step:
        return "wrong_step"
    if not line.evidence:
        return "not_evidence"
    if (excerpt.last_edit or 0) > (line.step or 0):
        return "stale"
    if (proposal.status, proposal.row) == (policy.status, policy.row):
        # The policy read this line together with the rest of its step.
        return None
    return _contradicted_by_the_line(question, proposal, line) or _contradicted_by_the_policy(proposal, policy)


def _quote_matches(quote: str | None, line: KeptLine) -> bool:
    given = " ".join((quote or "").split())
    return quote is None or given in (
        " ".join(line.text.split()),
        " ".join(line.plain[: tuning.LONGEST_READ_LINE].split()),
    )


def _contradicted_by_the_line(question: str, proposal: Proposal, line: KeptLine) -> Reason | None:
    text = line.plain[: tuning.LONGEST_READ_LINE].rstrip()
    asked = parse_question(question)
    measured = measure(asked, [Line(line.row, text)])
    counted = runners.summary(text)
    if proposal.status == "failed":
        passes = measured.status == "done" if measured else counted and counted.outcome == "passed"
        return "line_reports_success" if passes and not words.reports_failure(text) and not asked.negated else None
    if words.reports_failure(text) or (measured and measured.status == "failed"):
        return "line_reports_failure"
    return "no_tests" if counted and counted.outcome == "no_tests" else None


def _contradicted_by_the_policy(proposal: Proposal, policy: Proposal) -> Reason | None:
    """A reason to lower a model's answer, if the offline policy found otherwise in that check or a later one."""
    if proposal.by != "model" or (policy.step or 0) < (proposal.step or 0):
        return None
    if policy.reason in ("no_tests", "cut_off", "stale", "narrower", "filtered", "dry_run", "not_run"):
        return policy.reason if proposal.status == "done" else None
    return "overruled" if policy.status not in ("not_shown", proposal.status) else None


def decide(opening: RunStarted, proposals: Sequence[Proposal], excerpt: Excerpt) -> LogResult:
    proposal = proposals[-1]
    refused = reason_to_lower(opening.question, proposals, excerpt)
    status: Status = "not_shown" if refused else proposal.status
    reason = refused or proposal.reason
    pointed = excerpt.at(proposal.row)
    receipt = pointed if status != "not_shown" else None
    cause = excerpt.at(proposal.cause_row) if status == "failed" else None
    cause = cause if cause and cause.evidence else None
    return LogResult(
        run_id=opening.run_id,
        state="decided",
        sample=opening.sample,
        headline=SENTENCES[reason],
        status=status,
        reason=reason,
        line=receipt.line if receipt else None,
        quote=receipt.text if receipt else None,
        step=receipt.step if receipt else None,
        command=excerpt.commands.get(receipt.step or 0) if receipt else None,
        cause_line=cause.line if cause else None,
        cause=cause.plain.rstrip() if cause else None,
        row=pointed.row if pointed else None,
        cause_row=cause.row if cause else None,
        fingerprint=excerpt.fingerprint,
        format=excerpt.format,
        coverage=excerpt.coverage,
        claims=excerpt.claims,
        disagreement=disagreement(excerpt.claims, status),
    )
