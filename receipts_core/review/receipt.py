"""The .receipt file: a zip of JSON that holds one run with all its revisions and follow-ups.

It is untrusted input. Nothing in it is extracted to disk, and its sizes are checked before it is read.
"""

import io
import json
import lzma
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import AfterValidator, Field, ValidationError

from receipts_core.disk.files import MEGABYTE, check_unpacked, decode, read_bytes, replacing
from receipts_core.errors import InputError
from receipts_core.frozen import Frozen, first_fault
from receipts_core.trace.chain import Step, Trace
from receipts_core.trace.events import SIDE_KINDS, Json, RunStarted, parse_event

FORMAT = 2
LIMIT = 200 * MEGABYTE
UNPACKED_LIMIT = 500 * MEGABYTE
# Well under the depth at which SQLite stops following one run's parent to the next.
MOST_RUNS = 500
MANIFEST = "manifest.json"

RunId = Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{1,64}$")]
FamilyIds = Annotated[tuple[RunId, ...], Field(min_length=1, max_length=MOST_RUNS)]
"""The original first, and each of the others after its parent."""
M = TypeVar("M", bound=Frozen)

# What zipfile raises on damage, on a password, and on a compression method that it lacks.
_UNZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


def _a_time(text: str) -> str:
    moment = datetime.fromisoformat(text)
    if moment.tzinfo is None or not 2000 <= moment.year <= 2200:
        raise ValueError("not a time with its zone")
    return text


class _Version(Frozen):
    format: int = Field(ge=1)


class _Manifest(_Version):
    runs: FamilyIds


class _Step(Frozen):
    number: int
    at: Annotated[str, AfterValidator(_a_time)]
    event: Json
    hash: str


class _Run(Frozen):
    steps: tuple[_Step, ...] = Field(min_length=1)


def write_receipt(family: Sequence[Trace], path: Path) -> None:
    write_archive({"runs": [trace.opening.run_id for trace in family]}, [family], path)


def write_archive(manifest: Json, families: Iterable[Sequence[Trace]], path: Path) -> None:
    """Write a receipt of several run families. The manifest must list each family's run ids, in order."""
    with replacing(path) as scratch:
        largest = 0
        with zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(MANIFEST, json.dumps({"format": FORMAT} | manifest, indent=1))
            for family in families:
                largest = max(largest, len(family))
                for trace in family:
                    # A step to a line: `indent` would take Python's slow encoder.
                    steps = ",\n".join(json.dumps(step.as_json()) for step in trace.steps)
                    archive.writestr(f"runs/{trace.opening.run_id}.json", f'{{"steps": [\n{steps}\n]}}')
            unpacked = sum(entry.file_size for entry in archive.infolist())
        if largest > MOST_RUNS or unpacked > UNPACKED_LIMIT or scratch.stat().st_size > LIMIT:
            raise InputError("These runs and their revisions are too large for a receipt; send a backup instead.")


def read_receipt(path: Path) -> list[Trace]:
    """Read a receipt's runs, checking only that they are well formed and related. `verify` does the rest."""
    with open_archive(path) as archive:
        return archive.family(archive.manifest(_Manifest).runs)


@contextmanager
def open_archive(path: Path) -> Iterator["Archive"]:
    """Open a receipt. Only read inside the block, since any I/O error there is reported as a damaged receipt."""
    data = read_bytes(path, LIMIT)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as zipped:
            yield Archive(zipped, path.name)
    except _UNZIP_ERRORS as error:
        raise InputError(f"{path.name} is not a receipt, or was damaged on its way; ask for it again.") from error


@dataclass
class Archive:
    archive: zipfile.ZipFile
    name: str

    def __post_init__(self) -> None:
        entries = self.archive.infolist()
        check_unpacked(self.name, sum(entry.file_size for entry in entries), UNPACKED_LIMIT)
        # Another program could show the first of two entries with one name while this one checked the second.
        if len({entry.filename for entry in entries}) < len(entries):
            raise self._malformed("it holds two files with one name")
        if MANIFEST not in self.archive.namelist() and any(e.filename.endswith(".receipt") for e in entries):
            raise self._malformed("it is a zip with a receipt inside; unpack it and open that")
        if self.manifest(_Version).format > FORMAT:
            raise InputError(f"{self.name} was written by a newer Receipts; upgrade to open it.")

    def manifest(self, model: type[M]) -> M:
        return self._parse(MANIFEST, model)

    def family(self, run_ids: Sequence[str]) -> list[Trace]:
        family: dict[str, Trace] = {}
        for run_id in run_ids:
            if run_id in family:
                raise self._malformed(f"it lists run {run_id} twice")
            trace = self._trace(run_id)
            if not _belongs(trace.opening, family):
                raise self._malformed(f"run {run_id} does not follow from the runs before it")
            family[run_id] = trace
        return list(family.values())

    def _trace(self, run_id: str) -> Trace:
        steps = [Step(s.number, s.at, s.event, s.hash) for s in self._parse(f"runs/{run_id}.json", _Run).steps]
        for step in steps:
            try:
                parse_event(step.payload)
            except ValidationError as error:
                raise self._malformed(f"step {step.number} of run {run_id} is no event that it knows") from error
        first = steps[0].event
        if not isinstance(first, RunStarted) or first.run_id != run_id:
            raise self._malformed(f"step 1 of run {run_id} does not open that run")
        return Trace(steps)

    def _parse(self, member: str, model: type[M]) -> M:
        try:
            entry = self.archive.getinfo(member)
        except KeyError:
            raise self._malformed(f"it has no {member}") from None
        # Only these two methods are unpacked a bounded piece at a time.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self._malformed(f"{member} is not compressed with deflate")
        with self.archive.open(entry) as file:
            text = decode(file.read(entry.file_size), member)
        try:
            return model.model_validate_json(text)
        except ValidationError as error:
            raise self._malformed(f"{member}, {first_fault(error)}") from error

    def _malformed(self, cause: str) -> InputError:
        return InputError(f"Receipts cannot open {self.name}: {cause}.")


def _belongs(opening: RunStarted, earlier: dict[str, Trace]) -> bool:
    derived = opening.kind in ("revision", *SIDE_KINDS)
    if not earlier:
        return opening.parent_id is None and not derived
    return derived and opening.parent_id in earlier
