"""`receipts promise`."""

from collections.abc import Iterator

import click

from app.cli.options import again_option, offline_option
from app.cli.output import answer, json_option, say
from receipts_core.promise.result import Card, PromiseResult
from receipts_core.promise.wording import phrasing
from receipts_core.trace.events import Json
from receipts_core.trace.log_sheet import SAMPLE
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.checks.vote_claims import kind_of_text
from receipts_core.workspace.workspace import Workspace


@click.command()
@click.argument("text")
@click.option(
    "--senator", default="", metavar="NAME", help="A name, a state or a bioguide id, unless TEXT asks about one."
)
@click.option("--date", help="The day of the promise. Without it, every act in the record counts.")
@click.option("--said-at", metavar="SOURCE", help="Where the senator said it.")
@offline_option
@again_option
@json_option
@click.pass_obj
def promise(
    workspace: Workspace,
    text: str,
    senator: str,
    date: str | None,
    said_at: str | None,
    offline: bool,
    again: bool,
    as_json: bool,
) -> None:
    """Check one promise against a senator's votes and bills."""
    answer(check_promise(workspace, text, senator, date, said_at, offline=offline, fresh=again), as_json, show_promise)
    if kind_of_text(workspace, text) != "promise":
        say("This reads as a claim about a senator's record. `receipts vote-claim` checks those.", err=True)


def show_promise(fields: Json) -> None:
    say("\n".join(_lines(PromiseResult.model_validate(fields))))


def _lines(result: PromiseResult) -> Iterator[str]:
    yield from ["", SAMPLE] if result.sample else [""]
    yield f"{result.label.upper()}: {result.headline}"
    if result.counterargument:
        yield f"Counterargument: {result.counterargument}"
    if result.goal:
        yield f"Position: {result.goal}"
    yield from (*result.caveats, "", result.coverage)
    for card in result.evidence:
        yield from ("", *_card(card, phrasing.standing(card)))
    for card in result.leads:
        likely = "" if card.alignment == "NOT_EVALUATED" else f", likely {phrasing.ALIGNMENTS[card.alignment].lower()}"
        yield from ("", *_card(card, f"Lead{likely}"))
    yield ""
    yield from (f"Also in this statement: {other}" for other in result.other_promises)
    yield f"Next: {result.next_step}"
    yield f"Run {result.run_id}"


def _card(card: Card, standing: str) -> Iterator[str]:
    yield f"[{standing}] {phrasing.heading(card)}"
    vote = card.governing_vote
    flags = ", ".join(phrasing.FLAGS[flag] for flag in card.flags)
    quote = card.quote and f"“{card.quote}”"
    details = (card.act, card.gate_reason, phrasing.guide_line(card), quote, flags, card.url, vote and vote.url)
    yield from (f"    {detail}" for detail in details if detail)
