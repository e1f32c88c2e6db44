"""One roll call, with every position."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from app.ui.guide.vote_entries import EntriesOnVote
from app.ui.record.parts import page_heading, titled_section
from app.ui.shell.window import Shell
from app.ui.widgets.buttons import Button, Link
from app.ui.widgets.grid import Destination, Grid, Line, Navigate
from app.ui.widgets.surfaces import Card, Chip, Notice
from app.ui.widgets.tally import Tally, counts_in_words
from app.ui.widgets.text import Text, shortened
from receipts_core.record.database import Record
from receipts_core.record.lookup.browse import item_voted_on, subject_of, title_of
from receipts_core.record.senate.items import ordinal
from receipts_core.record.senate.models import RollCall
from receipts_core.record.senate.procedure import classify
from receipts_core.record.senate.states import state_name
from receipts_core.text.dates import in_words

_FROM_VOTEVIEW = "These positions come from Voteview, which does not say everything about what the vote was on."


def _positions(record: Record, vote: RollCall) -> list[Line]:
    voters = sorted((record.senators[who] for who in vote.positions if who in record.senators), key=lambda s: s.last)
    return [
        Line(
            (f"{who.last}, {who.first}", state_name(who.state), who.party_on(vote.date), vote.positions[who.bioguide]),
            Destination("senator", who.bioguide),
        )
        for who in voters
    ]


def read_vote(shell: Shell, rollcall_id: str, go: Navigate) -> Iterator[QWidget]:
    record = shell.workspace.record
    vote = record.rollcall(rollcall_id)
    motion, tally, positions = classify(vote), record.roster.tally(vote), _positions(record, vote)
    item = item_voted_on(record, vote)
    named = item and item.kind == "measure" and item.title
    subject = f"{item.label}: {title_of(record, item)}" if item and named else subject_of(record, vote)

    def parts() -> Iterator[QWidget]:
        session = f"{ordinal(vote.congress)} Congress, session {vote.session}"
        yield page_heading(
            f"Roll call {vote.number} · {session} · {in_words(vote.date)}",
            subject,
            Chip(vote.result) if vote.result else None,
            Button(f"More on {item.label}", lambda: go(Destination("item", item.id)), "link") if item else None,
            Link("senate.gov", vote.url) if vote.url and not record.manifest.sample else None,
        )
        if vote.lacks_detail:
            yield Notice(_FROM_VOTEVIEW, "caution")
        needed = (
            f" It needed {vote.majority_requirement} of the votes."
            if vote.majority_requirement not in (None, "1/2")
            else ""
        )
        tie = f" The Vice President broke the tie with a {vote.tie_breaker}." if vote.tie_breaker else ""
        yield Card(
            Text(shortened(vote.title or vote.question_text or vote.question, 600), "strong"),
            Text(f"A vote on {motion.words}. {motion.meaning}"),
            Text(f"{counts_in_words(vote.totals)}.{needed}{tie}", "muted"),
            Tally(tally),
        )
        if item and item.kind != "nomination":
            yield EntriesOnVote(shell, vote)
        columns = {"Senator": 0, "State": 190, "Party then": 160, "Position": 140}
        yield titled_section("Every position", "", Grid("Every position", columns, go, positions, most=len(positions)))

    return parts()
