"""Everything that a verdict is computed from. The same case always gives the same verdict."""

import datetime as dt
from typing import Literal

from receipts_core.frozen import Frozen
from receipts_core.promise.proposals import Effect, Interpretation, Judgement, Relevance, Text
from receipts_core.record.models import Position
from receipts_core.record.procedure import Motion


class Promise(Frozen):
    text: str
    date: dt.date | None = None
    said_at: str | None = None
    """Where the senator said it. Without this, Receipts speaks only of a position."""


class Member(Frozen):
    """The senator, for display. No rule reads this."""

    bioguide: str
    name: str
    party: str
    state: str


class Vote(Frozen):
    """One roll call, from where this senator stood."""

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
    """The record has its positions, and only a bare account of what was put."""
    floor_leader: bool = False
    switch: bool = False
    """A Nay cast only to keep the right to move to reconsider."""


class Sponsorship(Frozen):
    role: Literal["sponsor", "cosponsor"]
    date: dt.date | None
    date_proxied: bool = False


class Traits(Frozen):
    """What code can tell of a text without reading it against the goal."""

    vehicle: str | None = None
    """What makes it span unrelated subjects ("a continuing resolution"), if it does."""
    at_odds: bool = False
    """Its titles and its summary describe different things."""
    non_binding: bool = False
    title_only: bool = False
    named: bool = False
    """The promise names it."""


class Exhibit(Frozen):
    """One item, what the senator did about it, and what readers made of it."""

    text: Text
    measure_id: str | None = None
    url: str | None = None
    group: str
    """The id of the first item with the same text. A text counts once, however often it was voted on."""
    traits: Traits = Traits()
    votes: tuple[Vote, ...] = ()
    sponsorship: Sponsorship | None = None
    relevance: Relevance | None = None
    effect: Effect | None = None
    second_effect: Effect | None = None
    """The cross-check, where there is a second reader."""
    provision: str | None = None
    """The words with which a person lifted the vehicle gate."""
    read_by: str | None = None
    """The person who set the reading, if one did."""


class Review(Frozen):
    reviewer: str
    by: Literal["model", "person"]
    judgement: Judgement | None = None
    """None if the judge could not run."""
    fault: str | None = None
    """Why it could not."""
    office_reply: str | None = None


class Case(Frozen):
    run_id: str
    promise: Promise
    senator: Member
    sample: bool
    coverage: str
    interpretation: Interpretation
    exhibits: tuple[Exhibit, ...] = ()
    """Every item that was read, dropped ones included."""
    left_unread: int = 0
    """Related items beyond the best ten."""
    review: Review | None = None
    position_only: bool = False
    """Asked of the whole Senate: nobody is said to have promised anything."""
