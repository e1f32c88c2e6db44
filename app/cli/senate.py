"""`receipts senate`."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

import click

from app.cli.options import offline_option
from app.cli.output import json_option, run_with_progress, say, say_json
from app.cli.promise import show_promise
from receipts_core.disk.outputs import write_output
from receipts_core.promise.whole_senate.names import bills_rested_on
from receipts_core.promise.whole_senate.result import SIDES, SenateResult
from receipts_core.record.lookup.senators import find_senator
from receipts_core.review.revision import answer_of
from receipts_core.sheets.writing import check_destination
from receipts_core.trace.events import SourceKept
from receipts_core.trace.log_sheet import SAMPLE
from receipts_core.workspace.checks.whole_senate import check_senate, open_seat, write_seats
from receipts_core.workspace.workspace import Workspace


@click.command()
@click.argument("text")
@click.option("--date", help="Count only acts from this day on.")
@click.option("--seat", metavar="NAME", help="Save this senator's receipt and print it in place of the list.")
@click.option("--to", "sheet", type=Path, metavar="FILE", help="Also write the seats to a .csv or .xlsx file.")
@offline_option
@json_option
@click.pass_obj
def senate(
    workspace: Workspace,
    text: str,
    date: str | None,
    seat: str | None,
    sheet: Path | None,
    offline: bool,
    as_json: bool,
) -> None:
    """Show who in the whole Senate acted for or against a position."""
    senator = find_senator(workspace.record, seat) if seat else None
    if sheet:
        check_destination(sheet)
    result = SenateResult.model_validate(run_with_progress(check_senate(workspace, text, date, offline=offline)).result)
    kept = list(workspace.runs.trace(result.run_id).events(SourceKept))
    if senator and result.seats:
        seat_id = asyncio.run(open_seat(workspace, result.run_id, senator.bioguide))
        (say_json if as_json else show_promise)(answer_of(workspace.runs.trace(seat_id)).result)
    elif as_json:
        say_json(result.model_dump(mode="json"))
    else:
        say("\n".join(_lines(result, bills_rested_on(result, kept))))
    if sheet and result.seats:
        say(write_output(workspace.home, sheet, lambda to: write_seats(to, result, kept)).sentence, err=True)
    if result.state == "error":
        raise click.exceptions.Exit(1)


def _lines(result: SenateResult, bills: dict[str, str]) -> Iterator[str]:
    yield from ["", SAMPLE] if result.sample else [""]
    yield from (result.headline, *result.caveats, "", result.coverage)
    for side, words in SIDES.items():
        seats = [seat for seat in result.seats if seat.side == side]
        yield from ("", words) if seats else ()
        for seat in sorted(seats, key=lambda seat: not seat.sitting):
            senator = seat.senator
            who = f"{senator.name} ({senator.party[:1]}-{senator.state}{'' if seat.sitting else ', former'})"
            yield f"    {who:<50} {bills.get(senator.bioguide, seat.label)}"
    yield ""
    yield from (f"Also in this statement: {other}" for other in result.other_promises)
    yield f"Next: {result.next_step}"
    yield f"Run {result.run_id}"
