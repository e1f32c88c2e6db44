"""A tracker's row as it is stored: what was asked, which check answers it, and what an update found."""

import datetime as dt
import secrets
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field
from sqlite_utils import Database

from receipts_core.frozen import Frozen
from receipts_core.store.run_rows import UNANSWERED, Origin

Id = Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{1,64}$")]

BY_RECHECK = "a new check"
"""The reviewer's name on an automatic revision: "Revised by a new check (offline)"."""


def new_id() -> str:
    return secrets.token_hex(6)


class NewAct(Frozen):
    """A vote or a sponsorship that an earlier check did not have."""

    key: str
    """The roll call's id, or "sponsored:" and the bill's."""
    is_vote: bool
    item_id: str
    date: dt.date | None
    sentence: str


class News(Frozen):
    """What updates have found since somebody last looked at the row."""

    acts: tuple[NewAct, ...] = ()
    notes: tuple[str, ...] = ()
    """Other things to review, such as a changed answer or a correction that no longer fits."""

    def __bool__(self) -> bool:
        return bool(self.acts or self.notes)

    def __add__(self, later: "News") -> "News":
        acts = {act.key: act for act in (*self.acts, *later.acts)}
        return News(acts=tuple(acts.values()), notes=tuple(dict.fromkeys((*self.notes, *later.notes))))

    @property
    def rollcalls(self) -> list[str]:
        return [act.key for act in self.acts if act.is_vote]


class RowVersion(Frozen):
    """The current revision and rating of a check, in one person's copy of a tracker."""

    revision_id: Id
    rating_id: Id | None = None


class TrackerRow(Frozen):
    id: Id = Field(default_factory=new_id)
    senator: str
    text: str
    date: str = ""
    said_at: str = ""
    place: str = ""
    """Its position in the spreadsheet that it came from, such as "Row 7"."""
    own_id: str = ""
    """The value in that spreadsheet's id column."""
    fault: str = ""
    """Why it cannot be checked, if it cannot."""
    run_id: Id | None = None
    """The id of the original check. The row shows that check's current revision."""
    checked_at: str = ""
    record_id: str = ""
    checked_through: Annotated[str, AfterValidator(lambda day: day and dt.date.fromisoformat(day).isoformat())] = ""
    """When it was last checked, against which record, and that record's last day of votes."""
    news: News = News()
    rival: RowVersion | None = None
    """A colleague's version that clashes with this one, until the user chooses between them."""
    removed: bool = False
    """A removed row stays in the table, so that merging a colleague's copy does not bring it back."""


class LatestRevision(NamedTuple):
    """The fields of a check's current revision that a tracker lists."""

    id: str
    senator: str
    date: str | None
    said_at: str | None
    state: str
    outcome: str
    headline: str
    sample: bool
    origin: Origin
    verdict: str | None


@dataclass(frozen=True)
class ListedRow:
    row: TrackerRow
    latest: LatestRevision | None

    @property
    def answered(self) -> LatestRevision | None:
        return self.latest if self.latest and self.latest.state not in UNANSWERED else None


_COLUMNS = tuple(TrackerRow.model_fields)
_LISTED = f"""
    SELECT {", ".join(f"listed.{name}" for name in _COLUMNS)}, latest.id, latest.subject,
        json_extract(opening.event, '$.inputs.promise.date'), json_extract(opening.event, '$.inputs.promise.said_at'),
        latest.state, latest.outcome, latest.headline, latest.sample, latest.origin,
        (SELECT verdict FROM finished_runs WHERE run_id = latest.id)
    FROM tracker_rows AS listed
    LEFT JOIN runs AS original ON original.id = listed.run_id
    LEFT JOIN runs AS latest ON latest.id = original.latest_id
    LEFT JOIN steps AS opening ON opening.run_id = latest.id AND opening.number = 1"""


def read_rows(db: Database, where: str, *values: str) -> list[ListedRow]:
    """The rows that match the SQL condition, in the order added. In `where`, the table is named `listed`."""
    found = []
    for cells in db.execute(f"{_LISTED} WHERE {where} ORDER BY listed.position, listed.rowid", values):
        fields, latest = dict(zip(_COLUMNS, cells, strict=False)), cells[len(_COLUMNS) :]
        fields["news"] = News.model_validate_json(fields["news"]) if fields["news"] else News()
        fields["rival"] = RowVersion.model_validate_json(fields["rival"]) if fields["rival"] else None
        found.append(ListedRow(TrackerRow.model_validate(fields), LatestRevision(*latest) if latest[0] else None))
    return found


def read_row(db: Database, tracker_id: str, row_id: str) -> ListedRow | None:
    """One row, or None if it is missing or has been removed."""
    rows = read_rows(db, "listed.tracker_id = ? AND listed.id = ? AND NOT listed.removed", tracker_id, row_id)
    return rows[0] if rows else None


def write_row(db: Database, tracker_id: str, row: TrackerRow) -> None:
    """Insert a row at the end of the tracker, or update it in place."""
    db.execute(
        f"""INSERT INTO tracker_rows (tracker_id, position, {", ".join(_COLUMNS)})
        VALUES (
            :tracker_id,
            (SELECT coalesce(max(position), 0) + 1 FROM tracker_rows WHERE tracker_id = :tracker_id),
            {", ".join(f":{name}" for name in _COLUMNS)}
        ) ON CONFLICT DO UPDATE SET {", ".join(f"{name} = :{name}" for name in _COLUMNS)}""",
        dict(row) | {"tracker_id": tracker_id, "news": _stored(row.news), "rival": _stored(row.rival)},
    )


def _stored(value: Frozen | None) -> str:
    return value.model_dump_json() if value else ""
