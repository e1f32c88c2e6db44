"""Checking a promise with the user's record, readers and store."""

import datetime as dt
from collections.abc import Callable

from pydantic import BaseModel

from receipts_core.dates import parse_date
from receipts_core.matching.retrieval import Library
from receipts_core.promise import pipeline, tuning
from receipts_core.promise.case import Promise
from receipts_core.promise.readers.roles import Readers
from receipts_core.promise.wording.halts import Question
from receipts_core.record.acts import member_of
from receipts_core.record.coverage import coverage
from receipts_core.record.senators import UnknownSenatorError, find_senator
from receipts_core.store.missing import log_missing
from receipts_core.trace.events import Json
from receipts_core.trace.tracer import Events, new_run_id
from receipts_core.typed import typed
from receipts_core.workspace.promise_readers import promise_readers
from receipts_core.workspace.shared_index import shared_index
from receipts_core.workspace.workspace import Workspace


def check_promise(
    workspace: Workspace,
    text: str,
    senator: str,
    date: dt.date | str | None = None,
    said_at: str | None = None,
    *,
    offline: bool = False,
    fresh: bool = False,
    readers: Callable[[Question], Readers] | None = None,
) -> Events:
    """Start a check, saved as it goes. Unusable input raises `InputError` at once, before anything is stored."""
    return workspace.runs.keep(
        unsaved_check(workspace, text, senator, date, said_at, offline=offline, fresh=fresh, readers=readers)
    )


def unsaved_check(
    workspace: Workspace,
    text: str,
    senator: str,
    date: dt.date | str | None = None,
    said_at: str | None = None,
    *,
    offline: bool = False,
    fresh: bool = False,
    readers: Callable[[Question], Readers] | None = None,
) -> Events:
    hide = workspace.keys.hide
    promise = typed_promise(hide(text), date, hide(said_at or ""))
    name = typed("senator's name", hide(senator), tuning.LONGEST_NAME)
    record, library = workspace.record, library_of(workspace, offline=offline)
    try:
        found = find_senator(record, name)
    except UnknownSenatorError:
        log_missing(workspace.database, name)
        found = None
    question = Question(
        run_id=new_run_id(),
        promise=promise,
        senator=member_of(found) if found else None,
        asked_for=found.name if found else name,
        coverage=coverage(record, library.congresses, found),
        sample=record.manifest.sample,
    )
    chosen = readers(question) if readers else promise_readers(workspace, question, offline=offline, fresh=fresh)
    return pipeline.check(question, library, chosen)


def library_of(workspace: Workspace, *, offline: bool = False) -> Library:
    shared = None if offline else shared_index(workspace)
    return Library(workspace.record, workspace.congresses, shared or workspace.record.meaning)


def typed_promise(text: str, date: dt.date | str | None = None, said_at: str | None = None) -> Promise:
    return Promise(
        text=typed("promise", text, tuning.LONGEST_STATEMENT),
        date=(parse_date(date) if date.strip() else None) if isinstance(date, str) else date,
        said_at=typed("source", said_at, tuning.LONGEST_SOURCE) if said_at and said_at.strip() else None,
    )


class _Row(BaseModel):
    text: str
    senator: str
    date: str | None = None
    said_at: str | None = None


def batch_row(workspace: Workspace, fields: Json) -> Events:
    row = _Row.model_validate(fields)
    return check_promise(workspace, row.text, row.senator, row.date, row.said_at)
