"""`receipts vote-claim`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import click

from app.cli.options import again_option, offline_option
from app.cli.output import answer, json_option, say
from app.cli.rows import answer_all, confirm_cost
from receipts_core.errors import InputError
from receipts_core.sheets.writing import check_destination
from receipts_core.trace.events import Json
from receipts_core.trace.log_sheet import SAMPLE
from receipts_core.vote_claims import wording
from receipts_core.vote_claims.claim import KINDS, ROLES, WAYS
from receipts_core.vote_claims.result import VoteClaimResult
from receipts_core.vote_claims.rows import ClaimRow, Outcome
from receipts_core.workspace.checks import vote_claim_sheets as sheets
from receipts_core.workspace.checks.batch import refusal
from receipts_core.workspace.checks.vote_claims import check_vote_claim
from receipts_core.workspace.workspace import Workspace

_TEXTS_SHOWN = 12
_WAYS = list(dict.fromkeys(way for ways in WAYS.values() for way in ways))


@click.command("vote-claim")
@click.argument("text", default="")
@click.option("--senator", metavar="NAME", help="A name or a bioguide id. Without it, the first senator in the text.")
@click.option("--date", help="The day of the claim, from which “this year” and “last year” count.")
@click.option("--speaker", metavar="NAME", help="Who made the claim.")
@click.option("--said-at", metavar="SOURCE", help="Where they made it.")
@click.option("--kind", type=click.Choice(list(KINDS)), help="This and the next six overrule how the text is read.")
@click.option("--way", type=click.Choice(_WAYS), help="Which way the senator is said to have acted.")
@click.option("--subject", metavar="TEXT", help="A bill, a nominee or a policy.")
@click.option("--figure", metavar="TEXT", help="As “at least five” or “about 40%”.")
@click.option("--period", metavar="TEXT", help="As “2025” or “since March 2024”.")
@click.option("--group", metavar="TEXT", help="The colleague or party to compare with.")
@click.option("--role", type=click.Choice(list(ROLES)), help="The senator's part in a bill.")
@click.option(
    "--script", type=Path, metavar="FILE", help="Check every claim in an ad, a press release or a transcript."
)
@click.option(
    "--to",
    "sheet",
    type=Path,
    metavar="FILE",
    help="Write the roll calls, or a script's results, to a .csv or .xlsx file.",
)
@click.option("--yes", is_flag=True, help="For a script, use paid models without asking first.")
@offline_option
@again_option
@json_option
@click.pass_obj
def vote_claim(
    workspace: Workspace,
    /,
    text: str,
    senator: str | None,
    date: str | None,
    speaker: str | None,
    said_at: str | None,
    script: Path | None,
    sheet: Path | None,
    yes: bool,
    offline: bool,
    again: bool,
    as_json: bool,
    **fields: str | None,
) -> None:
    """Check a claim about a senator's record, such as “voted against” or “missed 40% of votes”."""
    given = {name: value for name, value in fields.items() if value is not None}
    if sheet:
        check_destination(sheet)
    if script:
        if text or senator or given:
            raise InputError("A script names its own senators and claims; give --script without them.")
        workspace = workspace.offline() if offline else workspace
        rows = sheets.claims_in_file(workspace, script, date or "", said_at or "")
        check_claims(
            workspace, [replace(row, speaker=row.speaker or speaker or "") for row in rows], script, sheet, yes, as_json
        )
        return
    events = check_vote_claim(
        workspace, text, senator, date, said_at, speaker=speaker, fields=given, offline=offline, fresh=again
    )
    ending = answer(events, as_json, show_vote_claim)
    if sheet:
        say(sheets.save_rollcalls(workspace, ending.result["run_id"], sheet).sentence, err=True)


def check_claims(
    workspace: Workspace, rows: Sequence[ClaimRow], source: Path, sheet: Path | None, yes: bool, as_json: bool
) -> None:
    """Check a script's claims or a sheet's rows, and print one line for each."""
    if sheet and sheet.exists() and sheet.samefile(source):
        raise InputError(f"The results would replace {source.name} itself; give them another name.")
    if not rows:
        say(f"No claim about a senator's votes or bills was found in {source.name}.", err=True)
        return
    outcomes = {row: Outcome(row) for row in rows}
    if not yes:
        confirm_cost(workspace, sum(outcome.waiting for outcome in outcomes.values()))

    async def answer_row(row: ClaimRow) -> Json:
        outcome = outcomes[row] = await sheets.check_row(workspace, row)
        return {"id": row.id or row.place, "text": row.text} | _as_json(outcome)

    try:
        answer_all(rows, answer_row, as_json)
    finally:
        # After Ctrl+C too, with the remaining rows marked as not checked.
        if sheet:
            say(sheets.save_outcomes(workspace, sheet, outcomes.values()).sentence, err=True)


def _as_json(outcome: Outcome) -> Json:
    row = outcome.row
    if outcome.result:
        return outcome.result.model_dump(mode="json")
    if not row.question:
        return refusal(f"{row.place}: {row.fault}")
    headline = f"{row.question} Check “{row.text}” with --senator."
    return {
        "run_id": None,
        "state": "no_senator",
        "finding": "cannot_tell",
        "headline": headline,
        "senators": row.candidates,
    }


def show_vote_claim(fields: Json) -> None:
    say("\n".join(_lines(VoteClaimResult.model_validate(fields))))


def _lines(result: VoteClaimResult) -> Iterator[str]:
    yield from ["", SAMPLE] if result.sample else [""]
    yield f"{result.outcome.upper()}: {result.headline}"
    yield from [wording.UNREVIEWED] if result.awaits_review else []
    yield from [f"Understood as: {wording.understood(result.understood)}"] if result.claim_kind else []
    for exhibit in result.texts[:_TEXTS_SHOWN]:
        text = exhibit.text
        yield from ("", f"[{wording.standing(exhibit)}] {text.name}")
        yield from [f"    {wording.guide_line(text)}"] if text.yea else []
        yield from (f"    Roll call {vote.id.rpartition('-')[2]}: {wording.vote_line(vote)}" for vote in text.votes)
        yield from [f"    {text.url}"] if text.url else []
    if more := len(result.texts[_TEXTS_SHOWN:]):
        yield f"\n…and {more:,} more, which --json lists."
    yield from ("", *result.context, "", result.coverage, f"Run {result.run_id}")
