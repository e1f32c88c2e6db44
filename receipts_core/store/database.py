"""Opening the user's database safely."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from sqlite_utils import Database

from receipts_core.disk.files import real_path
from receipts_core.disk.sqlite import Connections, is_damage, is_on_network, storage_errors
from receipts_core.errors import StorageError
from receipts_core.store.migrations import migrations

# How long to wait for another window's write, which takes milliseconds.
BUSY_SECONDS = 15
# The page size in bytes. It is small because each run adds to ten tables and indexes, which grow by whole pages.
_PAGE = 1024


class UserDatabase:
    """The user's SQLite database. Several threads and processes can use it at once."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._on_network = is_on_network(real_path(path))
        self._connections = Connections(self._connect)
        try:
            with storage_errors(path):
                self._migrate()
        except BaseException:
            self.close()
            raise

    def _migrate(self) -> None:
        # The lock keeps two windows that open a new home at once from both migrating it.
        with FileLock(self.path.with_suffix(".lock")):
            try:
                db = self._connections.get()
                newer = is_newer(db)
            except sqlite3.DatabaseError as error:
                if is_damage(error):
                    raise StorageError(
                        f"{self.path} is damaged; “receipts restore” can put a backup in its place."
                    ) from error
                raise
            if newer:
                raise StorageError(f"{self.path} was written by a newer Receipts; upgrade to open it.")
            migrations.apply(db)
            _keep_compact(db)
            # The write-ahead log needs memory shared between its users, which two machines cannot have.
            (db.disable_wal if self._on_network else db.enable_wal)()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=BUSY_SECONDS, check_same_thread=False)
        try:
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute(f"PRAGMA synchronous = {'FULL' if self._on_network else 'NORMAL'}")
        except sqlite3.Error:
            connection.close()
            raise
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


def _keep_compact(db: Database) -> None:
    """Rebuild the file, once, with small pages and auto-vacuum.

    If the disk is full or an earlier release has the file open, this is tried again at the next start.
    """
    if db.execute("PRAGMA auto_vacuum").fetchone() == (0,):
        with suppress(sqlite3.OperationalError):
            for pragma in ("journal_mode = DELETE", f"page_size = {_PAGE}", "auto_vacuum = FULL"):
                db.execute(f"PRAGMA {pragma}")
            db.execute("VACUUM")


def is_newer(db: Database) -> bool:
    with Database(memory=True) as empty:
        known = {migration.name for migration in migrations.pending(empty)}
    return any(applied.name not in known for applied in migrations.applied(db))
