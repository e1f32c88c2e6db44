"""`receipts batch`."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import TypeVar

import click

from app.cli.output import json_option, progress_lines, say, say_json
from receipts_core.errors import InputError
from receipts_core.sheets.reading import SUFFIXES
from receipts_core.sheets.writing import check_destination
from receipts_core.trace.events import Json
from receipts_core.workspace.batch import answer_row, read_rows, refusal
from receipts_core.workspace.models import cost_warning
from receipts_core.workspace.workspace import Workspace

R = TypeVar("R")

# Those that cannot be read are still taken for spreadsheets, so that the refusal says how to save them.
_SPREADSHEETS = (*SUFFIXES, ".xls", ".ods", ".numbers")


@click.command()
@click.argument("file", type=Path)
@click.option("--to", "sheet", type=Path, metavar="FILE", help="Write a spreadsheet's results to a .csv or .xlsx file.")
@click.option("--day-first/--month-first", default=None, help="Which way a spreadsheet's dates like 03/04/2024 run.")
@click.option("--offline", is_flag=True, help="Ask no model and no service.")
@click.option("--yes", is_flag=True, help="Use paid models without asking first.")
@json_option
@click.pass_obj
def batch(
    workspace: Workspace,
    file: Path,
    sheet: Path | None,
    day_first: bool | None,
    offline: bool,
    yes: bool,
    as_json: bool,
) -> None:
    """Check every row of a spreadsheet of promises (CSV or xlsx), or of a JSON Lines file for any desk.

    A bad row gives its own error and the rest go on.
    """
    workspace = workspace.offline() if offline else workspace
    if file.suffix.lower() in _SPREADSHEETS:
        _check_spreadsheet(workspace, file, sheet, day_first, yes, as_json)
        return
    if sheet or day_first is not None:
        raise InputError("--to, --day-first and --month-first are for a .csv or .xlsx file.")
    rows = read_rows(file)
    # JSON Lines is what scripts write, and a script cannot be asked.
    if not yes and sys.stdin.isatty():
        agree_to_pay(workspace, len(rows))
    _answer_all(rows, lambda row: answer_row(workspace, row), as_json)


def _check_spreadsheet(
    workspace: Workspace, file: Path, sheet: Path | None, day_first: bool | None, yes: bool, as_json: bool
) -> None:
    from receipts_core.promise.batch.rows import read_promises
    from receipts_core.store.tracker_rows import Row
    from receipts_core.store.trackers import Trackers
    from receipts_core.workspace.tracker_files import export_tracker
    from receipts_core.workspace.tracker_updates import check_row
    from receipts_core.workspace.trackers import add_promises

    rows = read_promises(file, day_first=day_first)
    if sheet:
        check_destination(sheet)
        if sheet.exists() and sheet.samefile(file):
            raise InputError(f"The results would replace {file.name} itself; give them another name.")
    if not yes:
        agree_to_pay(workspace, sum(not row.fault for row in rows))
    saved = Trackers(workspace.database).create(file.stem, is_batch=True)

    async def answer(row: Row) -> Json:
        try:
            result = await check_row(workspace, saved.id, row)
        except InputError as error:
            result = refusal(f"{row.place}: {workspace.keys.hide(str(error))}")
        return {"id": row.own_id or row.place} | result

    try:
        _answer_all(add_promises(workspace, saved.id, rows), answer, as_json)
    finally:
        say(f"Saved as the batch “{saved.name}”.", err=True)
        # After Ctrl+C too, with the remaining rows marked as not checked.
        if sheet:
            say(export_tracker(workspace, saved.id, sheet).sentence, err=True)


def agree_to_pay(workspace: Workspace, rows: int) -> None:
    if rows and (warning := cost_warning(workspace, rows)):
        say(f"{warning} Go on? [y/N]", err=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise InputError("Nothing was checked. Pass --yes to use the paid models, or --offline.")


def _answer_all(rows: Sequence[R], answer: Callable[[R], Awaitable[Json]], as_json: bool) -> None:
    progress = progress_lines()

    async def answer_each() -> int:
        errors = 0
        for done, row in enumerate(rows, start=1):
            result = await answer(row)
            errors += result["state"] == "error"
            if as_json:
                say_json(result)
            else:
                sample = "  (sample data)" if result.get("sample") else ""
                say(f"{result['id']}  {result['state']}  {result['headline']}{sample}")
            progress("Checking rows", done, len(rows))
        return errors

    if asyncio.run(answer_each()):
        raise click.exceptions.Exit(1)
