"""A person's corrections to how items were read. Like any reader's proposals, they go through the rules."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from receipts_core.errors import InputError
from receipts_core.frozen import Frozen
from receipts_core.matching.proposals import Direction, Effect, Relevance
from receipts_core.matching.tuning import RELEVANCE_FLOOR
from receipts_core.promise.case import Case, Exhibit
from receipts_core.promise.rules import gates
from receipts_core.promise.rules.cards import passage_with
from receipts_core.promise.wording import names, phrasing
from receipts_core.review.desk import NEEDS_QUOTE, NEEDS_REASON

Match = Literal["direct", "partial", "unrelated"]
MATCHES: dict[Match, str] = {"direct": "On the point", "partial": "Partly on the point", "unrelated": "Unrelated"}
# A person picks a category, not a number. Each strength is a typical value for its category.
_STRENGTHS: dict[Match, float] = {"direct": 1, "partial": (1 + RELEVANCE_FLOOR) / 2, "unrelated": 0}


class ItemCorrection(Frozen):
    """A person's reading of one item."""

    item_id: str
    match: Match
    direction: Direction
    quote: str = ""
    reason: str
    lifts_gate: bool = False
    """The quote is the provision that lets a vote on this broad bill count."""


class Revised(NamedTuple):
    case: Case
    changes: tuple[str, ...]


def without_review(case: Case, changes: Sequence[str]) -> Revised:
    """Drop the case's review, since its evidence has changed, and add that to the list of changes."""
    voided = [f"The review by {case.review.reviewer} no longer stands."] if case.review else []
    return Revised(case.model_copy(update={"review": None}), (*changes, *voided))


def can_be_lifted(exhibit: Exhibit) -> bool:
    return exhibit.text.provision or gates.text_gate(exhibit.model_copy(update={"provision": None})) is not None


def apply_correction(
    case: Case, exhibit: Exhibit, reading: ItemCorrection, reviewer: str, summary: Sequence[str] = ()
) -> Revised:
    """Set the reading of an exhibit, which may be new to the case, and of every copy of its text.

    `summary` is the record's whole summary in paragraphs, for a quote from a part that the run did not keep.
    """
    quote = reading.quote.strip() if reading.match != "unrelated" else ""
    exhibit = _with_passage(exhibit, quote, summary)
    _validate(reading, quote, exhibit)
    item_id, label = exhibit.text.item_id, names.of_text(exhibit.text)
    exhibits = {each.text.item_id: each for each in case.exhibits}
    changes = [] if item_id in exhibits else [f"{label} was added from the record."]
    exhibits[item_id] = exhibit
    for key, each in exhibits.items():
        if each.group == exhibit.group and (not quote or passage_with(quote, each.text)):
            exhibits[key] = _with_reading(each, reading, quote, reviewer)
    effect = "" if reading.match == "unrelated" else f" and {phrasing.EFFECTS[reading.direction]}"
    changes.append(f"{label} is {MATCHES[reading.match].lower()}{effect}: {reading.reason.strip()}")
    if provision := exhibits[item_id].provision:
        changes.append(f"The vote on {label} now counts, because of this provision: “{provision}”")
    return without_review(case.model_copy(update={"exhibits": tuple(exhibits.values())}), changes)


def _with_passage(exhibit: Exhibit, quote: str, summary: Sequence[str]) -> Exhibit:
    holder = next((paragraph for paragraph in summary if quote in paragraph), None)
    if not quote or not holder or passage_with(quote, exhibit.text):
        return exhibit
    text = exhibit.text.model_copy(update={"passages": (*exhibit.text.passages, holder)})
    return exhibit.model_copy(update={"text": text})


def _validate(reading: ItemCorrection, quote: str, exhibit: Exhibit) -> None:
    takes_a_side = reading.direction in ("ADVANCE", "HINDER") or reading.lifts_gate
    if reading.match != "unrelated" and takes_a_side and not quote:
        raise InputError(NEEDS_QUOTE)
    if quote and not passage_with(quote, exhibit.text):
        raise InputError(f"Quote words that stand together in one title or paragraph of {names.of_text(exhibit.text)}.")
    if not reading.reason.strip():
        raise InputError(NEEDS_REASON)


def _with_reading(exhibit: Exhibit, reading: ItemCorrection, quote: str, reviewer: str) -> Exhibit:
    reason = reading.reason.strip()
    # Calling a broad bill "on the point" must not open its gate: only quoting the provision does that.
    main_subject = bool(exhibit.relevance and exhibit.relevance.main_subject)
    relevance = Relevance(
        match=reading.match, strength=_STRENGTHS[reading.match], main_subject=main_subject, reason=reason
    )
    confidence = None if reading.direction == "NOT_EVALUATED" else 1
    effect = Effect(direction=reading.direction, confidence=confidence, quote=quote or None, reason=reason)
    return exhibit.model_copy(
        update={
            "relevance": relevance,
            "effect": None if reading.match == "unrelated" else effect,
            "provision": quote if quote and reading.lifts_gate and can_be_lifted(exhibit) else None,
            "read_by": reviewer,
        }
    )
