"""From an item of the record, or one of its guide entries, to the text that a run keeps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from receipts_core.matching.traits import is_non_binding
from receipts_core.record import wire
from receipts_core.record.acts import floor_of, member_of, vote_of
from receipts_core.record.database import Record
from receipts_core.record.guide.entry import Entry
from receipts_core.record.guide.guide import Guide
from receipts_core.record.guide.passage import passage_of
from receipts_core.record.items import Item, measure_type
from receipts_core.record.models import RollCall
from receipts_core.vote_claims.claim import Claim
from receipts_core.vote_claims.evidence import Backing, Ballot, Exhibit, Match, Text


@dataclass(frozen=True)
class Found:
    """A text that bears on a subject, before any senator's votes are looked at."""

    item: Item
    entry: Entry | None
    match: Match

    @property
    def rollcalls(self) -> list[RollCall]:
        return [vote for vote in self.item.rollcalls if self.entry is None or vote.id in self.entry.rollcalls]


class Named(NamedTuple):
    found: Sequence[Found] = ()
    gap: str | None = None
    """Why nothing can be counted, although the subject is a name."""


def exhibit_of(found: Found, claim: Claim, record: Record, guide: Guide) -> Exhibit:
    item, entry = found.item, found.entry
    passage = passage_of(entry, item) if entry else None
    searched = claim.searched
    votes = [vote for vote in found.rollcalls if claim.kind == "sponsored" or vote.date in searched]
    sponsor = record.senators.get(item.sponsor or "")
    # A House member who later became a senator is in the record too.
    from_senate = (measure_type(item.measure_id) or "").startswith("s")
    text = Text(
        ref=entry.id if entry else item.id,
        item_id=item.id,
        kind=item.kind,
        label=item.label,
        name=name_of(item, entry, guide),
        url=item.url,
        quote=passage.quote if passage else item.title,
        section=passage.section if passage else None,
        yea=entry.yea if entry else None,
        provision=bool(entry and entry.kind == "provision") or item.en_bloc,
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
    vote = vote_of(floor_of(rollcall, record.roster), who, sponsor)
    alike = [
        member_of(senator).model_copy(update={"party": senator.party_on(rollcall.date)})
        for key, position in (rollcall.positions.items() if claim.kind == "only" else ())
        if position == vote.position and key != who and (senator := record.senators.get(key))
    ]
    return Ballot(**vars(vote), required=rollcall.majority_requirement, tie_breaker=rollcall.tie_breaker, alike=alike)


def name_of(item: Item, entry: Entry | None, guide: Guide) -> str:
    if entry and entry.kind == "provision":
        entry = next((each for each in guide.on(entry.rollcalls[-1]) if each.kind != "provision"), None)
    names = entry.names if entry else ()
    if entry and entry.old_title:
        return wire.item_name(item.kind, item.label, "", names)
    return wire.item_name(item.kind, item.label, item.title, (*names, *item.short_titles))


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
