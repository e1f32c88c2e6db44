"""Where a saved run came from, and what verification showed of it."""

from sqlite_utils import Database

from receipts_core.store.database import UserDatabase
from receipts_core.store.run_rows import Origin
from receipts_core.trace.events import RunFinished

_NEAREST_IMPORTED = """
    WITH RECURSIVE line (id, parent_id, origin) AS (
        SELECT id, parent_id, origin FROM runs WHERE id = ?
        UNION
        SELECT runs.id, runs.parent_id, runs.origin FROM line JOIN runs ON runs.id = line.parent_id
        WHERE line.origin = 'here'
    )
    SELECT id, origin FROM line WHERE origin != 'here'"""


def nearest_imported(database: UserDatabase, run_id: str) -> tuple[str, Origin] | None:
    """The id and origin of this run, or of its nearest ancestor, that came from a receipt. None if none did."""
    with database.reading() as db:
        row = db.execute(_NEAREST_IMPORTED, [run_id]).fetchone()
    return (row[0], row[1]) if row else None


def set_origin(db: Database, run_id: str, origin: Origin | None, listed: RunFinished | None) -> None:
    """Update an imported run's origin, and take its outcome and headline from `listed`. None changes nothing."""
    db.execute(
        "UPDATE runs SET origin = coalesce(?, origin), outcome = coalesce(?, outcome), headline = coalesce(?, headline)"
        " WHERE id = ? AND origin != 'here'",
        [origin, listed and listed.outcome, listed and listed.headline, run_id],
    )


def inherit_origin(database: UserDatabase, run_id: str, source_id: str) -> None:
    """Give a run the origin of the run that it was derived from, since it is no better verified than that one."""
    with database.writing() as db:
        db.execute("UPDATE runs SET origin = (SELECT origin FROM runs WHERE id = ?) WHERE id = ?", [source_id, run_id])
