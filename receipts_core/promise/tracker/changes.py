"""How a new check of a promise differs from the current one, apart from new acts."""

from receipts_core.promise.result import PromiseResult
from receipts_core.promise.wording import names
from receipts_core.record.senate.items import base_id
from receipts_core.text.phrases import series


def should_replace(later: PromiseResult, earlier: PromiseResult, *, even_if_same: bool) -> bool:
    """Whether to save the new result. One that a person has reviewed is replaced only if the reading changed."""
    if later.reading != earlier.reading:
        return True
    return not _reviewer(earlier) and (even_if_same or _comparable(later) != _comparable(earlier))


def what_changed(earlier: PromiseResult, later: PromiseResult) -> list[str]:
    notes = [f"The answer was “{earlier.label}” and is now “{later.label}”."] if later.label != earlier.label else []
    counted = {base_id(card.item_id) for card in later.evidence if card.weight}
    if lost := series(
        names.of_bill(card) for card in earlier.evidence if card.weight and base_id(card.item_id) not in counted
    ):
        notes.append(f"Counted before and not now: {lost}.")
    if reviewer := _reviewer(earlier):
        notes.append(f"{reviewer}'s review stays on the earlier revision. This one has not been reviewed.")
    return notes


def _reviewer(result: PromiseResult) -> str | None:
    return result.review.reviewer if result.review and result.review.by == "person" else None


def _comparable(result: PromiseResult) -> object:
    return result.sample, result.state, {(card.item_id, card.alignment) for card in result.evidence if card.weight}
