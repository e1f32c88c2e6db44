"""Copying a text that a search found, and the senator's votes on it, into the evidence that a run keeps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from receipts_core.matching.candidates import Candidate
from receipts_core.matching.traits import is_non_binding
from receipts_core.record.database import Record
from receipts_core.record.senate import wire
from receipts_core.record.senate.acts import member_of, rollcall_context, vote_of
from receipts_core.record.senate.items import Item, measure_type
from receipts_core.record.senate.models import RollCall
from receipts_core.vote_claims.claim import Claim
from receipts_core.vote_claims.evidence import Backing, Ballot, Exhibit, Match, Text


class Hit(NamedTuple):
    """A text that bears on a subject, before any senator's votes are looked at."""

    candidate: Candidate
    match: Match


@dataclass(frozen=True)
class SearchResult:
    found: Sequence[Hit] = ()
    gap: str | None = None
    """A sentence on why nothing can be counted, such as that the record has no bill of that name."""
    unread: int = 0
    """Related texts that were left unread, so that a count may be short."""


def exhibit_of(found: Hit, claim: Claim, record: Record) -> Exhibit:
    candidate, searched = found.candidate, claim.searched
    item, entry, passage = candidate.item, candidate.entry, candidate.passage
    votes = [vote for vote in item.rollcalls if claim.kind == "sponsored" or vote.date in searched]
    sponsor = record.senators.get(item.sponsor or "")
    # A House member who later became a senator is in the record too.
    from_senate = (measure_type(item.measure_id) or "").startswith("s")
    text = Text(
        ref=candidate.id,
        item_id=item.id,
        kind=item.kind,
        label=item.label,
        name=candidate.name,
        url=item.url,
        quote=passage.quote if passage else item.title,
        section=passage.section if passage else None,
        yea=entry.yea if entry else None,
        provision=candidate.is_provision or item.en_bloc,
        non_binding=is_non_binding(item),
        votes=[ballot_of(vote, claim, record, item.sponsor) for vote in votes],
        introduced=item.introduced,
        sponsor=wire.plain_name(member_of(sponsor)) if sponsor and from_senate else None,
        backing=backing_of(item, claim.senator.bioguide),
        fate=_fate(item, record) if claim.kind == "sponsored" or not item.rollcalls else None,
    )
    return Exhibit(text=text, match=found.match)


def ballot_of(rollcall: RollCall, claim: Claim, record: Record, sponsor: str | None) -> Ballot:
    who = claim.senator.bioguide
    vote = vote_of(rollcall_context(rollcall, record.roster), who, sponsor)
    alike = [
        member_of(senator).model_copy(update={"party": senator.party_on(rollcall.date)})
        for key, position in (rollcall.positions.items() if claim.kind == "only" else ())
        if position == vote.position and key != who and (senator := record.senators.get(key))
    ]
    return Ballot(**vars(vote), required=rollcall.majority_requirement, tie_breaker=rollcall.tie_breaker, alike=alike)


def backing_of(item: Item, bioguide: str) -> Backing | None:
    if item.sponsor == bioguide:
        return Backing(role="sponsor", date=item.introduced)
    signed = [each for each in item.cosponsors if each.bioguide == bioguide]
    return Backing(role="cosponsor", **signed[-1].model_dump(exclude={"bioguide"})) if signed else None


def _fate(item: Item, record: Record) -> str | None:
    measure = record.measure(item.measure_id or "") if item.kind == "measure" else None
    if measure and measure.law:
        return f"It became Public Law {measure.law}."
    if item.rollcalls:
        last = item.rollcalls[-1]
        return f"Its last roll call, on {wire.date(last.date)}, ended: {last.result_text or last.result}."
    action = measure.latest_action if measure else None
    if not (action and action.text):
        return "It had no roll call."
    return (
        f"It had no roll call. The last action{f', on {wire.date(action.date)}' if action.date else ''}: {action.text}"
    )
