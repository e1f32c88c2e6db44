"""The evidence of a promise's result: one card for each text that the senator acted on."""

import re
from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtWidgets import QWidget

from app.ui.theme.tokens import GAP, TIGHT, Tone
from app.ui.widgets.buttons import Link
from app.ui.widgets.layout import Flow, Part, add, column, row
from app.ui.widgets.surfaces import Card, Chip, Notice, divider
from app.ui.widgets.tally import Tally
from app.ui.widgets.text import LinkedText, MarkedQuote, Text, dot_separated, shortened
from receipts_core.matching.proposals import Effect
from receipts_core.promise import result as promise
from receipts_core.promise.wording import names, phrasing
from receipts_core.promise.wording.phrasing import ALIGNMENTS, EFFECTS, FLAGS, effect_of, telling_vote
from receipts_core.text.dates import in_words

TONES: dict[str, Tone] = {"CONSISTENT": "good", "INCONSISTENT": "bad"}
_CAUTION_FLAGS = {"split_vote", "amount_differs", "readers_disagree", "quote_not_found", "precondition_unknown"}
_LONGEST_TITLE = 260


def side(card: promise.Card) -> str:
    """The heading that a card stands under."""
    if card.gate:
        return "Set aside"
    sides = {"CONSISTENT": "Acts for the position", "INCONSISTENT": "Acts against the position"}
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


def official_title(card: promise.Card) -> str | None:
    """The record's title, unless the card shows it already or it is of an earlier text or of a whole big bill."""
    misleads = names.is_provision(card) or card.gate == "title_at_odds" or bool(card.guide and card.guide.old_title)
    # A heading has the title without its stock opening, and may have other quotation marks.
    ending = re.findall(r"\w+", card.title.lower())[-3:]
    in_heading = " ".join(ending) in " ".join(re.findall(r"\w+", phrasing.heading(card).lower()))
    return None if misleads or in_heading or card.title == card.passage else card.title


def _link_to_bill(card: promise.Card) -> dict[str, str]:
    """The id of the bill that a card is about, is part of or would amend, and the heading's words for it."""
    if card.kind == "amendment":
        bill = card.label.partition(" to ")[2]
        return {card.measure_id: bill} if card.measure_id and bill else {}
    if names.is_provision(card):
        return {card.item_id: names.in_full(card)}
    return {card.item_id: card.label} if card.kind == "measure" else {}


class EvidenceCard(Card):
    """One text and what the senator did about it. Each step of the generator `build` adds a part.

    `clicks` makes the buttons that correct a card. With it, the heading also links to the bill's page.
    """

    bill_requested = Signal(str)

    def __init__(
        self,
        card: promise.Card,
        judged: Effect | None,
        actions: Callable[[str], list[QWidget]],
        clicks: Callable[[promise.Card], list[QWidget]] | None = None,
    ) -> None:
        super().__init__(gap=GAP + 2)
        self.card, self._judged, self._actions, self._clicks = card, judged, actions, clicks
        self._vote = card.governing_vote or telling_vote(card.rollcalls)
        self.setAccessibleName(f"{phrasing.heading(card)}: {self.standing()}")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def build(self) -> Iterator[None]:
        for parts in self._parts():
            add(self.body, *parts())
            yield

    def standing(self) -> str:
        return phrasing.standing(self.card)

    def _chip(self) -> Chip:
        return Chip(self.standing(), TONES.get(self.card.alignment, "neutral"))

    def _parts(self) -> Sequence[Callable[[], Iterator[Part]]]:
        return self._name, self._receipt, self._reading, self._roll_call, self._links

    def _name(self) -> Iterator[Part]:
        card, chip = self.card, self._chip()
        heading = LinkedText(phrasing.heading(card), _link_to_bill(card) if self._clicks else {}, "heading")
        heading.followed.connect(self.bill_requested)
        top = row(heading, chip)
        top.setAlignment(chip, Qt.AlignmentFlag.AlignTop)
        title = official_title(card)
        yield column(top, Text(shortened(title, _LONGEST_TITLE), "small") if title else None, gap=TIGHT)

    def _receipt(self) -> Iterator[Part]:
        card = self.card
        if line := phrasing.guide_line(card):
            yield Text(line)
        if card.quote:
            quote = MarkedQuote(card.passage or card.quote, card.quote)
            yield column(Text("The official words", "caption") if line else None, quote, gap=TIGHT)

    def _reading(self) -> Iterator[Part]:
        card = self.card
        effect = self._effect()
        yield column(Text(card.act, "strong"), Text(effect, "muted") if effect else None, gap=TIGHT)
        if card.flags:
            yield Flow(*(Chip(FLAGS[flag], "caution" if flag in _CAUTION_FLAGS else "neutral") for flag in card.flags))
        if card.gate_reason:
            yield Notice(card.gate_reason)
        second = card.second_effect if "readers_disagree" in card.flags else None
        for title, other in (("A second reading disagrees", second), ("The reviewing model disagrees", self._judged)):
            if other:
                words = f"On that reading, the text {EFFECTS[other.direction]}. {other.reason}".strip()
                yield Notice(words, "caution", title=title, icon="scales")

    def _effect(self) -> str | None:
        return effect_of(self.card)

    def _roll_call(self) -> Iterator[Part]:
        if (vote := self._vote) and vote.tally:
            one_of_several = vote is self.card.governing_vote and len(self.card.rollcalls) > 1 and not self.card.gate
            name = "The vote that counts: roll call" if one_of_several else "Roll call"
            caption = dot_separated(f"{name} {vote.id.rpartition('-')[2]}", in_words(vote.date), vote.result)
            yield column(Text(caption, "caption"), Tally(vote.tally), gap=TIGHT)

    def _links(self) -> Iterator[Part]:
        card, vote = self.card, self._vote
        addresses = (("Text", card.url), ("Vote", vote.url if vote else None))
        links = [Link(f"{what} on {_site(url)}", url) for what, url in addresses if url]
        if buttons := [*links, *self._actions(card.item_id)]:
            clicks = self._clicks(card) if self._clicks else []
            yield divider()
            yield Flow(*clicks) if clicks else None
            yield Flow(*buttons, gap=GAP)


class LeadCard(EvidenceCard):
    """A close vote that was not counted. Its direction is only the likely one, so it has no verdict's colour."""

    def standing(self) -> str:
        card = self.card
        return f"Likely {ALIGNMENTS[card.alignment].lower()}" if card.alignment in TONES else "Lead"

    def _chip(self) -> Chip:
        return Chip(self.standing(), "accent" if self.card.alignment in TONES else "neutral")

    def _parts(self) -> Sequence[Callable[[], Iterator[Part]]]:
        return self._name, self._receipt, self._reading, self._links

    def _effect(self) -> str | None:
        return self.card.reason


class ProvisionalCard(EvidenceCard):
    """A text that has been found and not yet read."""

    def __init__(self, card: promise.Card) -> None:
        super().__init__(card, None, lambda _: [])

    def standing(self) -> str:
        return "Being read…"

    def _parts(self) -> Sequence[Callable[[], Iterator[Part]]]:
        return self._name, self._receipt, lambda: iter([Text(self.card.act, "strong")])
