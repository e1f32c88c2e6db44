"""SQLite connections for code that runs on more than one thread."""

import os
import sqlite3
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from sqlite_utils import Database

from receipts_core.disk.files import real_path
from receipts_core.errors import StorageError


def is_on_network(path: PurePath) -> bool:
    """Whether a real path is on a Windows share. A mapped drive's letter resolves to one."""
    drive = path.drive.upper()
    return drive.startswith("\\\\") and not drive.endswith(":")


def uri_of(path: PurePath) -> str:
    """A file URI that SQLite accepts. For a Windows share it needs file:////server/…, unlike `Path.as_uri`."""
    name = path.as_posix()
    # Windows' prefix for long paths holds a question mark, which is quoted like any other.
    return f"file://{'' if name.startswith('/') else '/'}{quote(os.fsencode(name), safe='/:')}"


def connect_read_only(path: Path, *, never_changes: bool = False) -> sqlite3.Connection:
    uri = f"{uri_of(real_path(path))}?mode=ro" + "&immutable=1" * never_changes
    return sqlite3.connect(uri, uri=True, check_same_thread=False)


class Connections:
    """One connection to a file for each thread that asks, closed when that thread ends."""

    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        """`connect` must pass `check_same_thread=False`, so that `close` can reach every connection."""
        self._connect = connect
        self._local = threading.local()
        self._open: weakref.WeakSet[Database] = weakref.WeakSet()

    def get(self) -> Database:
        database: Database | None = getattr(self._local, "database", None)
        if database is None:
            connection = self._connect()
            database = self._local.database = Database(connection, execute_plugins=False)
            weakref.finalize(database, connection.close)
            self._open.add(database)
        return database

    def close(self) -> None:
        for database in list(self._open):
            database.close()
        self._local = threading.local()


def is_damage(error: sqlite3.DatabaseError) -> bool:
    """Whether the error means that the file is corrupt, or is no database at all."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextmanager
def storage_errors(path: Path) -> Iterator[None]:
    """Raise `StorageError` for a full disk or a damaged file. A wrong query is a bug, and is re-raised as it is."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot use {path} ({error.strerror}); nothing already saved was changed.") from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if code in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISUSE):
            raise
        raise StorageError(f"Cannot use {path} ({error}); nothing already saved was changed.") from error
