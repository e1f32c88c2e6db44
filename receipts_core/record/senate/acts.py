"""What one senator did about one item, taken from the record."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from receipts_core.frozen import Frozen
from receipts_core.record.senate.items import Item
from receipts_core.record.senate.models import Position, RollCall, Senator
from receipts_core.record.senate.procedure import Motion, classify
from receipts_core.record.senate.roster import Roster

_SIDES = ("Majority", "Minority")
_FAILED = ("rejected", "failed", "defeated", "veto sustained")


class Member(Frozen):
    """The senator's details, for display. No rule reads them."""

    bioguide: str
    name: str
    party: str
    state: str
    last: str = ""
    """The surname, which cannot be told from the name: Shelley Moore Capito, Catherine Cortez Masto."""


class Vote(Frozen):
    """One roll call, with this senator's position on it."""

    id: str
    position: Position | None
    """As in the record. None if the senator was not in office."""
    date: dt.date
    motion: Motion
    title: str | None = None
    result: str | None = None
    url: str | None = None
    tally: dict[str, dict[str, int]] = {}
    """Party, then position, then count."""
    majority: str | None = None
    """The party of the majority leader on the day."""
    lacks_detail: bool = False
    """The record has the positions, but only a bare description of the question."""
    floor_leader: bool = False
    switch: bool = False
    """A Nay cast only to keep the right to move to reconsider."""


class Sponsorship(Frozen):
    role: Literal["sponsor", "cosponsor"]
    date: dt.date | None
    date_proxied: bool = False
    fate: Literal["law", "passed"] | None = None
    """What became of the bill: it is law, or it passed the Senate."""


@dataclass(frozen=True)
class RollCallContext:
    """A roll call with its tally and party leaders, computed once and reused for every senator."""

    rollcall: RollCall
    motion: Motion
    tally: dict[str, dict[str, int]]
    majority: str | None
    leaders: frozenset[str]
    outvoted_leaders: frozenset[str]
    """Leaders whose whip did not vote Nay and most of whose caucus voted Yea."""


def member_of(senator: Senator) -> Member:
    return Member(
        bioguide=senator.bioguide, name=senator.name, party=senator.party, state=senator.state, last=senator.last
    )


def rollcall_context(rollcall: RollCall, roster: Roster) -> RollCallContext:
    positions = rollcall.positions
    parties, offices = roster.parties_on(rollcall.date), roster.offices_on(rollcall.date, positions)
    tally = roster.tally(rollcall)
    leaders = {side: offices[f"Senate {side} Leader"] for side in _SIDES if f"Senate {side} Leader" in offices}

    def outvoted(side: str) -> bool:
        caucus, whip = tally[parties[leaders[side]]], offices.get(f"Senate {side} Whip")
        # An absent whip is no sign of a sincere Nay, and the doubt goes to the senator.
        return caucus["Yea"] > caucus["Nay"] and not (whip and positions[whip] == "Nay")

    return RollCallContext(
        rollcall=rollcall,
        motion=classify(rollcall),
        tally={party: dict(counts) for party, counts in sorted(tally.items())},
        majority=parties[leaders["Majority"]] if "Majority" in leaders else None,
        leaders=frozenset(leaders.values()),
        outvoted_leaders=frozenset(leaders[side] for side in leaders if outvoted(side)),
    )


def is_switch(context: RollCallContext, bioguide: str, sponsor: str | None) -> bool:
    """Whether a Nay was procedural, cast by the sponsor or a leader on a failing motion that they backed.

    Under Rule XIII only a senator on the winning side may move to reconsider.
    """
    failed = any(word in (context.rollcall.result or "").lower() for word in _FAILED)
    said_nay = context.rollcall.positions.get(bioguide) == "Nay"
    return failed and said_nay and context.motion.yea == 1 and bioguide in {sponsor, *context.outvoted_leaders}


def vote_of(context: RollCallContext, bioguide: str, sponsor: str | None) -> Vote:
    rollcall = context.rollcall
    return Vote(
        id=rollcall.id,
        position=rollcall.positions.get(bioguide),
        date=rollcall.date,
        motion=context.motion,
        title=rollcall.title,
        result=rollcall.result_text or rollcall.result,
        url=rollcall.url,
        tally=context.tally,
        majority=context.majority,
        lacks_detail=rollcall.lacks_detail,
        floor_leader=bioguide in context.leaders,
        switch=is_switch(context, bioguide, sponsor),
    )


def sponsorship_of(item: Item, bioguide: str) -> Sponsorship | None:
    fate: Literal["law", "passed"] | None = "law" if item.law else "passed" if item.passed_senate else None
    if item.sponsor == bioguide:
        return Sponsorship(role="sponsor", date=item.introduced, fate=fate)
    for cosponsor in item.cosponsors:
        if cosponsor.bioguide == bioguide and not cosponsor.withdrawn:
            return Sponsorship(role="cosponsor", date=cosponsor.date, date_proxied=cosponsor.date_proxied, fate=fate)
    return None


def support(vote: Vote) -> int:
    """1 for the text, -1 against it, 0 for neither. Not voting is never a Nay."""
    return _support(vote.motion, vote.position)


def support_in(rollcall: RollCall, bioguide: str) -> int:
    """Like `support`, for this senator's position on a roll call."""
    return _support(classify(rollcall), rollcall.positions.get(bioguide))


def _support(motion: Motion, position: Position | None) -> int:
    return motion.yea * {"Yea": 1, "Nay": -1}.get(position or "", 0)


def governing_vote(votes: Sequence[Vote]) -> Vote | None:
    """The last vote on the substance, or else the last on procedure."""
    deciding = [vote for vote in votes if vote.motion.substance] or votes
    return deciding[-1] if deciding else None


def is_split(votes: Sequence[Vote]) -> bool:
    return {1, -1} <= {support(vote) for vote in votes}
