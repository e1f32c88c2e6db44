"""A cache of parsed official files, which lets a sync resume and skip what has not changed."""

import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Generic, NamedTuple

from receipts_core.disk.sqlite import is_damage
from receipts_core.errors import StorageError
from receipts_core.record.pack import Row
from receipts_core.record.senate.models import Measure, RollCall, Senator
from receipts_core.record.sources.senate import Menu, SenateVote

FORMAT = 1
"""Rows are stored already parsed, so raise this when a parser starts to extract more from its files."""


class CacheTable(Generic[Row]):
    """Rows by id. A row's stamp says which state of its source it was read from."""

    def __init__(self, db: sqlite3.Connection, name: str, model: type[Row]) -> None:
        self._db, self._name, self._model = db, name, model
        db.execute(f"CREATE TABLE IF NOT EXISTS {name} (id TEXT PRIMARY KEY, congress INTEGER, stamp TEXT, body TEXT)")

    def put(self, key: str, row: Row, congress: int = 0, stamp: str = "") -> None:
        body = row.model_dump_json(exclude_defaults=True)
        self._db.execute(f"REPLACE INTO {self._name} VALUES (?, ?, ?, ?)", [key, congress, stamp, body])

    def get(self, key: str) -> Row | None:
        found = self._db.execute(f"SELECT body FROM {self._name} WHERE id = ?", [key]).fetchone()
        return self._model.model_validate_json(found[0]) if found else None

    def stamps(self, congress: int) -> dict[str, str]:
        return dict(self._db.execute(f"SELECT id, stamp FROM {self._name} WHERE congress = ?", [congress]))

    def rows(self, congresses: Iterable[int] = (0,)) -> Iterator[Row]:
        for congress in congresses:
            for (body,) in self._db.execute(
                f"SELECT body FROM {self._name} WHERE congress = ? ORDER BY id", [congress]
            ):
                yield self._model.model_validate_json(body)

    def congresses(self) -> set[int]:
        return {congress for (congress,) in self._db.execute(f"SELECT DISTINCT congress FROM {self._name}")}


class Validators(NamedTuple):
    """A file's ETag and Last-Modified headers, for conditional requests."""

    etag: str = ""
    modified: str = ""


class SourceCache:
    def __init__(self, path: Path | None = None) -> None:
        """Open the cache at `path`, or a temporary one if there is none."""
        try:
            self._open(path)
        except sqlite3.DatabaseError as error:
            if not path or not is_damage(error):
                raise
            # Everything in it can be fetched again.
            self.close()
            path.unlink()
            self._open(path)

    def _open(self, path: Path | None) -> None:
        db = self._db = sqlite3.connect(path or "")
        # Only one process downloads at a time. An exclusive lock needs no shared memory, which network drives lack.
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            db.close()
            raise StorageError(f"{path} was written by a newer Receipts; upgrade, or delete it.")
        db.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA user_version = {FORMAT}")
        db.execute("CREATE TABLE IF NOT EXISTS validators (url TEXT PRIMARY KEY, etag TEXT, modified TEXT)")
        self.senators = CacheTable(db, "senators", Senator)
        self.menus = CacheTable(db, "menus", Menu)
        self.votes = CacheTable(db, "votes", SenateVote)
        self.measures = CacheTable(db, "measures", Measure)
        self.voteview_senators = CacheTable(db, "voteview_senators", Senator)
        self.voteview_votes = CacheTable(db, "voteview_votes", RollCall)

    def add_senators(self, senators: Iterable[Senator]) -> None:
        for senator in senators:
            self.senators.put(senator.bioguide, senator)

    def add_voteview(self, senators: Iterable[Senator], votes: Iterable[RollCall]) -> None:
        for senator in senators:
            self.voteview_senators.put(senator.bioguide, senator)
        for vote in votes:
            self.voteview_votes.put(vote.id, vote, vote.congress)

    def validators(self, url: str) -> Validators:
        return Validators(
            *self._db.execute("SELECT etag, modified FROM validators WHERE url = ?", [url]).fetchone() or ()
        )

    def remember(self, url: str, validators: Validators) -> None:
        self._db.execute("REPLACE INTO validators VALUES (?, ?, ?)", [url, *validators])

    def transaction(self) -> sqlite3.Connection:
        """A `with` block whose rows are all kept, or none."""
        return self._db

    def close(self) -> None:
        self._db.close()
