"""`receipts record`."""

from pathlib import Path

import click

from app.cli.output import json_option, progress_lines, say, say_json
from app.cli.publish import publish
from receipts_core.record.senate.congresses import parse_congresses
from receipts_core.workspace import records
from receipts_core.workspace.workspace import Workspace

_PATH = click.Path(path_type=Path)
_no_reader = click.option("--no-reader", is_flag=True, help="Leave out the reading model (746 MB).")


@click.group()
def record() -> None:
    """Download, import, index and export the Senate record."""


@record.command("import")
@click.argument("path", type=_PATH)
@json_option
@click.pass_obj
def import_(workspace: Workspace, path: Path, as_json: bool) -> None:
    """Load a record pack (a folder or a zip) or a folder of official files."""
    shortfall = records.import_record(workspace, path, progress_lines())
    _show_status(workspace, as_json, shortfall)


@record.command()
@click.option(
    "--congress", "typed", multiple=True, metavar="N", help="As 119 or 117-119. Default: the 118th and all since."
)
@json_option
@click.pass_obj
def sync(workspace: Workspace, typed: tuple[str, ...], as_json: bool) -> None:
    """Download the record from its official sources, or whatever has changed in it. Needs no key."""
    congresses = parse_congresses(",".join(typed), "--congress") if typed else ()
    records.sync_record(workspace, congresses, progress_lines())
    _show_status(workspace, as_json)


@record.command()
@click.argument("path", type=_PATH)
@click.option("--with-index", is_flag=True, help="Include the models and the vectors, for a machine with no network.")
@_no_reader
@click.pass_obj
def export(workspace: Workspace, path: Path, with_index: bool, no_reader: bool) -> None:
    """Write the record as a pack: a zip if PATH ends in .zip, and else a new folder."""
    written = records.export_record(workspace, path, progress_lines(), with_index=with_index, with_reader=not no_reader)
    say(f"{written.sentence} Load it elsewhere with: receipts record import {path.name}")


@record.command()
@click.option("--model", type=_PATH, metavar="FOLDER", help="Take either model or both from here; download nothing.")
@_no_reader
@json_option
@click.pass_obj
def index(workspace: Workspace, model: Path | None, no_reader: bool, as_json: bool) -> None:
    """Get the search model (24 MB) and the reading model (746 MB), and index the record.

    Each is downloaded once. A download carries on where it stopped, and a damaged model is fetched again.
    """
    shortfall = records.index_record(workspace, model, progress_lines(), with_reader=not no_reader)
    _show_status(workspace, as_json, shortfall)


@record.command()
@json_option
@click.pass_obj
def status(workspace: Workspace, as_json: bool) -> None:
    """Say what is loaded, and through what date."""
    _show_status(workspace, as_json)


def _show_status(workspace: Workspace, as_json: bool, shortfall: str = "") -> None:
    if shortfall:
        say(shortfall, err=True)
    loaded = records.record_status(workspace)
    if as_json:
        say_json(loaded.model_dump(mode="json"))
    else:
        parts = (f"{part.name}: {part.words}" for part in loaded.parts)
        say("\n".join([loaded.name, loaded.contents, *parts, *loaded.warnings]))


record.add_command(publish)
