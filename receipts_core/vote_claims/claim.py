"""A claim in two forms: `Fields`, words that a person can correct, and `Claim`, the values that the rules use."""

import datetime as dt
from typing import Literal

from receipts_core.frozen import Frozen
from receipts_core.record.senate import wire
from receipts_core.record.senate.acts import Member
from receipts_core.vote_claims import tuning

Kind = Literal["voted", "sponsored", "times", "never", "missed", "agreement", "only", "deciding", "reversed"]
Way = Literal["for", "against", "not_for", "not_against", "absent", "present", "either"]
Role = Literal["sponsor", "cosponsor", "author"]
Obstacle = Literal["motive", "house", "other_measure", "denial"]
Bound = Literal["exact", "about", "at_least", "more_than", "at_most", "fewer_than"]

KINDS: dict[Kind, str] = {
    "voted": "Voted for or against",
    "sponsored": "Sponsored a bill",
    "times": "Voted a number of times",
    "never": "Never voted",
    "missed": "Missed votes",
    "agreement": "Votes with a colleague or party",
    "only": "Was the only one",
    "deciding": "Cast the deciding vote",
    "reversed": "Voted both ways",
}
_SIDES: dict[Way, str] = {"for": "For", "against": "Against"}
# The ways that each kind can be asked, the usual one first.
WAYS: dict[Kind, dict[Way, str]] = {
    "voted": _SIDES
    | {"not_for": "Not for", "not_against": "Not against", "absent": "Did not vote", "present": "Voted present"},
    "sponsored": {"for": "Did", "not_for": "Did not"},
    "times": _SIDES,
    "never": {"for": "Never for", "against": "Never against"},
    "missed": {"absent": "Missed", "present": "Attended"},
    "agreement": {"for": "With", "against": "Against"},
    "only": _SIDES | {"absent": "Did not vote"},
    "deciding": {"either": "Either way", "for": "For", "against": "Against"},
    "reversed": {"either": "In either order", "for": "For, then against", "against": "Against, then for"},
}
ROLES: dict[Role, str] = {"sponsor": "Sponsored", "cosponsor": "Cosponsored", "author": "Wrote or introduced"}
OBSTACLE_NAMES: dict[Obstacle, str] = {
    "motive": "A motive",
    "house": "The House",
    "other_measure": "Acts off the floor",
    "denial": "A denial",
}
COUNTED_KINDS: tuple[Kind, ...] = ("missed", "agreement")
"""The kinds that are counted over every roll call of a period, and have no subject."""


class Fields(Frozen):
    """How a claim was understood. The parser, a model and a person all fill in these same fields."""

    senator: str = ""
    kind: Kind | None = None
    """None if the words make no claim about a senator's record."""
    way: Way = "for"
    subject: str = ""
    """A bill, a nominee or a policy: "the Laken Riley Act", "to cut Medicaid"."""
    figure: str = ""
    """As "at least five" or "about 40%"."""
    period: str = ""
    """As "2025", "last year" or "since March 2024"."""
    group: str = ""
    """Whom the senator votes with, or is the only one of: a colleague, a party, a president."""
    role: Role = "sponsor"
    obstacle: Obstacle | None = None
    """Why the claim gets no finding: no Senate roll call can show it, or it is a denial that the fields cannot hold."""


class Figure(Frozen):
    value: float
    unit: Literal["count", "percent", "rank"] = "count"
    bound: Bound = "exact"
    step: float = 0
    """The precision that a share was given to: 1 for "40%", 0.1 for "40.5%"."""

    def holds(self, true: float) -> bool:
        """Whether the claimed figure is right, given the true one."""
        match self.bound:
            case "exact":
                return abs(true - self.value) <= self.step / 2
            case "about":
                slack = tuning.HEDGE_POINTS if self.unit == "percent" else max(1, tuning.HEDGE_SHARE * self.value)
                return abs(true - self.value) <= slack
            case "at_least":
                return true >= self.value - self.step / 2
            case "at_most":
                return true <= self.value + self.step / 2
            case "more_than":
                return true > self.value
            case "fewer_than":
                return true < self.value

    @property
    def is_minimum(self) -> bool:
        """It is a count such as "at least five", which further votes cannot make false."""
        return self.unit == "count" and self.bound in ("at_least", "more_than")


class Period(Frozen):
    start: dt.date = dt.date.min
    end: dt.date = dt.date.max

    def __contains__(self, day: dt.date) -> bool:
        return self.start <= day <= self.end


class Group(Frozen):
    """Whom a senator is compared with. With no field set, it is the whole Senate."""

    colleague: Member | None = None
    party: str | None = None
    state: str | None = None
    president: str | None = None


class Claim(Frozen):
    """The fields, with names looked up and figures and dates worked out."""

    senator: Member
    kind: Kind
    way: Way = "for"
    subject: str = ""
    role: Role = "sponsor"
    figure: Figure | None = None
    group: Group = Group()
    period: Period | None = None
    record: Period
    """The dates of the first and last roll calls that could be searched."""
    beyond_record: bool = False
    """Whether part of the period lies outside the record."""
    date: dt.date | None = None
    obstacle: Obstacle | None = None

    @property
    def surname(self) -> str:
        return wire.later_mention(self.senator)

    @property
    def searched(self) -> Period:
        """The part of the claim's period that the record covers."""
        period = self.period or self.record
        return Period(start=max(period.start, self.record.start), end=min(period.end, self.record.end))

    @property
    def side(self) -> int:
        """1 if the claim speaks of a vote for its subject, -1 against, 0 for neither."""
        return {"for": 1, "not_for": 1, "against": -1, "not_against": -1}.get(self.way, 0)
