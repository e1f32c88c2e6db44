"""Many checks from one file, for any desk."""

import json
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

from pydantic import ValidationError

from receipts_core.errors import InputError
from receipts_core.files import MEGABYTE, read_text
from receipts_core.trace.events import Json
from receipts_core.trace.result import Failure
from receipts_core.trace.tracer import Events, final
from receipts_core.workspace.models import reader_mode, spend
from receipts_core.workspace.workspace import Workspace

LIMIT = 500 * MEGABYTE

# Each of these modules has `batch_row(workspace, row) -> Events`, and is imported when its first row comes.
_DESKS = {"promise": "promises", "claim": "briefings", "log": "logs"}


@dataclass(frozen=True)
class Row:
    number: int
    """Its line in the file."""
    fields: Json = field(default_factory=dict)
    fault: str | None = None
    """Why it cannot be read, if it cannot."""


def offline_twin(workspace: Workspace) -> Workspace:
    """The same record and store under settings that ask no model and no service. Close the original, not this."""
    twin = copy(workspace)
    twin.record, twin.database, twin.runs = workspace.record, workspace.database, workspace.runs
    twin.settings = workspace.settings.model_copy(update={"use_models": False, "network_forbidden": True})
    return twin


def cost_warning(workspace: Workspace, rows: int) -> str | None:
    """What the user must agree to first, if these rows would be paid for."""
    mode = reader_mode(workspace)
    if not mode.paid:
        return None
    limits = " and ".join(f"{limit.checks} {limit.period}" for limit in spend(workspace).limits)
    return (
        f"This makes up to {rows:,} paid check{'' if rows == 1 else 's'}. {mode.detail} "
        f"Your limits are {limits}, and a row beyond them is left without an answer."
    )


def read_rows(path: Path) -> list[Row]:
    lines = read_text(path, LIMIT).split("\n")
    rows = [_row(number, line) for number, line in enumerate(lines, start=1) if line.strip()]
    if not rows:
        raise InputError(f"{path.name} has no rows.")
    return rows


def _row(number: int, line: str) -> Row:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        return Row(number, fault="this is not JSON; each line must hold one whole object.")
    return Row(number, fields) if isinstance(fields, dict) else Row(number, fault="this is not a JSON object.")


async def answer_row(workspace: Workspace, row: Row) -> Json:
    """The row's result with its id, or an `error` result that names the line and the fault."""
    identity = {"id": row.fields.get("id", str(row.number))}
    try:
        return identity | (await final(_start(workspace, row))).result
    except ValidationError as error:
        first = error.errors()[0]
        fault = f"“{'.'.join(map(str, first['loc']))}”: {first['msg']}."
    except InputError as error:
        fault = str(error)
    return identity | refusal(f"Line {row.number}: {fault}")


def refusal(cause: str) -> Json:
    """The result of a row that never became a run."""
    failure = Failure(stage="input", cause=cause)
    return {"run_id": None, "state": "error", "headline": failure.cause, "error": failure.model_dump()}


def _start(workspace: Workspace, row: Row) -> Events:
    if row.fault:
        raise InputError(row.fault)
    kind = str(row.fields.get("kind", "")).strip().lower()
    if kind not in _DESKS:
        raise InputError(f"“kind” must be one of {', '.join(_DESKS)}.")
    start: Callable[[Workspace, Json], Events] = import_module(f"receipts_core.workspace.{_DESKS[kind]}").batch_row
    return start(workspace, row.fields)
