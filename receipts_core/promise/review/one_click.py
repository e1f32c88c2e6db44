"""Counting, flipping or setting aside a card with one click. The click becomes an ordinary reading by a person."""

from typing import Literal

from receipts_core.errors import InputError
from receipts_core.matching.texts import key_words
from receipts_core.promise.case import Exhibit
from receipts_core.promise.result import Alignment, Card, Gate, PromiseResult
from receipts_core.promise.review.corrections import ItemCorrection
from receipts_core.promise.rules.alignment import align
from receipts_core.promise.rules.weights import is_sure
from receipts_core.promise.wording import names
from receipts_core.record.senate.acts import support

Click = Literal["CONSISTENT", "INCONSISTENT", "SET_ASIDE"]
"""Count the senator's act for the goal or against it, or call the text unrelated."""

SIDES: tuple[Click, ...] = ("CONSISTENT", "INCONSISTENT")
# The gates that a person's reading can lift. The others are about dates and procedure, which no reading changes.
_READING_LIFTS: tuple[Gate | None, ...] = (None, "vehicle", "title_at_odds", "namesake", "later_bill")


def can_be_corrected(result: PromiseResult) -> bool:
    """Whether a person can correct this result. An early stop needs leads, and must not be waiting for a date."""
    return result.verdict is not None or (bool(result.leads) and result.state != "date_required")


def needs_a_provision(card: Card) -> bool:
    """Whether the card is a broad bill with no quote, so that a person must select a provision to count it."""
    return card.gate == "vehicle" and not card.quote and "provision" not in card.flags


def _support(card: Card) -> int:
    return support(card.governing_vote) if card.governing_vote else 1


def leaning(card: Card) -> Alignment:
    """The side that the reader's effect puts the act on, whether or not a gate holds it back."""
    return align(card.effect, _support(card))


def is_flip(click: Click, card: Card) -> bool:
    return click in SIDES and leaning(card) in SIDES and leaning(card) != click


def clicks_for(card: Card) -> list[Click]:
    """The clicks that would change this card, starting with the side that it leans to."""
    if card.gate not in _READING_LIFTS or needs_a_provision(card):
        return ["SET_ASIDE"]
    settled = card.weight is not None and (is_sure(card) or card.confidence == 1)
    sides = [side for side in SIDES if not (settled and side == card.alignment)]
    return [*sorted(sides, key=lambda side: side != leaning(card)), "SET_ASIDE"]


def reading_for(click: Click, card: Card, exhibit: Exhibit) -> ItemCorrection:
    if click not in clicks_for(card):
        raise InputError(card.gate_reason or f"{names.of_card(card)} is counted that way already.")
    if click == "SET_ASIDE":
        reason = "Set aside with one click."
        return ItemCorrection(item_id=card.item_id, match="unrelated", direction="NOT_EVALUATED", reason=reason)
    return ItemCorrection(
        item_id=card.item_id,
        match="direct",
        direction="ADVANCE" if align("ADVANCE", _support(card)) == click else "HINDER",
        quote=card.quote or key_words(exhibit.text),
        reason=f"{'Flipped' if is_flip(click, card) else 'Counted'} with one click.",
        lifts_gate=True,
    )
