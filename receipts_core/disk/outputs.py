"""Writing to a path that a user named, without losing what was there."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from receipts_core.disk.files import file_fingerprint, fingerprint, real_path
from receipts_core.disk.home import Home
from receipts_core.errors import InputError, StorageError

_UNFINISHED = "receipts-unfinished-"
# Most file systems allow 255 bytes in a name.
_LONGEST_STEM = 200


class Written(NamedTuple):
    path: Path
    kept: Path | None
    """The new name of the file that was at `path` before, if it was kept."""

    @property
    def note(self) -> str:
        return f"The file that was there is kept as {self.kept.name}." if self.kept else ""

    @property
    def sentence(self) -> str:
        """The confirmation that a command prints."""
        return f"Wrote {self.path}. {self.note}".strip()

    @property
    def saved(self) -> str:
        """The confirmation that the window shows."""
        return f"Saved {self.path.name}. {self.note}".strip()


def write_output(home: Home, path: Path, write: Callable[[Path], object]) -> Written:
    """Have `write` make a file, and put it at `path`. If `write` fails, nothing is changed.

    A file that is already there is renamed and kept, unless it is empty or is just as Receipts last wrote it.
    `write` is given a path with the same name in a scratch folder.
    """
    check_output(path)
    try:
        with scratch_folder(path.absolute().parent) as folder:
            try:
                write(new := folder / path.name)
            except StorageError as error:
                # The user never named the scratch folder.
                raise StorageError(str(error).replace(str(new), str(path))) from error
            digest = _digest(new)
            kept = _put_in_place(new, path, keep=_is_worth_keeping(home, path))
    except OSError as error:
        raise StorageError(f"Cannot write {path} ({error.strerror or error}).") from error
    # If the digest cannot be saved, the only cost is that the next write keeps this file as an old copy.
    with suppress(OSError):
        _last_written(home, path).parent.mkdir(exist_ok=True)
        _last_written(home, path).write_bytes(digest)
    return Written(path, kept)


def check_output(path: Path) -> None:
    """Refuse a path that no file can be written to. Call it before long work, so that a slip costs nothing."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder; add a name for the file.")
        if not path.parent.is_dir():
            raise InputError(f"Cannot write {path.name}: there is no folder {path.parent}.")
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is a device or a pipe; name an ordinary file.")
    except OSError as error:
        raise InputError(f"Cannot write {path} ({error.strerror}).") from error


def _digest(path: Path) -> bytes:
    return bytes.fromhex(file_fingerprint(path))


def _last_written(home: Home, path: Path) -> Path:
    """The small file that holds the digest of what Receipts last wrote at `path`."""
    return home.folder / "outputs" / fingerprint(str(real_path(path)))[:32]


def _is_worth_keeping(home: Home, path: Path) -> bool:
    if not path.is_file() or not path.stat().st_size:
        return False
    try:
        return _last_written(home, path).read_bytes() != _digest(path)
    except OSError:
        return True


def _put_in_place(new: Path, path: Path, *, keep: bool) -> Path | None:
    kept = path.rename(_free_name(path)) if keep else None
    try:
        new.replace(path)
    except OSError:
        if kept:
            kept.rename(path)
        raise
    return kept


def _free_name(path: Path) -> Path:
    """The first unused name among "report (old).docx", "report (old 2).docx" and so on."""
    stem = path.stem
    while len(os.fsencode(stem)) > _LONGEST_STEM:
        stem = stem[:-1]
    names = (f"{stem} (old{f' {number}' if number > 1 else ''}){path.suffix}" for number in count(1))
    return next(path.with_name(name) for name in names if not os.path.lexists(path.with_name(name)))


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Yield an empty temporary folder inside `parent`, first removing any that a killed job left there."""
    for left in parent.glob(f"{_UNFINISHED}*/work"):
        # A lock dies with its process. A job that is still running holds its own, and this one times out.
        with suppress(OSError):
            with FileLock(left.with_name("lock"), blocking=False):
                shutil.rmtree(left)
            shutil.rmtree(left.parent)
    folder = Path(tempfile.mkdtemp(prefix=_UNFINISHED, dir=parent))
    try:
        with FileLock(folder / "lock"):
            (folder / "work").mkdir()
            yield folder / "work"
    finally:
        shutil.rmtree(folder, ignore_errors=True)
