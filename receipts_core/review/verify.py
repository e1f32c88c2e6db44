"""Does a saved run hold? Its chain, its quotes, its verdict and, with a record, its votes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from receipts_core.frozen import Frozen
from receipts_core.review.answer import UNUSABLE, AnswerCheck, BothAnswers
from receipts_core.review.desk import Desk, Finding
from receipts_core.review.editor.audit import ADDITIONS, check_addition
from receipts_core.review.revision import sign_off_of
from receipts_core.review.signers import SignedBy, who_signed
from receipts_core.store.signers import KnownSigner
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import Json, RunFinished, RunStarted, RunStopped

if TYPE_CHECKING:
    from receipts_core.record.database import Record

PROVES = (
    "This shows that the file is undamaged and agrees with itself. It does not show who wrote it, that a reviewer's"
    " name is their own, or that the sources in it are true copies: anyone can compute a new chain."
)


class RunCheck(Frozen):
    run_id: str
    kind: str
    findings: tuple[Finding, ...] = ()
    remarks: tuple[str, ...] = ()
    """What was and was not checked."""
    reworded: bool = False
    """Its decisions hold, and its sentences are not those that this release would write."""
    both_answers: BothAnswers | None = None
    signed_by: SignedBy | None = None
    """None where no person's name is put to the run."""

    @property
    def title(self) -> str:
        standing = "fails" if self.findings else "holds, except for its answer" if self.both_answers else "holds"
        return f"Run {self.run_id} ({self.kind.replace('_', '-')}) {standing}"


class Verification(Frozen):
    runs: tuple[RunCheck, ...]

    @property
    def passed(self) -> bool:
        return not any(run.findings for run in self.runs)

    @property
    def chain_whole(self) -> bool:
        return not any(finding.check == "chain" for run in self.runs for finding in run.findings)

    @property
    def headline(self) -> str:
        for run in self.runs:
            if run.findings:
                return f"Not verified: step {run.findings[0].step} of run {run.run_id}. {run.findings[0].text}"
        return self.summary

    @property
    def summary(self) -> str:
        if not self.passed:
            return "Not verified."
        if any(run.both_answers for run in self.runs):
            return "Verified, except for its answer: it claims earlier rules, and today's decide otherwise."
        return "Verified, except for its wording." if any(run.reworded for run in self.runs) else "Verified."

    @property
    def signers(self) -> list[SignedBy]:
        """Each name and key once, with any that calls for a warning first."""
        signers = dict.fromkeys(run.signed_by for run in self.runs if run.signed_by)
        return sorted(signers, key=lambda signer: not signer.is_warning)

    def as_json(self) -> Json:
        return {"verified": self.passed, **self.model_dump(mode="json")}

    def lines(self) -> Iterator[str]:
        for run in self.runs:
            yield run.title
            yield from (f"  Step {finding.step}: {finding.text}" for finding in run.findings)
            yield from (f"  {remark}" for remark in run.remarks)


def verify(
    family: Sequence[Trace],
    desk_for: Callable[[RunStarted], Desk],
    record: "Record | None" = None,
    known: Sequence[KnownSigner] = (),
) -> Verification:
    by_id = {trace.opening.run_id: trace for trace in family}
    checks = []
    for trace in family:
        opening = trace.opening
        findings = list(_check_chain(trace, by_id.get(opening.parent_id or "")))
        remarks = [] if findings else [f"The chain of {len(trace.steps)} steps is whole."]
        reworded, both = False, None
        if opening.kind in ADDITIONS:
            findings += check_addition(trace, by_id.get(opening.parent_id or ""), desk_for)
        elif trace.ending and opening.kind != "follow_up":
            answer = AnswerCheck(trace, trace.ending, desk_for(opening), record)
            findings += answer.findings()
            remarks += answer.remarks
            reworded, both = answer.reworded, answer.both
        name = _reviewer(trace, desk_for)
        findings += _check_signature(trace, name)
        findings.sort(key=lambda finding: (finding.check != "chain", finding.step))
        checks.append(
            RunCheck(
                run_id=opening.run_id,
                kind=opening.kind,
                findings=findings,
                remarks=remarks,
                reworded=reworded,
                both_answers=both,
                signed_by=who_signed(name, trace.signature, known) if name else None,
            )
        )
    return Verification(runs=checks)


def _reviewer(trace: Trace, desk_for: Callable[[RunStarted], Desk]) -> str | None:
    """The person whose name a run bears: on its sign-off, its rating or its signature."""
    opening = trace.opening
    with suppress(*UNUSABLE):
        sign_off = sign_off_of(trace) or desk_for(opening).report(trace).sign_off
        if sign_off and sign_off.by == "person":
            return sign_off.reviewer
    return opening.reader if trace.signature or opening.kind == "rating" else None


def _check_signature(trace: Trace, reviewer: str | None) -> Iterator[Finding]:
    if not (trace.ending and trace.ending.signature) or trace.first_break():
        return
    step, signature = trace.steps[-1].number, trace.signature
    if signature is None:
        yield Finding(step=step, check="signature", text="The run was changed after it was signed.")
    elif {reviewer, trace.opening.reader} != {signature.name}:
        yield Finding(step=step, check="signature", text=f"{signature.name} signed it, but it bears another name.")


def _check_chain(trace: Trace, parent: Trace | None) -> Iterator[Finding]:
    if broken := trace.first_break():
        yield Finding(step=broken.number, check="chain", text="This step was changed, or one before it was removed.")
    for place, step in enumerate(trace.steps, start=1):
        is_last = place == len(trace.steps)
        if isinstance(step.event, RunFinished | RunStopped) != is_last:
            text = "The run is cut short after this step." if is_last else "The run ends here and then goes on."
            yield Finding(step=step.number, check="chain", text=text)
        elif place > 1 and isinstance(step.event, RunStarted):
            yield Finding(step=step.number, check="chain", text="The run starts a second time.")
    if parent and trace.opening.kind in ("revision", *ADDITIONS):
        if trace.opening.parent_hash != parent.steps[-1].hash:
            yield Finding(step=1, check="chain", text="The run that this revises is no longer as it was.")
        if _asked(trace.opening) != _asked(parent.opening):
            yield Finding(step=1, check="chain", text="This revision is of another question than its parent.")


def _asked(opening: RunStarted) -> tuple[object, ...]:
    return opening.desk, opening.job, opening.question, opening.subject, opening.sample
