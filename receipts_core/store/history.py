"""Listing and searching saved runs. An original and its revisions are one entry, showing the current revision."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Literal, NamedTuple

from sqlite_utils import Database

from receipts_core.config.keys import redact
from receipts_core.store.compression import drop_unused_sources
from receipts_core.store.database import UserDatabase
from receipts_core.store.run_rows import Origin, refresh
from receipts_core.text.user_input import check_length
from receipts_core.trace.events import SIDE_KINDS

PAGE = 200
LONGEST_NOTE = 20_000
# More words than anyone types; a pasted page would make a query too deep for SQLite.
_MOST_WORDS = 30

_ENTRIES = """FROM runs AS original JOIN runs AS latest ON latest.id = original.latest_id
    WHERE original.parent_id IS NULL"""
# Signing a colleague's check here does not confirm its evidence.
_ORIGIN = "iif(latest.origin = 'here' AND original.origin = 'imported', 'imported', latest.origin)"

Tab = Literal["all", "queue", "deleted"]


@dataclass(frozen=True)
class Filter:
    tab: Tab = "all"
    words: str = ""
    desk: str | None = None
    subject: str | None = None
    state: str | None = None
    since: date | None = None
    until: date | None = None
    """`since` and `until` are both inclusive, in the user's time zone."""


class HistoryEntry(NamedTuple):
    id: str
    latest_id: str
    desk: str
    started_at: str
    question: str
    subject: str
    sample: bool
    note: str
    state: str
    outcome: str
    headline: str
    awaits_review: bool
    reader: str
    origin: Origin


class RunVersion(NamedTuple):
    """An original or a revision."""

    id: str
    kind: str
    started_at: str
    subject: str
    reader: str
    outcome: str
    origin: Origin

    @property
    def title(self) -> str:
        return f"Revised by {self.reader}" if self.kind == "revision" else f"Original ({self.reader})"


class History:
    def __init__(self, database: UserDatabase) -> None:
        self._database = database

    def find(self, wanted: Filter, *, limit: int = PAGE, offset: int = 0) -> list[HistoryEntry]:
        """One page of the entries that match the filter, newest first."""
        where, values = _conditions(wanted)
        with self._database.reading() as db:
            rows = db.execute(
                "SELECT original.id, latest.id, original.desk, original.started_at, original.question,"
                " original.subject, original.sample, original.note, latest.state, latest.outcome, latest.headline,"
                f" latest.awaits_review, latest.reader, {_ORIGIN} {_ENTRIES} AND {where}"
                " ORDER BY original.started_at DESC, original.number DESC LIMIT ? OFFSET ?",
                [*values, limit, offset],
            )
            return [HistoryEntry(*row) for row in rows]

    def count(self, wanted: Filter) -> int:
        where, values = _conditions(wanted)
        with self._database.reading() as db:
            return int(db.execute(f"SELECT count(*) {_ENTRIES} AND {where}", values).fetchone()[0])

    def versions(self, run_id: str) -> list[RunVersion]:
        """This run's original and all its revisions, oldest first."""
        return self._versions("runs.original_id = this.original_id ORDER BY runs.number", run_id)

    def same_question(self, run_id: str) -> list[RunVersion]:
        """Runs of the same question: this one's own versions, then those about the same subject, newest first."""
        return self._versions(
            "runs.question = this.question AND runs.desk = this.desk AND (runs.original_id = this.original_id"
            " OR NOT (SELECT deleted FROM runs AS original WHERE original.id = runs.original_id))"
            " ORDER BY runs.original_id != this.original_id, runs.subject != this.subject, runs.number DESC"
            f" LIMIT {PAGE}",
            run_id,
        )

    def _versions(self, where: str, run_id: str) -> list[RunVersion]:
        columns = ", ".join(f"runs.{name}" for name in RunVersion._fields)
        with self._database.reading() as db:
            rows = db.execute(
                f"SELECT {columns} FROM runs, runs AS this"
                f" WHERE this.id = ? AND runs.kind NOT IN {SIDE_KINDS} AND {where}",
                [run_id],
            )
            return [RunVersion(*row) for row in rows]

    def senators(self) -> list[str]:
        return self._distinct("original.subject", "original.desk = 'promise' AND original.subject != ''")

    def states(self) -> list[str]:
        return self._distinct("latest.state", "NOT original.deleted")

    def _distinct(self, column: str, where: str) -> list[str]:
        with self._database.reading() as db:
            return [value for (value,) in db.execute(f"SELECT DISTINCT {column} {_ENTRIES} AND {where} ORDER BY 1")]

    def set_note(self, run_id: str, note: str) -> None:
        """Save a private note on a run. It goes into backups, and never into a receipt or an export."""
        check_length("note", note, LONGEST_NOTE)
        with self._database.writing() as db:
            db.execute("UPDATE runs SET note = ? WHERE id = ?", [redact(note), run_id])
            refresh(db, run_id)

    def delete(self, run_ids: Iterable[str]) -> None:
        """Move to Deleted, where runs stay until it is emptied."""
        self._mark(run_ids, deleted=True)

    def put_back(self, run_ids: Iterable[str]) -> None:
        self._mark(run_ids, deleted=False)

    def _mark(self, run_ids: Iterable[str], *, deleted: bool) -> None:
        with self._database.writing() as db:
            db.conn.executemany("UPDATE runs SET deleted = ? WHERE id = ?", [(deleted, run_id) for run_id in run_ids])

    def empty_deleted(self, remove_log: Callable[[str], None] = lambda _: None) -> None:
        """Permanently remove deleted runs, except those on a tracker or still running.

        `remove_log` is called with the fingerprint of each log that no other run uses. If it raises, nothing is
        removed.
        """
        ended = (
            "deleted AND id NOT IN (SELECT original_id FROM runs WHERE owner IS NOT NULL) AND id NOT IN ("
            " SELECT run_id FROM tracker_rows JOIN trackers ON trackers.id = tracker_id"
            " WHERE run_id IS NOT NULL AND NOT removed AND NOT is_batch)"
        )
        with self._database.writing() as db:
            logs = _checked_logs(db, ended)
            db.execute(f"DELETE FROM run_words WHERE rowid IN (SELECT number FROM runs WHERE {ended})")
            db.execute(f"DELETE FROM runs WHERE {ended}")
            drop_unused_sources(db)
            for fingerprint in logs and logs - _checked_logs(db, "parent_id IS NULL"):
                remove_log(fingerprint)


def _checked_logs(db: Database, where: str) -> set[str]:
    rows = db.execute(
        "SELECT json_extract(event, '$.inputs.fingerprint') FROM runs JOIN steps ON steps.run_id = runs.id"
        f" WHERE desk = 'log' AND steps.number = 1 AND json_valid(event) AND {where}"
    )
    return {str(fingerprint) for (fingerprint,) in rows}


def _conditions(wanted: Filter) -> tuple[str, list[object]]:
    # Each word is quoted, so that nothing typed is read as FTS syntax.
    words = " ".join(f'"{word}"*' for word in re.findall(r"[^\W_]+", wanted.words)[:_MOST_WORDS])
    conditions = {
        "original.deleted = ?": wanted.tab == "deleted",
        "latest.awaits_review = ?": True if wanted.tab == "queue" else None,
        "original.number IN (SELECT rowid FROM run_words WHERE run_words MATCH ?)": words or None,
        "original.desk = ?": wanted.desk,
        "original.subject = ?": wanted.subject,
        "latest.state = ?": wanted.state,
        "original.started_at >= ?": wanted.since and _midnight(wanted.since),
        "original.started_at < ?": wanted.until and _midnight(wanted.until + timedelta(days=1)),
    }
    given = {condition: value for condition, value in conditions.items() if value is not None}
    return " AND ".join(given), list(given.values())


def _midnight(day: date) -> str:
    return datetime.combine(day, time()).astimezone(UTC).isoformat(timespec="milliseconds")
