"""Checking a claim about a senator's record with the user's record, readers and store."""

import datetime as dt
from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, ValidationError

from receipts_core.english.sentences import sentences
from receipts_core.errors import InputError
from receipts_core.frozen import first_fault
from receipts_core.promise.reported import parse_reported
from receipts_core.record.lookup.senators import UnknownSenatorError, find_senator, senator_label
from receipts_core.store.missing_senators import log_missing
from receipts_core.text.dates import optional_date
from receipts_core.text.user_input import required_text
from receipts_core.trace.events import Json, RunStarted
from receipts_core.trace.stamp import Stamp
from receipts_core.trace.tracer import Events, new_run_id
from receipts_core.vote_claims import pipeline, tuning
from receipts_core.vote_claims.claim import Fields
from receipts_core.vote_claims.parsing.hosted import parse_with
from receipts_core.vote_claims.parsing.people import senators_called
from receipts_core.vote_claims.parsing.script import claims_in
from receipts_core.vote_claims.parsing.sentence import Parsed, is_claim, parse, tidied
from receipts_core.vote_claims.search.subjects import Search
from receipts_core.vote_claims.wording import understood
from receipts_core.workspace.readers.hosted_models import model_for
from receipts_core.workspace.readers.matching import library_of
from receipts_core.workspace.readers.promise_readers import promise_readers
from receipts_core.workspace.workspace import Workspace

BY_HAND = "set by hand"


def check_vote_claim(
    workspace: Workspace,
    text: str,
    senator: str | None = None,
    date: dt.date | str | None = None,
    said_at: str | None = None,
    *,
    speaker: str | None = None,
    fields: Mapping[str, object] | None = None,
    offline: bool = False,
    fresh: bool = False,
) -> Events:
    """Start a check, saved as it goes. Unusable input raises `InputError` at once, before anything is stored.

    `fields` overrule what the parser makes of the text. With a kind among them, the text may be empty.
    """

    def cleaned(what: str, words: str | None, longest: int = tuning.LONGEST_FIELD) -> str | None:
        return (
            " ".join(required_text(what, workspace.keys.hide(words), longest).split())
            if words and words.strip()
            else None
        )

    given = {
        name: cleaned(name, value) or "" if isinstance(value, str) else value for name, value in (fields or {}).items()
    }
    if name := cleaned("senator's name", senator):
        given["senator"] = _checked_name(workspace, name)
    by_hand = _fields(given)
    claim = cleaned("claim", text, tuning.LONGEST_CLAIM) or (understood(by_hand) if by_hand.kind else None)
    if not claim:
        raise InputError("The claim is empty.")
    day = optional_date(date)
    record = workspace.record
    own = parse(claim, record) if text.strip() else Parsed(by_hand)
    # Once a person has said which kind of claim it is, there is nothing left to ask a model.
    model = None if by_hand.kind else model_for(workspace, "interpret", offline=offline, fresh=fresh, record=record.id)

    async def read(words: str) -> Parsed:
        parsed = await parse_with(model, words, own) if model else own
        return parsed._replace(fields=parsed.fields.model_copy(update=by_hand.model_dump(exclude_unset=True)))

    parser = pipeline.Parser(BY_HAND if by_hand.kind else model.name if model else "offline", read)
    search = search_of(workspace, offline=offline, fresh=fresh)
    opening = RunStarted(
        run_id=new_run_id(),
        desk="vote_claim",
        question=claim,
        subject=_full_name(workspace, by_hand.senator or own.fields.senator),
        inputs={
            "date": day and day.isoformat(),
            "speaker": cleaned("speaker", speaker),
            "said_at": cleaned("source", said_at, tuning.LONGEST_SOURCE),
            "by_fields_alone": not text.strip(),
            "fields": by_hand.model_dump(exclude_unset=True),
        },
        record=record.manifest.name,
        reader=model.name if model else search.items.name,
        sample=record.manifest.sample,
        stamp=Stamp.of(tuning.RULES_VERSION, model, search.items, record=record.id),
    )
    return workspace.runs.keep(pipeline.check(opening, parser, search))


def kind_of_text(workspace: Workspace, text: str) -> Literal["promise", "claim", "script"]:
    """Classify typed text as a promise, one claim about a senator's record, or a script with several claims."""
    record, words = workspace.record, tidied(text)
    if len(words) > tuning.LONGEST_SCRIPT:
        return "script"
    if len(sentences(words)) > 1 or "\n" in text.strip():
        found = len(claims_in(text, record))
        if found > 1 or (found and len(words) > tuning.LONGEST_CLAIM):
            return "script"
    asks_about_a_promise = text.rstrip().endswith("?") and parse_reported(text).statement != text
    if asks_about_a_promise or len(words) > tuning.LONGEST_CLAIM:
        return "promise"
    fields = parse(words, record).fields
    named = bool(senators_called(record, fields.senator))
    return "claim" if is_claim(words, fields, names_a_senator=named) else "promise"


def names_another_senator(workspace: Workspace, text: str, senator: str) -> bool:
    """Whether the claim's text names a senator who cannot be this one."""
    record = workspace.record
    named = parse(text, record).fields.senator
    return bool(senators_called(record, named)) and not senators_called(record, f"{named} {senator}")


def search_of(workspace: Workspace, *, offline: bool = False, fresh: bool = False) -> Search:
    readers = promise_readers(workspace, offline=offline or workspace.keys.switch("DEMO_MODE"), fresh=fresh)
    return Search(library_of(workspace, offline=offline), readers.statement, readers.items, readers.by_words_alone)


def _fields(given: Mapping[str, object]) -> Fields:
    if unknown := set(given) - set(Fields.model_fields):
        raise InputError(f"A claim has no field “{min(unknown)}”; its fields are {', '.join(Fields.model_fields)}.")
    try:
        return Fields.model_validate(given)
    except ValidationError as error:
        raise InputError(f"{first_fault(error)}.") from error


def _checked_name(workspace: Workspace, name: str) -> str:
    """The senator's label. An ambiguous name raises; an unknown one is logged and returned for the run to report."""
    try:
        return senator_label(find_senator(workspace.record, name))
    except UnknownSenatorError:
        log_missing(workspace.database, name)
        return name


def _full_name(workspace: Workspace, name: str) -> str:
    fits = senators_called(workspace.record, name)
    return fits[0].name if len(fits) == 1 else name


class _Row(BaseModel):
    text: str = ""
    senator: str | None = None
    date: str | None = None
    said_at: str | None = None
    speaker: str | None = None
    fields: Json | None = None


def batch_row(workspace: Workspace, fields: Json) -> Events:
    row = _Row.model_validate(fields)
    return check_vote_claim(
        workspace, row.text, row.senator, row.date, row.said_at, speaker=row.speaker, fields=row.fields
    )
