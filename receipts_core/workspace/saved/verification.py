"""Verifying runs with the user's record and known keys, and storing the outcome."""

from collections.abc import Sequence

from receipts_core.review.verifying.run_status import RunStatus
from receipts_core.review.verifying.unconfirmed import mark_unconfirmed
from receipts_core.review.verifying.verification import RunCheck, Verification
from receipts_core.review.verifying.verify import verify
from receipts_core.store.compression import read_steps
from receipts_core.store.origins import nearest_imported, set_origin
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
    """Save a receipt's runs, and return how many were new.

    `anyway` accepts runs that fail verification if their hash chain is intact. They are marked in History.
    """
    verification.check_importable(anyway=anyway)
    added = workspace.runs.add(family, "imported" if verification.passed else "unverified")
    store_verification(workspace, family, verification)
    return added


def store_verification(workspace: Workspace, family: Sequence[Trace], verification: Verification) -> None:
    """Store the outcome for imported runs. Their origin changes only if the record confirms or contradicts them."""
    contradicted = any(finding.check == "record" for run in verification.runs for finding in run.findings)
    with workspace.database.writing() as db:
        for trace, check in zip(family, verification.runs, strict=True):
            # Skip a run that was not saved, or whose id belongs to a different saved run.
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
    """Verify a run for display. Only imported runs are compared with the record, which may have changed since."""
    received = nearest_imported(workspace.database, trace.opening.run_id)
    if received is None:
        return RunStatus(verify([trace], desk_for, known=known_signers(workspace)).runs[0])
    received_id, origin = received
    check = _check(workspace, trace)
    if received_id == trace.opening.run_id:
        return RunStatus(check, origin, frozenset((*check.unconfirmed, *check.unsigned)))
    # In a revision made here, only the words copied from the imported run are unconfirmed.
    inherited = set(check.unsigned) & set(_check(workspace, workspace.runs.trace(received_id)).unsigned)
    return RunStatus(
        check, "imported" if origin == "unverified" else origin, frozenset((*check.unconfirmed, *inherited))
    )


def _check(workspace: Workspace, trace: Trace) -> RunCheck:
    return verify_runs(workspace, [trace]).runs[0]


def status_to_show(workspace: Workspace, run_id: str) -> RunStatus | None:
    """The run's status, or None if it was made here under today's rules and so needs no notice."""
    trace = workspace.runs.trace(run_id)
    current = trace.opening.stamp.rules >= desk_for(trace.opening).rules
    return None if current and not nearest_imported(workspace.database, run_id) else run_status(workspace, trace)


def trace_to_show(workspace: Workspace, run_id: str) -> Trace:
    """The run's trace, with any imported sentence that cannot be confirmed marked as such."""
    trace = workspace.runs.trace(run_id)
    if nearest_imported(workspace.database, trace.opening.run_id) is None:
        return trace
    return mark_unconfirmed(trace, run_status(workspace, trace).unconfirmed)
