"""What a run keeps of the record. The finding is computed from this alone, so a saved run can be verified."""

import datetime as dt
from typing import Literal

from receipts_core.frozen import Frozen
from receipts_core.record.senate import wire
from receipts_core.record.senate.acts import Member, Sponsorship, Vote
from receipts_core.record.senate.items import Kind
from receipts_core.record.senate.models import Position
from receipts_core.vote_claims.claim import Claim, Fields

Positions = tuple[tuple[str, Position], ...]
"""Pairs of roll call id and the senator's position, in the order held."""


class Ballot(Vote):
    """The senator's vote on one roll call, with the majority that the question needed."""

    required: str | None = None
    """The majority that the question needed, such as "1/2" or "3/5"."""
    tie_breaker: str | None = None
    alike: tuple[Member, ...] = ()
    """The others who took the senator's position. Kept only for a claim to be the only one."""

    def as_vote(self) -> Vote:
        return Vote(**{name: getattr(self, name) for name in Vote.model_fields})

    def count(self, position: str) -> int:
        return sum(party.get(position, 0) for party in self.tally.values())

    @property
    def seats(self) -> int:
        return sum(sum(party.values()) for party in self.tally.values())

    @property
    def carried(self) -> bool:
        return bool(wire.outcome_of(self).carried)


class Backing(Sponsorship):
    """The senator's sponsorship or cosponsorship of a text."""

    withdrawn: dt.date | bool | None = None
    """The day on which it was withdrawn, or True if the record gives no day."""


class Text(Frozen):
    """A bill, an amendment, a nomination or one provision of a bill, with the senator's acts on it."""

    ref: str
    item_id: str
    kind: Kind
    label: str
    name: str
    """As a sentence names it: "S. 5, the Laken Riley Act"."""
    url: str | None = None
    quote: str = ""
    """The record's own words for it."""
    section: str | None = None
    yea: str | None = None
    """From the vote guide. Completes "A Yea was for ..."."""
    provision: bool = False
    non_binding: bool = False
    votes: tuple[Ballot, ...] = ()
    introduced: dt.date | None = None
    sponsor: str | None = None
    """The name of the senator who introduced it. None for a House bill, which no senator can sponsor."""
    backing: Backing | None = None
    fate: str | None = None
    """What became of it, as a sentence."""


class Match(Frozen):
    """A reader's proposal on how one text bears on the claim's subject."""

    side: Literal[1, -1, 0]
    """1 if to support the text is to support the claim's subject, -1 if it is to oppose it, and 0 if neither."""
    certainty: Literal["named", "sure", "likely", "possible"]
    """A likely match is counted and cannot make a claim inaccurate. A possible one is shown and not counted."""
    stage: Literal["any", "final", "procedure"] = "any"
    """Which of the text's votes the claim speaks of: "to confirm" is final, and "to advance" is procedure."""
    reason: str = ""

    @property
    def counts(self) -> bool:
        return self.side != 0 and self.certainty != "possible"

    @property
    def is_sure(self) -> bool:
        return self.counts and self.certainty != "likely"


class Exhibit(Frozen):
    """A text that was found, with how it bears on the claim."""

    text: Text
    match: Match


class Standing(Frozen):
    """One senator's count of absences or agreements, for ranking them and for the chart."""

    senator: Member
    count: int
    total: int

    @property
    def share(self) -> float:
        return 100 * self.count / self.total


class Count(Frozen):
    """Every roll call of the period that bears on absences or agreement, with the senator's position on it."""

    counted: Positions
    """The roll calls that went as the claim says: missed, or on the same side."""
    others: Positions
    standings: tuple[Standing, ...] = ()


class Question(Frozen):
    """The claim as it was typed, with who said it and when."""

    run_id: str
    text: str
    date: dt.date | None = None
    speaker: str | None = None
    said_at: str | None = None
    sample: bool = False


class Case(Frozen):
    """Everything that a finding rests on."""

    question: Question
    fields: Fields
    claim: Claim
    coverage: str
    exhibits: tuple[Exhibit, ...] = ()
    count: Count | None = None
    gap: str | None = None
    """A sentence on why the search found no text, where more is known than that."""
    unread: int = 0
    """Related texts that were left unread, so that a count may be short."""
    notes: tuple[str, ...] = ()
    """Sentences on how the claim was read, such as which part of it was left unchecked."""
