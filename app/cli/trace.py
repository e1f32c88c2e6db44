"""`receipts trace`."""

import click

from app.cli.output import json_option, say, say_json
from receipts_core.store.origins import nearest_imported
from receipts_core.trace.log_sheet import log_sheet
from receipts_core.workspace.workspace import Workspace


@click.command()
@click.argument("run_id")
@json_option
@click.pass_obj
def trace(workspace: Workspace, run_id: str, as_json: bool) -> None:
    """Print every step of a saved run."""
    saved = workspace.runs.trace(run_id)
    if as_json:
        steps = [step.as_json() for step in saved.steps]
        say_json({"run_id": saved.opening.run_id, "chain_whole": saved.first_break() is None, "steps": steps})
    else:
        if nearest_imported(workspace.database, saved.opening.run_id):
            say("This run came in a receipt. Its steps are printed as its author stored them.")
        say("\n".join(log_sheet(saved)))
