"""Stage 8: from evidence cards to a reading. This and the alignment table are the only things that make one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from receipts_core.matching.proposals import Interpretation
from receipts_core.matching.traits import vehicle_kind
from receipts_core.matching.tuning import CONFIDENCE_FLOOR
from receipts_core.promise import tuning
from receipts_core.promise.result import Alignment, Band, Card, Hold, Reading


@dataclass(frozen=True)
class Score:
    reading: Reading
    leading: tuple[Card, ...] = ()
    """The cards on the heavier side, the most telling first. Empty if no card counts."""
    weight_for: float = 0
    weight_against: float = 0
    confidence: float | None = None
    band: Band | None = None
    hold: Hold | None = None


def score(cards: Sequence[Card], goal: Interpretation) -> Score:
    for_, against = _side(cards, "CONSISTENT"), _side(cards, "INCONSISTENT")
    if not for_ and not against:
        return Score("NONE")
    weight_for, weight_against = total_weight(for_), total_weight(against)
    leading = for_ if weight_for >= weight_against else against
    lesser, whole = min(weight_for, weight_against), weight_for + weight_against
    ranked = conflicts(lesser, whole) and any(map(can_decide, (*for_, *against)))
    hold = None if ranked else _hold(leading, lesser, cards, goal)
    reading: Reading = "MIXED" if ranked else "NONE" if hold else "KEPT" if leading is for_ else "BROKE"
    return Score(
        reading=reading,
        leading=tuple(leading),
        weight_for=round(weight_for, 3),
        weight_against=round(weight_against, 3),
        confidence=leading[0].confidence,
        band=None if hold else _band(leading, agreement=1 - lesser / whole, ranked=ranked),
        hold=hold,
    )


def conflicts(lesser: float, whole: float) -> bool:
    return round(lesser - tuning.CONFLICT_SHARE * whole, 9) >= 0


def can_decide(card: Card) -> bool:
    """Non-binding text and partial matches add weight, and never decide alone."""
    return "non_binding" not in card.flags and "partial_match" not in card.flags


def is_sure(card: Card) -> bool:
    return can_decide(card) and (card.confidence or 0) >= CONFIDENCE_FLOOR


def _side(cards: Iterable[Card], alignment: Alignment) -> list[Card]:
    side = [card for card in cards if card.alignment == alignment]
    return sorted(side, key=lambda c: (is_sure(c), can_decide(c), c.weight, c.confidence), reverse=True)


def total_weight(side: Iterable[Card]) -> float:
    """Repeated votes on one text count once, and cheap acts cannot add up to a dear one."""
    heaviest = {card.group: card for card in sorted(side, key=lambda card: card.weight or 0)}
    votes = sponsorships = non_binding = 0.0
    for card in heaviest.values():
        if "non_binding" in card.flags:
            non_binding += card.weight or 0
        elif card.governing_rollcall:
            votes += card.weight or 0
        else:
            sponsorships += card.weight or 0
    return votes + min(sponsorships, tuning.SPONSORSHIP_CEILING) + min(non_binding, tuning.NON_BINDING_CEILING)


def vehicle_passage(cards: Iterable[Card]) -> Card | None:
    """A gated vehicle that has a passage on the goal, and on whose passage the senator voted."""
    held = [c for c in cards if c.gate == "vehicle" and c.governing_vote and c.governing_vote.motion.substance]
    held = [card for card in held if card.relevance.match == "direct"]
    return max(held, key=lambda card: card.relevance.strength, default=None)


def _hold(leading: list[Card], lesser: float, cards: Sequence[Card], goal: Interpretation) -> Hold | None:
    """The fairness rules: the first reason why this side, though it leads, does not decide."""
    sure = [card for card in leading if is_sure(card)]
    voted = [card for card in sure if card.governing_rollcall]
    accusing = leading[0].alignment == "INCONSISTENT"
    bill_promised = goal.act in ("introduce", "back")
    # No one amendment is on the very point of a broad promise, though a bill of its own can be.
    on_the_point = any(goal.specific or (card.kind == "measure" and card.relevance.main_subject) for card in voted)
    unread = [c for c in filter(can_decide, cards) if c.governing_rollcall and c.alignment == "NOT_EVALUATED"]
    unread = [card for card in unread if not card.gate]
    # An amendment does not speak for the vote on its own bill, unless that is a vehicle.
    bills = {card.item_id for card in unread if not vehicle_kind(card.title)}
    only_amends = all(card.kind == "amendment" and card.measure_id in bills for card in voted)
    reasons: dict[Hold, bool] = {
        "vehicle": bool(vehicle_passage(cards)) and not on_the_point and not (bill_promised and sure),
        "non_binding": all("non_binding" in card.flags for card in leading),
        "partial_only": not any(map(can_decide, leading)),
        "low_confidence": not sure or conflicts(lesser, lesser + total_weight(sure)),
        "unread_vote": bool(unread) and only_amends and not bill_promised,
        "other_act": goal.act == "introduce" and (accusing or not any(card.sponsorship for card in sure)),
        "precondition": accusing and any("precondition_unknown" in card.flags for card in leading),
        "sponsorship_only": accusing and not voted,
        # One can want the end and dislike the bill, so only a vote for something that harms the end can tell.
        "broad_promise": accusing and not goal.specific and all(card.effect == "ADVANCE" for card in voted),
    }
    return next((hold for hold, applies in reasons.items() if applies), None)


def _band(leading: list[Card], agreement: float, ranked: bool) -> Band:
    best = leading[0]
    acts = best.weight or 0 if best.governing_rollcall else total_weight(leading)
    strength = best.relevance.strength * min(acts, 1) * agreement
    capped = ranked or not best.governing_rollcall or "split_vote" in best.flags
    if strength >= tuning.HIGH_BAND and not capped:
        return "High"
    return "Medium" if strength >= tuning.MEDIUM_BAND else "Low"
