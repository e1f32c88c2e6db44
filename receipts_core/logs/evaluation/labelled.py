"""A labelled set: JSON Lines of a question, a log and the truth."""

import gzip
import io
import zlib
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from receipts_core.bundled import FIXTURES
from receipts_core.disk.files import check_unpacked, decode, read_bytes
from receipts_core.errors import InputError
from receipts_core.frozen import first_fault
from receipts_core.logs import tuning
from receipts_core.logs.evaluation.scorer import Truth

SAMPLE_SET = FIXTURES / "logs" / "sample.jsonl"


class Labelled(BaseModel):
    id: str | int = ""
    question: str = Field(min_length=1, max_length=tuning.LONGEST_QUESTION)
    log: str
    truth: Truth


def read_set(path: Path) -> list[Labelled]:
    data = read_bytes(path, tuning.LARGEST_SET)
    lines = decode(_unpacked(data, path.name) if path.suffix == ".gz" else data, path.name).split("\n")
    rows = [_row(line, number, path.name) for number, line in enumerate(lines, start=1) if line.strip()]
    if not rows:
        raise InputError(f"{path.name} has no rows.")
    return rows


def _unpacked(data: bytes, name: str) -> bytes:
    try:
        with gzip.open(io.BytesIO(data)) as file:
            whole = file.read(tuning.LARGEST_SET + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name} is damaged or cut off.") from error
    check_unpacked(name, len(whole), tuning.LARGEST_SET)
    return whole


def _row(line: str, number: int, name: str) -> Labelled:
    try:
        row = Labelled.model_validate_json(line)
    except ValidationError as error:
        raise InputError(f"Line {number} of {name} cannot be used ({first_fault(error)}).") from error
    return row.model_copy(update={"id": str(row.id) or str(number)})
