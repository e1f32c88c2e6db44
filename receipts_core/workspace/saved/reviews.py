"""Reviewing and sharing saved runs, on any desk."""

from pathlib import Path

from receipts_core.disk.outputs import Written, write_output
from receipts_core.errors import InputError
from receipts_core.review.desk import UNUSABLE, Correction
from receipts_core.review.editor.rating import Rating
from receipts_core.review.editor.saved_additions import outside_evidence, rating_history
from receipts_core.review.export.formats import RECEIPT, write_page
from receipts_core.review.export.page import Page
from receipts_core.review.export.story import Story, story_from
from receipts_core.review.receipt import write_receipt
from receipts_core.review.report import SignOff
from receipts_core.review.revision import answer_of, revision_of, sign_off_events, sign_off_of
from receipts_core.review.verifying.signed_by import SignedBy
from receipts_core.review.verifying.unconfirmed import mark_unconfirmed
from receipts_core.store.run_rows import has_ended
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import RunStarted
from receipts_core.trace.tracer import Events
from receipts_core.workspace.saved.desks import desk_for
from receipts_core.workspace.saved.signatures import signed_by, signer_for
from receipts_core.workspace.saved.verification import run_status
from receipts_core.workspace.workspace import Workspace


def ended_family(workspace: Workspace, run_id: str) -> list[Trace]:
    """The run with its revisions and follow-ups, leaving out any that is still being written."""
    if not has_ended(workspace.runs.trace(run_id)):
        raise InputError("This run is still going on; wait for it to end.")
    return [trace for trace in workspace.runs.family(run_id) if has_ended(trace)]


def page_of(workspace: Workspace, run_id: str) -> Page:
    trace = workspace.runs.trace(run_id)
    status = run_status(workspace, trace)
    trace = mark_unconfirmed(trace, status.unconfirmed)
    desk, ending = desk_for(trace.opening), answer_of(trace)
    latest = workspace.runs.latest_id(trace.opening.run_id)
    try:
        report = desk.report(trace)
    except UNUSABLE as error:
        raise InputError("This run's result cannot be read; verify it to see why.") from error
    replaced_by = None if latest == trace.opening.run_id else latest
    ratings = rating_history(workspace.database, trace.opening.run_id)
    # A revision that was replaced is shown as it was last rated, and not with a later one's rating.
    while replaced_by and ratings and ratings[-1].revision_id != trace.opening.run_id:
        ratings.pop()
    return Page(
        trace,
        ending,
        report,
        status,
        replaced_by,
        ratings=ratings,
        edit_signed_by=_signer_of(workspace, ratings[-1]) if ratings else None,
        outside=outside_evidence(workspace.database, trace.opening.run_id),
    )


def _signer_of(workspace: Workspace, rating: Rating) -> SignedBy:
    return signed_by(workspace, rating.editor, workspace.runs.trace(rating.run_id).signature)


def story_of(workspace: Workspace, run_id: str, *, appendix: bool = False) -> Story:
    return story_from(page_of(workspace, run_id), appendix=appendix)


def sign_off_in(workspace: Workspace, run_id: str) -> SignOff | None:
    trace = workspace.runs.trace(run_id)
    return desk_for(trace.opening).report(trace).sign_off if trace.opening.desk == "promise" else sign_off_of(trace)


def export_run(workspace: Workspace, run_id: str, path: Path, *, appendix: bool = False) -> Written:
    if path.suffix.lower() == RECEIPT:
        return write_output(workspace.home, path, lambda to: write_receipt(ended_family(workspace, run_id), to))
    return write_output(workspace.home, path, lambda to: write_page(page_of(workspace, run_id), to, appendix=appendix))


def revisable_trace(workspace: Workspace, run_id: str) -> Trace:
    """The run's trace, if it is current and verifies. Dialogs call this as they open, to refuse early."""
    trace = workspace.runs.trace(run_id)
    # Otherwise a signature in one window could silently undo a correction made in another.
    if workspace.runs.latest_id(run_id) != run_id:
        raise InputError("This result has been revised since; open the latest revision from History and work on that.")
    # A revision has a new chain, which would otherwise vouch for a step that had been edited.
    if not run_status(workspace, trace).verified:
        raise InputError("This run fails verification, so it cannot be revised; run the check again.")
    return trace


def begin_revision(workspace: Workspace, run_id: str, reviewer: str) -> tuple[RunStarted, Trace]:
    """The new revision's opening, and the run that it revises."""
    trace = revisable_trace(workspace, run_id)
    opening = revision_of(trace, workspace.keys.hide(reviewer), desk_for(trace.opening).rules)
    workspace.remember_reviewer(opening.reader)
    return opening, trace


def correct(workspace: Workspace, run_id: str, reviewer: str, correction: Correction) -> Events:
    opening, trace = begin_revision(workspace, run_id, reviewer)
    desk = desk_for(opening)
    reading = next((each for each in desk.correctables(trace) if each.ref == correction.ref), None)
    if desk.correct is None or reading is None:
        raise InputError("This result has no such reading to correct.")
    reading.check(correction)
    correction = correction.model_copy(update={"reason": workspace.keys.hide(correction.reason)})
    return workspace.runs.keep(desk.correct(opening, trace, correction))


def sign(workspace: Workspace, run_id: str, reviewer: str, *, passed: bool, note: str) -> Events:
    """Sign or reject a result on any desk but promises, which has the seven tests instead."""
    opening, trace = begin_revision(workspace, run_id, reviewer)
    if opening.desk == "promise":
        raise InputError("A promise check is signed by walking its seven tests.")
    # A sign-off carries the answer over as it is, under today's stamp.
    if run_status(workspace, trace).check.both_answers:
        raise InputError("Today's rules decide this otherwise, so it cannot be signed; run the check again.")
    events = sign_off_events(opening, trace, passed=passed, note=workspace.keys.hide(note))
    return workspace.runs.keep(events, signer_for(workspace, opening.reader))
