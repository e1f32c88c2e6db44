"""Backing up the user's database, and merging a backup into it. A restore adds and never removes."""

import os
import secrets
import sqlite3
from collections.abc import Mapping
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path

from sqlite_utils import Database

from receipts_core.disk.files import MEGABYTE, check_size
from receipts_core.disk.outputs import scratch_folder
from receipts_core.disk.sqlite import connect_read_only, is_damage, storage_errors
from receipts_core.errors import InputError, StorageError
from receipts_core.store.database import BUSY_SECONDS, UserDatabase, is_newer
from receipts_core.store.migrations import migrations
from receipts_core.store.run_rows import refresh

LIMIT = 50_000 * MEGABYTE


def copy_database(database: Path, path: Path, guide_files: Mapping[str, bytes] | None = None) -> None:
    """Write a consistent copy of the database, even while another window is writing or the home's disk is full."""
    with closing(_open_for_backup(database)) as connection, storage_errors(path):
        # Write to a short name first, as SQLite adds a suffix for its journal. Pass bytes: it may not be UTF-8.
        short = path.with_name(secrets.token_hex(4))
        connection.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(short)])
        if guide_files:
            with closing(sqlite3.connect(short)) as copy, copy:
                copy.execute("CREATE TABLE IF NOT EXISTS guide_files (name TEXT PRIMARY KEY, content BLOB NOT NULL)")
                copy.executemany("INSERT OR REPLACE INTO guide_files VALUES (?, ?)", guide_files.items())
        short.rename(path)


def guide_files_in(path: Path) -> dict[str, bytes]:
    """The user's vote guide files that a backup holds, by name."""
    with storage_errors(path), closing(connect_read_only(path)) as connection:
        if not Database(connection, execute_plugins=False).table("guide_files").exists():
            return {}
        return dict(connection.execute("SELECT name, CAST(content AS BLOB) FROM guide_files"))


def _open_for_backup(database: Path) -> sqlite3.Connection:
    """Connect normally or, if the disk has no room for SQLite's shared-memory file, with an exclusive lock."""

    def connect(locking: str) -> sqlite3.Connection:
        with ExitStack() as stack:
            connection = stack.enter_context(closing(sqlite3.connect(database, timeout=BUSY_SECONDS)))
            connection.execute(f"PRAGMA locking_mode = {locking}")
            connection.execute("SELECT count(*) FROM sqlite_master")
            stack.pop_all()
        return connection

    with storage_errors(database):
        try:
            return connect("NORMAL")
        except sqlite3.OperationalError:
            return connect("EXCLUSIVE")


def restore(database: UserDatabase, path: Path) -> int:
    """Add what the backup has and the database lacks, all or nothing. Returns how many runs that was."""
    with storage_errors(database.path), scratch_folder(database.path.parent) as folder:
        copy = folder / "backup.db"
        _copy_and_migrate(path, copy)
        with database.reading() as db:
            db.execute("ATTACH CAST(? AS TEXT) AS backup", [os.fsencode(copy)])
            try:
                with database.writing():
                    return _merge(db)
            except sqlite3.Error as error:
                raise _not_a_backup(path) from error
            finally:
                db.execute("DETACH backup")


def check_backup(path: Path) -> None:
    """Raise `InputError` unless the file is an intact backup that this release can read."""
    try:
        check_size(path.name, path.stat().st_size, LIMIT)
        with closing(connect_read_only(path)) as connection:
            db = Database(connection, execute_plugins=False)
            if not migrations.applied(db) or not _is_intact(connection):
                raise _not_a_backup(path)
            if is_newer(db):
                raise InputError(f"{path.name} was written by a newer Receipts; upgrade to restore it.")
    except OSError as error:
        raise InputError(f"Cannot read {path} ({error.strerror}).") from error
    except (sqlite3.Error, LookupError, ValueError) as error:
        raise _not_a_backup(path) from error


def is_damaged(path: Path) -> bool:
    if not path.is_file():
        return False
    with storage_errors(path):
        try:
            with closing(sqlite3.connect(path)) as connection:
                return not _is_intact(connection)
        except sqlite3.DatabaseError as error:
            if is_damage(error):
                return True
            raise


def set_aside(path: Path) -> Path:
    """Rename a damaged database, so that a backup can take its place and nothing is thrown away."""
    aside = path.with_stem(f"damaged-{datetime.now():%Y-%m-%d-%H%M%S}")
    with storage_errors(path):
        for ending in ("-wal", "-shm", ""):
            if (part := Path(f"{path}{ending}")).exists():
                part.rename(f"{aside}{ending}")
    return aside


def _not_a_backup(path: Path) -> InputError:
    return InputError(f"{path.name} is not a whole Receipts backup; nothing was changed.")


def _is_intact(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))


def _copy_and_migrate(path: Path, copy: Path) -> None:
    """Copy the backup and migrate the copy, so that the backup itself is never written to."""
    check_backup(path)
    with closing(connect_read_only(path)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
        try:
            migrations.apply(Database(target, execute_plugins=False))
        except sqlite3.OperationalError as error:
            raise StorageError(f"Cannot bring {path.name} up to date ({error}); nothing was changed.") from error


def _merge(db: Database) -> int:
    clash = db.execute(
        "SELECT run_id FROM backup.steps AS theirs JOIN main.steps AS ours USING (run_id, number)"
        " WHERE number = 1 AND theirs.hash != ours.hash"
    ).fetchone()
    if clash:
        raise InputError(f"A different run with the id {clash[0]} is saved here, so nothing was restored.")
    added = _merge_runs(db) + _finish_runs(db)
    for table in db.tables:
        if table.name not in ("runs", "steps", "guide_files") and not table.name.startswith(
            ("run_words", "_sqlite", "sqlite_")
        ):
            name = f'"{table.name}"'
            db.execute(
                f"INSERT OR IGNORE INTO main.{name} SELECT * FROM backup.{name} EXCEPT SELECT * FROM main.{name}"
            )
    for (original_id,) in db.execute("SELECT id FROM backup.runs WHERE parent_id IS NULL").fetchall():
        refresh(db, original_id)
    return added


def _merge_runs(db: Database) -> int:
    (last,) = db.execute("SELECT coalesce(max(number), 0) FROM main.runs").fetchone()
    db.execute(
        """UPDATE main.runs AS ours SET
            deleted = ours.deleted AND theirs.deleted,
            note = CASE WHEN instr(ours.note, theirs.note) OR theirs.note = '' THEN ours.note
                ELSE ltrim(ours.note || char(10) || theirs.note, char(10)) END
        FROM backup.runs AS theirs WHERE theirs.id = ours.id"""
    )
    columns = ", ".join(name for name in db.table("runs").columns_dict if name not in ("number", "owner"))
    # No process holds the lock "backup", so a run that was going on is then closed as interrupted.
    added = db.execute(
        f"INSERT INTO main.runs ({columns}, owner) SELECT {columns}, iif(owner IS NULL, NULL, 'backup')"
        " FROM backup.runs WHERE id NOT IN (SELECT id FROM main.runs) ORDER BY number"
    ).rowcount
    db.execute(
        "INSERT INTO main.steps SELECT * FROM backup.steps WHERE run_id IN (SELECT id FROM main.runs WHERE number > ?)",
        [last],
    )
    return added


def _finish_runs(db: Database) -> int:
    """Complete the runs that are interrupted here but finished in the backup. Returns how many."""
    finished = db.execute(
        "SELECT id FROM main.runs WHERE state = 'interrupted'"
        " INTERSECT SELECT id FROM backup.runs WHERE owner IS NULL AND state != 'interrupted'"
    ).fetchall()
    ending = "state, outcome, headline, awaits_review"
    for statement in (
        "DELETE FROM main.steps WHERE run_id = :id",
        "INSERT INTO main.steps SELECT * FROM backup.steps WHERE run_id = :id",
        f"UPDATE main.runs SET ({ending}) = (SELECT {ending} FROM backup.runs WHERE id = :id) WHERE id = :id",
    ):
        db.conn.executemany(statement, [{"id": run_id} for (run_id,) in finished])
    return len(finished)
