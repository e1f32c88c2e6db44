"""Opening the user's database safely."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from sqlite_utils import Database

from receipts_core.errors import StorageError
from receipts_core.sqlite import Connections, storage_errors
from receipts_core.store.migrations import migrations

# How long to wait for another window's write, which takes milliseconds.
_BUSY_SECONDS = 15


class UserDatabase:
    """Usable from any thread, and by several processes at once."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections = Connections(self._connect)
        # The lock keeps two windows that open a new home at once from both migrating it.
        with storage_errors(path), FileLock(path.with_suffix(".lock")):
            db = self._connections.get()
            if is_newer(db):
                raise StorageError(f"{path} was written by a newer Receipts; upgrade to open it.")
            db.enable_wal()
            migrations.apply(db)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=_BUSY_SECONDS, check_same_thread=False)
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = NORMAL")
        return connection

    @contextmanager
    def reading(self) -> Iterator[Database]:
        with storage_errors(self.path):
            yield self._connections.get()

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """One transaction. It takes the write lock first, so what it reads cannot change before it writes."""
        with self.reading() as db, db.conn:
            db.conn.execute("BEGIN IMMEDIATE")
            yield db

    def close(self) -> None:
        self._connections.close()


def is_newer(db: Database) -> bool:
    with Database(memory=True) as empty:
        known = {migration.name for migration in migrations.pending(empty)}
    return any(applied.name not in known for applied in migrations.applied(db))
