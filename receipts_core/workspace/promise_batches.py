"""Checking the promises of a spreadsheet or a speech. Each row is a saved check like any other."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from receipts_core.errors import InputError
from receipts_core.promise.batch.results import Outcome
from receipts_core.promise.batch.rows import PromiseRow
from receipts_core.promise.result import PromiseResult
from receipts_core.sheets.writing import write_sheet
from receipts_core.trace.tracer import final
from receipts_core.workspace.promises import check_promise
from receipts_core.workspace.workspace import Workspace


async def check_row(workspace: Workspace, row: PromiseRow) -> Outcome:
    if row.fault:
        return _refused(workspace, row, row.fault)
    try:
        events = check_promise(workspace, row.text, row.senator, row.date, row.said_at)
    except InputError as error:
        return _refused(workspace, row, str(error))
    return Outcome(row, PromiseResult.model_validate((await final(events)).result))


def _refused(workspace: Workspace, row: PromiseRow, fault: str) -> Outcome:
    return Outcome(replace(row, fault=workspace.keys.hide(fault)))


def write_results(path: Path, outcomes: Iterable[Outcome]) -> None:
    write_sheet(path, [outcome.cells() for outcome in outcomes])
