"""What a reader is shown, and what it may say in return. No proposal has a place for a verdict."""

from typing import Literal

from pydantic import Field

from receipts_core.disk.files import fingerprint
from receipts_core.frozen import Frozen
from receipts_core.record.guide.entry import Entry
from receipts_core.record.senate.items import Kind

Direction = Literal["ADVANCE", "HINDER", "NEUTRAL", "NOT_EVALUATED"]
SIDED: tuple[Direction, ...] = ("ADVANCE", "HINDER")


class Text(Frozen):
    """An item as a reader sees it: no senator, no party, no tally."""

    item_id: str
    kind: Kind
    label: str
    name: str = ""
    """As a story would give it: "S. 5, the Laken Riley Act"."""
    title: str
    official_title: str | None = None
    short_titles: tuple[str, ...] = ()
    passages: tuple[str, ...] = ()
    """The paragraphs of the summary: all of a short one; the opening and the nearest of a long one."""
    entry: Entry | None = None
    """What the vote guide says of it. It helps a reader, and is never the receipt."""
    provision: bool = False
    """It is one part of a big bill, whose titles these are."""
    section: str | None = None
    key_words: str | None = None
    """The official words that the entry points to, or the section that the search found."""
    distance: float = 0
    """How far its score in the search falls short of the closest vote's, or of a good match's if that is higher."""

    @property
    def spans(self) -> tuple[str, ...]:
        """Everything that a quote may be taken from. A quote must lie within one of them."""
        return tuple(filter(None, (self.title, self.official_title, *self.short_titles, *self.passages)))

    @property
    def fingerprint(self) -> str:
        return fingerprint("\n".join(self.spans))


class Scope(Frozen):
    kind: Literal["commitment", "position", "schedule", "credit_claim", "rhetoric"]
    relative_deadline: bool = False
    """It has a deadline that is counted from the day of the pledge ("within 100 days")."""
    reason: str = ""


class Window(Frozen):
    """How long the promise runs. One field is set."""

    days: int | None = Field(default=None, ge=0, le=36_500)
    """Counted from the day of the pledge."""
    years_ahead: int | None = Field(default=None, ge=0, le=100)
    """To the end of a year: 0 is the year of the pledge."""
    year: int | None = Field(default=None, ge=1789, le=2200)
    """To the end of a named year."""


class Interpretation(Frozen):
    wording: str
    """The one promise that was read, in the user's words."""
    goal: str | None
    """The state of the world that the promise wants, with the stance folded in. None if there is no definite one."""
    subject: str = ""
    """The thing that the promise is about, without the stance. The record is searched for this."""
    stance: Literal["for", "against"] = "for"
    """Towards the subject. It is shown, and never computed with: the effect already holds it."""
    specific: bool = False
    """It names a bill, a nominee, a rule or a definite change. A broad promise names an end."""
    act: Literal["vote", "introduce", "back", "support"] = "support"
    """To vote a certain way, to introduce a bill, to back one, or (the usual case) to work for the goal somehow."""
    named: str | None = None
    """A bill or nominee that the promise names."""
    only_named: bool = False
    """It is for or against that bill or nominee, so nothing else bears on it."""
    refrains: bool = False
    """It is a promise not to do something, which can only be kept so far."""
    amounts: tuple[str, ...] = ()
    window: Window | None = None
    precondition: str | None = None
    area: str | None = None
    topic: str | None = None
    other_promises: tuple[str, ...] = ()
    """Further promises in the same statement, to be offered one by one."""


class Relevance(Frozen):
    match: Literal["direct", "partial", "unrelated"]
    strength: float = Field(ge=0, le=1)
    doubt: Literal["general_direction", "outdated_vehicle", "ambiguous"] | None = None
    """Why a partial match should not be relied on at all."""
    main_subject: bool = False
    """The text is mainly about the goal, and does not merely touch it."""
    leaning: Direction | None = None
    """Which way the text would cut if it were on the point. It is shown on a lead, and never counted."""
    reason: str = ""


class Effect(Frozen):
    """What the text would do to the goal, if it took effect."""

    direction: Direction
    confidence: float | None = Field(default=None, ge=0, le=1)
    """In the reading of the text. None where nothing was read."""
    quote: str | None = None
    reason: str = ""
