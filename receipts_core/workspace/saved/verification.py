"""Verifying runs with the user's record and known keys, and keeping what was shown."""

from collections.abc import Sequence

from receipts_core.review.verifying.run_status import RunStatus
from receipts_core.review.verifying.unconfirmed import mark_unconfirmed
from receipts_core.review.verifying.verification import RunCheck, Verification
from receipts_core.review.verifying.verify import verify
from receipts_core.store.compression import read_steps
from receipts_core.store.origins import nearest_received, set_origin
from receipts_core.store.run_rows import Origin
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import SIDE_KINDS
from receipts_core.workspace.saved.desks import desk_for
from receipts_core.workspace.saved.signatures import known_signers
from receipts_core.workspace.workspace import Workspace


def verify_runs(workspace: Workspace, family: Sequence[Trace]) -> Verification:
    desks = (desk_for(trace.opening) for trace in family if trace.opening.kind not in SIDE_KINDS)
    record = workspace.record if any(desk.compare_with_record for desk in desks) else None
    return verify(family, desk_for, record, known_signers(workspace))


def import_runs(workspace: Workspace, family: Sequence[Trace], verification: Verification, *, anyway: bool) -> int:
    """Save a receipt's runs and count the new ones.

    `anyway` is for a file whose chain is whole and whose answer today's rules do not give. It is marked in History.
    """
    verification.check_importable(anyway=anyway)
    added = workspace.runs.add(family, "imported" if verification.passed else "unverified")
    store_verification(workspace, family, verification)
    return added


def store_verification(workspace: Workspace, family: Sequence[Trace], verification: Verification) -> None:
    """For those of these saved runs that came in a receipt. Only the record lifts a mark, or sets one afterwards."""
    contradicted = any(finding.check == "record" for run in verification.runs for finding in run.findings)
    with workspace.database.writing() as db:
        for trace, check in zip(family, verification.runs, strict=True):
            # A tracker's merge passes over some runs, and another run may be saved under the same id.
            if [step.hash for step in read_steps(db, check.run_id)[-1:]] != [trace.steps[-1].hash]:
                continue
            agrees = verification.passed and check.shown == "record"
            origin: Origin | None = "unverified" if contradicted else "matched" if agrees else None
            set_origin(db, check.run_id, origin, mark_unconfirmed(trace, check.unconfirmed).ending)


def verify_saved(workspace: Workspace, family: Sequence[Trace]) -> Verification:
    verification = verify_runs(workspace, family)
    store_verification(workspace, family, verification)
    return verification


def run_status(workspace: Workspace, trace: Trace) -> RunStatus:
    """A run that was made here is not held against the record, which may have been corrected since."""
    received = nearest_received(workspace.database, trace.opening.run_id)
    if received is None:
        return RunStatus(verify([trace], desk_for, known=known_signers(workspace)).runs[0])
    received_id, origin = received
    check = _check(workspace, trace)
    if received_id == trace.opening.run_id:
        return RunStatus(check, origin, frozenset((*check.unconfirmed, *check.unsigned)))
    # A revision made here answers for itself, apart from the words that it carried over.
    inherited = set(check.unsigned) & set(_check(workspace, workspace.runs.trace(received_id)).unsigned)
    return RunStatus(
        check, "imported" if origin == "unverified" else origin, frozenset((*check.unconfirmed, *inherited))
    )


def _check(workspace: Workspace, trace: Trace) -> RunCheck:
    return verify_runs(workspace, [trace]).runs[0]


def status_to_show(workspace: Workspace, run_id: str) -> RunStatus | None:
    """None for a run that was made here under today's rules, of which there is nothing to say."""
    trace = workspace.runs.trace(run_id)
    current = trace.opening.stamp.rules >= desk_for(trace.opening).rules
    return None if current and not nearest_received(workspace.database, run_id) else run_status(workspace, trace)


def trace_to_show(workspace: Workspace, run_id: str) -> Trace:
    """With the mark on every sentence that came in a receipt and cannot be given as Receipts' own."""
    trace = workspace.runs.trace(run_id)
    if nearest_received(workspace.database, trace.opening.run_id) is None:
        return trace
    return mark_unconfirmed(trace, run_status(workspace, trace).unconfirmed)
