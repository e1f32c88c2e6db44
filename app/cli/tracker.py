"""`receipts tracker`."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import click

from app.cli.output import json_option, progress_lines, say, say_json
from app.cli.rows import confirm_cost
from receipts_core.errors import InputError
from receipts_core.promise.tracker.lines import TrackerLine, findings_meter, ratings_meter, tally
from receipts_core.store.tracker_merge import settle_clash
from receipts_core.store.trackers import Tracker, Trackers
from receipts_core.text.phrases import counted
from receipts_core.trace.events import Json
from receipts_core.workspace.tracking.trackers import (
    add_promises,
    clash_in,
    lines_of,
    mark_seen,
    result_in,
    rows_for_checks,
)
from receipts_core.workspace.workspace import Workspace

name_argument = click.argument("name")
offline_option = click.option("--offline", is_flag=True, help="Ask no model and no service.")
yes_option = click.option("--yes", is_flag=True, help="Use paid models without asking first.")


@click.group()
def tracker() -> None:
    """Keep named lists of promises, and check them again as the record grows."""


@tracker.command("list")
@json_option
@click.pass_obj
def list_(workspace: Workspace, as_json: bool) -> None:
    """List the trackers and the saved batches, newest first."""
    saved = Trackers(workspace.database).all()
    if as_json:
        say_json([each._asdict() | {"is_batch": bool(each.is_batch)} for each in saved])
        return
    for each in saved:
        facts = (each.is_batch and "batch", counted(each.size, "promise"), each.to_look_at and "has news")
        say(f"{each.name}  ({', '.join(fact for fact in facts if fact)})")


@tracker.command()
@name_argument
@click.argument("file", type=Path, required=False)
@click.option("--run", "run_ids", multiple=True, metavar="RUN_ID", help="Add a saved check. Can be repeated.")
@click.option("--day-first/--month-first", default=None, help="Which way the sheet's dates like 03/04/2024 run.")
@offline_option
@yes_option
@json_option
@click.pass_obj
def add(
    workspace: Workspace,
    name: str,
    file: Path | None,
    run_ids: Sequence[str],
    day_first: bool | None,
    offline: bool,
    yes: bool,
    as_json: bool,
) -> None:
    """Add a sheet's promises (CSV or xlsx) to a tracker, which is made if new, and check them.

    A promise that is already on the tracker is not added again.
    """
    from receipts_core.promise.batch.promise_sheet import read_promises

    if not (file or run_ids):
        raise InputError("Give a sheet of promises, or a saved check with --run.")
    promises = read_promises(file, day_first=day_first) if file else []
    workspace, trackers = workspace.offline() if offline else workspace, Trackers(workspace.database)
    if not yes:
        confirm_cost(workspace, sum(not promise.fault for promise in promises))
    checks = rows_for_checks(workspace, run_ids) if run_ids else []
    chosen = trackers.find(name) or trackers.create(name)
    added = trackers.add(chosen.id, checks) + add_promises(workspace, chosen.id, promises)
    say(f"Added {counted(len(added), 'promise')} to “{chosen.name}”.", err=True)
    _check(workspace, chosen, [line for line in lines_of(workspace, chosen.id) if line.waiting], as_json)
    if any(row.fault for row in added):
        raise click.exceptions.Exit(1)


@tracker.command()
@name_argument
@json_option
@click.pass_obj
def show(workspace: Workspace, name: str, as_json: bool) -> None:
    """Print each row's latest revision, its rating and what is new."""
    _show(workspace, Trackers(workspace.database).named(name), as_json)


@tracker.command()
@name_argument
@offline_option
@yes_option
@json_option
@click.pass_obj
def update(workspace: Workspace, name: str, offline: bool, yes: bool, as_json: bool) -> None:
    """Check every row again against the loaded record, keeping all corrections, and flag those with new acts."""
    chosen = Trackers(workspace.database).named(name)
    workspace, lines = workspace.offline() if offline else workspace, lines_of(workspace, chosen.id)
    if not yes:
        confirm_cost(workspace, sum(not line.row.fault for line in lines))
    _check(workspace, chosen, lines, as_json)


@tracker.command()
@name_argument
@click.pass_obj
def seen(workspace: Workspace, name: str) -> None:
    """Mark a tracker's new acts as looked at."""
    chosen = Trackers(workspace.database).named(name)
    flagged = [line for line in lines_of(workspace, chosen.id) if line.row.news]
    mark_seen(workspace, chosen.id, flagged)
    say(f"Marked {counted(len(flagged), 'row')} as seen.")


@tracker.command()
@name_argument
@click.argument("number", type=int)
@click.argument("keep", type=click.Choice(["mine", "theirs"]))
@click.pass_obj
def settle(workspace: Workspace, name: str, number: int, keep: str) -> None:
    """Choose whose version of row NUMBER stands, after an import showed a clash. The other stays in History."""
    chosen = Trackers(workspace.database).named(name)
    line = dict(enumerate(lines_of(workspace, chosen.id), start=1)).get(number)
    if not (line and line.row.rival):
        raise InputError(f"“{chosen.name}” has no clash in row {number}.")
    settle_clash(workspace.database, chosen.id, line.row.id, take_theirs=keep == "theirs")
    say(f"{'Their' if keep == 'theirs' else 'Your'} version of row {number} stands.")


@tracker.command()
@name_argument
@click.option("--to", "path", required=True, type=Path, metavar="FILE", help="Where to write.")
@click.pass_obj
def export(workspace: Workspace, name: str, path: Path) -> None:
    """Write a tracker as .html (one page), .xlsx, .csv, or .receipt (for a colleague to import)."""
    from receipts_core.workspace.tracking.tracker_files import export_tracker

    say(export_tracker(workspace, Trackers(workspace.database).named(name).id, path, progress_lines()).sentence)


@tracker.command()
@name_argument
@click.pass_obj
def delete(workspace: Workspace, name: str) -> None:
    """Delete a tracker or a batch. Its checks and their ratings stay in History."""
    trackers = Trackers(workspace.database)
    chosen = trackers.named(name)
    trackers.delete(chosen.id)
    say(f"Deleted “{chosen.name}”. Its checks stay in History.")


def _check(workspace: Workspace, chosen: Tracker, lines: Sequence[TrackerLine], as_json: bool) -> None:
    from receipts_core.workspace.tracking.tracker_updates import check_lines

    done = asyncio.run(check_lines(workspace, chosen.id, lines, progress_lines()))
    say(done.sentence, err=True)
    for reason in dict.fromkeys(done.skipped.values()):
        say(reason, err=True)
    _show(workspace, chosen, as_json)
    if done.errors or done.skipped:
        raise click.exceptions.Exit(1)


def _show(workspace: Workspace, chosen: Tracker, as_json: bool) -> None:
    lines = lines_of(workspace, chosen.id)
    if as_json:
        say_json({"name": chosen.name, "rows": [_as_json(workspace, line) for line in lines]})
        return
    say(f"{chosen.name}\n{tally(findings_meter(lines))}\nEditors' ratings: {tally(ratings_meter(lines))}")
    for number, line in enumerate(lines, start=1):
        facts = (line.latest and line.latest.sample and "sample data", line.edit and f"rated {line.rating}")
        say(f"\n{number}. {line.senator}: “{line.row.text}”")
        say(f"   {', '.join([line.answer, *(fact for fact in facts if fact)])}. {line.sentence}")
        news = [f"New: {act.sentence}" for act in line.row.news.acts] + list(line.row.news.notes)
        clash = clash_in(workspace, line)
        for sentence in news + ([f"Clash. Yours: {clash.ours} Theirs: {clash.theirs}"] if clash else []):
            say(f"   {sentence}")


def _as_json(workspace: Workspace, line: TrackerLine) -> Json:
    row, result, clash = line.row, result_in(workspace, line) or {}, clash_in(workspace, line)
    return {
        "id": row.own_id or row.id,
        "senator": line.senator,
        "text": row.text,
        "date": line.date or None,
        "said_at": line.said_at or None,
        "run_id": line.latest.id if line.latest else None,
        "state": line.latest.state if line.latest else "error" if row.fault else "not_checked",
        "verdict": result.get("verdict"),
        "reading": result.get("reading", "NONE"),
        "label": line.answer,
        "headline": line.sentence,
        "sample": bool(line.latest and line.latest.sample),
        "rating": line.rating,
        "rated_by": line.edit.editor if line.edit and line.edit.is_given else None,
        "new_rollcalls": row.news.rollcalls,
        "new_acts": [act.model_dump(mode="json") for act in row.news.acts],
        "notes": row.news.notes,
        "checked_through": row.checked_through or None,
        "clash": clash._asdict() if clash else None,
    }
