"""`receipts claim` and `receipts briefing`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from app.cli.options import again_option
from app.cli.output import answer, json_option, progress_lines, say, say_json
from receipts_core.briefing.documents import FILE_LIMIT, pasted, read_document
from receipts_core.briefing.result import (
    NOT_TRUSTED,
    BriefingResult,
    ClaimResult,
    claims_in,
    part_in_words,
    read_result,
)
from receipts_core.disk.files import decode
from receipts_core.trace.events import Json
from receipts_core.trace.log_sheet import SAMPLE
from receipts_core.workspace.checks.briefings import check_briefing, check_claim, check_sample
from receipts_core.workspace.checks.claim_labels import evaluate_claims
from receipts_core.workspace.workspace import Workspace


class TakesSources(click.Command):
    """A command whose `--source` can be followed by many paths, as a shell's `*.pdf` gives them."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread: list[str] = []
        for arg in args:
            follows_a_source = spread[-2:-1] == ["--source"] and not arg.startswith("-")
            spread += ["--source", arg] if follows_a_source else [arg]
        # Where the sources came first, the last of these words is the command's own argument.
        if args[:1] == ["--source"] and spread.count("--source") > args.count("--source"):
            last = len(spread) - 1 - spread[::-1].index("--source")
            if all(arg.startswith("--") for arg in spread[last + 2 :]):
                del spread[last]
        return super().parse_args(ctx, spread)


source_option = click.option(
    "--source", "sources", multiple=True, type=click.Path(path_type=Path), help="Files or folders to check against."
)
offline_option = click.option("--offline", is_flag=True, help="Ask no model and no web search, even if keys are set.")


@click.command(cls=TakesSources)
@click.argument("text")
@source_option
@offline_option
@again_option
@json_option
@click.pass_obj
def claim(
    workspace: Workspace, text: str, sources: tuple[Path, ...], offline: bool, again: bool, as_json: bool
) -> None:
    """Check one claim against your sources."""
    answer(check_claim(workspace, text, sources, offline=offline, fresh=again), as_json, _show)


@click.command(cls=TakesSources)
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True), required=False)
@source_option
@offline_option
@again_option
@click.option("--sample", is_flag=True, help="Check the invented sample instead of a file.")
@json_option
@click.pass_obj
def briefing(
    workspace: Workspace,
    file: Path | None,
    sources: tuple[Path, ...],
    offline: bool,
    again: bool,
    sample: bool,
    as_json: bool,
) -> None:
    """Check every claim of a report against your sources.

    FILE is text, Markdown, HTML, PDF or DOCX, or - for text on standard input.
    """
    if file and not sample:
        piped = str(file) == "-"
        report = pasted(decode(sys.stdin.buffer.read(FILE_LIMIT), "The input")) if piped else read_document(file)
        events = check_briefing(workspace, report, sources, offline=offline, fresh=again)
    elif sample and not (file or sources):
        events = check_sample(workspace)
    else:
        raise click.UsageError("Give a FILE, or --sample alone.")
    answer(events, as_json, _show)


def show_evaluation(workspace: Workspace, plant: bool, as_json: bool) -> None:
    """`receipts eval --claims`."""
    evaluation = evaluate_claims(workspace, plant=plant, progress=progress_lines())
    if as_json:
        say_json(evaluation.model_dump(mode="json") | {"sentences": evaluation.sentences})
    else:
        say("\n".join(evaluation.sentences))


def _show(stored: Json) -> None:
    result = read_result(stored)
    if result.sample:
        say(SAMPLE)
    for found in [] if result.error else claims_in(result):
        say("\n" + "\n   ".join(" ".join(line.split()) for line in _lines(found, every_rule=found is result)))
    if isinstance(result, BriefingResult):
        for sentence in result.not_checked:
            say(f"\nNOT CHECKED  {' '.join(sentence.text.split())}\n   {sentence.reason}")
    for skipped in result.skipped_sources:
        say(f"\nNOT USED  {skipped.title}\n   {skipped.reason}")
    summary = [result.headline] if result.error or isinstance(result, BriefingResult) else []
    say("\n" + "\n".join(filter(None, [*summary, result.coverage, f"Run {result.run_id}"])))


def _lines(found: ClaimResult, every_rule: bool) -> Iterator[str]:
    yield f"{found.ref} {found.outcome.upper()}: {found.text}"
    yield found.reason
    yield from found.working
    yield from map(part_in_words, found.listed_parts)
    for quote in filter(None, [*found.quotes, found.opposing]):
        yield f"“{quote.text}” ({quote.url or quote.source}, {quote.place})"
    for rule in found.rules:
        if every_rule or (rule.outcome == "failed" and found.quotes and rule.sentence not in found.reason):
            yield f"{rule.id} {rule.outcome.replace('_', ' ')}: {rule.sentence}"
    if found.untrusted_reason:
        yield f"{NOT_TRUSTED}: {found.untrusted_reason}"
