"""What one senator did about one item, taken from the record."""

from dataclasses import dataclass

from receipts_core.promise.case import Member, Sponsorship, Vote
from receipts_core.record.items import Item
from receipts_core.record.models import RollCall, Senator
from receipts_core.record.procedure import Motion, classify
from receipts_core.record.roster import Roster

_SIDES = ("Majority", "Minority")
_FAILED = ("rejected", "failed", "defeated", "veto sustained")


@dataclass(frozen=True)
class Floor:
    """One roll call and the chamber around it. It is worked out once, and then seen from any senator's seat."""

    rollcall: RollCall
    motion: Motion
    tally: dict[str, dict[str, int]]
    majority: str | None
    leaders: frozenset[str]
    outvoted_leaders: frozenset[str]
    """Leaders whose whip did not vote Nay and most of whose caucus voted Yea."""


def member_of(senator: Senator) -> Member:
    return Member(bioguide=senator.bioguide, name=senator.name, party=senator.party, state=senator.state)


def floor_of(rollcall: RollCall, roster: Roster) -> Floor:
    positions = rollcall.positions
    parties, offices = roster.parties_on(rollcall.date), roster.offices_on(rollcall.date, positions)
    tally = roster.tally(rollcall)
    leaders = {side: offices[f"Senate {side} Leader"] for side in _SIDES if f"Senate {side} Leader" in offices}

    def outvoted(side: str) -> bool:
        caucus, whip = tally[parties[leaders[side]]], offices.get(f"Senate {side} Whip")
        # An absent whip is no sign of a sincere Nay, and the doubt goes to the senator.
        return caucus["Yea"] > caucus["Nay"] and not (whip and positions[whip] == "Nay")

    return Floor(
        rollcall=rollcall,
        motion=classify(rollcall),
        tally={party: dict(counts) for party, counts in sorted(tally.items())},
        majority=parties[leaders["Majority"]] if "Majority" in leaders else None,
        leaders=frozenset(leaders.values()),
        outvoted_leaders=frozenset(leaders[side] for side in leaders if outvoted(side)),
    )


def is_switch(floor: Floor, bioguide: str, sponsor: str | None) -> bool:
    """Rule XIII: only a senator on the winning side may move to reconsider, so a backer votes Nay as a bill fails."""
    failed = any(word in (floor.rollcall.result or "").lower() for word in _FAILED)
    said_nay = floor.rollcall.positions.get(bioguide) == "Nay"
    return failed and said_nay and floor.motion.yea == 1 and bioguide in {sponsor, *floor.outvoted_leaders}


def vote_of(floor: Floor, bioguide: str, sponsor: str | None) -> Vote:
    rollcall = floor.rollcall
    return Vote(
        id=rollcall.id,
        position=rollcall.positions.get(bioguide),
        date=rollcall.date,
        motion=floor.motion,
        title=rollcall.title,
        result=rollcall.result_text or rollcall.result,
        url=rollcall.url,
        tally=floor.tally,
        majority=floor.majority,
        lacks_detail=rollcall.lacks_detail,
        floor_leader=bioguide in floor.leaders,
        switch=is_switch(floor, bioguide, sponsor),
    )


def sponsorship_of(item: Item, bioguide: str) -> Sponsorship | None:
    if item.sponsor == bioguide:
        return Sponsorship(role="sponsor", date=item.introduced)
    for cosponsor in item.cosponsors:
        if cosponsor.bioguide == bioguide and not cosponsor.withdrawn:
            return Sponsorship(role="cosponsor", date=cosponsor.date, date_proxied=cosponsor.date_proxied)
    return None
