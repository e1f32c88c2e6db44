"""What the texts of a promise check are called in lists, tables and the trace."""

from collections.abc import Iterable

from receipts_core.matching.proposals import Text
from receipts_core.promise.result import Card
from receipts_core.record.guide.entry import Entry
from receipts_core.record.senate import naming, wire


def of_text(text: Text) -> str:
    """As "H.R. 1 (One Big Beautiful Bill Act: federal debt limit)"."""
    return _short_name(text, text.entry, provision=text.provision)


def of_card(card: Card) -> str:
    return _short_name(card, card.guide, provision=is_provision(card))


def of_bill(card: Card) -> str:
    """The same without the provision: "H.R. 1 (One Big Beautiful Bill Act)"."""
    topic = card.guide.topic if card.guide and not is_provision(card) else None
    return naming.number_and_name(card.label, in_full(card), topic=topic)


def added_to(sentence: str, cards: Iterable[Card]) -> str:
    """A stored sentence that gives these cards by number, with their names."""
    return naming.with_names(sentence, ((card.label, of_bill(card)) for card in cards))


def in_full(item: Card | Text) -> str:
    """As a story gives it. Runs of the first release did not store that."""
    return item.name or wire.item_name(item.kind, item.label, item.title)


def is_provision(card: Card) -> bool:
    return "provision" in card.flags or bool(card.guide and card.guide.kind == "provision") or bool(card.section)


def one_subject(entry: Entry | None) -> str | None:
    """The topic of an entry that covers one of several subjects of a text. It tells that text's cards apart."""
    return entry.topic if entry and entry.kind == "text" and "#" in entry.id else None


def _short_name(item: Card | Text, entry: Entry | None, *, provision: bool) -> str:
    topic = entry.topic if entry else None
    if provision:
        return naming.number_and_name(item.label, in_full(item), part=topic or item.section or "one provision")
    name = naming.number_and_name(item.label, in_full(item), topic=topic)
    if (subject := one_subject(entry)) and subject not in name:
        return naming.number_and_name(item.label, in_full(item), part=subject)
    return name
