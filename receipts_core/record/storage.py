"""Where loaded records are kept, and which one is active.

Each import is a new file, and a small pointer names the active one. A file that another window has open is
therefore never written to or replaced, which Windows would refuse.
"""

import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from receipts_core.bundled import FIXTURES
from receipts_core.disk.files import replacing
from receipts_core.disk.home import Home
from receipts_core.disk.sqlite import connect_read_only, storage_errors
from receipts_core.errors import StorageError
from receipts_core.progress import Progress, silent
from receipts_core.record.build import FORMAT, build
from receipts_core.record.database import Record
from receipts_core.record.pack import Pack, read_pack


def open_sample() -> Record:
    return open_in_memory(read_pack(FIXTURES / "sample_record"))


def open_in_memory(pack: Pack) -> Record:
    """Build a small record in memory, so that it needs no writable home folder."""
    with closing(sqlite3.connect(":memory:")) as db:
        build(pack, db)
        image = db.serialize()

    def connect() -> sqlite3.Connection:
        copy = sqlite3.connect(":memory:", check_same_thread=False)
        copy.deserialize(image)
        return copy

    return Record(connect, Path(pack.manifest.name))


class RecordStorage:
    def __init__(self, home: Home) -> None:
        self._home = home
        self.folder = home.records
        self._pointer = self.folder / "active.txt"
        self.vectors = self.folder / "vectors.npz"
        self.model = home.search_model
        self.guide_vectors = home.models / "guide-vectors.npz"
        self.downloads = self.folder / "downloads.db"

    def _active(self) -> Path | None:
        with storage_errors(self._pointer):
            if not self._pointer.is_file():
                return None
            return self.folder / Path(self._pointer.read_bytes().decode("ascii", "replace").strip()).name

    def open(self) -> Record | None:
        """The active record, with its embedding search if it has one."""
        if not (path := self._active()):
            return None

        def connect() -> sqlite3.Connection:
            return connect_read_only(path, never_changes=True)

        try:
            with closing(connect()) as db:
                if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                    raise StorageError("The loaded record was made by a newer Receipts; upgrade, or import it again.")
                db.execute("SELECT id FROM about")
        except (sqlite3.Error, ValueError) as error:
            raise StorageError(f"The record in {self.folder} is damaged; import or download it again.") from error
        record = Record(connect, path)
        if self.vectors.is_file():
            from receipts_core.record.embeddings.local_search import local_search

            record.meaning = local_search(record, self.vectors, self.model)
        return record

    @contextmanager
    def changing(self) -> Iterator[Path]:
        """Lock the record for an import, an indexing or a download, and yield an empty scratch folder."""
        from filelock import FileLock, Timeout

        self._home.prepare()
        with storage_errors(self.folder):
            self.folder.mkdir(exist_ok=True)
            try:
                lock = FileLock(self.folder / "lock").acquire(blocking=False)
            except Timeout as error:
                raise StorageError(
                    "Another Receipts is changing the record; try again when it has finished."
                ) from error
            with lock:
                scratch = self.folder / "scratch"
                # A job that was killed leaves its scratch folder behind.
                shutil.rmtree(scratch, ignore_errors=True)
                scratch.mkdir()
                try:
                    yield scratch
                finally:
                    shutil.rmtree(scratch, ignore_errors=True)

    def load(self, pack: Pack, progress: Progress = silent) -> None:
        """Make this the active record, or raise and leave the old one. Call it inside `changing`."""
        previous = self._active()
        path = self.folder / f"record-{secrets.token_hex(6)}.db"
        with replacing(path) as scratch, storage_errors(path), closing(sqlite3.connect(scratch)) as db:
            build(pack, db, progress)
        with replacing(self._pointer) as scratch:
            scratch.write_text(path.name, encoding="ascii")
        # The previous one stays for any window that has it open. The pattern also finds what a killed import left.
        for old in set(self.folder.glob("*record-*.db")) - {path, previous}:
            with suppress(OSError):
                old.unlink()
