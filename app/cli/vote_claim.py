"""`receipts vote-claim`."""

from collections.abc import Iterator

import click

from app.cli.options import again_option, offline_option
from app.cli.output import answer, json_option, say
from receipts_core.trace.events import Json
from receipts_core.trace.sheet import SAMPLE
from receipts_core.vote_claims import wording
from receipts_core.vote_claims.claim import KINDS, ROLES, WAYS
from receipts_core.vote_claims.result import VoteClaimResult
from receipts_core.workspace.vote_claims import check_vote_claim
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
    offline: bool,
    again: bool,
    as_json: bool,
    **fields: str | None,
) -> None:
    """Check a claim about a senator's record, such as “voted against” or “missed 40% of votes”."""
    given = {name: value for name, value in fields.items() if value is not None}
    events = check_vote_claim(
        workspace, text, senator, date, said_at, speaker=speaker, fields=given, offline=offline, fresh=again
    )
    answer(events, as_json, show_vote_claim)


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
        yield from [f"    Backing it meant {text.yea} (vote guide)."] if text.yea else []
        yield from (f"    {vote.id}  {wording.vote_line(vote)}" for vote in text.votes)
        yield from [f"    {text.url}"] if text.url else []
    if more := len(result.texts[_TEXTS_SHOWN:]):
        yield f"\n…and {more:,} more, which --json lists."
    yield from ("", *result.context, "", result.coverage, f"Run {result.run_id}")
