"""From a case to its result. Pure: a live run, a revision and a verification all come through here."""

from collections.abc import Sequence

from receipts_core.promise.case import Case
from receipts_core.promise.judgement import JudgeCorrection
from receipts_core.promise.result import Card, Hold, PromiseResult, Reading, ReviewCause, State, Verdict
from receipts_core.promise.rules import gates
from receipts_core.promise.rules.cards import cards_of
from receipts_core.promise.rules.fairness import broad_bill_vote, contrary_provision
from receipts_core.promise.rules.leads import leads_among
from receipts_core.promise.rules.review_tests import review_cause, run_checks
from receipts_core.promise.rules.scoring import Score, score
from receipts_core.promise.rules.weights import is_sure
from receipts_core.promise.wording import phrasing
from receipts_core.record.senate.acts import support

_STATE_OF_HOLD: dict[Hold, State] = {
    "vehicle": "gated",
    "partial_only": "below_floor",
    "unread_vote": "unread",
    "major_vote": "gated",
}


def decide(case: Case) -> PromiseResult:
    cards = cards_of(case)
    scored = score(cards, case)
    checks = run_checks(case, cards, scored)
    cause: ReviewCause | None = None
    judge_reading = _judge_reading(case, scored.reading)
    if scored.reading in ("KEPT", "BROKE"):
        cause = "judge_would_accuse" if judge_reading else review_cause(case, scored.reading, checks)
    state = "withheld_review" if cause else _state(case, cards, scored)
    verdict: Verdict = "NOT_DETERMINABLE" if state != "decided" else "KEPT" if scored.reading == "KEPT" else "BROKE"
    judgement = case.review.judgement if case.review else None
    result = PromiseResult(
        run_id=case.run_id,
        state=state,
        verdict=verdict,
        reading=scored.reading,
        label="",
        headline="",
        next_step="",
        coverage=case.coverage,
        sample=case.sample,
        promise=case.promise,
        senator=case.senator,
        goal=case.interpretation.goal,
        other_promises=case.interpretation.other_promises,
        evidence=_in_order(cards, scored, specific=case.interpretation.specific),
        leads=leads_among(filter(gates.drop_reason, case.exhibits), case),
        left_unread=case.left_unread,
        band=scored.band,
        confidence=scored.confidence,
        weight_for=scored.weight_for,
        weight_against=scored.weight_against,
        hold=scored.hold,
        review_cause=cause,
        checks=checks,
        review=case.review,
        reviewed=state == "decided" and case.review is not None,
        counterargument=(judgement.counterargument.strip() or None) if judgement else None,
        judge_reading=judge_reading if cause else None,
    )
    firm_vote_first = any(card.weight and card.governing_rollcall and is_sure(card) for card in result.evidence[:1])
    return phrasing.worded(result, case, broad_bill_vote(cards), firm_vote_first=firm_vote_first)


def _state(case: Case, cards: Sequence[Card], scored: Score) -> State:
    if scored.reading != "NONE":
        return "ranked" if scored.reading == "MIXED" else "decided"
    if scored.hold:
        return _STATE_OF_HOLD.get(scored.hold, "withheld_low_confidence")
    if not cards:
        near = any(gates.drop_reason(exhibit) != "unrelated" for exhibit in case.exhibits)
        return "below_floor" if near else "no_matches"
    if any(card.gate == "leader_switch" for card in cards):
        return "procedural_switch"
    direct = [card for card in cards if "partial_match" not in card.flags]
    if not direct:
        return "below_floor"
    open_cards = [card for card in direct if not card.gate]
    if not open_cards or broad_bill_vote(cards):
        return "gated"
    return "all_neutral" if all(card.alignment == "NEUTRAL" for card in open_cards) else "unread"


def with_corrections(case: Case, corrections: Sequence[JudgeCorrection]) -> Case:
    """The case with the judge's corrections applied to each corrected text and its copies."""
    group_of = {exhibit.text.item_id: exhibit.group for exhibit in case.exhibits}
    effects = {group_of.get(correction.item_id): correction.effect for correction in corrections}
    exhibits = tuple(
        exhibit.model_copy(update={"effect": effects.get(exhibit.group, exhibit.effect)}) for exhibit in case.exhibits
    )
    return case.model_copy(update={"exhibits": exhibits})


def _judge_reading(case: Case, reading: Reading) -> Reading | None:
    """BROKE if the judge's corrections would create an accusation, or else None. It is shown, never adopted."""
    judgement = case.review.judgement if case.review else None
    if reading == "BROKE" or not (judgement and judgement.corrections):
        return None
    corrected = with_corrections(case, judgement.corrections)
    # The judge's reading stands on its own, whatever the second reader made of the first.
    exhibits = tuple(exhibit.model_copy(update={"second_effect": None}) for exhibit in corrected.exhibits)
    cards = cards_of(corrected.model_copy(update={"exhibits": exhibits}))
    return "BROKE" if score(cards, case).reading == "BROKE" else None


def _in_order(cards: Sequence[Card], scored: Score, *, specific: bool) -> tuple[Card, ...]:
    """Sort the cards for display: a contrary provision, the leading side, the other side, uncounted, set aside."""
    leading = {card.item_id for card in scored.leading}
    rest = [card for card in cards if card.item_id not in leading]
    ordered = (*scored.leading, *sorted(rest, key=lambda card: (-(card.weight or 0), bool(card.gate))))
    named = broad_bill_vote(cards)
    first = named if named and is_sure(named) and contrary_provision(named) else None
    if not (first or specific):
        # On a broad promise, helping to pass a bill says more than one amendment or one signature does.
        first = next(filter(_helped_to_pass, scored.leading), None)
    return tuple(sorted(ordered, key=lambda card: card is not first))


def _helped_to_pass(card: Card) -> bool:
    """Whether the senator voted to pass a bill that is confidently for the position, as a whole or in a provision."""
    vote = card.governing_vote
    for_passage = card.kind == "measure" and vote is not None and vote.motion.substance and support(vote) > 0
    return for_passage and card.alignment == "CONSISTENT" and is_sure(card)
