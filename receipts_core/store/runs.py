"""Runs, saved step by step as they happen."""

import secrets
import threading
from collections.abc import Sequence
from contextlib import aclosing, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from receipts_core.disk.sqlite import storage_errors
from receipts_core.errors import InputError, StorageError
from receipts_core.store.compression import read_steps
from receipts_core.store.database import UserDatabase
from receipts_core.store.run_rows import Origin, insert_family, insert_step
from receipts_core.trace.chain import Step, Trace, link
from receipts_core.trace.events import RunFinished, RunStarted, RunStopped
from receipts_core.trace.signature import Signer
from receipts_core.trace.tracer import Events


class Runs:
    """Saves and loads runs.

    A run in progress belongs to a process, which holds a file lock for as long as it lives.

    The system frees the lock however the process ends, so a run whose lock is free was interrupted.
    """

    def __init__(self, database: UserDatabase) -> None:
        self._database = database
        self._owner = secrets.token_hex(8)
        self._own_lock, self._starting = self._lock(self._owner), threading.Lock()
        self._unsaved_stops: dict[str, Step] = {}

    async def keep(self, events: Events, signer: Signer | None = None) -> Events:
        """Pass the events on, saving each one first. A `signer` signs the whole run as it ends."""
        run_id, last = "", None
        try:
            async with aclosing(events):
                async for event in events:
                    if isinstance(event, RunStarted):
                        run_id = event.run_id
                        self._hold_own_lock()
                    step = link(event, last, signer)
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
            self._unsaved_stops[run_id] = link(stopped, last)
            self._save_stops()

    def _save_stops(self) -> None:
        """Save the final step of each stopped run. On a full disk this fails, and is tried again later."""
        for run_id, step in list(self._unsaved_stops.items()):
            with suppress(StorageError):
                with self._database.writing() as db:
                    if db.execute("SELECT 1 FROM runs WHERE id = ? AND owner IS NOT NULL", [run_id]).fetchone():
                        insert_step(db, run_id, step)
                self._unsaved_stops.pop(run_id, None)

    def trace(self, run_id: str) -> Trace:
        with self._database.reading() as db:
            steps = read_steps(db, run_id.strip())
        if not steps:
            raise InputError(f"There is no saved run with the id “{run_id[:40]}”.")
        return Trace(steps)

    def children(self, run_id: str, kind: str) -> list[Trace]:
        """The runs of this kind whose direct parent is this run, oldest first."""
        return self._traces("parent_id = ? AND kind = ?", run_id, kind)

    def family(self, run_id: str) -> list[Trace]:
        """The original, then all its revisions and follow-ups, each after its parent."""
        self.trace(run_id)
        return self._traces("original_id = (SELECT original_id FROM runs WHERE id = ?)", run_id.strip())

    def latest_id(self, run_id: str) -> str:
        """The id of the current revision, or of the original if it has none."""
        with self._database.reading() as db:
            row = db.execute(
                "SELECT latest_id FROM runs WHERE id = (SELECT original_id FROM runs WHERE id = ?)", [run_id]
            ).fetchone()
        return str(row[0]) if row else run_id

    def is_unverified(self, run_id: str) -> bool:
        """Whether the run came in a receipt that failed verification."""
        with self._database.reading() as db:
            return bool(db.execute("SELECT 1 FROM runs WHERE id = ? AND origin = 'unverified'", [run_id]).fetchone())

    def _traces(self, where: str, *values: str) -> list[Trace]:
        with self._database.reading() as db:
            rows = db.execute(f"SELECT id FROM runs WHERE {where} ORDER BY number", values).fetchall()
            return [Trace(read_steps(db, run_id)) for (run_id,) in rows]

    def add(self, family: Sequence[Trace], origin: Origin) -> int:
        """Insert imported runs in one transaction. Returns how many were new."""
        with self._database.writing() as db:
            return insert_family(db, family, origin)

    def mark_interrupted(self) -> None:
        """Close the runs of processes that have died."""
        self._save_stops()
        with self._database.reading() as db:
            owners = [owner for (owner,) in db.execute("SELECT DISTINCT owner FROM runs WHERE owner IS NOT NULL")]
        for owner in owners:
            with suppress(Timeout, StorageError), self._lock(owner), self._database.writing() as db:
                for (run_id,) in db.execute("SELECT id FROM runs WHERE owner = ?", [owner]).fetchall():
                    insert_step(db, run_id, link(RunStopped(reason="interrupted"), read_steps(db, run_id)[-1]))

    def _lock(self, owner: str) -> BaseFileLock:
        return FileLock(self._database.path.parent / "locks" / owner, blocking=False, thread_local=False)

    def _hold_own_lock(self) -> None:
        # Two checks can start at once, on two threads.
        with self._starting, storage_errors(self._database.path):
            if not self._own_lock.is_locked:
                self._own_lock.acquire()

    def close(self) -> None:
        if self._own_lock.is_locked:
            self._own_lock.release()
            with suppress(OSError):
                Path(self._own_lock.lock_file).unlink()
