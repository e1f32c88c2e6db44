"""Senators who were asked for and are not in the loaded record."""

from datetime import UTC, datetime
from typing import NamedTuple

from receipts_core.store.database import UserDatabase


class MissingSenator(NamedTuple):
    name: str
    times_asked: int
    last_asked: str


def log_missing(database: UserDatabase, name: str) -> None:
    with database.writing() as db:
        db.execute("INSERT INTO missing_senators VALUES (?, ?)", [name, datetime.now(UTC).isoformat()])


def missing_senators(database: UserDatabase) -> list[MissingSenator]:
    with database.reading() as db:
        rows = db.execute(
            "SELECT name, count(*), max(asked_at) FROM missing_senators GROUP BY lower(name) ORDER BY 3 DESC"
        )
        return [MissingSenator(*row) for row in rows]
