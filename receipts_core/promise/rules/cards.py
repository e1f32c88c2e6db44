"""Turning each exhibit into an evidence card. These checks can weaken a reader's proposal, never strengthen it."""

from receipts_core.matching.proposals import Effect, Relevance, Text
from receipts_core.promise import tuning
from receipts_core.promise.case import Case, Exhibit
from receipts_core.promise.result import Card, Flag
from receipts_core.promise.rules import gates
from receipts_core.promise.rules.alignment import align
from receipts_core.promise.wording import phrasing
from receipts_core.record.senate.acts import Sponsorship, Vote, governing_vote, is_split, support

UNREAD = Effect(direction="NOT_EVALUATED")


def passage_with(quote: str | None, text: Text) -> str | None:
    """The title or paragraph that holds the quote word for word."""
    return next((span for span in text.spans if quote in span), None) if quote and quote.strip() else None


def checked_effect(effect: Effect | None, text: Text) -> Effect:
    """The effect, downgraded to NOT_EVALUATED if it takes a side without a confidence and a verbatim quote."""
    if effect is None:
        return UNREAD
    quote = effect.quote if passage_with(effect.quote, text) else None
    unbacked = effect.direction != "NEUTRAL" and (quote is None or effect.confidence is None)
    if effect.direction == "NOT_EVALUATED" or unbacked:
        return Effect(direction="NOT_EVALUATED", quote=quote, reason=effect.reason)
    return effect.model_copy(update={"quote": quote})


def readers_disagree(exhibit: Exhibit) -> bool:
    """Whether the two readers gave different directions. Never, if one could not tell or a person has read it."""
    directions = {checked_effect(effect, exhibit.text).direction for effect in (exhibit.effect, exhibit.second_effect)}
    return not exhibit.read_by and len(directions - {"NOT_EVALUATED"}) == 2


def weight_of_act(vote: Vote | None, sponsorship: Sponsorship | None, non_binding: bool) -> float:
    if non_binding:
        return tuning.WEIGHT_NON_BINDING
    if vote is None:
        return tuning.WEIGHT_SPONSOR if sponsorship and sponsorship.role == "sponsor" else tuning.WEIGHT_COSPONSOR
    if not vote.motion.substance:
        return tuning.WEIGHT_PROCEDURE
    return tuning.WEIGHT_AMENDMENT if vote.motion.form == "amendment" else tuning.WEIGHT_PASSAGE


def card_of(exhibit: Exhibit, relevance: Relevance, case: Case, closest: float) -> Card:
    text, gate = exhibit.text, gates.gate_of(exhibit, case)
    votes, sponsorship = gates.counted_votes(exhibit, case), gates.counted_sponsorship(exhibit, case)
    governing = governing_vote(votes)
    effect = checked_effect(exhibit.effect, text)
    flags = _flags(exhibit, case, votes, effect, closest)
    alignment = align(effect.direction, 0 if gate else support(governing) if governing else 1)
    weight = weight_of_act(governing, sponsorship, exhibit.traits.non_binding)
    if text.provision:
        weight *= tuning.WEIGHT_PROVISION
    quote = effect.quote or (exhibit.provision if passage_with(exhibit.provision, text) else None)
    return Card(
        item_id=text.item_id,
        kind=text.kind,
        measure_id=exhibit.measure_id,
        url=exhibit.url,
        label=text.label,
        name=text.name,
        title=text.title,
        guide=text.entry,
        section=text.section,
        fingerprint=text.fingerprint,
        group=exhibit.group,
        rollcalls=exhibit.votes,
        governing_rollcall=governing.id if governing else None,
        sponsorship=exhibit.sponsorship,
        act=phrasing.act(exhibit, votes, governing),
        relevance=relevance,
        effect=effect.direction,
        reason=effect.reason,
        second_effect=exhibit.second_effect,
        alignment=alignment,
        confidence=_capped(effect.confidence, flags, text),
        quote=quote,
        passage=passage_with(quote, text),
        gate=gate,
        gate_reason=phrasing.GATES[gate].format(vehicle=exhibit.traits.vehicle) if gate else None,
        flags=flags,
        weight=weight * (tuning.PARTIAL_MATCH if "partial_match" in flags else 1)
        if alignment in ("CONSISTENT", "INCONSISTENT")
        else None,
    )


def _flags(exhibit: Exhibit, case: Case, votes: list[Vote], effect: Effect, closest: float) -> tuple[Flag, ...]:
    amount_differs = gates.amount_differs(exhibit, case.interpretation)
    proposed = exhibit.effect or UNREAD
    raised: dict[Flag, bool] = {
        "split_vote": is_split(votes),
        "floor_leader": any(vote.floor_leader for vote in exhibit.votes),
        "proxied_date": bool(exhibit.sponsorship and exhibit.sponsorship.date_proxied),
        "non_binding": exhibit.traits.non_binding,
        "title_only": exhibit.traits.title_only,
        "vote_lacks_detail": any(vote.lacks_detail for vote in votes),
        "partial_match": amount_differs or gates.is_partial(exhibit, closest),
        "amount_differs": amount_differs,
        "readers_disagree": readers_disagree(exhibit),
        "quote_not_found": proposed.direction in ("ADVANCE", "HINDER") and effect.quote is None,
        "precondition_unknown": gates.precondition_unknown(case),
        "read_by_person": bool(exhibit.read_by),
        "provision": exhibit.text.provision,
        "text_changed": gates.text_may_have_changed(exhibit, votes),
    }
    return tuple(flag for flag, is_raised in raised.items() if is_raised)


def _capped(confidence: float | None, flags: tuple[Flag, ...], text: Text) -> float | None:
    caps: dict[Flag, float] = {
        "split_vote": tuning.SPLIT_VOTE_CAP,
        "readers_disagree": tuning.UNSURE_CAP,
        "text_changed": tuning.UNSURE_CAP,
    }
    if text.kind == "nomination":
        # Without its detail, a vote on fifty nominees en bloc looks like a vote on the first of them.
        caps["vote_lacks_detail"] = tuning.UNSURE_CAP
    return None if confidence is None else min([confidence, *(caps[flag] for flag in flags if flag in caps)])


def cards_of(case: Case) -> list[Card]:
    """A card for every exhibit that is past the evidence gate."""
    closest = gates.closest_match(case)
    return [
        card_of(exhibit, exhibit.relevance, case, closest)
        for exhibit in case.exhibits
        if exhibit.relevance and gates.drop_reason(exhibit) is None
    ]
