"""`receipts batch`."""

import sys
from pathlib import Path

import click

from app.cli.output import json_option, say
from app.cli.rows import answer_all, confirm_cost
from receipts_core.errors import InputError
from receipts_core.sheets.tables import SUFFIXES
from receipts_core.sheets.writing import check_destination
from receipts_core.trace.events import Json
from receipts_core.workspace.checks.batch import answer_row, read_rows, refusal
from receipts_core.workspace.workspace import Workspace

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
    """Check every row of a spreadsheet of promises or claims (CSV or xlsx), or of a JSON Lines file of any checks.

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
        confirm_cost(workspace, len(rows))
    answer_all(rows, lambda row: answer_row(workspace, row), as_json)


def _check_spreadsheet(
    workspace: Workspace, file: Path, sheet: Path | None, day_first: bool | None, yes: bool, as_json: bool
) -> None:
    from app.cli.vote_claim import check_claims
    from receipts_core.promise.batch.promise_sheet import read_promises
    from receipts_core.store.tracker_rows import TrackerRow
    from receipts_core.store.trackers import Trackers
    from receipts_core.workspace.checks.vote_claim_sheets import is_sheet_of_claims, read_claims
    from receipts_core.workspace.tracking.tracker_files import export_tracker
    from receipts_core.workspace.tracking.tracker_updates import check_row
    from receipts_core.workspace.tracking.trackers import add_promises

    if sheet:
        check_destination(sheet)
        if sheet.exists() and file.exists() and sheet.samefile(file):
            raise InputError(f"The results would replace {file.name} itself; give them another name.")
    if is_sheet_of_claims(file):
        check_claims(workspace, read_claims(file, day_first=day_first), file, sheet, yes, as_json)
        return
    rows = read_promises(file, day_first=day_first)
    if not yes:
        confirm_cost(workspace, sum(not row.fault for row in rows))
    saved = Trackers(workspace.database).create(file.stem, is_batch=True)

    async def answer(row: TrackerRow) -> Json:
        try:
            result = await check_row(workspace, saved.id, row)
        except InputError as error:
            result = refusal(f"{row.place}: {workspace.keys.hide(str(error))}")
        return {"id": row.own_id or row.place} | result

    try:
        answer_all(add_promises(workspace, saved.id, rows), answer, as_json)
    finally:
        say(f"Saved as the batch “{saved.name}”.", err=True)
        # After Ctrl+C too, with the remaining rows marked as not checked.
        if sheet:
            say(export_tracker(workspace, saved.id, sheet).sentence, err=True)
