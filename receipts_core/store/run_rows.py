"""Inserting steps, and keeping the `runs` table and its search index up to date with them."""

from collections.abc import Sequence
from typing import Literal

from sqlite_utils import Database

from receipts_core.errors import InputError
from receipts_core.store.compression import compress_run, read_steps
from receipts_core.trace.chain import Step, Trace, canonical
from receipts_core.trace.events import RunFinished, RunStarted, RunStopped

RUNNING = "running"
UNANSWERED = (RUNNING, "cancelled", "interrupted", "error", "rate_limited")
"""The states of a run that has no answer."""
Origin = Literal["here", "matched", "imported", "unverified"]
"""Made here, or from a receipt that agreed with the record, agreed only with itself, or failed verification."""

_ANSWERED = f"{{0}}.kind = 'revision' AND {{0}}.owner IS NULL AND {{0}}.state NOT IN {UNANSWERED}"

# A revision always replaces its parent, whatever the clocks of two laptops say. Between competing revisions the user's
# choice decides, or else the later one wins.
_SET_LATEST = f"""
    UPDATE runs SET latest_id = coalesce((
        SELECT id FROM runs AS revision
        WHERE original_id = :id AND {_ANSWERED.format("revision")} AND NOT EXISTS (
            SELECT 1 FROM runs AS later WHERE later.parent_id = revision.id AND {_ANSWERED.format("later")}
        )
        ORDER BY id IN (SELECT run_id FROM passed_over), started_at DESC, number DESC
    ), id) WHERE id = :id"""

_SET_WORDS = """
    INSERT OR REPLACE INTO run_words (rowid, words)
    SELECT original.number, original.subject || ' ' || original.question || ' ' || original.note || ' '
        || latest.outcome || ' ' || latest.headline || ' ' || latest.reader || ' '
        || (SELECT group_concat(id, ' ') FROM runs WHERE original_id = :id)
    FROM runs AS original JOIN runs AS latest ON latest.id = original.latest_id WHERE original.id = :id"""


def insert_step(db: Database, run_id: str, step: Step, owner: str | None = None) -> None:
    """Add a step. `owner` is the process that is making the run."""
    event = step.event
    match event:
        case RunStarted():
            original_id = _original_id(db, event.parent_id) if event.parent_id else run_id
            db.execute(
                "INSERT INTO runs (id, latest_id, original_id, parent_id, desk, kind, question, subject, reader,"
                " sample, started_at, state, owner) VALUES (:run_id, :run_id, :original_id, :parent_id, :desk, :kind,"
                " :question, :subject, :reader, :sample, :at, :state, :owner)",
                {**dict(event), "original_id": original_id, "at": step.at, "state": RUNNING, "owner": owner},
            )
        case RunFinished():
            db.execute(
                "UPDATE runs SET state = ?, outcome = ?, headline = ?, awaits_review = ?, owner = NULL WHERE id = ?",
                [event.state, event.outcome, event.headline, event.awaits_review, run_id],
            )
        case RunStopped():
            db.execute(
                "UPDATE runs SET state = ?, outcome = ?, owner = NULL WHERE id = ?",
                [event.reason, event.reason.capitalize(), run_id],
            )
    db.execute(
        "INSERT INTO steps VALUES (?, ?, ?, ?, ?)", [run_id, step.number, step.at, canonical(step.payload), step.hash]
    )
    if isinstance(event, RunFinished):
        compress_run(db, run_id)
    if isinstance(event, RunStarted | RunFinished | RunStopped):
        refresh(db, _original_id(db, run_id))


def insert_family(db: Database, family: Sequence[Trace], origin: Origin) -> int:
    """Insert imported runs, an original and its descendants. Returns how many were new."""
    added = 0
    for trace in family:
        run_id = trace.opening.run_id
        if not (saved := read_steps(db, run_id)):
            for step in trace.steps:
                insert_step(db, run_id, step)
            db.execute("UPDATE runs SET origin = ? WHERE id = ?", [origin, run_id])
            added += 1
        elif saved[-1].hash != trace.steps[-1].hash:
            raise InputError(f"A different run with the id {run_id} is saved here, so nothing was imported.")
    db.execute("UPDATE runs SET deleted = 0 WHERE id = ?", [family[0].opening.run_id])
    return added


def refresh(db: Database, original_id: str) -> None:
    """Point an original run at its current revision, and update its entry in the search index."""
    db.execute(_SET_LATEST, {"id": original_id})
    db.execute(_SET_WORDS, {"id": original_id})


def _original_id(db: Database, run_id: str) -> str:
    row = db.execute("SELECT original_id FROM runs WHERE id = ?", [run_id]).fetchone()
    if row is None:
        raise InputError(f"The run {run_id} is no longer saved.")
    return str(row[0])


def has_ended(trace: Trace) -> bool:
    return isinstance(trace.steps[-1].event, RunFinished | RunStopped)
