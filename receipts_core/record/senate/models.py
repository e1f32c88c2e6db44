"""The rows of a record pack. A null is unknown."""

import datetime as dt
from typing import Literal

from pydantic import Field

from receipts_core.frozen import Frozen

Position = Literal["Yea", "Nay", "Present", "Not Voting"]
Chamber = Literal["senate", "house"]


class Term(Frozen):
    start: dt.date
    end: dt.date
    """As scheduled, so it may be later than the day that the senator left."""
    state: str
    party: str | None = None


class Role(Frozen):
    title: str
    start: dt.date
    end: dt.date | None = None


class Senator(Frozen):
    bioguide: str
    lis: str | None = None
    icpsr: int | None = None
    name: str
    first: str
    last: str
    nickname: str | None = None
    state: str
    party: str
    terms: tuple[Term, ...] = ()
    leadership: tuple[Role, ...] = ()

    def roles_on(self, day: dt.date) -> list[str]:
        return [role.title for role in self.leadership if role.start <= day and (role.end is None or day < role.end)]

    def party_on(self, day: dt.date) -> str:
        return next((term.party for term in self.terms if term.start <= day < term.end and term.party), self.party)


class RollCall(Frozen):
    id: str
    """Congress, session and number: s119-1-7."""
    congress: int
    session: int
    number: int
    date: dt.date
    question: str
    question_text: str | None = None
    title: str | None = None
    description: str | None = None
    result: str | None = None
    result_text: str | None = None
    majority_requirement: str | None = None
    measure_id: str | None = None
    amendment_number: int | None = None
    amendment_purpose: str | None = None
    nomination: tuple[str, ...] | None = None
    treaty: str | None = None
    tie_breaker: str | None = None
    totals: dict[str, int] = {}
    positions: dict[str, Position] = {}
    """By bioguide id. A senator who is not here was not in office."""
    url: str | None = None
    chamber: Chamber = Field(default="senate", exclude_if=lambda chamber: chamber == "senate")
    """Always the Senate so far. Code that counts over the whole record must check this if the House is added."""
    lacks_detail: bool = False
    """The positions came from Voteview, which often omits what a motion was about."""


class Cosponsor(Frozen):
    bioguide: str
    date: dt.date | None = None
    date_proxied: bool = False
    withdrawn: dt.date | bool | None = None


class Action(Frozen):
    date: dt.date | None = None
    text: str | None = None


class Summary(Frozen):
    """The summary of one version of a measure's text."""

    version: str | None = None
    """As "Introduced in Senate" or "Passed House"."""
    date: dt.date | None = None
    text: str


class Measure(Frozen):
    id: str
    """Type, number and Congress: hr815-118."""
    congress: int
    type: str
    number: int
    title: str | None = None
    official_title: str | None = None
    short_titles: tuple[str, ...] | None = None
    introduced: dt.date | None = None
    policy_area: str | None = None
    subjects: tuple[str, ...] | None = None
    summary: str | None = None
    summary_version: str | None = None
    summary_date: dt.date | None = None
    summaries: tuple[Summary, ...] = ()
    """Every version, oldest first, where there is more than the one in `summary`."""
    sponsor: str | None = None
    latest_action: Action | None = None
    law: str | None = None
    cosponsors: tuple[Cosponsor, ...] | None = None


class PackFile(Frozen):
    rows: int
    sha256: str


class Manifest(Frozen):
    format: int
    name: str
    sample: bool = False
    congresses: tuple[int, ...]
    votes_from: dt.date | None = None
    votes_through: dt.date | None = None
    measures_through: dt.date | None = None
    attribution: tuple[str, ...] = ()
    gaps: tuple[str, ...] = ()
    """Plain sentences on what the record lacks inside its dates, after a partial download for instance."""
    files: dict[str, PackFile] = {}
