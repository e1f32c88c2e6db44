"""Claims about who else voted that way: "the only Democrat", "the deciding vote"."""

import math
from fractions import Fraction

from receipts_core.record.senate import wire
from receipts_core.record.senate.acts import Member
from receipts_core.record.senate.states import state_name
from receipts_core.text.phrases import counted as count_of
from receipts_core.vote_claims import wording
from receipts_core.vote_claims.claim import Claim, Figure, Group
from receipts_core.vote_claims.evidence import Ballot, Case
from receipts_core.vote_claims.result import Answer, Margin, Reason
from receipts_core.vote_claims.rules.acts import (
    Act,
    can_accuse,
    counted_acts,
    governing,
    literally_so,
    nothing_found,
    strongest,
    unsure,
    votes_cast,
)
from receipts_core.vote_claims.rules.voted import bears_out, not_borne_out


def _is_in(member: Member, group: Group) -> bool:
    return group.party in (None, member.party) and group.state in (None, member.state)


def _company(act: Act, claim: Claim) -> list[Member]:
    return [member for member in act.vote.alike if _is_in(member, claim.group)]


def _group_noun(group: Group, count: int) -> str:
    noun = wording.members_of(group.party, count) if group.party else "senator" if count == 1 else "senators"
    return f"{noun} from {state_name(group.state)}" if group.state else noun


def only(case: Case) -> Answer:
    claim, acts = case.claim, governing(counted_acts(case))
    if not acts:
        return nothing_found(case)
    if not (agreeing := [act for act in acts if bears_out(claim, act)]):
        return not_borne_out(case, acts)
    figure = claim.figure or Figure(value=1)
    holding = [act for act in agreeing if figure.holds(1 + len(_company(act, claim)))]
    best = strongest(holding or agreeing)
    others = _company(best, claim)
    if not holding and not can_accuse(case, agreeing):
        return unsure(best, claim, agreeing)
    reasons: list[Reason] = list(best.weaknesses) if holding else []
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
        finding=literally_so(reasons) if holding else "inaccurate",
        headline=wording.vote_sentence(f"{claim.surname} was {among} who", best.text, best.vote),
        reasons=reasons,
        context=context,
        rollcalls=votes_cast([best, *agreeing]),
    )


def margin_of(vote: Ballot) -> Margin:
    yeas, nays = vote.count("Yea"), vote.count("Nay")
    if vote.required == "3/5":
        # Three fifths of the senators in office, however many vote.
        needed = math.ceil(Fraction(3, 5) * vote.seats)
    elif vote.required == "2/3":
        needed = math.ceil(Fraction(2, 3) * (yeas + nays))
    else:
        needed = (yeas + nays) // 2 + 1
    switches = yeas - needed + 1 if vote.carried else needed - yeas
    if vote.required not in ("3/5", "2/3"):
        # A tie is in the vice president's hands, so reaching one is enough to put the result in doubt.
        switches = math.ceil(abs(yeas - nays) / 2)
    return Margin(
        rollcall=vote.id, yeas=yeas, nays=nays, needed=needed, switches=max(1, switches), tie_breaker=vote.tie_breaker
    )


def _won(act: Act) -> bool:
    return act.vote.position == ("Yea" if act.vote.carried else "Nay")


def deciding(case: Case) -> Answer:
    claim, acts = case.claim, governing(counted_acts(case))
    if not acts:
        return nothing_found(case)

    def as_claimed(act: Act) -> bool:
        return act.side != 0 and claim.side in (0, act.side)

    if not (agreeing := list(filter(as_claimed, acts))):
        return not_borne_out(case, acts)
    # Where a bill needed 60 votes to advance and only 51 to pass, the close vote was the one on procedure.
    needed_more = [act for act in counted_acts(case) if as_claimed(act) and act.vote.required == "3/5"]
    close = [act for act in (*agreeing, *needed_more) if _won(act) and margin_of(act.vote).switches == 1]
    best = strongest(close or agreeing)
    if not close and not can_accuse(case, agreeing):
        return unsure(best, claim, agreeing)
    margin, sentence = (
        margin_of(best.vote),
        wire.sentence(claim.surname, wire.voted_in_full(best.vote, best.text.name)).removesuffix("."),
    )
    if close:
        winners = best.vote.count(best.vote.position or "")
        headline = f"{sentence}; each of the {winners} senators on the winning side was as decisive."
    elif _won(best):
        headline = f"{sentence}; it would have taken {margin.switches} senators changing sides to undo that."
    else:
        headline = f"{sentence}; that was the losing side."
    return Answer(
        finding="needs_context" if close else "inaccurate",
        headline=headline,
        reasons=("other", *best.weaknesses) if close else (),
        context=[_what_it_took(best.vote, margin)],
        rollcalls=votes_cast([best]),
        margin=margin,
    )


def _what_it_took(vote: Ballot, margin: Margin) -> str:
    if vote.tie_breaker:
        return f"The senators split {margin.yeas}-{margin.nays}, and the vice president broke the tie."
    took = f"It took {margin.needed} votes to carry, and it had {margin.yeas}."
    if vote.required not in ("3/5", "2/3") and abs(margin.yeas - margin.nays) == 2:
        return f"{took} One switch would have made a tie, which fails unless the vice president breaks it."
    return took
