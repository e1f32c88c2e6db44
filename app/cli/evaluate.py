"""`receipts eval`."""

from pathlib import Path

import click

from app.cli.briefing import show_evaluation
from app.cli.output import json_option, progress_lines, say, say_json
from receipts_core.disk.outputs import write_output
from receipts_core.logs.evaluation import viewer
from receipts_core.logs.evaluation.comparison import Comparison
from receipts_core.trace.log_sheet import SAMPLE
from receipts_core.workspace.checks.logs import compare_readers
from receipts_core.workspace.workspace import Workspace


@click.command("eval")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--to", type=click.Path(path_type=Path), help="Where to keep every reply: .html (the viewer) or .json.")
@click.option("--offline", is_flag=True, help="Leave out the models, each of whose rows is a paid check.")
@click.option("--claims", is_flag=True, help="Measure the briefing checks on the claims that you have labelled.")
@click.option("--plant", is_flag=True, help="With --claims: plant faults in verified claims, and count those caught.")
@json_option
@click.pass_obj
def evaluate(
    workspace: Workspace, file: Path | None, to: Path | None, offline: bool, claims: bool, plant: bool, as_json: bool
) -> None:
    """Compare the ways of reading logs on a labelled set or on the sample, or measure your labelled claims."""
    if (plant and not claims) or (claims and (file or to)):
        raise click.UsageError("--plant needs --claims, which takes no FILE and no --to.")
    if claims:
        show_evaluation(workspace, plant, as_json)
        return
    if to:
        viewer.check_destination(to)
    comparison = compare_readers(workspace, file, offline=offline, progress=progress_lines())
    kept = to or viewer.default_destination(workspace.home)
    if note := write_output(workspace.home, kept, lambda path: viewer.save(comparison, path)).note:
        say(note, err=True)
    if as_json:
        say_json(
            comparison.model_dump(mode="json", exclude={"rows"}) | {"rows": len(comparison.rows), "kept": str(kept)}
        )
    else:
        _show(comparison)
        say(f"Every reply is kept in {kept}")


def _show(comparison: Comparison) -> None:
    say(f"{comparison.name}: {len(comparison.rows)} rows. {SAMPLE if comparison.sample else ''}")
    say(f"{'Read by':<24}{'Right':>8}{'Receipt score':>15}{'False done':>12}{'Unanswered':>12}")
    for arm, score in comparison.scores.items():
        receipts = "–" if score.receipt_score is None else score.receipt_score
        say(f"{arm:<24}{score.right:>8}{receipts:>15}{score.false_done:>12}{score.unanswered:>12}")
