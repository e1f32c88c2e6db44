"""A tracker's row as every screen and export shows it, and the meters that count the rows."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from receipts_core.review.editor.rating import NOT_RATED, PROMISE_SCALE, Rating, Tone, tone_of
from receipts_core.store.tracker_rows import ListedRow
from receipts_core.text.dates import in_words

FOR, AGAINST, BOTH_WAYS = "Acted for", "Acted against", "Both ways"
AWAITING_REVIEW, CANNOT_TELL, NOT_CHECKED = "Awaiting review", "Cannot tell", "Not checked"
FINDINGS: dict[str, Tone] = {
    FOR: "good",
    AGAINST: "bad",
    BOTH_WAYS: "caution",
    AWAITING_REVIEW: "caution",
    CANNOT_TELL: "neutral",
    NOT_CHECKED: "neutral",
}
"""The computed answers, in the few groups that a meter has room for."""
_DOUBTS = {"unverified": "Not verified", "imported": "Not confirmed"}
RATINGS: dict[str, Tone] = {value: tone_of(value) for value in PROMISE_SCALE}


@dataclass(frozen=True)
class TrackerLine(ListedRow):
    edit: Rating | None = None
    """The editor's latest rating, headline and summary."""

    @property
    def waiting(self) -> bool:
        """Whether the row still needs a check: it has had none, or an error or a limit left it without an answer."""
        return not (self.row.fault or self.answered)

    @property
    def senator(self) -> str:
        return self.latest.senator if self.latest else self.row.senator

    @property
    def date(self) -> str:
        """The promise's date in the current revision, or as typed if the row is unchecked."""
        return (self.latest.date or "") if self.latest else self.row.date

    @property
    def said_at(self) -> str:
        return (self.latest.said_at or "") if self.latest else self.row.said_at

    @property
    def answer(self) -> str:
        return self.latest.outcome if self.latest else "Cannot be checked" if self.row.fault else NOT_CHECKED

    @property
    def sentence(self) -> str:
        if self.latest:
            return self.latest.headline
        return ": ".join(filter(None, (self.row.place, self.row.fault))) if self.row.fault else ""

    @property
    def finding(self) -> str:
        """One of `FINDINGS`. An act against a promise counts as such only once it has passed review."""
        if not (latest := self.answered):
            return NOT_CHECKED
        if latest.state == "decided":
            return FOR if latest.verdict == "KEPT" else AGAINST
        return {"ranked": BOTH_WAYS, "withheld_review": AWAITING_REVIEW}.get(latest.state, CANNOT_TELL)

    @property
    def rating(self) -> str:
        return self.edit.value if self.edit else NOT_RATED

    @property
    def rated_earlier(self) -> bool:
        """Whether the check has been revised since the editor rated it."""
        return bool(self.edit and self.edit.is_given and self.latest and self.edit.revision_id != self.latest.id)

    @property
    def doubt(self) -> str:
        """A warning for an imported check that has not been found to agree with the record. Empty otherwise."""
        return _DOUBTS.get(self.latest.origin, "") if self.latest else ""

    @property
    def flag(self) -> str:
        """Why the row needs a look, if it does."""
        news = self.row.news
        return "Clash" if self.row.rival else f"{len(news.acts):,} new" if news.acts else "Changed" if news else ""


class MeterShare(NamedTuple):
    name: str
    size: int
    percent: int
    tone: Tone

    @property
    def pending(self) -> bool:
        """Whether this share is drawn hatched, which tells it apart from the other share of the same colour."""
        return self.name in (AWAITING_REVIEW, NOT_CHECKED, "Stalled", NOT_RATED)


def ratings_meter(lines: Sequence[TrackerLine]) -> list[MeterShare]:
    return _meter(lines, lambda line: line.rating, RATINGS)


def findings_meter(lines: Sequence[TrackerLine]) -> list[MeterShare]:
    return _meter(lines, lambda line: line.finding, FINDINGS)


def _meter(
    lines: Sequence[TrackerLine], group: Callable[[TrackerLine], str], tones: Mapping[str, Tone]
) -> list[MeterShare]:
    sizes = Counter(map(group, lines))
    return [MeterShare(name, sizes[name], round(100 * sizes[name] / (len(lines) or 1)), tones[name]) for name in tones]


def tally(shares: Iterable[MeterShare]) -> str:
    return ", ".join(f"{share.name}: {share.size:,}" for share in shares if share.size)


def checked_through(lines: Sequence[TrackerLine]) -> str:
    """A sentence with the day up to which all answered rows are checked. Empty if any row's day is unknown."""
    days = [line.row.checked_through for line in lines if line.answered]
    return f"Votes checked through {in_words(dt.date.fromisoformat(min(days)))}" if days and all(days) else ""
