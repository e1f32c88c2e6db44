"""From the evidence to the result. A live check, a correction and a verification all come through here."""

from collections.abc import Callable

from receipts_core.text.phrases import counted
from receipts_core.vote_claims import wording
from receipts_core.vote_claims.claim import Kind
from receipts_core.vote_claims.evidence import Case, Exhibit
from receipts_core.vote_claims.result import Answer, VoteClaimResult
from receipts_core.vote_claims.rules.deciding import deciding
from receipts_core.vote_claims.rules.only import only
from receipts_core.vote_claims.rules.shares import agreement, missed
from receipts_core.vote_claims.rules.sponsored import sponsored
from receipts_core.vote_claims.rules.times import times
from receipts_core.vote_claims.rules.voted import never, reversed_, voted

RULES: dict[Kind, Callable[[Case], Answer]] = {
    "voted": voted,
    "sponsored": sponsored,
    "times": times,
    "never": never,
    "missed": missed,
    "agreement": agreement,
    "only": only,
    "deciding": deciding,
    "reversed": reversed_,
}


def decide(case: Case) -> VoteClaimResult:
    claim = case.claim
    answer = RULES[claim.kind](case)
    if claim.obstacle:
        # The votes are still shown, since they are the part of the claim that can be checked.
        headline = f"{wording.OBSTACLES[claim.obstacle]}. {answer.headline}"
        answer = answer.model_copy(update={"finding": "cannot_tell", "headline": headline, "counted": None})
    reasons = answer.reasons if answer.finding == "needs_context" else ()
    context = [*(wording.REASONS[reason] for reason in reasons if reason != "other"), *answer.context]
    return VoteClaimResult(
        **vars(answer) | {"reasons": reasons, "context": list(dict.fromkeys([*context, *_limits(case), *case.notes]))},
        run_id=case.question.run_id,
        state="decided",
        sample=case.question.sample,
        claim_kind=claim.kind,
        senator=claim.senator,
        understood=case.fields,
        coverage=case.coverage,
        standings=case.count.standings if case.count else (),
        texts=sorted(case.exhibits, key=lambda exhibit: _display_order(exhibit, answer)),
    )


def _limits(case: Case) -> list[str]:
    """Sentences on what the answer could not take into account."""
    claim = case.claim
    limits = [wording.REASONS["record_dates"]] if claim.beyond_record else []
    if case.unread:
        limits.append(
            f"{counted(case.unread, 'related text was', 'related texts were')} not read, and may belong in the count."
        )
    if not claim.period:
        limits.append(f"The claim gives no period, so the whole record was used, {wording.during(claim)}.")
    if not claim.figure and claim.kind in ("times", "missed", "agreement") and not claim.group.president:
        limits.insert(0, "The claim gives no figure to hold against this one.")
    return limits


def _display_order(exhibit: Exhibit, answer: Answer) -> tuple[bool, bool]:
    leading = answer.rollcalls[0].id if answer.rollcalls else None
    return not exhibit.match.counts, all(vote.id != leading for vote in exhibit.text.votes)
