"""`receipts ask`."""

import click

from app.cli.output import answer, json_option, say
from receipts_core.follow_up.result import FollowUp
from receipts_core.trace.events import Json
from receipts_core.trace.log_sheet import SAMPLE
from receipts_core.workspace.saved import follow_ups
from receipts_core.workspace.workspace import Workspace


@click.command()
@click.argument("run_id")
@click.argument("question")
@click.option("--offline", is_flag=True, help="Answer without a model, whatever keys are set.")
@json_option
@click.pass_obj
def ask(workspace: Workspace, run_id: str, question: str, offline: bool, as_json: bool) -> None:
    """Ask about a saved run. The answer comes from its steps alone, and is kept with it."""
    answer(follow_ups.ask(workspace, run_id, question, offline=offline), as_json, _show)


def _show(result: Json) -> None:
    turn = FollowUp.model_validate(result)
    for sentence in turn.sentences:
        say(sentence.text + "".join(f" [step {step}]" for step in sentence.steps))
    advice = "Try again, or add --offline." if turn.state == "error" else None
    for line in filter(
        None, ("" if turn.sentences else turn.headline, turn.note, advice, SAMPLE if turn.sample else None)
    ):
        say(line)
