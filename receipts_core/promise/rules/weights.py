"""What a card is worth, alone and with the others on its side."""

from collections.abc import Iterable

from receipts_core.matching.tuning import CONFIDENCE_FLOOR
from receipts_core.promise import tuning
from receipts_core.promise.result import Card


def can_decide(card: Card) -> bool:
    """Whether a card can decide alone. Non-binding text and partial matches only add weight."""
    return "non_binding" not in card.flags and "partial_match" not in card.flags


def is_sure(card: Card) -> bool:
    return can_decide(card) and (card.confidence or 0) >= CONFIDENCE_FLOOR


def conflicts(lesser: float, whole: float) -> bool:
    return round(lesser - tuning.CONFLICT_SHARE * whole, 9) >= 0


def total_weight(side: Iterable[Card]) -> float:
    """Sum one side's weights, counting each text and each vote once. Sponsorships and non-binding acts are capped."""
    by_text = {card.group: card for card in sorted(side, key=_weight)}
    by_act = {card.governing_rollcall or card.group: card for card in sorted(by_text.values(), key=_weight)}
    votes = sponsorships = non_binding = 0.0
    for card in by_act.values():
        if "non_binding" in card.flags:
            non_binding += _weight(card)
        elif card.governing_rollcall:
            votes += _weight(card)
        else:
            sponsorships += _weight(card)
    return votes + min(sponsorships, tuning.SPONSORSHIP_CEILING) + min(non_binding, tuning.NON_BINDING_CEILING)


def _weight(card: Card) -> float:
    return card.weight or 0
