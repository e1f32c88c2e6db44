"""`receipts export`, `import` and `verify`."""

from pathlib import Path

import click

from app.cli.output import json_option, say, say_json
from receipts_core.review.receipt import read_receipt
from receipts_core.review.verify import PROVES
from receipts_core.workspace.reviews import export_run, import_runs, verify_runs
from receipts_core.workspace.workspace import Workspace

file_argument = click.argument("file", type=click.Path(path_type=Path))


@click.command()
@click.argument("run_id")
@click.option("--to", "path", required=True, type=click.Path(path_type=Path), metavar="FILE", help="Where to write.")
@click.pass_obj
def export(workspace: Workspace, run_id: str, path: Path) -> None:
    """Write a saved run to a file.

    The extension decides the form: .receipt (for a colleague, with every revision and follow-up), .html, .pdf, .docx,
    .md, .txt, .json, or .jsonld (ClaimReview, for a reviewed result).
    """
    export_run(workspace, run_id.strip(), path)
    say(f"Wrote {path}.")


@click.command("import")
@file_argument
@click.option("--anyway", is_flag=True, help="Take in an undamaged file that fails verification, marked as such.")
@json_option
@click.pass_obj
def import_(workspace: Workspace, file: Path, anyway: bool, as_json: bool) -> None:
    """Verify a .receipt file and add its runs to History."""
    family = read_receipt(file)
    verification = verify_runs(workspace, family)
    added = import_runs(workspace, family, verification, anyway=anyway)
    latest = workspace.runs.latest_id(family[0].opening.run_id)
    if as_json:
        say_json({"run_id": latest, "added": added})
    else:
        say(f"Imported run {latest}." if added else f"Run {latest} is already here.")
        for signer in verification.signers:
            say(signer.sentence)
        for run in verification.runs:
            if run.run_id == latest and run.both_answers:
                say(run.both_answers.sentence)


@click.command()
@file_argument
@json_option
@click.pass_obj
def verify(workspace: Workspace, file: Path, as_json: bool) -> None:
    """Check a .receipt file's chain, quotes, verdict and votes. Exits 1 if any does not hold."""
    verification = verify_runs(workspace, read_receipt(file))
    if as_json:
        say_json(verification.as_json())
    else:
        say(
            "\n".join(
                [verification.headline, *(each.sentence for each in verification.signers), "", *verification.lines()]
            )
        )
        if verification.passed:
            say(f"\n{PROVES}")
    if not verification.passed:
        raise click.exceptions.Exit(1)
