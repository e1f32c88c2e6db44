"""Checking a log with the user's archive, readers and store."""

import asyncio
from pathlib import Path

from pydantic import BaseModel

from receipts_core.config.keys import KEY_NAMES
from receipts_core.disk.files import check_size, read_bytes
from receipts_core.errors import InputError
from receipts_core.logs import pipeline, tuning
from receipts_core.logs.archive import Archive
from receipts_core.logs.evaluation.comparison import Arm, Comparison, compare, desk_arm, keywords
from receipts_core.logs.evaluation.labelled import SAMPLE_SET, Labelled, read_set
from receipts_core.logs.formats.detection import read_record
from receipts_core.logs.formats.redaction import Hide, without_keys
from receipts_core.logs.record import Record
from receipts_core.progress import Progress, silent
from receipts_core.trace.events import Json, RunStarted
from receipts_core.trace.stamp import Stamp
from receipts_core.trace.tracer import Events, new_run_id
from receipts_core.workspace.readers.hosted_models import model_for
from receipts_core.workspace.workspace import Workspace


def archive(workspace: Workspace) -> Archive:
    return Archive(workspace.home.folder / "logs")


def read_log(path: Path) -> bytes:
    return read_bytes(path, tuning.LARGEST_LOG)


def record_of(workspace: Workspace, data: bytes, name: str) -> Record:
    """Parse a log, with the user's API keys removed."""
    has_keys = any(map(workspace.keys.get, KEY_NAMES))
    return read_record(data, name, workspace.keys.hide if has_keys else None)


def check_log(
    workspace: Workspace,
    data: bytes,
    name: str,
    question: str,
    *,
    offline: bool = False,
    fresh: bool = False,
    sample: bool = False,
) -> Events:
    """Start a check, saved as it goes. Unusable input raises `InputError` at once, before anything is stored."""
    question, name = (workspace.keys.hide(" ".join(text.split())) for text in (question, name))
    if not 0 < len(question) <= tuning.LONGEST_QUESTION:
        raise InputError(
            f"Ask a question of up to {tuning.LONGEST_QUESTION:,} characters, such as “Do the tests pass?”"
        )
    check_size(name, len(data), tuning.LARGEST_LOG)
    record = record_of(workspace, data, name)
    log = pipeline.Log(name, archive(workspace).keep(data), record)
    model = model_for(workspace, "read", offline=offline, fresh=fresh)
    opening = RunStarted(
        run_id=new_run_id(),
        desk="log",
        question=question,
        subject=name,
        inputs={"fingerprint": log.fingerprint},
        record=name,
        reader=model.name if model else pipeline.POLICY,
        sample=sample,
        stamp=Stamp.of(tuning.RULES_VERSION, pipeline.POLICY, model, record=log.fingerprint),
    )
    return workspace.runs.keep(pipeline.check(opening, log, model))


def stored_record(workspace: Workspace, opening: RunStarted) -> Record:
    """The whole log that a run checked, loaded from the archive and verified against its fingerprint."""
    return record_of(workspace, archive(workspace).read(str(opening.inputs.get("fingerprint"))), opening.subject)


def compare_readers(
    workspace: Workspace, path: Path | None = None, *, offline: bool = False, progress: Progress = silent
) -> Comparison:
    """Score the keyword baseline, the rules and any models on a labelled set, or on the sample set."""
    source = path or SAMPLE_SET
    arms: dict[str, Arm] = {"keywords": keywords, "policy": desk_arm(None)}
    models = (model_for(workspace, "read", offline=offline), model_for(workspace, "cross_check", offline=offline))
    arms |= {model.name: desk_arm(model) for model in models if model}
    rows = [_without_keys(row, workspace.keys.hide) for row in read_set(source)]
    return asyncio.run(compare(source.name, rows, arms, sample=path is None, progress=progress))


def _without_keys(row: Labelled, hide: Hide) -> Labelled:
    log = without_keys(row.log.encode(), hide).decode()
    return row.model_copy(update={"question": hide(row.question), "log": log})


class _Row(BaseModel):
    question: str
    log: str


def batch_row(workspace: Workspace, fields: Json) -> Events:
    row = _Row.model_validate(fields)
    return check_log(workspace, row.log.encode(errors="replace"), "The batch row's log", row.question)
