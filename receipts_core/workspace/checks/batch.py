"""Many checks from one file, for any desk."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

from pydantic import ValidationError

from receipts_core.disk.files import MEGABYTE, read_text
from receipts_core.errors import InputError
from receipts_core.frozen import first_fault
from receipts_core.trace.events import Json
from receipts_core.trace.result import Failure
from receipts_core.trace.tracer import Events, final
from receipts_core.workspace.workspace import Workspace

LIMIT = 500 * MEGABYTE
MOST_LINES = 200_000

# Each of these modules has `batch_row(workspace, row) -> Events`, and is imported when its first row comes.
_DESKS = {"promise": "promises", "vote_claim": "vote_claims", "claim": "briefings", "log": "logs"}


@dataclass(frozen=True)
class BatchRow:
    number: int
    """Its line in the file, or its place in an array."""
    fields: Json = field(default_factory=dict)
    fault: str | None = None
    """Why it cannot be read, if it cannot."""


def read_rows(path: Path) -> list[BatchRow]:
    """Read a batch file: JSON Lines, or the same rows as one JSON array."""
    text = read_text(path, LIMIT)
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise InputError(f"{path.name} has more than the limit of {MOST_LINES:,} lines; split it.")
    if text.strip() and "{" not in text:
        raise InputError(f"{path.name} is not JSON Lines; if it is a spreadsheet, save it as .csv or .xlsx.")
    if text.lstrip().startswith("[") and isinstance(listed := _parsed(text), list):
        rows = [_row(number, fields) for number, fields in enumerate(listed, start=1)]
    else:
        # Not splitlines, which also breaks at characters that JSON allows inside a string.
        lines = enumerate(re.split(r"\r\n?|\n", text), start=1)
        rows = [_row(number, _parsed(line)) for number, line in lines if line.strip()]
    if not rows:
        raise InputError(f"{path.name} has no rows.")
    return rows


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _row(number: int, fields: object) -> BatchRow:
    if not isinstance(fields, dict):
        return BatchRow(number, fault="this is not JSON; each line must hold one whole object.")
    # Keys are matched in any case. An ignored "Date" would let acts from before the promise count against it.
    return BatchRow(number, {name.strip().lower(): value for name, value in fields.items()})


async def answer_row(workspace: Workspace, row: BatchRow) -> Json:
    """The row's result with its id, or an `error` result that names the line and the fault."""
    identity = {"id": row.fields.get("id", str(row.number))}
    try:
        return identity | (await final(_start(workspace, row))).result
    except ValidationError as error:
        fault = f"{first_fault(error)}."
    except InputError as error:
        fault = str(error)
    return identity | refusal(f"Line {row.number}: {fault}")


def refusal(cause: str) -> Json:
    """The error result for a row that could not be started."""
    failure = Failure(stage="input", cause=cause)
    return {"run_id": None, "state": "error", "headline": failure.cause, "error": failure.model_dump()}


def _start(workspace: Workspace, row: BatchRow) -> Events:
    if row.fault:
        raise InputError(row.fault)
    kind = str(row.fields.get("kind", "")).strip().lower()
    if kind not in _DESKS:
        raise InputError(f"“kind” must be one of {', '.join(_DESKS)}.")
    start: Callable[[Workspace, Json], Events] = import_module(f"{__package__}.{_DESKS[kind]}").batch_row
    return start(workspace, row.fields)
