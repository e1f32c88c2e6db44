"""Claims about which way a senator voted: "voted against", "never voted for", "flip-flopped"."""

from itertools import combinations

from receipts_core.record.senate import wire
from receipts_core.vote_claims import wording
from receipts_core.vote_claims.claim import Claim
from receipts_core.vote_claims.evidence import Case
from receipts_core.vote_claims.result import Answer, Reason
from receipts_core.vote_claims.rules.acts import (
    Act,
    accurate_unless,
    can_accuse,
    counted_acts,
    every_act,
    governing,
    may_mean_another_vote,
    nothing_found,
    order_held,
    strongest,
    total,
    uncounted_exhibits,
    votes_cast,
)


def is_as_claimed(claim: Claim, act: Act) -> bool:
    if claim.way in ("absent", "present"):
        return act.vote.position == {"absent": "Not Voting", "present": "Present"}[claim.way]
    return act.side != claim.side if claim.way.startswith("not_") else act.side == claim.side


def voted(case: Case) -> Answer:
    claim, acts = case.claim, governing(counted_acts(case))
    if not acts:
        return nothing_found(case)
    agreeing = [act for act in acts if is_as_claimed(claim, act)]
    if claim.way.startswith("not_") and any(act.side == claim.side and not act.caveats for act in acts):
        # One plain vote for a thing is enough to undo "did not vote for it".
        agreeing = [act for act in agreeing if act.side]
    return _as_claimed(case, agreeing, acts) if agreeing else not_as_claimed(case, acts)


def _other_votes(case: Case, best: Act, side: int) -> list[Act]:
    """The senator's other votes on the text of `best` that were on this side of the subject."""
    return [act for act in counted_acts(case) if act.text is best.text and act != best and act.side == side != 0]


def _as_claimed(case: Case, agreeing: list[Act], acts: list[Act]) -> Answer:
    claim, best = case.claim, strongest(agreeing)
    contrary = [act for act in acts if act.side and not is_as_claimed(claim, act) and not act.vote.switch]
    reasons = list(best.caveats if best.side else ())
    if any(act.weighs_as_much_as(best) or (act.match.is_sure and not best.match.is_sure) for act in contrary):
        reasons.append("both_ways")
    if claim.way.startswith("not_") and not best.side:
        reasons.append("other")
    lesser = [act for act in _other_votes(case, best, -best.side) if act not in acts]
    others = [strongest(group).sentence(claim) for group in (contrary, lesser) if group]
    return Answer(
        finding=accurate_unless(reasons),
        headline=best.sentence(claim),
        reasons=reasons,
        context=others,
        rollcalls=votes_cast([best, *agreeing, *contrary]),
    )


def not_as_claimed(case: Case, acts: list[Act]) -> Answer:
    """The answer when none of `acts`, the votes that decide the claim, went the way that it says."""
    claim, best = case.claim, strongest(acts)
    answer = Answer(finding="inaccurate", headline=best.sentence(claim), rollcalls=votes_cast([best, *acts]))
    lesser = [] if claim.way.startswith("not_") else _other_votes(case, best, claim.side)
    if best.vote.switch:
        return answer.model_copy(update={"finding": "needs_context", "reasons": ("switch",)})
    if lesser and best.side and best.match.stage == "any":
        reasons = ("procedure", "both_ways")
        found = {"reasons": reasons, "context": (strongest(lesser).sentence(claim),), "finding": "needs_context"}
        return answer.model_copy(update=found | {"rollcalls": votes_cast([best, *lesser])})
    if not can_accuse(case, acts) or any(
        is_as_claimed(claim, act) for act in governing(every_act(uncounted_exhibits(case)))
    ):
        return may_mean_another_vote(best, claim, [best, *acts])
    context = [strongest(lesser).sentence(claim)] if lesser else []
    if best.vote.position is None:
        context.append("The record holds only the Senate. If the senator sat in the House then, check the vote there.")
    context += [wording.REASONS[reason] for reason in best.caveats if best.side]
    return answer.model_copy(update={"context": tuple(context)})


def never(case: Case) -> Answer:
    claim, acts = case.claim, counted_acts(case)
    if not acts:
        return nothing_found(case)
    if done := [act for act in acts if act.side == claim.side]:
        best = strongest(done)
        totals = [total(f"Votes {wording.on_subject(claim, claim.side)}", done)]
        answer = Answer(
            finding="inaccurate", headline=best.sentence(claim), rollcalls=votes_cast([best, *done]), totals=totals
        )
        # A procedural vote is outweighed by a vote on the substance of the same text.
        outweighed = best not in governing(counted_acts(case))
        # Whoever votes down a big bill may object to any part of it.
        against_a_package = best.text.provision and best.side != best.match.side
        if outweighed or against_a_package or best.vote.switch or "non_binding" in best.caveats:
            return answer.model_copy(update={"finding": "needs_context", "reasons": best.caveats})
        if not can_accuse(case, done):
            return may_mean_another_vote(best, claim, done)
        return answer.model_copy(update={"context": tuple(wording.REASONS[reason] for reason in best.caveats)})
    if maybe := [act for act in every_act(uncounted_exhibits(case)) if act.side == claim.side]:
        headline = f"One vote may go against the claim: {strongest(maybe).sentence(claim)}"
        return Answer(finding="cannot_tell", headline=headline, rollcalls=votes_cast(maybe))
    other_way = [act for act in acts if act.side]
    reasons: list[Reason] = [] if claim.period and not claim.beyond_record else ["record_dates"]
    held = len(votes_cast(acts))
    return Answer(
        finding=accurate_unless(reasons),
        headline=f"{claim.surname} did not vote {wording.on_subject(claim, claim.side)} in "
        f"{'the one roll call' if held == 1 else f'any of the {held} roll calls'} found {wording.during(claim)}.",
        reasons=reasons,
        context=[strongest(acts).sentence(claim)],
        rollcalls=votes_cast(acts),
        totals=[total("Roll calls on the point", acts), total("Votes the other way", other_way)],
    )


def reversed_(case: Case) -> Answer:
    claim, acts = case.claim, counted_acts(case)
    if not acts:
        return nothing_found(case)
    sided = [act for act in acts if act.side]
    reversals = [(a, b) for a, b in combinations(sided, 2) if a.side != b.side and a.vote.id != b.vote.id]
    if not reversals:
        return _no_reversal(case, acts, sided)
    in_order = [pair for pair in reversals if claim.side in (0, pair[0].side)]
    first, second = max(
        in_order or reversals, key=lambda pair: (not _explanations(*pair), pair[0].weight + pair[1].weight)
    )
    reasons = _explanations(first, second)
    if not in_order:
        reasons.append("other")
    context = [first.sentence(claim), second.sentence(claim), _what_differed(first, second)]
    return Answer(
        finding=accurate_unless(reasons),
        headline=f"{claim.surname} voted {wording.on_subject(claim, first.side)} on {wire.date(first.vote.date)}, "
        f"and the other way on {wire.date(second.vote.date)}.",
        reasons=reasons,
        context=context + ([] if in_order else ["The votes came in the opposite order to the one claimed."]),
        rollcalls=votes_cast([first, second, *sided]),
        totals=[
            total(f"Votes {wording.on_subject(claim, side)}", [a for a in sided if a.side == side]) for side in (1, -1)
        ],
    )


def _explanations(first: Act, second: Act) -> list[Reason]:
    """What, other than a change of mind, could account for two opposite votes."""
    reasons = {*first.caveats, *second.caveats}
    if not (first.match.is_sure and second.match.is_sure):
        reasons.add("other")
    if first.vote.motion.substance == second.vote.motion.substance:
        reasons.discard("procedure")
    return sorted(reasons)


def _what_differed(first: Act, second: Act) -> str:
    if first.text.ref == second.text.ref:
        same = first.vote.motion == second.vote.motion
        questions = f"The first vote was on {first.vote.motion.words}, and the second on {second.vote.motion.words}."
        return "Both votes were on the same question about the same text." if same else questions
    aims = [f"{act.text.label} was for {act.text.yea}" if act.text.yea else act.text.name for act in (first, second)]
    return f"The votes were on different texts: {aims[0]}; {aims[1]}."


def _no_reversal(case: Case, acts: list[Act], sided: list[Act]) -> Answer:
    claim = case.claim
    if len(votes_cast(sided)) < 2:
        headline = f"Fewer than two votes were found, so no change can be shown: {strongest(acts).sentence(claim)}"
        return Answer(finding="cannot_tell", headline=headline, rollcalls=votes_cast(acts))
    side = sided[0].side
    doubted = any(act.side == -side for act in every_act(uncounted_exhibits(case))) or not can_accuse(case, sided)
    first, last = (pick(sided, key=lambda act: order_held(act.vote)).vote.date for pick in (min, max))
    return Answer(
        finding="cannot_tell" if doubted else "inaccurate",
        headline=f"{claim.surname} voted {wording.on_subject(claim, side)} in all {len(votes_cast(sided))} "
        f"votes found, from {wire.date(first)} to {wire.date(last)}.",
        context=["Only votes were compared. What the senator said, or did before the record begins, was not."],
        rollcalls=votes_cast(sided),
        totals=[total("Votes on the point", sided)],
    )
