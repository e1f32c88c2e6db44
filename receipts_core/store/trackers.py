"""Trackers: named, saved lists of promises. A batch is a tracker made from a file and named after it."""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from itertools import count
from typing import NamedTuple

from sqlite_utils import Database

from receipts_core.config.keys import redact
from receipts_core.errors import InputError
from receipts_core.store.database import UserDatabase
from receipts_core.store.tracker_rows import ListedRow, News, TrackerRow, new_id, read_row, read_rows, write_row
from receipts_core.text.phrases import series
from receipts_core.text.user_input import optional_text, required_text

LONGEST_NAME = 120
LONGEST_DESCRIPTION = 2_000
_NAMES_SUGGESTED = 5


class Tracker(NamedTuple):
    id: str
    name: str
    description: str = ""
    is_batch: bool = False
    size: int = 0
    to_look_at: int = 0
    """How many rows have news or a clash."""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


class Trackers:
    def __init__(self, database: UserDatabase) -> None:
        self._database = database

    def all(self) -> list[Tracker]:
        """Every tracker and batch, newest first."""
        with self._database.reading() as db:
            return _all(db)

    def get(self, tracker_id: str) -> Tracker:
        for tracker in self.all():
            if tracker.id == tracker_id:
                return tracker
        raise InputError("This tracker has been deleted.")

    def find(self, name: str) -> Tracker | None:
        """The tracker with this name, ignoring case and spacing."""
        return next((tracker for tracker in reversed(self.all()) if _key(tracker.name) == _key(name)), None)

    def named(self, name: str) -> Tracker:
        if tracker := self.find(name):
            return tracker
        others = series(f"“{each.name}”" for each in self.all()[:_NAMES_SUGGESTED])
        raise InputError(f"There is no tracker named “{name[:LONGEST_NAME]}”.{others and f' The newest: {others}.'}")

    def create(self, name: str, description: str = "", *, is_batch: bool = False) -> Tracker:
        """Create a tracker. If the name is taken, a batch gets "promises (2)" and a tracker is refused."""
        with self._database.writing() as db:
            name = free_name(db, name) if is_batch else _checked_name(db, name)
            tracker = Tracker(new_id(), name, _checked_description(description), is_batch)
            insert_tracker(db, tracker)
        return tracker

    def rename(self, tracker_id: str, name: str, description: str) -> None:
        """Set the name and description. This turns a batch into a tracker."""
        with self._database.writing() as db:
            db.execute(
                "UPDATE trackers SET name = ?, description = ?, is_batch = 0 WHERE id = ?",
                [_checked_name(db, name, tracker_id), _checked_description(description), tracker_id],
            )

    def delete(self, tracker_id: str) -> None:
        """Delete the tracker. Its checks stay in History."""
        with self._database.writing() as db:
            db.execute("DELETE FROM trackers WHERE id = ?", [tracker_id])

    def rows(self, tracker_id: str) -> list[ListedRow]:
        with self._database.reading() as db:
            return read_rows(db, "listed.tracker_id = ? AND NOT listed.removed", tracker_id)

    def row(self, tracker_id: str, row_id: str) -> ListedRow | None:
        with self._database.reading() as db:
            return read_row(db, tracker_id, row_id)

    def containing(self, run_id: str) -> list[Tracker]:
        """The trackers and batches that list this run or another revision of it."""
        with self._database.reading() as db:
            ids = {tracker_id for tracker_id, _ in _rows_of_run(db, run_id)}
            return [tracker for tracker in _all(db) if tracker.id in ids]

    def add(self, tracker_id: str, rows: Sequence[TrackerRow]) -> list[TrackerRow]:
        """Add the rows that are not there yet, and return them. A corrected row replaces its invalid version."""
        with self._database.writing() as db:
            if not db.execute("SELECT 1 FROM trackers WHERE id = ?", [tracker_id]).fetchone():
                raise InputError("This tracker has been deleted.")
            held = [each.row for each in read_rows(db, "listed.tracker_id = ? AND NOT listed.removed", tracker_id)]
            there = {_identity(row) for row in held if not row.fault} | {row.run_id for row in held if row.run_id}
            at_fault = {_identity(row)[:2]: row.id for row in held if row.fault}
            added = [
                row.model_copy(update={"id": at_fault.pop(_identity(row)[:2], row.id)})
                for row in rows
                if (row.run_id or _identity(row)) not in there
            ]
            for row in added:
                write_row(db, tracker_id, row)
        return added

    def change(self, tracker_id: str, row_ids: Iterable[str], **changes: object) -> None:
        self.edit(tracker_id, row_ids, lambda row: row.model_copy(update=changes))

    def edit(self, tracker_id: str, row_ids: Iterable[str], edited: Callable[[TrackerRow], TrackerRow]) -> None:
        """Apply `edited` to each row in one transaction, so that another window's change is not overwritten."""
        with self._database.writing() as db:
            for row_id in row_ids:
                for listed in read_rows(db, "listed.tracker_id = ? AND listed.id = ?", tracker_id, row_id):
                    write_row(db, tracker_id, edited(listed.row))

    def note_recheck(self, run_id: str, news: News, /, **changes: object) -> None:
        """Add `news` and `changes` to every row, on any tracker, that lists this run."""
        with self._database.writing() as db:
            for tracker_id, row_id in _rows_of_run(db, run_id):
                if listed := read_row(db, tracker_id, row_id):
                    write_row(db, tracker_id, listed.row.model_copy(update={"news": listed.row.news + news, **changes}))


def insert_tracker(db: Database, tracker: Tracker) -> None:
    db.execute("INSERT INTO trackers VALUES (?, ?, ?, ?, ?)", [*tracker[:4], now()])


def free_name(db: Database, name: str) -> str:
    name = _cleaned(name[: LONGEST_NAME - len(" (999)")])
    taken = {_key(tracker.name) for tracker in _all(db)}
    names = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in names if _key(each) not in taken)


def _all(db: Database) -> list[Tracker]:
    rows = db.execute(
        """SELECT trackers.id, name, description, is_batch, count(listed.id),
            count(listed.id) FILTER (WHERE news != '' OR rival != '')
        FROM trackers LEFT JOIN tracker_rows AS listed ON tracker_id = trackers.id AND NOT removed
        GROUP BY trackers.id ORDER BY made_at DESC, trackers.rowid DESC"""
    )
    return [Tracker(*row) for row in rows]


def _rows_of_run(db: Database, run_id: str) -> list[tuple[str, str]]:
    return db.execute(
        "SELECT tracker_id, id FROM tracker_rows"
        " WHERE run_id = (SELECT original_id FROM runs WHERE id = ?) AND NOT removed",
        [run_id],
    ).fetchall()


def _checked_name(db: Database, name: str, own_id: str = "") -> str:
    name = _cleaned(name)
    if any(_key(tracker.name) == _key(name) and tracker.id != own_id for tracker in _all(db)):
        raise InputError(f"There is already a tracker named “{name}”.")
    return name


def _cleaned(name: str) -> str:
    return " ".join(redact(required_text("tracker's name", name, LONGEST_NAME)).split())


def _checked_description(description: str) -> str:
    return redact(optional_text("description", description, LONGEST_DESCRIPTION))


def _key(words: str) -> str:
    return " ".join(words.casefold().split())


def _identity(row: TrackerRow) -> tuple[str, ...]:
    return _key(row.senator), _key(row.text), row.date, row.said_at
