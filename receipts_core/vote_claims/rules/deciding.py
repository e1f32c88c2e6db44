"""Claims that a senator cast the deciding vote."""

import math
from fractions import Fraction

from receipts_core.record.senate import wire
from receipts_core.vote_claims.evidence import Ballot, Case
from receipts_core.vote_claims.result import Answer, Margin
from receipts_core.vote_claims.rules.acts import (
    Act,
    can_accuse,
    counted_acts,
    governing,
    may_mean_another_vote,
    nothing_found,
    strongest,
    votes_cast,
)
from receipts_core.vote_claims.rules.voted import not_as_claimed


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
        return not_as_claimed(case, acts)
    # Where a bill needed 60 votes to advance and only 51 to pass, the close vote was the one on procedure.
    needed_more = [act for act in counted_acts(case) if as_claimed(act) and act.vote.required == "3/5"]
    close = [act for act in (*agreeing, *needed_more) if _won(act) and margin_of(act.vote).switches == 1]
    best = strongest(close or agreeing)
    if not close and not can_accuse(case, agreeing):
        return may_mean_another_vote(best, claim, agreeing)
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
        reasons=("other", *best.caveats) if close else (),
        context=[_threshold_sentence(best.vote, margin)],
        rollcalls=votes_cast([best]),
        margin=margin,
    )


def _threshold_sentence(vote: Ballot, margin: Margin) -> str:
    if vote.tie_breaker:
        return f"The senators split {margin.yeas}-{margin.nays}, and the vice president broke the tie."
    took = f"It took {margin.needed} votes to carry, and it had {margin.yeas}."
    if vote.required not in ("3/5", "2/3") and abs(margin.yeas - margin.nays) == 2:
        return f"{took} One switch would have made a tie, which fails unless the vice president breaks it."
    return took
