"""Saved claims, the user's labels on them, and the evaluation that follows."""

from collections.abc import Iterator
from dataclasses import dataclass

from receipts_core.briefing.evaluation import Evaluation, evaluate
from receipts_core.briefing.findings import governing
from receipts_core.briefing.planted_faults import plant_faults
from receipts_core.briefing.readers.roles import Attempt
from receipts_core.briefing.result import ClaimResult, claims_in, read_result
from receipts_core.briefing.stored import case_of
from receipts_core.progress import Progress, silent
from receipts_core.review.revision import answer_of
from receipts_core.store.run_rows import UNANSWERED
from receipts_core.trace.chain import Trace
from receipts_core.workspace.workspace import Workspace


@dataclass(frozen=True)
class SavedClaim:
    claim: ClaimResult
    supported: bool | None
    """The user's label: whether the sources really do bear it out."""


def saved_claims(workspace: Workspace, progress: Progress = silent) -> list[SavedClaim]:
    """Every saved claim with the user's label, the newest run first."""
    with workspace.database.reading() as db:
        labels = {(run, ref): bool(value) for run, ref, value in db.execute("SELECT * FROM claim_labels")}
    return [
        SavedClaim(claim, labels.get((claim.run_id, claim.ref)))
        for trace in _traces(workspace, progress)
        for claim in claims_in(read_result(answer_of(trace).result))
    ]


def set_label(workspace: Workspace, claim: ClaimResult, supported: bool | None) -> None:
    with workspace.database.writing() as db:
        db.execute("DELETE FROM claim_labels WHERE run_id = ? AND ref = ?", [claim.run_id, claim.ref])
        if supported is not None:
            db.execute("INSERT INTO claim_labels VALUES (?, ?, ?)", [claim.run_id, claim.ref, supported])


def evaluate_claims(workspace: Workspace, *, plant: bool = False, progress: Progress = silent) -> Evaluation:
    saved = saved_claims(workspace, progress)
    labelled = [(each.supported, each.claim.verdict) for each in saved if each.supported is not None]
    return evaluate(labelled, plant_faults(list(_verified(workspace, progress))) if plant else None)


def _verified(workspace: Workspace, progress: Progress) -> Iterator[tuple[str, Attempt]]:
    for case in map(case_of, _traces(workspace, progress)):
        for claim in case.draft.claims:
            if (attempt := governing(case.attempts[claim.ref])).ruling.verdict == "verified":
                yield claim.wording, attempt


def _traces(workspace: Workspace, progress: Progress) -> Iterator[Trace]:
    """The original briefing and claim runs. Revisions are left out, as a person's answers would inflate the score."""
    with workspace.database.reading() as db:
        rows = db.execute(
            "SELECT id FROM runs WHERE desk = 'briefing' AND kind IN ('check', 'claim') AND NOT deleted AND state"
            f" NOT IN {UNANSWERED} ORDER BY started_at DESC"
        ).fetchall()
    for done, (run_id,) in enumerate(rows):
        progress("Reading saved claims", done, len(rows))
        yield workspace.runs.trace(run_id)
