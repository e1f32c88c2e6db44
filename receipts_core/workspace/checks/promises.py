"""Checking a promise with the user's record, readers and store."""

import datetime as dt
from collections.abc import Callable

from pydantic import BaseModel

from receipts_core.errors import InputError
from receipts_core.promise import pipeline, tuning
from receipts_core.promise.case import Promise
from receipts_core.promise.question import Question
from receipts_core.promise.readers.roles import Readers
from receipts_core.promise.reported import parse_reported
from receipts_core.record.database import Record
from receipts_core.record.lookup.coverage import coverage
from receipts_core.record.lookup.senators import UnknownSenatorError, can_be_the_same, find_senator, is_known
from receipts_core.record.senate.acts import member_of
from receipts_core.store.missing_senators import log_missing
from receipts_core.text.dates import optional_date
from receipts_core.text.user_input import required_text
from receipts_core.trace.events import Json
from receipts_core.trace.tracer import Events, new_run_id
from receipts_core.workspace.readers.matching import library_of
from receipts_core.workspace.readers.promise_readers import promise_readers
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
    save: bool = True,
) -> Events:
    """Start a check, which is saved as it goes unless `save` is off. Unusable input raises `InputError` at once."""
    hide = workspace.keys.hide
    promise = typed_promise(hide(text), date, hide(said_at or ""))
    record, library = workspace.record, library_of(workspace, offline=offline)
    name = required_text(
        "senator's name", _senator_asked_about(record, promise.text, hide(senator)), tuning.LONGEST_NAME
    )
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
    events = pipeline.check(question, library, chosen)
    return workspace.runs.keep(events) if save else events


def _senator_asked_about(record: Record, text: str, given: str) -> str:
    """The senator to check: the one given, or the one that the text names. Raises if the two conflict."""
    named = parse_reported(text).senator
    if not (named and given.strip()):
        return named or given
    if is_known(record, named) and is_known(record, given) and not can_be_the_same(record, named, given):
        raise InputError(f"The question is about {named}, and the senator given is {given.strip()}; choose one.")
    return given


def typed_promise(text: str, date: dt.date | str | None = None, said_at: str | None = None) -> Promise:
    return Promise(
        text=required_text("promise", text, tuning.LONGEST_STATEMENT),
        date=optional_date(date),
        said_at=required_text("source", said_at, tuning.LONGEST_SOURCE) if said_at and said_at.strip() else None,
    )


class _Row(BaseModel):
    text: str
    senator: str = ""
    date: str | None = None
    said_at: str | None = None


def batch_row(workspace: Workspace, fields: Json) -> Events:
    row = _Row.model_validate(fields)
    return check_promise(workspace, row.text, row.senator, row.date, row.said_at)
