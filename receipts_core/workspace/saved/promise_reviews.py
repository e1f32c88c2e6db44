"""A person's revisions of a promise check. Only adding an item needs the record."""

import asyncio
import datetime as dt
import re
from dataclasses import dataclass
from itertools import chain

from receipts_core.errors import InputError
from receipts_core.matching.naming import bill_number
from receipts_core.matching.retrieval import Search
from receipts_core.matching.word_reader.interpretation import as_typed
from receipts_core.promise.case import Case, Exhibit, Review
from receipts_core.promise.case_trace import case_of
from receipts_core.promise.judgement import Judgement
from receipts_core.promise.review import drafts, person_review
from receipts_core.promise.review.audit import result_of
from receipts_core.promise.review.corrections import ItemCorrection, Revised, apply_correction, without_review
from receipts_core.promise.review.one_click import Click, can_be_corrected, reading_for
from receipts_core.promise.revise import revise
from receipts_core.promise.search.exhibits import SharedExhibit
from receipts_core.record.guide.passage import paragraphs_of
from receipts_core.record.search import Pool
from receipts_core.trace.events import RunStarted
from receipts_core.trace.tracer import Events
from receipts_core.workspace.readers.matching import library_of
from receipts_core.workspace.saved.reviews import begin_revision, page_of, revisable_trace
from receipts_core.workspace.saved.signatures import signer_for
from receipts_core.workspace.workspace import Workspace

_FOUND_IN_EACH_POOL = 25
_MOST_WORDS = 20


@dataclass(frozen=True)
class Material:
    """What a person reads to judge one item."""

    exhibit: Exhibit
    summary: tuple[str, ...] = ()
    """The whole summary in paragraphs, where the record has it. A run keeps only part of a long one."""

    @property
    def text(self) -> str:
        kept = self.exhibit.text
        titles = (kept.title, kept.official_title, *kept.short_titles)
        return "\n\n".join(filter(None, dict.fromkeys((*titles, *self.summary, *kept.passages))))


def saved_case(workspace: Workspace, run_id: str) -> Case:
    return case_of(revisable_trace(workspace, run_id))


def _has_record(workspace: Workspace, case: Case) -> bool:
    record = workspace.record
    return record.manifest.sample == case.sample and case.senator.bioguide in record.senators


def _require_record(workspace: Workspace, case: Case) -> None:
    if not _has_record(workspace, case):
        raise InputError("The record that this check used is not the one that is loaded; load it to add an item.")


def material_for(workspace: Workspace, case: Case, item_id: str) -> Material:
    """The text of one item for a person to read: from the case if it is there, or else from the record."""
    record = workspace.record
    exhibit = next((each for each in case.exhibits if each.text.item_id == item_id), None)
    if exhibit is None:
        _require_record(workspace, case)
        candidate = library_of(workspace, offline=True).candidate(item_id)
        exhibit = SharedExhibit.of(record, candidate, case.interpretation).seen_by(case.senator.bioguide)
        # A second copy of a text that is already in the case must not count twice.
        copies = (each.group for each in case.exhibits if _text_identity(each) == _text_identity(exhibit))
        exhibit = exhibit.model_copy(update={"group": next(copies, exhibit.group)})
    items = record.items([item_id]) if _has_record(workspace, case) else []
    return Material(exhibit, paragraphs_of(items[0].summary or "") if items else ())


def _text_identity(exhibit: Exhibit) -> object:
    text = exhibit.text
    return text.entry.yea if text.entry else (text.kind, text.title, text.official_title, text.key_words)


def not_counted(workspace: Workspace, run_id: str) -> list[Exhibit]:
    """The check's leads, and then whatever else it found and dropped, or a person set aside."""
    trace = revisable_trace(workspace, run_id)
    result, exhibits = result_of(trace), {each.text.item_id: each for each in case_of(trace).exhibits}
    counted = {card.item_id for card in result.evidence}
    order = dict.fromkeys((*(lead.item_id for lead in result.leads), *exhibits))
    return [exhibits[item_id] for item_id in order if item_id not in counted]


def search_record(workspace: Workspace, case: Case, words: str) -> list[Exhibit]:
    """Texts and provisions that had a vote, then the senator's own bills: by their words or by a bill's number."""
    _require_record(workspace, case)
    library, bioguide = library_of(workspace, offline=True), case.senator.bioguide
    record, found = library.record, []
    if bill := bill_number(words):
        ids = [f"{bill}-{congress}" for congress in reversed(record.manifest.congresses)]
    elif re.search(r"\w", words):
        words = " ".join(words.split()[:_MOST_WORDS])
        votes = asyncio.run(Search(library, as_typed(words)).votes(_FOUND_IN_EACH_POOL, keep_alike=True))
        found, pools = [each for group in votes.groups for each in group], (Pool(), Pool(sponsor=bioguide))
        hits = (record.keyword_search(words.split(), pool, _FOUND_IN_EACH_POOL, every=True) for pool in pools)
        ids = [hit.item_id for hit in chain(*hits)]
    else:
        return []
    # A big bill that merely holds the words would otherwise bring all its provisions with it.
    found += [each for key in ids for each in library.candidates(key) if bill or not each.is_provision]
    unique = {candidate.id: candidate for candidate in found}.values()
    return [SharedExhibit.of(record, candidate, case.interpretation).seen_by(bioguide) for candidate in unique]


def earlier_review(workspace: Workspace, run_id: str) -> Review | None:
    """The latest review of this run or an ancestor, even if voided, so that its counterargument can be reused."""
    at: str | None = run_id
    while at:
        trace = workspace.runs.trace(at)
        if (review := result_of(trace).review) and review.judgement:
            return review
        at = trace.opening.parent_id
    return None


def request_for_comment(workspace: Workspace, run_id: str) -> str:
    """Draft a letter that lists the acts which the editor chose for the story, or else the main ones."""
    page = page_of(workspace, run_id)
    if (page.trace.opening.desk, page.trace.opening.job) != ("promise", "check"):
        raise InputError("A request for comment is drafted from a check of one senator's promise.")
    chosen = page.edit.evidence if page.edit else None
    return drafts.request_for_comment(case_of(page.trace), result_of(page.trace), workspace.settings.reviewer, chosen)


def read_item(workspace: Workspace, run_id: str, reviewer: str, reading: ItemCorrection) -> Events:
    """Correct a card, add a missed item, or lift a gate."""
    opening, trace = begin_revision(workspace, run_id, reviewer)
    case = case_of(trace)
    if not can_be_corrected(result := result_of(trace)):
        raise InputError(result.next_step)
    material = material_for(workspace, case, reading.item_id)
    reading = reading.model_copy(update={"reason": workspace.keys.hide(reading.reason)})
    return _keep(
        workspace, opening, apply_correction(case, material.exhibit, reading, opening.reader, material.summary)
    )


def click_item(workspace: Workspace, run_id: str, reviewer: str, item_id: str, click: Click) -> Events:
    """Count, flip or set aside one of the result's cards or leads, on the words that it quotes."""
    trace = workspace.runs.trace(run_id)
    result = result_of(trace)
    card = next((card for card in (*result.evidence, *result.leads) if card.item_id == item_id), None)
    if card is None:
        raise InputError(f"This result has no card or lead {item_id}.")
    exhibit = next(each for each in case_of(trace).exhibits if each.text.item_id == item_id)
    return read_item(workspace, run_id, reviewer, reading_for(click, card, exhibit))


def undo(workspace: Workspace, run_id: str, reviewer: str) -> Events:
    """Undo the last change to the readings, as a new revision. A review that the change voided stays void."""
    opening, trace = begin_revision(workspace, run_id, reviewer)
    if trace.opening.kind != "revision" or not trace.opening.parent_id:
        raise InputError("This is the original check, so there is no change to undo.")
    earlier = case_of(workspace.runs.trace(trace.opening.parent_id))
    case = case_of(trace).model_copy(update={"exhibits": earlier.exhibits})
    return _keep(workspace, opening, without_review(case, ["The last change to the readings is undone."]))


def set_source(workspace: Workspace, run_id: str, reviewer: str, date: dt.date | None, said_at: str) -> Events:
    opening, trace = begin_revision(workspace, run_id, reviewer)
    revised = person_review.with_source(case_of(trace), date, workspace.keys.hide(said_at))
    if not revised.changes:
        raise InputError("The date and the source are as they were.")
    return _keep(workspace, opening, revised)


def sign_off(
    workspace: Workspace,
    run_id: str,
    reviewer: str,
    judgement: Judgement,
    *,
    date: dt.date | None,
    said_at: str,
    office_reply: str = "",
) -> Events:
    """Save a person's review as a signed revision. A failed test makes it a rejection."""
    opening, trace = begin_revision(workspace, run_id, reviewer)
    hide = workspace.keys.hide
    sourced = person_review.with_source(case_of(trace), date, hide(said_at))
    tests = tuple(test.model_copy(update={"note": hide(test.note)}) for test in judgement.tests)
    judgement = judgement.model_copy(update={"tests": tests, "counterargument": hide(judgement.counterargument)})
    revised = person_review.with_judgement(sourced, judgement, hide(office_reply), opening.reader)
    return workspace.runs.keep(revise(opening, revised.case, revised.changes), signer_for(workspace, opening.reader))


def _keep(workspace: Workspace, opening: RunStarted, revised: Revised) -> Events:
    return workspace.runs.keep(revise(opening, revised.case, revised.changes))
