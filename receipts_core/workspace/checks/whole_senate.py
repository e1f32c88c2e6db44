"""Putting one position to the whole Senate, and opening its seats."""

import datetime as dt
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from receipts_core.disk.files import fingerprint
from receipts_core.errors import InputError
from receipts_core.promise.question import Question
from receipts_core.promise.whole_senate.names import bills_rested_on
from receipts_core.promise.whole_senate.pipeline import survey_senate
from receipts_core.promise.whole_senate.result import SIDES, SenateResult
from receipts_core.promise.whole_senate.seat import receipt_of
from receipts_core.promise.wording import phrasing
from receipts_core.record.lookup.coverage import coverage
from receipts_core.sheets.writing import write_sheet
from receipts_core.store.origins import inherit_origin
from receipts_core.trace.events import SourceKept
from receipts_core.trace.log_sheet import SAMPLE
from receipts_core.trace.tracer import Events, final, new_run_id
from receipts_core.workspace.checks.promises import typed_promise
from receipts_core.workspace.readers.matching import library_of
from receipts_core.workspace.readers.promise_readers import promise_readers
from receipts_core.workspace.workspace import Workspace


def check_senate(
    workspace: Workspace, text: str, since: dt.date | str | None = None, *, offline: bool = False, fresh: bool = False
) -> Events:
    """Start one saved run for all the seats. Unusable input raises `InputError` at once."""
    library = library_of(workspace, offline=offline)
    question = Question(
        run_id=new_run_id(),
        promise=typed_promise(workspace.keys.hide(text), since),
        senator=None,
        asked_for=phrasing.SENATE["subject"],
        coverage=coverage(library.record, library.congresses, None),
        sample=library.record.manifest.sample,
    )
    readers = promise_readers(workspace, question, offline=offline, fresh=fresh)
    return workspace.runs.keep(survey_senate(question, library, readers))


async def open_seat(workspace: Workspace, run_id: str, bioguide: str) -> str:
    """The id of the run for one senator's seat, which is created the first time that it is asked for."""
    runs = workspace.runs
    for attempt in count():
        seat_id = fingerprint(f"{run_id} {bioguide} {attempt}")[: len(run_id)]
        try:
            # An interrupted run keeps its id, so the next attempt takes another.
            if runs.trace(seat_id).ending:
                return runs.latest_id(seat_id)
        except InputError:
            break
    await final(runs.keep(receipt_of(runs.trace(run_id), bioguide, seat_id)))
    inherit_origin(workspace.database, seat_id, run_id)
    return seat_id


def write_seats(path: Path, result: SenateResult, kept: Iterable[SourceKept]) -> None:
    """Write the seats as a spreadsheet. Each row repeats the caveats, because rows get copied out."""
    notes = " ".join([SAMPLE, *result.caveats] if result.sample else result.caveats)
    bills = bills_rested_on(result, kept)
    rows = [
        {
            "Senator": seat.senator.name,
            "Party": seat.senator.party,
            "State": seat.senator.state,
            "Sitting": "Yes" if seat.sitting else "No",
            "Position": result.promise.text,
            "Side": SIDES[seat.side],
            "Sentence": seat.headline,
            "Rests on": bills.get(seat.senator.bioguide, ""),
            "Bear in mind": notes,
            "Coverage": result.coverage,
            "Run": result.run_id,
        }
        for seat in result.seats
    ]
    write_sheet(path, rows)
