"""Reading and writing users' files."""

import hashlib
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from receipts_core.errors import InputError, StorageError

MEGABYTE = 1_000_000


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


def decode(data: bytes, name: str) -> str:
    """Text as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252."""
    from bs4 import UnicodeDammit

    # A byte-order mark wins, then these in order. A statistical guess would misread short files.
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup if data else ""
    if text is None:
        raise InputError(f"{name} is not a text file; save it as UTF-8 and try again.")
    return text


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), path.name)


def fingerprint(content: bytes | str) -> str:
    """The SHA-256 that a receipt gives for its source."""
    return hashlib.sha256(content.encode("utf-8", "surrogatepass") if isinstance(content, str) else content).hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block succeeds."""
    scratch = path.with_name(f".{secrets.token_hex(4)}.{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise StorageError(f"Cannot write {path} ({error.strerror or error}).") from error
    finally:
        with suppress(OSError):
            scratch.unlink(missing_ok=True)
