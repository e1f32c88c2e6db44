"""Claims about who else voted that way: "the only Democrat", "one of three senators"."""

from receipts_core.record.senate.acts import Member
from receipts_core.record.senate.states import state_name
from receipts_core.text.phrases import counted as count_of
from receipts_core.vote_claims import wording
from receipts_core.vote_claims.claim import Claim, Figure, Group
from receipts_core.vote_claims.evidence import Case
from receipts_core.vote_claims.result import Answer, Reason
from receipts_core.vote_claims.rules.acts import (
    Act,
    accurate_unless,
    can_accuse,
    counted_acts,
    governing,
    may_mean_another_vote,
    nothing_found,
    strongest,
    votes_cast,
)
from receipts_core.vote_claims.rules.voted import is_as_claimed, not_as_claimed


def _is_in(member: Member, group: Group) -> bool:
    return group.party in (None, member.party) and group.state in (None, member.state)


def _others_in_group(act: Act, claim: Claim) -> list[Member]:
    return [member for member in act.vote.alike if _is_in(member, claim.group)]


def _group_noun(group: Group, count: int) -> str:
    noun = wording.members_of(group.party, count) if group.party else "senator" if count == 1 else "senators"
    return f"{noun} from {state_name(group.state)}" if group.state else noun


def only(case: Case) -> Answer:
    claim, acts = case.claim, governing(counted_acts(case))
    if not acts:
        return nothing_found(case)
    if not (agreeing := [act for act in acts if is_as_claimed(claim, act)]):
        return not_as_claimed(case, acts)
    figure = claim.figure or Figure(value=1)
    holding = [act for act in agreeing if figure.holds(1 + len(_others_in_group(act, claim)))]
    best = strongest(holding or agreeing)
    others = _others_in_group(best, claim)
    if not holding and not can_accuse(case, agreeing):
        return may_mean_another_vote(best, claim, agreeing)
    reasons: list[Reason] = list(best.caveats) if holding else []
    context = [f"The {'other was' if len(others) == 1 else 'others were'} {wording.names(others)}."] if others else []
    outside = [member for member in best.vote.alike if member.party == "Independent" and member not in others]
    if claim.group.party and outside:
        context.append(f"Among independents, {wording.names(outside)} took the same position.")
    if not _is_in(claim.senator, claim.group):
        reasons += ["other"] if holding else []
        context.append(
            f"The record lists {claim.surname} as {claim.senator.party}, of {state_name(claim.senator.state)}."
        )
    if holding and (rest := len(agreeing) - len(holding)):
        context.append(f"On {count_of(rest, 'other vote')} on the point, the number who voted that way was different.")
    size = len(others) + 1
    among = f"one of {size} {_group_noun(claim.group, size)}" if others else f"the only {_group_noun(claim.group, 1)}"
    return Answer(
        finding=accurate_unless(reasons) if holding else "inaccurate",
        headline=wording.vote_sentence(f"{claim.surname} was {among} who", best.text, best.vote),
        reasons=reasons,
        context=context,
        rollcalls=votes_cast([best, *agreeing]),
    )
