"""The second level of a result: one card for each text that the senator acted on."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QWidget

from app.ui.promise.tally import Tally
from app.ui.theme.tokens import GAP, TIGHT, Tone
from app.ui.widgets.buttons import Link
from app.ui.widgets.layout import Flow, Part, add, column, row
from app.ui.widgets.surfaces import Card, Chip, Notice, rule
from app.ui.widgets.text import MarkedQuote, Text, dotted, shortened
from receipts_core.dates import in_words
from receipts_core.matching.proposals import Effect
from receipts_core.promise import result as promise
from receipts_core.promise.wording.phrasing import EFFECTS, FLAGS, effect_of, standing, telling_vote

TONES: dict[str, Tone] = {"CONSISTENT": "good", "INCONSISTENT": "bad"}
_WORRYING = {"split_vote", "amount_differs", "readers_disagree", "quote_not_found", "precondition_unknown"}
_LONGEST_TITLE = 260


def side(card: promise.Card) -> str:
    """The heading that a card stands under."""
    if card.gate:
        return "Set aside"
    sides = {"CONSISTENT": "Acts for the goal", "INCONSISTENT": "Acts against the goal"}
    return sides.get(card.alignment, "Related, and not counted")


def folded(cards: Sequence[promise.Card]) -> dict[str, list[list[promise.Card]]]:
    """The cards by side, with copies of one text together. A copy on the other side is never folded out of sight."""
    sides: dict[str, dict[str, list[promise.Card]]] = {}
    for card in cards:
        sides.setdefault(side(card), {}).setdefault(card.group, []).append(card)
    return {heading: list(groups.values()) for heading, groups in sides.items()}


def _site(url: str) -> str:
    # From the address itself, so that a link in an imported file cannot pass for an official one.
    return QUrl(url).host().removeprefix("www.")


class EvidenceCard(Card):
    """Empty until `build` has been run through, a part at a time."""

    def __init__(self, card: promise.Card, judged: Effect | None, actions: Callable[[str], list[QWidget]]) -> None:
        super().__init__(gap=GAP + 2)
        self.card, self._judged, self._actions = card, judged, actions
        self._vote = card.governing_vote or telling_vote(card.rollcalls)
        self.setAccessibleName(f"{card.label}: {side(card)}")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def build(self) -> Iterator[None]:
        for parts in (self._name, self._reading, self._roll_call, self._links):
            add(self.body, *parts())
            yield

    def _name(self) -> Iterator[Part]:
        card = self.card
        alignment = Chip(standing(card), TONES.get(card.alignment, "neutral"))
        # Where the quote is from the title, the title is shown once, with its marking.
        title = (
            Text(shortened(card.title, _LONGEST_TITLE), "heading")
            if card.title and card.title != card.passage
            else None
        )
        yield column(row(Text(card.label, "caption" if title else "heading"), alignment), title, gap=TIGHT // 2)
        if card.quote:
            yield MarkedQuote(card.passage or card.quote, card.quote)

    def _reading(self) -> Iterator[Part]:
        card = self.card
        effect = effect_of(card)
        yield column(Text(card.act, "strong"), Text(effect, "muted") if effect else None, gap=TIGHT)
        if card.flags:
            yield Flow(*(Chip(FLAGS[flag], "caution" if flag in _WORRYING else "neutral") for flag in card.flags))
        if card.gate_reason:
            yield Notice(card.gate_reason)
        second = card.second_effect if "readers_disagree" in card.flags else None
        for title, other in (("A second reader disagrees", second), ("The judge reads it otherwise", self._judged)):
            if other:
                words = f"On that reading, the text {EFFECTS[other.direction]}. {other.reason}".strip()
                yield Notice(words, "caution", title=title, icon="scales")

    def _roll_call(self) -> Iterator[Part]:
        if (vote := self._vote) and vote.tally:
            name = "Governing vote" if vote is self.card.governing_vote and not self.card.gate else "Roll call"
            caption = dotted(f"{name} {vote.id}", in_words(vote.date), vote.result)
            yield column(Text(caption, "caption"), Tally(vote.tally), gap=TIGHT)

    def _links(self) -> Iterator[Part]:
        card, vote = self.card, self._vote
        addresses = (("Text", card.url), ("Vote", vote.url if vote else None))
        links = [Link(f"{what} on {_site(url)}", url) for what, url in addresses if url]
        if buttons := [*links, *self._actions(card.item_id)]:
            yield rule()
            yield Flow(*buttons, gap=GAP)
