"""`receipts batch`."""

import asyncio
from pathlib import Path

import click

from app.cli.output import json_option, progress_lines, say, say_json
from receipts_core.workspace.batch import answer_row, read_rows
from receipts_core.workspace.workspace import Workspace


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@json_option
@click.pass_obj
def batch(workspace: Workspace, file: Path, as_json: bool) -> None:
    """Check every row of a JSON Lines file. A bad row gives its own error and the rest go on."""
    rows = read_rows(file)
    progress = progress_lines()

    async def answer_all() -> int:
        errors = 0
        for done, row in enumerate(rows, start=1):
            result = await answer_row(workspace, row)
            errors += result["state"] == "error"
            if as_json:
                say_json(result)
            else:
                say(f"{result['id']}  {result['state']}  {result['headline']}")
            progress("Checking rows", done, len(rows))
        return errors

    if asyncio.run(answer_all()):
        raise click.exceptions.Exit(1)
