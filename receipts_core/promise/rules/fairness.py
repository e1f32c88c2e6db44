"""The fairness rules: why the side that leads may still not decide."""

from collections.abc import Iterable, Sequence

from receipts_core.matching.traits import vehicle_kind
from receipts_core.promise.case import Case
from receipts_core.promise.result import Card, Hold
from receipts_core.promise.rules.weights import can_decide, conflicts, is_sure, total_weight
from receipts_core.record.senate.acts import support


def hold_reason(leading: Sequence[Card], lesser: float, cards: Sequence[Card], case: Case) -> Hold | None:
    """The first fairness rule that keeps the leading side from deciding. `lesser` is the other side's weight."""
    goal = case.interpretation
    sure = [card for card in leading if is_sure(card)]
    voted = [card for card in sure if card.governing_rollcall]
    accusing = leading[0].alignment == "INCONSISTENT"
    bill_promised = goal.act in ("introduce", "back")
    # A single amendment is never the main act on a broad promise, though a bill on that subject can be.
    whole = [card for card in voted if "provision" not in card.flags]
    on_the_point = any(goal.specific or (card.kind == "measure" and card.relevance.main_subject) for card in whole)
    rules: dict[Hold, bool] = {
        "vehicle": (bool(_uncounted_passage_votes(cards)) and not on_the_point and not (bill_promised and sure))
        or (not accusing and any(map(contrary_provision, cards))),
        "non_binding": all("non_binding" in card.flags for card in leading),
        "partial_only": not any(map(can_decide, leading)),
        "low_confidence": not sure
        or conflicts(lesser, lesser + total_weight(sure))
        or _closer_vote_differs(sure, cards, case),
        "unread_vote": not bill_promised and _only_amends_unread_bills(voted, cards),
        "other_act": goal.act == "introduce" and (accusing or not any(card.sponsorship for card in sure)),
        "precondition": accusing and any("precondition_unknown" in card.flags for card in leading),
        # Sponsorship alone cannot break a promise, keep a promise not to act, or keep a broad one.
        "sponsorship_only": not voted and (accusing or goal.refrains or not (goal.specific or bill_promised)),
        # A senator can share a goal and oppose a bill for it, so only a vote for a harmful text breaks a broad promise.
        "broad_promise": accusing and not goal.specific and all(card.effect == "ADVANCE" for card in voted),
        "major_vote": not (goal.specific or bill_promised) and _major_vote_is_open(voted, cards),
        "may_go_against": goal.refrains and not accusing and _may_go_against(cards, case),
    }
    return next((hold for hold, applies in rules.items() if applies), None)


def contrary_provision(card: Card) -> bool:
    """Whether the card is a provision that goes against the promise, in a big bill that the senator voted for."""
    return "provision" in card.flags and card.alignment == "INCONSISTENT" and card.relevance.match == "direct"


def broad_bill_vote(cards: Sequence[Card]) -> Card | None:
    """The vote on a big bill that a result must name: one with a contrary provision, or else one not counted."""
    named = list(filter(contrary_provision, cards)) or _uncounted_passage_votes(cards)
    return max(named, key=lambda card: card.relevance.strength, default=None)


def _uncounted_passage_votes(cards: Iterable[Card]) -> list[Card]:
    """Votes on the passage of a big bill that deals with the goal, which were set aside or could not be read."""
    direct = (card for card in cards if card.relevance.match == "direct")
    passages = (card for card in direct if card.governing_vote and card.governing_vote.motion.substance)
    return [card for card in passages if card.gate == "vehicle" or ("provision" in card.flags and _is_unread(card))]


def _is_unread(card: Card) -> bool:
    return bool(card.governing_rollcall) and card.alignment == "NOT_EVALUATED" and can_decide(card) and not card.gate


def _closer_vote_differs(sure: Sequence[Card], cards: Sequence[Card], case: Case) -> bool:
    """Whether a text ranked closer than any deciding one was read the other way, even with low confidence."""
    distance = {exhibit.text.item_id: exhibit.text.distance for exhibit in case.exhibits}
    nearest = min(distance[card.item_id] for card in sure)
    contrary = (card for card in cards if card.weight and card.alignment != sure[0].alignment and not is_sure(card))
    binding = (card for card in contrary if card.governing_rollcall and "non_binding" not in card.flags)
    return any(distance[card.item_id] < nearest for card in binding)


def _only_amends_unread_bills(voted: Sequence[Card], cards: Sequence[Card]) -> bool:
    """Whether a vote is unread, and the deciding acts are only sponsorships or amendments to that unread bill.

    An amendment to a broad bill, such as an omnibus, can still decide.
    """
    unread = [card for card in cards if _is_unread(card)]
    bills = {card.item_id.partition("#")[0] for card in unread if not vehicle_kind(card.title)}
    return bool(unread) and all(card.kind == "amendment" and card.measure_id in bills for card in voted)


def _major_vote_is_open(voted: Sequence[Card], cards: Sequence[Card]) -> bool:
    """Whether only amendments decide, while a vote on a bill about the subject is unread, set aside or contrary."""
    if any(card.kind == "measure" for card in voted):
        return False
    major = [card for card in cards if card.kind == "measure" and card.governing_rollcall and can_decide(card)]
    return any(card.gate in (None, "vehicle") and card.alignment != voted[0].alignment for card in major if voted)


def _may_go_against(cards: Sequence[Card], case: Case) -> bool:
    """Whether any act goes against the promise, or the senator voted for a related text that was not read."""

    def backed_unread(card: Card) -> bool:
        backed = card.governing_vote is not None and support(card.governing_vote) > 0
        return backed and card.effect == "NOT_EVALUATED" and card.gate in (None, "vehicle", "title_at_odds")

    close = [card for card in cards if "partial_match" not in card.flags]
    voted_against = any(card.alignment == "INCONSISTENT" and (card.governing_vote or card in close) for card in cards)
    return case.backed_unread > 0 or voted_against or any(map(backed_unread, close))
