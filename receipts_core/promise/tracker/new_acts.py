"""Which of a senator's acts a new check found and the earlier one did not have."""

import datetime as dt
from collections.abc import Iterable, Iterator

from receipts_core.promise.case import Exhibit
from receipts_core.promise.result import Card, PromiseResult
from receipts_core.promise.wording import names
from receipts_core.record.senate import wire
from receipts_core.record.senate.items import base_id
from receipts_core.store.tracker_rows import NewAct


def sponsorship_key(item_id: str) -> str:
    return f"sponsored:{base_id(item_id)}"


def acts_in(exhibit: Exhibit) -> set[str]:
    """Keys for the exhibit's roll calls and sponsorship, which stay the same if items are split or renamed."""
    sponsored = {sponsorship_key(exhibit.text.item_id)} if exhibit.sponsorship else set()
    return {vote.id for vote in exhibit.votes} | sponsored


def new_acts(earlier: Iterable[Exhibit], result: PromiseResult) -> list[NewAct]:
    """The acts in the result's evidence that no earlier exhibit held.

    An act from before the promise is no news, nor is one that is only partly on the point and does not count.
    """
    known = set().union(*map(acts_in, earlier))
    who, since = wire.later_mention(result.senator) if result.senator else "", result.promise.date or dt.date.min
    cards = [card for card in result.evidence if card.weight or "partial_match" not in card.flags]
    acts = {act.key: act for card in reversed(cards) for act in _acts_on(card, who)}
    new = [act for act in acts.values() if act.key not in known and (act.date or since) >= since]
    return sorted(new, key=lambda act: act.date or since)


def _acts_on(card: Card, who: str) -> Iterator[NewAct]:
    name = names.in_full(card)
    if backing := card.sponsorship:
        key, sentence = sponsorship_key(card.item_id), wire.sentence(who, wire.sponsored_in_full(backing, name))
        yield NewAct(key=key, is_vote=False, item_id=card.item_id, date=backing.date, sentence=sentence)
    for vote in card.rollcalls:
        if vote.position is not None:
            sentence = wire.sentence(who, wire.voted_in_full(vote, name))
            yield NewAct(key=vote.id, is_vote=True, item_id=card.item_id, date=vote.date, sentence=sentence)
