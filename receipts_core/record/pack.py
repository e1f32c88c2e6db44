"""Record packs: a manifest and three files of JSON lines, in a folder or a zip."""

import gzip
import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path
from typing import IO, TypeVar, cast

from pydantic import ValidationError

from receipts_core.disk.files import MEGABYTE, check_size, decode, file_fingerprint
from receipts_core.errors import InputError
from receipts_core.frozen import Frozen
from receipts_core.record import tuning
from receipts_core.record.senate.models import Manifest, Measure, PackFile, RollCall, Senator

FORMAT = 1
MANIFEST = "manifest.json"

Folder = Path | zipfile.Path
Row = TypeVar("Row", bound=Frozen)

# zipfile raises the last two for a password and for a compression that it does not know.
UNREADABLE = (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError, NotImplementedError)


@dataclass(frozen=True)
class Pack:
    """A whole record. The rows may be read lazily, so each can be gone through only once."""

    manifest: Manifest
    senators: Iterable[Senator]
    rollcalls: Iterable[RollCall]
    measures: Iterable[Measure]
    measure_count: int = 0
    """The number of measures, for progress reports; 0 if unknown."""


def damaged_pack(fault: str) -> InputError:
    return InputError(f"The record pack is damaged ({fault}); get a fresh copy.")


@contextmanager
def open_folder_or_zip(path: Path) -> Iterator[Folder]:
    """Open a folder or a zip as a path-like object, so that both are read the same way."""
    if not path.exists():
        raise InputError(f"There is no file or folder at {path}.")
    if path.is_dir() or path.name == MANIFEST:
        yield path if path.is_dir() else path.parent
        return
    try:
        archive = zipfile.ZipFile(path)
    except (*UNREADABLE, ValueError) as error:
        raise InputError(f"{path.name} is not a record pack: it is neither a folder nor a whole zip file.") from error
    with archive:
        yield zipfile.Path(archive)


def find_pack(folder: Folder) -> Folder | None:
    """The folder that holds the manifest: this one, or one directly inside it."""
    if (folder / MANIFEST).is_file():
        return folder
    try:
        inner = [child for child in folder.iterdir() if child.is_dir() and (child / MANIFEST).is_file()]
    except OSError as error:
        raise InputError(f"Cannot read {folder} ({error.strerror}).") from error
    if len(inner) > 1:
        raise InputError(f"{folder.name} holds {len(inner)} record packs; choose one of them.")
    return inner[0] if inner else None


def read_pack(folder: Folder) -> Pack:
    manifest = _manifest(folder)
    listed = manifest.files.get("measures.jsonl.gz")
    return Pack(
        manifest,
        _rows(folder, manifest, "senators", Senator),
        _rows(folder, manifest, "rollcalls", RollCall),
        _rows(folder, manifest, "measures", Measure),
        listed.rows if listed else 0,
    )


@contextmanager
def open_pack_file(folder: Folder, name: str) -> Iterator[IO[bytes]]:
    if not (path := folder / name).is_file():
        raise damaged_pack(f"{name} is missing")
    try:
        # zipfile never gives more than an entry's stated size.
        size = path.stat().st_size if isinstance(path, Path) else path.root.getinfo(path.at).file_size
        check_size(name, size, tuning.PACK_FILE_LIMIT)
        with path.open("rb") as file:
            yield file
    except UNREADABLE as error:
        raise damaged_pack(f"{name} cannot be read") from error


def _manifest(folder: Folder) -> Manifest:
    with open_pack_file(folder, MANIFEST) as file:
        text = decode(file.read(MEGABYTE), MANIFEST)
    try:
        fields = json.loads(text)
        # Before the other fields, which a newer format may have changed.
        if isinstance(fields, dict) and isinstance(fields.get("format"), int) and fields["format"] > FORMAT:
            raise InputError(f"This record pack is in a newer format ({fields['format']}); upgrade Receipts to use it.")
        manifest = Manifest.model_validate_json(text)
    except ValidationError as error:
        raise damaged_pack(f"{MANIFEST}: {_fault(error)}") from error
    except (ValueError, RecursionError) as error:
        raise damaged_pack(f"{MANIFEST} is not JSON") from error
    if manifest.format != FORMAT or not manifest.congresses:
        raise damaged_pack(f"{MANIFEST} gives no known format or no Congress")
    return manifest


def _fault(error: ValidationError) -> str:
    first = error.errors()[0]
    return f"“{'.'.join(map(str, first['loc']))}”: {first['msg']}" if first["loc"] else "not a JSON object"


def _rows(folder: Folder, manifest: Manifest, table: str, model: type[Row]) -> Iterator[Row]:
    plain = f"{table}.jsonl"
    name = plain if f"{plain}.gz" not in manifest.files and (folder / plain).is_file() else f"{plain}.gz"
    listed = manifest.files.get(name)
    if listed:
        check_fingerprint(folder, name, listed.sha256)
    elif not manifest.sample:
        # Only the sample may lack fingerprints, so that it can be edited as text.
        raise damaged_pack(f"{MANIFEST} gives no fingerprint for {name}")
    count = 0
    for number, line in _lines(folder, name):
        try:
            yield model.model_validate_json(line)
        except ValidationError as error:
            raise damaged_pack(f"{name}, line {number}: {_fault(error)}") from error
        count += 1
    if listed and count != listed.rows:
        raise damaged_pack(f"{name} has {count:,} rows, not {listed.rows:,}")


def check_fingerprint(folder: Folder, name: str, expected: str) -> None:
    with open_pack_file(folder, name) as file:
        digest = hashlib.file_digest(cast(BufferedIOBase, file), "sha256")
    if digest.hexdigest() != expected.lower():
        raise damaged_pack(f"{name} does not match its fingerprint")


def _lines(folder: Folder, name: str) -> Iterator[tuple[int, bytes]]:
    with open_pack_file(folder, name) as stored:
        file = cast(IO[bytes], gzip.GzipFile(fileobj=stored)) if name.endswith(".gz") else stored
        size = 0
        for number, line in enumerate(iter(lambda: file.readline(tuning.PACK_ROW_LIMIT), b""), start=1):
            check_size(name, size := size + len(line), tuning.PACK_FILE_LIMIT)
            if len(line) == tuning.PACK_ROW_LIMIT:
                raise damaged_pack(
                    f"{name}, line {number} is over the limit of {tuning.PACK_ROW_LIMIT / MEGABYTE:g} MB"
                )
            if line.strip():
                yield number, line.removeprefix(b"\xef\xbb\xbf")


def write_pack(pack: Pack, folder: Path, also: Mapping[str, Path] | None = None) -> None:
    """Write a pack; the same record always gives the same bytes.

    `also` names extra files to list in the manifest, which the caller must add to the pack.
    """
    files = {name: _listed(path, 0) for name, path in sorted((also or {}).items())}
    tables = {"senators": pack.senators, "rollcalls": pack.rollcalls, "measures": pack.measures}
    files |= {f"{table}.jsonl.gz": _write_rows(rows, folder / f"{table}.jsonl.gz") for table, rows in tables.items()}
    manifest = pack.manifest.model_copy(update={"format": FORMAT, "files": files})
    (folder / MANIFEST).write_bytes(manifest.model_dump_json(indent=2).encode() + b"\n")


def _write_rows(rows: Iterable[Frozen], path: Path) -> PackFile:
    count = 0
    with gzip.GzipFile(path, "wb", compresslevel=6, mtime=0) as file:
        for row in rows:
            file.write(row.model_dump_json().encode() + b"\n")
            count += 1
    return _listed(path, count)


def _listed(path: Path, rows: int) -> PackFile:
    return PackFile(rows=rows, sha256=file_fingerprint(path))
