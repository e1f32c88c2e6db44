"""Carrying a person's corrections and added items from one check of a promise to the next. None is ever dropped."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from receipts_core.promise.case import Case, Exhibit
from receipts_core.promise.review.corrections import ItemCorrection, apply_correction
from receipts_core.promise.rules.cards import passage_with
from receipts_core.promise.tracker.new_acts import acts_in
from receipts_core.promise.wording import names
from receipts_core.promise.wording.phrasing import EFFECTS
from receipts_core.record.senate.items import base_id


class CurrentItem(NamedTuple):
    """An item as the record has it today."""

    exhibit: Exhibit
    summary: Sequence[str] = ()


LookUp = Callable[[Case, str], CurrentItem | None]
"""One of the case's exhibits, or else the record's item with this id."""


class Reapplied(NamedTuple):
    case: Case
    changes: tuple[str, ...]
    """A sentence on what became of each correction."""
    warnings: tuple[str, ...]
    """The sentences in `changes` that a person should review."""


def corrections_in(case: Case) -> list[Exhibit]:
    return [exhibit for exhibit in case.exhibits if exhibit.read_by]


def reapply_corrections(earlier: Case, fresh: Case, look_up: LookUp) -> Reapplied:
    changes, warnings = [], []
    reapplied: dict[str, Exhibit] = {}
    for corrected in corrections_in(earlier):
        reading, name, label = _correction_of(corrected), corrected.read_by or "", names.of_text(corrected.text)
        successors = _successors(corrected, earlier, fresh, look_up)
        targets = _containing_quote(reading.quote, successors)
        if targets:
            changes.append(f"{name}'s reading of {label} is kept: {reading.reason}")
        elif targets := _prefer_search_results(
            [each for each in successors if acts_in(each.exhibit) - acts_in(corrected)]
        ):
            # The person read other words than those now voted on, so their reading must not decide the new votes.
            reading = _suspended(reading, name)
            warnings.append(f"{label} has changed, and has new votes. {reading.reason}")
        else:
            fresh = _without(fresh, {each.exhibit.text.item_id for each in successors} - set(reapplied))
            reapplied[corrected.text.item_id] = corrected
            warnings.append(f"The record no longer has {label} as {name} read it. That text and reading are kept.")
        for exhibit, summary in targets:
            item_id = exhibit.text.item_id
            fresh = apply_correction(
                fresh, exhibit, reading.model_copy(update={"item_id": item_id}), name, summary
            ).case
            reapplied[item_id] = next(each for each in fresh.exhibits if each.text.item_id == item_id)
    # A reading reaches every copy of its text, and must not displace one that a person gave to another copy.
    exhibits = {exhibit.text.item_id: exhibit for exhibit in fresh.exhibits} | reapplied
    case = fresh.model_copy(update={"exhibits": tuple(exhibits.values()), "review": None})
    return Reapplied(case, (*changes, *warnings), tuple(warnings))


def _correction_of(exhibit: Exhibit) -> ItemCorrection:
    relevance, effect = exhibit.relevance, exhibit.effect
    return ItemCorrection(
        item_id=exhibit.text.item_id,
        match=relevance.match if relevance else "unrelated",
        direction=effect.direction if effect else "NOT_EVALUATED",
        quote=(effect.quote if effect else None) or "",
        reason=(relevance.reason if relevance else "") or "No reason was kept.",
        lifts_gate=exhibit.provision is not None,
    )


def _suspended(reading: ItemCorrection, name: str) -> ItemCorrection:
    reason = (
        f"{name} quoted “{reading.quote}” from an earlier text, and found that it {EFFECTS[reading.direction]} "
        f"({reading.reason.rstrip('.')}). Those words are gone, so it is not counted until somebody reads it again."
    )
    return reading.model_copy(update={"direction": "NOT_EVALUATED", "quote": "", "lifts_gate": False, "reason": reason})


def _successors(corrected: Exhibit, earlier: Case, fresh: Case, look_up: LookUp) -> list[CurrentItem]:
    """The current items that correspond to this exhibit: the same id, or else the same item with a shared act."""
    item_id, acts = corrected.text.item_id, {vote.id for vote in corrected.votes} or acts_in(corrected)
    others = {exhibit.text.item_id for exhibit in earlier.exhibits} - {item_id}

    def continues(exhibit: Exhibit) -> bool:
        other_id = exhibit.text.item_id
        # The parts of one bill share its votes, and a correction of one says nothing of another.
        another_part = other_id in others or ("#" in item_id and "#" in other_id and other_id != item_id)
        same_item = base_id(other_id) == base_id(item_id) and not another_part
        return same_item and (not acts or bool(acts & acts_in(exhibit)))

    def current(*ids: str) -> list[CurrentItem]:
        return [each for key in ids if (each := look_up(fresh, key)) and continues(each.exhibit)]

    found = [exhibit.text.item_id for exhibit in fresh.exhibits if continues(exhibit)]
    return current(item_id) if item_id in found else current(*found, item_id)


def _containing_quote(quote: str, successors: Sequence[CurrentItem]) -> list[CurrentItem]:
    """The successors that contain the quote, preferring those that the search found.

    A run keeps only part of a long summary, so the whole summary is tried last.
    """
    in_text = [each for each in successors if not quote or passage_with(quote, each.exhibit.text)]
    in_summary = [each for each in successors if any(quote in paragraph for paragraph in each.summary)]
    return _prefer_search_results(in_text) or in_summary[-1:]


def _prefer_search_results(successors: Sequence[CurrentItem]) -> list[CurrentItem]:
    """The successors that the search found, or all of them if it found none."""
    return [each for each in successors if each.exhibit.relevance] or list(successors)


def _without(case: Case, item_ids: set[str]) -> Case:
    return case.model_copy(update={"exhibits": tuple(e for e in case.exhibits if e.text.item_id not in item_ids)})
