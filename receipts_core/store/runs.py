"""Runs, saved step by step as they happen."""

import json
import secrets
from contextlib import aclosing, suppress
from functools import cached_property

from filelock import BaseFileLock, FileLock, Timeout
from sqlite_utils import Database

from receipts_core.errors import InputError, StorageError
from receipts_core.sqlite import storage_errors
from receipts_core.store.database import UserDatabase
from receipts_core.trace.chain import Step, Trace, canonical, link
from receipts_core.trace.events import RunFinished, RunStarted, RunStopped
from receipts_core.trace.tracer import Events

RUNNING = "running"


class Runs:
    """A run in progress belongs to a process, which holds a file lock for as long as it lives.

    The system frees the lock however the process ends, so a run whose lock is free was interrupted.
    """

    def __init__(self, database: UserDatabase) -> None:
        self._database = database
        self._owner = secrets.token_hex(8)

    async def keep(self, events: Events) -> Events:
        """Pass the events on, saving each one first."""
        run_id, last = "", None
        try:
            async with aclosing(events):
                async for event in events:
                    if isinstance(event, RunStarted):
                        run_id, _ = event.run_id, self._own_lock
                    step = link(event, last)
                    with self._database.writing() as db:
                        insert_step(db, run_id, step, self._owner)
                    last = step
                    yield event
        except StorageError:
            self._stop(run_id, last, RunStopped(reason="interrupted"))
            raise
        except BaseException:
            self._stop(run_id, last, RunStopped(reason="cancelled"))
            raise

    def _stop(self, run_id: str, last: Step | None, stopped: RunStopped) -> None:
        if last and not isinstance(last.event, RunFinished):
            # If even this cannot be written, the run is marked as interrupted at the next start.
            with suppress(StorageError), self._database.writing() as db:
                insert_step(db, run_id, link(stopped, last))

    def trace(self, run_id: str) -> Trace:
        with self._database.reading() as db:
            steps = _steps(db, run_id.strip())
        if not steps:
            raise InputError(f"There is no saved run with the id “{run_id[:40]}”.")
        return Trace(steps)

    def mark_interrupted(self) -> None:
        """Close the runs of processes that have died."""
        with self._database.reading() as db:
            owners = [owner for (owner,) in db.execute("SELECT DISTINCT owner FROM runs WHERE owner IS NOT NULL")]
        for owner in owners:
            with suppress(Timeout, StorageError), self._lock(owner), self._database.writing() as db:
                for (run_id,) in db.execute("SELECT id FROM runs WHERE owner = ?", [owner]).fetchall():
                    insert_step(db, run_id, link(RunStopped(reason="interrupted"), _steps(db, run_id)[-1]))

    def _lock(self, owner: str) -> BaseFileLock:
        return FileLock(self._database.path.parent / "locks" / owner, blocking=False, thread_local=False)

    @cached_property
    def _own_lock(self) -> BaseFileLock:
        lock = self._lock(self._owner)
        with storage_errors(self._database.path):
            lock.acquire()
        return lock

    def close(self) -> None:
        if lock := self.__dict__.pop("_own_lock", None):
            lock.release()
            with suppress(OSError):
                (self._database.path.parent / "locks" / self._owner).unlink()


def insert_step(db: Database, run_id: str, step: Step, owner: str | None = None) -> None:
    """Add a step, and keep the run's own row in line with it."""
    match event := step.event:
        case RunStarted():
            db.execute(
                "INSERT INTO runs (id, desk, kind, parent_id, question, subject, sample, started_at, state, owner)"
                " VALUES (:run_id, :desk, :kind, :parent_id, :question, :subject, :sample, :at, :state, :owner)",
                {**dict(event), "at": step.at, "state": RUNNING, "owner": owner},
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


def _steps(db: Database, run_id: str) -> list[Step]:
    rows = db.execute("SELECT number, at, event, hash FROM steps WHERE run_id = ? ORDER BY number", [run_id])
    return [Step(number, at, json.loads(event), digest) for number, at, event, digest in rows]
