"""Leads: the closest votes that were not counted. They decide nothing, and a person can count one."""

from collections.abc import Iterable

from receipts_core.matching.proposals import Effect, Relevance
from receipts_core.matching.texts import key_words
from receipts_core.promise import tuning
from receipts_core.promise.case import Case, Exhibit
from receipts_core.promise.result import Card
from receipts_core.promise.rules import gates
from receipts_core.promise.rules.cards import card_of
from receipts_core.promise.wording import phrasing

_UNREAD = Relevance(match="partial", strength=0)


def leads_among(exhibits: Iterable[Exhibit], case: Case) -> tuple[Card, ...]:
    """The first few uncounted texts that the senator had a position on, leaving out any that a person has read."""
    voted_on = (each for each in exhibits if not each.read_by and any(vote.position for vote in each.votes))
    latest_copies = {exhibit.group: exhibit for exhibit in voted_on}
    return tuple(lead_of(exhibit, case) for exhibit in list(latest_copies.values())[: tuning.LEADS])


def lead_of(exhibit: Exhibit, case: Case) -> Card:
    """A card for a lead. Its effect and alignment are only likely ones, so it has no confidence or weight."""
    relevance = exhibit.relevance or _UNREAD
    likely = Effect(direction=relevance.leaning or "NOT_EVALUATED", confidence=0, quote=key_words(exhibit.text))
    # Build the card as if a person had counted it.
    counted = exhibit.model_copy(update={"effect": likely, "provision": likely.quote, "read_by": "a person"})
    dropped = gates.drop_reason(exhibit)
    changes = {
        "confidence": None,
        "weight": None,
        "flags": ("non_binding",) if exhibit.traits.non_binding else (),
        "reason": f"Not counted: {phrasing.DROPS[dropped]}" if dropped and exhibit.relevance else "",
    }
    return card_of(counted, relevance, case, closest=0).model_copy(update=changes)
