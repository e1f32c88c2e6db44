"""`receipts export`, `import` and `verify`."""

from pathlib import Path

import click

from app.cli.output import json_option, progress_lines, say, say_json
from receipts_core.review.export.formats import IMAGE_CARD
from receipts_core.review.receipt import read_receipt
from receipts_core.review.verifying.verification import LIMITS, Verification
from receipts_core.workspace.saved.reviews import export_run, story_of
from receipts_core.workspace.saved.verification import import_runs, verify_runs
from receipts_core.workspace.tracking.tracker_files import Imported, import_tracker, open_tracker_file
from receipts_core.workspace.workspace import Workspace

file_argument = click.argument("file", type=click.Path(path_type=Path))


def _summary_lines(verification: Verification) -> list[str]:
    shown = [verification.what_was_shown] if verification.passed else []
    return [verification.headline, *shown, *(signer.sentence for signer in verification.signers)]


@click.command()
@click.argument("run_id")
@click.option("--to", "path", required=True, type=click.Path(path_type=Path), metavar="FILE", help="Where to write.")
@click.option("--appendix", is_flag=True, help="End a story with its ids, hashes and set-aside items.")
@click.pass_obj
def export(workspace: Workspace, run_id: str, path: Path, appendix: bool) -> None:
    """Write a saved run to a file.

    The extension decides the form: .receipt (for a colleague, with every revision and follow-up), .html, .pdf, .docx,
    .md, .txt, .png (an image card, whose alt text is printed), .json, or .jsonld (ClaimReview, for a reviewed result).
    """
    say(export_run(workspace, run_id.strip(), path, appendix=appendix).sentence)
    if path.suffix.lower() == IMAGE_CARD:
        from receipts_core.review.export.card import alt_text

        say(f"Alt text: {alt_text(story_of(workspace, run_id.strip()))}")


@click.command("import")
@file_argument
@click.option("--anyway", is_flag=True, help="Take in an undamaged file that fails verification, marked as such.")
@json_option
@click.pass_obj
def import_(workspace: Workspace, file: Path, anyway: bool, as_json: bool) -> None:
    """Verify a .receipt file and add its runs to History. A tracker in it is added, or merged with your copy."""
    if opened := open_tracker_file(workspace, file, progress_lines()):
        _say_imported(import_tracker(workspace, opened, anyway=anyway), as_json)
        return
    family = read_receipt(file)
    verification = verify_runs(workspace, family)
    added = import_runs(workspace, family, verification, anyway=anyway)
    latest = workspace.runs.latest_id(family[0].opening.run_id)
    if as_json:
        say_json({"run_id": latest, "added": added})
    else:
        say(f"Imported run {latest}." if added else f"Run {latest} is already here.")
        say("\n".join(_summary_lines(verification)))
        for run in verification.runs:
            if run.run_id == latest and run.both_answers:
                say(run.both_answers.sentence)


def _say_imported(imported: Imported, as_json: bool) -> None:
    rows = imported.rows
    if as_json:
        counts = {"added": rows["added"], "updated": rows["updated"], "clashes": rows["clash"]}
        say_json({"tracker": imported.tracker.name} | counts)
    else:
        say(imported.sentence + (" “receipts tracker show” gives both versions." if rows["clash"] else ""))


@click.command()
@file_argument
@json_option
@click.pass_obj
def verify(workspace: Workspace, file: Path, as_json: bool) -> None:
    """Check a .receipt file's chain, signatures and verdict, and its facts against the record. Exits 1 if any fails."""
    opened = open_tracker_file(workspace, file, progress_lines())
    verification = opened.verification if opened else verify_runs(workspace, read_receipt(file))
    if as_json:
        say_json(verification.as_json())
    else:
        say("\n".join([*_summary_lines(verification), "", *verification.lines()]))
        if verification.passed:
            say(f"\n{LIMITS}")
    if not verification.passed:
        raise click.exceptions.Exit(1)
