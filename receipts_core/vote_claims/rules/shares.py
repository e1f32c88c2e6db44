"""Claims counted over every roll call of a period: "missed 40% of votes", "votes with Sanders 90% of the time"."""

from collections.abc import Sequence
from statistics import median

from receipts_core.record.senate import wire
from receipts_core.record.senate.items import ordinal
from receipts_core.vote_claims import wording
from receipts_core.vote_claims.claim import Claim
from receipts_core.vote_claims.evidence import Case, Count, Standing
from receipts_core.vote_claims.result import Answer, Finding, Reason, Total, VoteCast


def missed(case: Case) -> Answer:
    claim, count = case.claim, case.count
    if not count or not (count.counted or count.others):
        return _no_votes(claim, f"{claim.surname} was not in the Senate for any roll call")
    verb, other = ("missed", "Attended") if claim.way == "absent" else ("attended", "Missed")
    own, everyone = _own_standing(claim, count), count.standings
    rank = 1 + sum(standing.share > own.share for standing in everyone)
    headline = (
        f"{claim.surname} {verb} {own.count:,} of {own.total:,} roll calls {wording.during(claim)}, "
        f"or {wording.percent(own.share)}."
    )
    context = [
        f"{claim.surname}'s share is the {_highest(rank)} among {len(everyone)} senators. The Senate's median is "
        f"{_median(everyone)}.",
        "Only roll calls held while the senator was in office count, and voting present is not missing a vote. "
        "The record does not say why a senator was away.",
    ]
    if claim.figure and claim.figure.unit == "rank":
        leader = max(everyone, key=lambda standing: standing.count)
        by_count = 1 + sum(standing.count > own.count for standing in everyone)
        context.insert(
            1,
            f"By number of votes it is the {_highest(by_count)}; {wire.plain_name(leader.senator)} {verb} "
            f"{leader.count:,}.",
        )
        findings: tuple[Finding, ...] = ("inaccurate", "needs_context", "accurate")
        finding = "cannot_tell" if claim.beyond_record else findings[(rank == 1) + (by_count == 1)]
        return _answer(
            count, finding, ["other"] * (finding == "needs_context"), headline, context, None, verb.title(), other
        )
    finding, reasons, true = _compare(claim, own)
    return _answer(count, finding, reasons, headline, context, true, verb.title(), other)


def agreement(case: Case) -> Answer:
    claim, count, group = case.claim, case.count, case.claim.group
    if group.president:
        return _with_president(claim, count)
    other = wire.plain_name(group.colleague) if group.colleague else f"most {wording.members_of(group.party or '')}"
    if not count or not (count.counted or count.others):
        return _no_votes(claim, f"{claim.surname} and {other} did not both take a side on any roll call")
    own, together = _own_standing(claim, count), claim.way == "for"
    headline = (
        f"{claim.surname} voted {'with' if together else 'against'} {other} on {own.count:,} of {own.total:,} "
        f"roll calls {wording.during(claim)}, or {wording.percent(own.share)}."
    )
    party = [standing for standing in count.standings if standing.senator.party == claim.senator.party]
    method = (
        "Only roll calls on which both voted Yea or Nay count."
        if group.colleague
        else (
            "A party's side is that of most of its members who voted. Roll calls on which it split evenly are left out."
        )
    )
    context = [f"The median for {wording.members_of(claim.senator.party)} is {_median(party)}.", method]
    finding, reasons, true = _compare(claim, own)
    labels = ("On the same side", "On opposite sides")[:: 1 if together else -1]
    return _answer(count, finding, reasons, headline, context, true, *labels)


def _with_president(claim: Claim, count: Count | None) -> Answer:
    opening = "A president casts no votes, so the record cannot show how often a senator sides with one"
    if not count or not (count.counted or count.others):
        return Answer(finding="cannot_tell", headline=f"{opening}.")
    own, way = _own_standing(claim, count), "to confirm" if claim.way == "for" else "against"
    headline = (
        f"{opening}; {claim.surname} voted {way} {claim.group.president}'s nominees in {own.count:,} of "
        f"{own.total:,} confirmation votes in the record."
    )
    context = ["Published scores of support for a president rest on someone's list of the president's positions."]
    labels = ("Voted to confirm", "Voted against")[:: 1 if claim.way == "for" else -1]
    return _answer(count, "cannot_tell", [], headline, context, None, *labels)


def _compare(claim: Claim, own: Standing) -> tuple[Finding, list[Reason], float | None]:
    """The finding, its reasons, and the true figure in the claim's own unit."""
    figure = claim.figure
    true = own.count if figure and figure.unit == "count" else own.share
    shown = round(true, 1)
    if figure is None:
        return "cannot_tell", [], shown
    holds, denies_any = figure.holds(true), figure.value == 0
    if claim.beyond_record:
        if denies_any:
            return ("needs_context", ["record_dates"], None) if holds else ("inaccurate", [], None)
        return "accurate" if holds and figure.is_minimum else "cannot_tell", [], None
    if holds and denies_any and not claim.period:
        return "needs_context", ["record_dates"], shown
    return "accurate" if holds else "inaccurate", [], shown


def _answer(
    count: Count,
    finding: Finding,
    reasons: Sequence[Reason],
    headline: str,
    context: Sequence[str],
    true: float | None,
    label: str,
    other_label: str,
) -> Answer:
    return Answer(
        finding=finding,
        headline=headline,
        reasons=reasons,
        context=context,
        counted=true,
        rollcalls=[VoteCast(id=key, position=position) for key, position in count.counted],
        totals=[
            Total(label=label, rollcalls=[*dict(count.counted)]),
            Total(label=other_label, rollcalls=[*dict(count.others)]),
        ],
    )


def _no_votes(claim: Claim, opening: str) -> Answer:
    return Answer(finding="cannot_tell", headline=f"{opening} {wording.during(claim)}.")


def _own_standing(claim: Claim, count: Count) -> Standing:
    return Standing(senator=claim.senator, count=len(count.counted), total=len(count.counted) + len(count.others))


def _median(standings: Sequence[Standing]) -> str:
    return wording.percent(median(standing.share for standing in standings))


def _highest(rank: int) -> str:
    return "highest" if rank == 1 else f"{ordinal(rank)} highest"
