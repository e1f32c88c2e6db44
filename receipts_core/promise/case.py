"""Everything that a verdict is computed from. The same case always gives the same verdict."""

import datetime as dt
from typing import Literal

from receipts_core.frozen import Frozen
from receipts_core.matching.proposals import Effect, Interpretation, Relevance, Text
from receipts_core.matching.traits import Traits
from receipts_core.promise.judgement import Judgement
from receipts_core.record.senate.acts import Member, Sponsorship, Vote


class Promise(Frozen):
    text: str
    date: dt.date | None = None
    said_at: str | None = None
    """Where the senator said it. Without this, Receipts speaks only of a position."""


class Exhibit(Frozen):
    """One item of evidence: its text, what the senator did about it, and the readers' proposals."""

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
    """The provision that a person quoted to show that a broad bill covers the promise, which lets the bill count."""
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
    """How many related texts were found but not read."""
    backed_unread: int = 0
    """How many of those are binding texts that the senator voted for."""
    by_words_alone: bool = False
    """The word reader was used, because the reading model was not installed."""
    review: Review | None = None
    position_only: bool = False
    """The question was put to the whole Senate, so it is a position and nobody's promise."""
