"""Stage 8: weigh the evidence cards to get a reading of KEPT, BROKE, MIXED or NONE."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from receipts_core.promise import tuning
from receipts_core.promise.case import Case
from receipts_core.promise.result import Alignment, Band, Card, Hold, Reading
from receipts_core.promise.rules.fairness import contrary_provision, hold_reason
from receipts_core.promise.rules.weights import can_decide, conflicts, is_sure, total_weight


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


def score(cards: Sequence[Card], case: Case) -> Score:
    for_, against = _side(cards, "CONSISTENT"), _side(cards, "INCONSISTENT")
    if not for_ and not against:
        return Score("NONE")
    weight_for, weight_against = total_weight(for_), total_weight(against)
    leading = for_ if weight_for >= weight_against else against
    lesser, whole = min(weight_for, weight_against), weight_for + weight_against
    ranked = conflicts(lesser, whole) and any(map(can_decide, (*for_, *against)))
    # A sure vote for a bill with a contrary provision makes the reading mixed, however little it weighs.
    ranked |= leading is for_ and any(map(is_sure, for_)) and any(map(is_sure, filter(contrary_provision, against)))
    hold = None if ranked else hold_reason(leading, lesser, cards, case)
    reading: Reading = "MIXED" if ranked else "NONE" if hold else "KEPT" if leading is for_ else "BROKE"
    return Score(
        reading=reading,
        leading=tuple(leading),
        weight_for=round(weight_for, 3),
        weight_against=round(weight_against, 3),
        confidence=leading[0].confidence,
        band=None
        if hold
        else _band(leading, agreement=1 - lesser / whole, capped=ranked or not case.interpretation.specific),
        hold=hold,
    )


def _side(cards: Iterable[Card], alignment: Alignment) -> list[Card]:
    side = [card for card in cards if card.alignment == alignment]
    return sorted(side, key=lambda c: (is_sure(c), can_decide(c), c.weight, c.confidence), reverse=True)


def _band(leading: list[Card], agreement: float, capped: bool) -> Band:
    best = leading[0]
    acts = best.weight or 0 if best.governing_rollcall else total_weight(leading)
    strength = best.relevance.strength * min(acts, 1) * agreement
    capped |= not best.governing_rollcall or "split_vote" in best.flags or "provision" in best.flags
    if strength >= tuning.HIGH_BAND and not capped:
        return "High"
    return "Medium" if strength >= tuning.MEDIUM_BAND else "Low"
