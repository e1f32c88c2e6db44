"""Checking a saved rating or piece of outside evidence, which may come from a stranger's file."""

from collections.abc import Callable, Iterator

from receipts_core.review.desk import UNUSABLE, Desk, Discrepancy
from receipts_core.review.editor.outside import OutsideEvidence, file_in, fingerprint_of
from receipts_core.review.editor.rating import ACCUSATIONS, Rating, rating_refusal
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import RunStarted

ADDITIONS: dict[str, type[Rating | OutsideEvidence]] = {kind.KIND: kind for kind in (Rating, OutsideEvidence)}


def check_addition(trace: Trace, parent: Trace | None, desk_for: Callable[[RunStarted], Desk]) -> list[Discrepancy]:
    try:
        faults = list(_faults(trace, parent, desk_for))
    except UNUSABLE:
        faults = ["What the editor added cannot be read."]
    return [Discrepancy(step=trace.steps[-1].number, check="verdict", text=fault) for fault in faults]


def _faults(trace: Trace, parent: Trace | None, desk_for: Callable[[RunStarted], Desk]) -> Iterator[str]:
    opening, ending = trace.opening, trace.ending
    added = ADDITIONS[opening.kind].model_validate(ending and ending.result)
    if (added.run_id, added.revision_id, added.editor) != (opening.run_id, opening.parent_id, opening.reader):
        yield "The run and what was added disagree about who added it, or to what."
    if isinstance(added, OutsideEvidence):
        file = file_in(trace)
        if fingerprint_of(file, added.quote, added.url) != added.fingerprint or (file is None) == bool(added.file_name):
            yield f"“{added.title}” no longer has its fingerprint."
    elif parent:
        report = desk_for(parent.opening).report(parent)
        if refusal := rating_refusal(added.value, report.narrative):
            yield f"This rating could not have been given. {refusal}"
        elif added.counterargument != (report.counterargument if added.value in ACCUSATIONS else None):
            yield "The counterargument kept with this rating is not that of its review."
