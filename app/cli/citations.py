"""`receipts citations`."""

from pathlib import Path

import click

from app.cli.output import answer, json_option, say
from receipts_core.briefing.citations.result import OUTCOMES, CitationsResult, in_one_line
from receipts_core.briefing.citations.wording import explanation
from receipts_core.briefing.documents import read_document
from receipts_core.trace.events import Json
from receipts_core.trace.log_sheet import SAMPLE
from receipts_core.workspace.checks.citations import check_citations, check_sample
from receipts_core.workspace.workspace import Workspace


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option(
    "--library", type=click.Path(path_type=Path), help="Works to compare with: BibTeX, RIS, CSL-JSON or a list."
)
@click.option("--online", is_flag=True, help="Look the references up in Crossref, then OpenAlex.")
@click.option("--sample", is_flag=True, help="Check the invented sample instead of a file.")
@json_option
@click.pass_obj
def citations(
    workspace: Workspace, file: Path | None, library: Path | None, online: bool, sample: bool, as_json: bool
) -> None:
    """Check that the works in a reference list exist and are rightly cited.

    FILE is a typed list, a document that ends with one, BibTeX, RIS or CSL-JSON.
    """
    if file and not sample:
        events = check_citations(workspace, read_document(file), library, online=online)
    elif sample and not (file or library or online):
        events = check_sample(workspace)
    else:
        raise click.UsageError("Give a FILE, or --sample alone.")
    answer(events, as_json, _show)


def _show(stored: Json) -> None:
    result = CitationsResult.model_validate(stored)
    if result.sample:
        say(SAMPLE)
    for finding in result.references:
        say(f"\n{finding.number}. {OUTCOMES[finding.outcome].upper()}  {finding.text}")
        record = [f"The record: {in_one_line(finding.record)}"] if finding.record and finding.wrong else []
        for line in (*explanation(finding), *record):
            say(f"   {line}")
    say(f"\n{result.headline}\n{result.coverage}\nRun {result.run_id}")
