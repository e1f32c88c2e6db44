"""One card for each text that a claim's finding rests on, with every vote of the senator's on it."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QWidget

from app.ui.theme.tokens import GAP, TIGHT
from app.ui.widgets.buttons import Link
from app.ui.widgets.layout import Flow, Part, add, column, row
from app.ui.widgets.surfaces import Card, Chip, divider
from app.ui.widgets.tally import Tally
from app.ui.widgets.text import MarkedQuote, Text, dot_separated, shortened
from receipts_core.record.senate import wire
from receipts_core.text.phrases import capitalized
from receipts_core.vote_claims import wording
from receipts_core.vote_claims.evidence import Ballot, Exhibit

_LONGEST_QUOTE = 420


class TextCard(Card):
    """`resting` is the roll calls that the finding rests on, the most telling first."""

    def __init__(self, exhibit: Exhibit, resting: Sequence[str], actions: Collection[QWidget]) -> None:
        text = exhibit.text
        by_id = {vote.id: vote for vote in text.votes}
        lead = next((by_id[key] for key in resting if key in by_id), text.votes[-1] if text.votes else None)
        name = Text(capitalized(text.name), "heading")
        super().__init__(
            row(name, Chip(wording.standing(exhibit), "accent" if exhibit.match.counts else "neutral")), gap=GAP
        )
        self.setAccessibleName(text.name)
        flags = {
            "One provision": text.provision,
            "Non-binding": text.non_binding,
            "Leader's switch": any(v.switch for v in text.votes),
        }
        quote = shortened(text.quote, _LONGEST_QUOTE)
        backing = text.backing and wording.backing_line(text.backing)
        add(
            self.body,
            Flow(*(Chip(flag, "caution") for flag, on in flags.items() if on)) if any(flags.values()) else None,
            Text(wording.guide_line(text), "muted") if text.yea else None,
            MarkedQuote(dot_separated(text.section, quote), quote) if text.provision and quote else None,
            Text(backing, "strong") if backing else None,
            Text(text.fate, "muted") if text.fate else None,
            _lead_vote(lead) if lead else None,
            _other_votes([vote for vote in text.votes if vote is not lead]),
        )
        addresses = (("Text", text.url), ("Vote", lead.url if lead else None))
        # The site is taken from the address, so that a link in an imported file cannot pass for an official one.
        links = [Link(f"{what} on {QUrl(url).host().removeprefix('www.')}", url) for what, url in addresses if url]
        add(self.body, divider(), Flow(*links, *actions, gap=GAP))


def _lead_vote(vote: Ballot) -> Part:
    caption = dot_separated(f"Roll call {vote.id.rpartition('-')[2]}", wire.date(vote.date), vote.result)
    return column(Text(wording.position_on(vote), "strong"), Text(caption, "caption"), Tally(vote.tally), gap=TIGHT)


def _other_votes(votes: Sequence[Ballot]) -> Part:
    lines = (Text(wording.vote_line(vote), "small") for vote in votes)
    return column(Text("The senator's other votes on it", "caption"), *lines, gap=2) if votes else None
