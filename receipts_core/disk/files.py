"""Reading and writing users' files."""

import codecs
import hashlib
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from receipts_core.errors import InputError, StorageError

MEGABYTE = 1_000_000
# Enough of a name for its extension, and short enough that a scratch name is never too long.
_NAME_KEPT = 40


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"{name} is larger than the limit of {limit / MEGABYTE:,g} MB.")


def check_unpacked(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"{name} unpacks to more than the limit of {limit / MEGABYTE:,g} MB.")


def read_bytes(path: Path, limit: int) -> bytes:
    """The whole file, or a quick refusal if it has more than `limit` bytes."""
    try:
        with path.open("rb") as file:
            check_size(path.name, os.fstat(file.fileno()).st_size, limit)
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path} ({error.strerror}).") from error
    # A pipe has no size until it is read.
    check_size(path.name, len(data), limit)
    return data


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError) or error.encoding != "utf-8":
        raise error
    return error.object[error.start : error.end].decode("windows-1252", "replace"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


def decode(data: bytes, name: str) -> str:
    """Decode text by its byte-order mark, or else as UTF-8.

    Bytes that are not valid UTF-8 are read as Windows-1252, so such files work too and a stray byte spoils only itself.
    """
    from bs4.dammit import EncodingDetector

    unmarked, encoding = EncodingDetector.strip_byte_order_mark(data)
    try:
        return unmarked.decode(encoding or "utf-8", "windows-1252")
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is cut short or damaged; save it again as UTF-8.") from error


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), path.name)


def real_path(path: Path) -> Path:
    """As `Path.resolve`, which before Python 3.13 raises RuntimeError at a loop of links."""
    return Path(os.path.realpath(path))


def printable(text: str) -> str:
    """The text with surrogates replaced by "?". They come from names that are not UTF-8, and cannot be stored."""
    return text.encode(errors="replace").decode()


def path_fault(error: BaseException) -> str | None:
    """A message for the user if the error is the system refusing a path, or else None."""
    if isinstance(error, OSError) and error.filename and error.strerror:
        return f"Cannot use {printable(str(error.filename))} ({error.strerror})."
    return None


def fingerprint(content: bytes | str) -> str:
    """The SHA-256 of the content, in hex."""
    return hashlib.sha256(content.encode("utf-8", "surrogatepass") if isinstance(content, str) else content).hexdigest()


def file_fingerprint(path: Path) -> str:
    """The SHA-256 of a file of any size, in hex."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block succeeds."""
    scratch = path.parent / f".{secrets.token_hex(4)}.{path.name[-_NAME_KEPT:]}"
    try:
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise StorageError(f"Cannot write {path} ({error.strerror or error}).") from error
    finally:
        with suppress(OSError):
            scratch.unlink(missing_ok=True)
