"""Checking a saved promise again, for Update and Run again. The result is a revision that keeps all corrections."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from receipts_core.errors import InputError
from receipts_core.promise.case import Case, Promise
from receipts_core.promise.case_trace import case_of
from receipts_core.promise.review.audit import result_of
from receipts_core.promise.revise import revise
from receipts_core.promise.tracker.changes import should_replace, what_changed
from receipts_core.promise.tracker.new_acts import new_acts
from receipts_core.promise.tracker.reapply import CurrentItem, corrections_in, reapply_corrections
from receipts_core.record.lookup.senators import find_senator
from receipts_core.store.origins import nearest_imported
from receipts_core.store.tracker_rows import BY_RECHECK, News
from receipts_core.store.trackers import Trackers, now
from receipts_core.text.phrases import counted
from receipts_core.trace.chain import Step, Trace
from receipts_core.trace.events import Event, ModelCalled, RunFinished, RunStarted
from receipts_core.trace.tracer import Events, final
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.saved.promise_reviews import material_for
from receipts_core.workspace.saved.reviews import ended_family
from receipts_core.workspace.saved.verification import verify_saved
from receipts_core.workspace.workspace import Workspace


class Rechecked(NamedTuple):
    run_id: str
    """The id of the current revision."""
    saved: bool
    """False if nothing had changed, so that the earlier revision stays current with any sign-off."""
    corrections: int = 0
    news: News = News()

    @property
    def sentence(self) -> str:
        if not self.saved:
            return "Checked again. Nothing has changed, so this revision stands, with its review."
        kept = f", keeping {counted(self.corrections, 'correction')}" if self.corrections else ""
        found = f"Found {counted(len(self.news.acts), 'new act')}." if self.news.acts else "No new act was found."
        return " ".join([f"Checked again{kept}.", found, *self.news.notes])


async def recheck(workspace: Workspace, run_id: str, *, fresh: bool = False) -> Rechecked:
    """Check the latest revision of a run again. On an `InputError` nothing is changed.

    `fresh` ignores cached model replies, and saves the new answer even if it is the same, unless a person reviewed it.
    """
    parent = workspace.runs.trace(workspace.runs.latest_id(run_id))
    _check_comparable(workspace, parent)
    parent_id, earlier, earlier_case = parent.opening.run_id, result_of(parent), _case_in(parent)
    record_now, trackers = record_checked(workspace), Trackers(workspace.database)
    senator = earlier.senator.bioguide if earlier.senator else parent.opening.subject
    found = await _check(workspace, earlier.promise, senator, fresh)
    events, warnings = await _with_corrections(workspace, parent, earlier_case, found)
    result = result_of(_as_trace(events))
    acts = new_acts(earlier_case.exhibits if earlier_case and earlier.verdict else (), result)
    if not (acts or should_replace(result, earlier, even_if_same=fresh)):
        trackers.note_recheck(parent_id, News(), **record_now)
        return Rechecked(parent_id, saved=False)

    if workspace.runs.latest_id(run_id) != parent_id:
        raise InputError("It was revised while it was being checked again; try once more.")
    await final(workspace.runs.keep(_stream(events)))
    news = News(acts=tuple(acts), notes=(*warnings, *what_changed(earlier, result)))
    # A senator who was not in the earlier record starts a check of their own, under their name as the record has it.
    moved = {} if _as_trace(events[:1]).opening.parent_id else {"run_id": result.run_id}
    trackers.note_recheck(parent_id, news, **record_now, **moved)
    return Rechecked(result.run_id, True, len(corrections_in(earlier_case)) if earlier_case else 0, news)


def record_checked(workspace: Workspace) -> dict[str, str]:
    """The fields of a row that say when it was checked, and against what."""
    through = workspace.record.congress_dates(workspace.congresses)[1]
    return {"checked_at": now(), "record_id": workspace.record.id, "checked_through": through.isoformat()}


def _case_in(trace: Trace) -> Case | None:
    """The run's case, or None if the check stopped before the search."""
    try:
        return case_of(trace)
    except InputError:
        return None


def _check_comparable(workspace: Workspace, parent: Trace) -> None:
    """Refuse to recheck if the loaded record lacks the run's evidence, or the run fails verification."""
    record, earlier, run_id = workspace.record, result_of(parent), parent.opening.run_id
    # A real senator is not in the sample, and can be checked once the real record is loaded.
    if record.manifest.sample != earlier.sample and (earlier.verdict or record.manifest.sample):
        needed = "the sample record" if earlier.sample else "the real Senate record"
        raise InputError(f"This was checked against {needed}, which is not the one that is loaded.")
    first, last = record.congress_dates(workspace.congresses)
    for card in earlier.evidence:
        lacks_bill = card.sponsorship and card.measure_id and not record.measure(card.measure_id)
        if lacks_bill or any(not first <= vote.date <= last for vote in card.rollcalls):
            raise InputError("The loaded record lacks votes or bills that this check rests on; load a fuller one.")
    if earlier.verdict and earlier.senator:
        find_senator(record, earlier.senator.bioguide)
    # A colleague's check may have come in before this record did.
    if nearest_imported(workspace.database, run_id) == (run_id, "imported"):
        verify_saved(workspace, ended_family(workspace, run_id))
    if parent.first_break() or workspace.runs.is_unverified(run_id):
        raise InputError("This check fails verification, so nothing is carried over from it; make a new check.")


async def _check(workspace: Workspace, promise: Promise, senator: str, fresh: bool) -> list[Event]:
    """Run a check without saving it, so that one which is cancelled or finds nothing new changes nothing."""
    check = check_promise(workspace, promise.text, senator, promise.date, promise.said_at, fresh=fresh, save=False)
    events = [event async for event in check]
    if isinstance(ending := events[-1], RunFinished) and ending.result.get("error"):
        raise InputError(ending.headline)
    return events


async def _with_corrections(
    workspace: Workspace, parent: Trace, earlier: Case | None, events: list[Event]
) -> tuple[list[Event], Sequence[str]]:
    """The new check's events as a revision of `parent`, with the corrections in them, and any warnings about those."""
    found = _as_trace(events)
    opening, result = _revising(parent, found.opening), result_of(found)
    same_question = (opening.subject, opening.sample) == (found.opening.subject, parent.opening.sample)
    if not (earlier and result_of(parent).verdict):
        return ([opening, *events[1:]] if same_question else events), ()
    if result.verdict and same_question and not (corrections_in(earlier) or earlier.position_only):
        return [opening, *events[1:]], ()
    # A check that stops early may still hold leads, and a person may have counted one.
    if (case := _case_in(found)) is None or not (result.verdict or corrections_in(earlier)):
        raise InputError(f"The earlier answer stands, since the new check has none. {result.headline}")
    case = case.model_copy(update={"senator": earlier.senator, "position_only": earlier.position_only})
    reapplied = reapply_corrections(earlier, case, partial(_look_up, workspace))
    changes = ("The record was searched and read again.", *reapplied.changes)
    revised = [event async for event in revise(opening, reapplied.case, changes)]
    paid_for = [call.model_copy(update={"stage": "revision"}) for call in found.events(ModelCalled)]
    return [*revised[:2], *paid_for, *revised[2:]], reapplied.warnings


def _revising(parent: Trace, opening: RunStarted) -> RunStarted:
    return opening.model_copy(
        update={
            **parent.as_parent(),
            "kind": "revision",
            "question": parent.opening.question,
            "subject": parent.opening.subject,
            "reader": f"{BY_RECHECK} ({opening.reader})",
        }
    )


def _look_up(workspace: Workspace, case: Case, item_id: str) -> CurrentItem | None:
    try:
        material = material_for(workspace, case, item_id)
    except InputError:
        return None
    return CurrentItem(material.exhibit, material.summary)


def _as_trace(events: Sequence[Event]) -> Trace:
    """Wrap events as a trace for reading only: its steps have no times or hashes."""
    return Trace([Step(number, "", event.model_dump(mode="json"), "") for number, event in enumerate(events, start=1)])


async def _stream(events: Sequence[Event]) -> Events:
    for event in events:
        yield event
