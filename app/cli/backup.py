"""`receipts backup` and `restore`."""

from pathlib import Path

import click

from app.cli.output import say
from receipts_core.workspace import backups
from receipts_core.workspace.workspace import Workspace


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.pass_obj
def backup(workspace: Workspace, file: Path) -> None:
    """Copy all saved runs, notes and your vote guide entries to one file. It holds no keys and no record."""
    say(backups.back_up(workspace, file).sentence)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.pass_obj
def restore(workspace: Workspace, file: Path) -> None:
    """Add what a backup has and this home lacks. Nothing here is removed."""
    say(backups.restore(workspace, file).sentence)
