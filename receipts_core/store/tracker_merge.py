"""Merging a colleague's copy of a tracker. Nothing is removed, and in a clash the user's version stays current."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from sqlite_utils import Database

from receipts_core.errors import InputError
from receipts_core.store.database import UserDatabase
from receipts_core.store.run_rows import Origin, insert_family, refresh
from receipts_core.store.tracker_rows import (
    BY_RECHECK,
    ListedRow,
    News,
    RowVersion,
    TrackerRow,
    read_row,
    read_rows,
    write_row,
)
from receipts_core.store.trackers import Tracker, free_name, insert_tracker
from receipts_core.trace.chain import Trace

MergeOutcome = Literal["added", "updated", "clash", "unchanged"]

_RESTORED = "You had removed this row. It is back because a colleague has worked on it since."


class ReceivedRow(NamedTuple):
    """A row of a colleague's copy."""

    row: TrackerRow
    version: RowVersion | None = None
    family: Sequence[Trace] = ()
    origin: Origin = "imported"


def merge(database: UserDatabase, tracker: Tracker, sent: Sequence[ReceivedRow]) -> Counter[MergeOutcome]:
    """Merge the rows in one transaction, and count the outcomes. A new tracker is renamed if its name is taken."""
    with database.writing() as db:
        if not db.execute("SELECT 1 FROM trackers WHERE id = ?", [tracker.id]).fetchone():
            insert_tracker(db, tracker._replace(name=free_name(db, tracker.name)))
        held = read_rows(db, "listed.tracker_id = ?", tracker.id)
        by_id = {listed.row.id: listed for listed in held}
        by_run = {listed.row.run_id: listed for listed in held if listed.row.run_id and not listed.row.removed}
        outcomes: Counter[MergeOutcome] = Counter()
        for theirs in sent:
            row, outcome = _merge_row(db, by_run.get(theirs.row.run_id or "") or by_id.get(theirs.row.id), theirs)
            write_row(db, tracker.id, row)
            outcomes[outcome] += 1
    return outcomes


def settle_clash(database: UserDatabase, tracker_id: str, row_id: str, *, take_theirs: bool) -> None:
    """Keep our version of a clashing row, or take theirs. The other version stays in History."""
    with database.writing() as db:
        if (listed := read_row(db, tracker_id, row_id)) and listed.row.rival:
            changes: dict[str, object] = {"rival": None}
            if take_theirs:
                # Their version may be from an older record, so the row is due for an update.
                changes |= {"run_id": _make_current(db, listed.row.rival), "record_id": "", "checked_through": ""}
            write_row(db, tracker_id, listed.row.model_copy(update=changes))


def version_of(db: Database, run_id: str) -> RowVersion | None:
    """The current revision and rating of a check, given its original's id."""
    found = db.execute(
        """SELECT latest_id, (
            SELECT id FROM runs WHERE original_id = :id AND kind = 'rating' AND id NOT IN passed_over
            ORDER BY started_at DESC, number DESC
        ) FROM runs WHERE id = :id""",
        {"id": run_id},
    ).fetchone()
    return RowVersion(revision_id=found[0], rating_id=found[1]) if found else None


def _merge_row(db: Database, ours: ListedRow | None, theirs: ReceivedRow) -> tuple[TrackerRow, MergeOutcome]:
    if not (theirs.version and theirs.row.run_id):
        return (ours.row, "unchanged") if ours else (theirs.row, "added")
    ids = [trace.opening.run_id for trace in theirs.family]
    known = {run_id for run_id in ids if db.execute("SELECT 1 FROM runs WHERE id = ?", [run_id]).fetchone()}
    if ours and len(known) == len(ids) and (ours.row.run_id or ours.row.removed):
        # Nothing is new, but inserting still refuses a run that has been changed under a known id.
        insert_family(db, theirs.family, theirs.origin)
        return ours.row, "unchanged"

    # The check may be here already, on another tracker or in History alone.
    before = version_of(db, theirs.row.run_id)
    insert_family(db, theirs.family, theirs.origin)
    merged, clashes = (
        _merged_version(db, before, theirs.version, known, set(ids)) if before else (theirs.version, False)
    )
    _make_current(db, before if before and clashes else merged)
    rival = merged if clashes else None

    if ours is None or not ours.answered:
        row = theirs.row.model_copy(update={"id": ours.row.id if ours else theirs.row.id, "rival": rival})
        return row, "clash" if rival else "updated" if ours else "added"
    if ours.row.run_id != theirs.row.run_id:
        # Both users checked the row separately. Offer theirs only if a person has rated or corrected it.
        rival = merged if merged.rating_id or _any_by_a_person(db, _ancestry(db, merged.revision_id)) else None
    changes: dict[str, object] = {"rival": rival or ours.row.rival, "removed": False}
    news = ours.row.news + News(notes=(_RESTORED,)) if ours.row.removed else ours.row.news
    if not rival and before and ours.row.run_id == theirs.row.run_id and merged.revision_id != before.revision_id:
        news += theirs.row.news
        changes |= theirs.row.model_dump(include={"checked_at", "record_id", "checked_through"})
    return ours.row.model_copy(update=changes | {"news": news}), "clash" if rival else "updated"


def _merged_version(
    db: Database, ours: RowVersion, theirs: RowVersion, known: set[str], sent: set[str]
) -> tuple[RowVersion, bool]:
    """Our version updated with whatever is new in theirs, and whether that would override our own work."""
    revision_id, rating_id, clashes = ours.revision_id, ours.rating_id, False
    if theirs.revision_id not in known:
        our_line, their_line = _ancestry(db, ours.revision_id), _ancestry(db, theirs.revision_id)
        diverged = ours.revision_id not in their_line
        # If their side only ran automatic updates, keep ours: an update here will find the same.
        if not diverged or _any_by_a_person(db, their_line - our_line):
            revision_id, clashes = theirs.revision_id, diverged
    if theirs.rating_id and theirs.rating_id not in known:
        rating_id, clashes = theirs.rating_id, clashes or (ours.rating_id is not None and ours.rating_id not in sent)
    return RowVersion(revision_id=revision_id, rating_id=rating_id), clashes


def _ancestry(db: Database, run_id: str) -> set[str]:
    """A revision and those that it was made from."""
    rows = db.execute(
        """WITH RECURSIVE line (id) AS (SELECT ? UNION SELECT parent_id FROM runs JOIN line USING (id))
        SELECT id FROM line WHERE id IS NOT NULL""",
        [run_id],
    )
    return {each for (each,) in rows}


def _any_by_a_person(db: Database, run_ids: set[str]) -> bool:
    sql = "SELECT 1 FROM runs WHERE id = ? AND kind = 'revision' AND reader NOT LIKE ?"
    return any(db.execute(sql, [run_id, f"{BY_RECHECK} (%"]).fetchone() for run_id in run_ids)


def _make_current(db: Database, version: RowVersion) -> str:
    """Make this revision and rating current by marking competing ones as passed over. Returns the original's id."""
    found = db.execute("SELECT original_id FROM runs WHERE id = ?", [version.revision_id]).fetchone()
    if found is None:
        raise InputError("That version is no longer saved.")
    values = dict(version) | {"original_id": found[0]}
    db.execute("DELETE FROM passed_over WHERE run_id IN (SELECT id FROM runs WHERE original_id = :original_id)", values)
    db.execute(
        """WITH RECURSIVE later (id) AS (
            SELECT :revision_id UNION SELECT runs.id FROM runs JOIN later ON parent_id = later.id
        )
        INSERT INTO passed_over SELECT id FROM runs WHERE original_id = :original_id AND (
            kind = 'revision' AND id NOT IN later
            OR kind = 'rating' AND id IS NOT :rating_id
                AND started_at >= coalesce((SELECT started_at FROM runs WHERE id = :rating_id), '')
        )""",
        values,
    )
    refresh(db, found[0])
    return str(found[0])
