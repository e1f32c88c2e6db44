"""A person's revisions of a promise check. Only adding an item needs the record."""

import datetime as dt
from dataclasses import dataclass

from receipts_core.errors import InputError
from receipts_core.matching.naming import bill_number
from receipts_core.promise.case import Case, Exhibit, Review
from receipts_core.promise.case_trace import case_of
from receipts_core.promise.judgement import Judgement
from receipts_core.promise.replay import revise
from receipts_core.promise.review import drafts, judge
from receipts_core.promise.review.audit import result_of
from receipts_core.promise.review.reader import Reading, Revised, read_as
from receipts_core.promise.search.exhibits import SharedExhibit
from receipts_core.record.guide.passage import paragraphs_of
from receipts_core.record.items import Item
from receipts_core.record.search import Pool
from receipts_core.trace.events import RunStarted
from receipts_core.trace.tracer import Events
from receipts_core.workspace.matching import library_of
from receipts_core.workspace.reviews import begin_revision, page_of, standing_trace
from receipts_core.workspace.signatures import signer_for
from receipts_core.workspace.workspace import Workspace

_FOUND_IN_EACH_POOL = 25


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
    return case_of(standing_trace(workspace, run_id))


def _has_record(workspace: Workspace, case: Case) -> bool:
    record = workspace.record
    return record.manifest.sample == case.sample and case.senator.bioguide in record.senators


def _need_record(workspace: Workspace, case: Case) -> None:
    if not _has_record(workspace, case):
        raise InputError("The record that this check used is not the one that is loaded; load it to add an item.")


def material_for(workspace: Workspace, case: Case, item_id: str) -> Material:
    """One of the case's exhibits, or a new one from the record."""
    record = workspace.record
    exhibit = next((each for each in case.exhibits if each.text.item_id == item_id), None)
    if exhibit is None:
        _need_record(workspace, case)
        candidate = library_of(workspace, offline=True).candidate(item_id)
        exhibit = SharedExhibit.of(record, candidate, case.interpretation).seen_by(case.senator.bioguide)
        # A second copy of a text that is already in the case must not count twice.
        copies = (each.group for each in case.exhibits if _wording(each) == _wording(exhibit))
        exhibit = exhibit.model_copy(update={"group": next(copies, exhibit.group)})
    items = record.items([item_id]) if _has_record(workspace, case) else []
    return Material(exhibit, paragraphs_of(items[0].summary or "") if items else ())


def _wording(exhibit: Exhibit) -> object:
    text = exhibit.text
    return text.entry.yea if text.entry else (text.kind, text.title, text.official_title, text.key_words)


def search_record(workspace: Workspace, case: Case, words: str) -> list[Item]:
    """Items that had a vote or that the senator backed, by their words or by a bill's number."""
    _need_record(workspace, case)
    record, ids = workspace.record, []
    if bill := bill_number(words):
        ids = [f"{bill}-{congress}" for congress in reversed(record.manifest.congresses)]
    else:
        for pool in (Pool(), Pool(sponsor=case.senator.bioguide)):
            hits = record.keyword_search(words.split()[:20], pool, _FOUND_IN_EACH_POOL, every=True)
            ids += [hit.item_id for hit in hits]
    return record.items(dict.fromkeys(ids))


def earlier_review(workspace: Workspace, run_id: str) -> Review | None:
    """The last review in this run's line, voided or not, so that nobody types a counterargument twice."""
    at: str | None = run_id
    while at:
        trace = workspace.runs.trace(at)
        if (review := result_of(trace).review) and review.judgement:
            return review
        at = trace.opening.parent_id
    return None


def request_for_comment(workspace: Workspace, run_id: str) -> str:
    """It lists the acts that the editor chose for the story, or else the most telling."""
    page = page_of(workspace, run_id)
    if (page.trace.opening.desk, page.trace.opening.job) != ("promise", "check"):
        raise InputError("A request for comment is drafted from a check of one senator's promise.")
    chosen = page.edit.evidence if page.edit else None
    return drafts.request_for_comment(case_of(page.trace), result_of(page.trace), workspace.settings.reviewer, chosen)


def read_item(workspace: Workspace, run_id: str, reviewer: str, reading: Reading) -> Events:
    """Correct a card, add a missed item, or lift a gate."""
    opening, trace = begin_revision(workspace, run_id, reviewer)
    case = case_of(trace)
    material = material_for(workspace, case, reading.item_id)
    reading = reading.model_copy(update={"reason": workspace.keys.hide(reading.reason)})
    return _keep(workspace, opening, read_as(case, material.exhibit, reading, opening.reader, material.summary))


def set_source(workspace: Workspace, run_id: str, reviewer: str, date: dt.date | None, said_at: str) -> Events:
    opening, trace = begin_revision(workspace, run_id, reviewer)
    revised = judge.with_source(case_of(trace), date, workspace.keys.hide(said_at))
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
    """Sign, or reject where a test is failed."""
    opening, trace = begin_revision(workspace, run_id, reviewer)
    hide = workspace.keys.hide
    sourced = judge.with_source(case_of(trace), date, hide(said_at))
    tests = tuple(test.model_copy(update={"note": hide(test.note)}) for test in judgement.tests)
    judgement = judgement.model_copy(update={"tests": tests, "counterargument": hide(judgement.counterargument)})
    revised = judge.judged(sourced, judgement, hide(office_reply), opening.reader)
    return workspace.runs.keep(revise(opening, revised.case, revised.changes), signer_for(workspace, opening.reader))


def _keep(workspace: Workspace, opening: RunStarted, revised: Revised) -> Events:
    return workspace.runs.keep(revise(opening, revised.case, revised.changes))
