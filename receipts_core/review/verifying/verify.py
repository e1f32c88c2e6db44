"""Verifying saved runs: the hash chain, quotes, verdict and signature and, given a record, the facts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from receipts_core.review.desk import UNUSABLE, Desk, Discrepancy
from receipts_core.review.revision import sign_off_of
from receipts_core.review.verifying.addition_check import ADDITIONS, check_addition
from receipts_core.review.verifying.answer_check import AnswerCheck
from receipts_core.review.verifying.signed_by import who_signed
from receipts_core.review.verifying.unconfirmed import all_sentences
from receipts_core.review.verifying.verification import RunCheck, Verification
from receipts_core.store.known_signers import KnownSigner
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import RunFinished, RunStarted, RunStopped

if TYPE_CHECKING:
    from receipts_core.record.database import Record


def verify(
    family: Sequence[Trace],
    desk_for: Callable[[RunStarted], Desk],
    record: "Record | None" = None,
    known: Sequence[KnownSigner] = (),
) -> Verification:
    by_id = {trace.opening.run_id: trace for trace in family}
    parents = (by_id.get(trace.opening.parent_id or "") for trace in family)
    return Verification(runs=[_check(*pair, desk_for, record, known) for pair in zip(family, parents, strict=True)])


def _check(
    trace: Trace,
    parent: Trace | None,
    desk_for: Callable[[RunStarted], Desk],
    record: "Record | None",
    known: Sequence[KnownSigner],
) -> RunCheck:
    opening, ending = trace.opening, trace.ending
    findings = list(_check_chain(trace, parent))
    remarks = [] if findings else [f"The chain of {len(trace.steps)} steps is whole."]
    learnt: dict[str, object] = {}
    if opening.kind in ADDITIONS:
        findings += check_addition(trace, parent, desk_for)
    elif ending and opening.kind == "follow_up":
        remarks.append("The answer to a follow-up cannot be worked out again, so it is marked wherever it is shown.")
        learnt["unsigned"] = [text for key, text in all_sentences(ending.result) if key != "question"]
    elif ending:
        desk = desk_for(opening)
        answer = AnswerCheck(trace, ending, desk, record)
        findings += answer.findings()
        remarks += answer.remarks
        learnt = {
            "has_record": desk.compare_with_record is not None,
            "compared": answer.compared,
            "doubts": tuple(dict.fromkeys(answer.doubts)),
            "reworded": answer.reworded or bool(answer.unconfirmed),
            "unconfirmed": tuple(dict.fromkeys(answer.unconfirmed)),
            "today_says": answer.today_says,
            "unsigned": () if trace.signature else tuple(dict.fromkeys(answer.passed_on)),
            "both_answers": answer.both,
        }
    name = _reviewer(trace, desk_for)
    findings += _check_signature(trace, name)
    findings.sort(key=lambda finding: (finding.check != "chain", finding.step))
    signed_by = who_signed(name, trace.signature, known) if name else None
    return RunCheck(
        run_id=opening.run_id, kind=opening.kind, findings=findings, remarks=remarks, signed_by=signed_by, **learnt
    )


def _reviewer(trace: Trace, desk_for: Callable[[RunStarted], Desk]) -> str | None:
    """The name on the run's sign-off, rating or signature, if it has one."""
    opening = trace.opening
    with suppress(*UNUSABLE):
        sign_off = sign_off_of(trace) or desk_for(opening).report(trace).sign_off
        if sign_off and sign_off.by == "person":
            return sign_off.reviewer
    return opening.reader if trace.signature or opening.kind == "rating" else None


def _check_signature(trace: Trace, reviewer: str | None) -> Iterator[Discrepancy]:
    if not (trace.ending and trace.ending.signature) or trace.first_break():
        return
    step, signature = trace.steps[-1].number, trace.signature
    if signature is None:
        yield Discrepancy(step=step, check="signature", text="The run was changed after it was signed.")
    elif {reviewer, trace.opening.reader} != {signature.name}:
        yield Discrepancy(step=step, check="signature", text=f"{signature.name} signed it, but it bears another name.")


def _check_chain(trace: Trace, parent: Trace | None) -> Iterator[Discrepancy]:
    if broken := trace.first_break():
        yield Discrepancy(
            step=broken.number, check="chain", text="This step was changed, or one before it was removed."
        )
    for place, step in enumerate(trace.steps, start=1):
        is_last = place == len(trace.steps)
        if isinstance(step.event, RunFinished | RunStopped) != is_last:
            text = "The run is cut short after this step." if is_last else "The run ends here and then goes on."
            yield Discrepancy(step=step.number, check="chain", text=text)
        elif place > 1 and isinstance(step.event, RunStarted):
            yield Discrepancy(step=step.number, check="chain", text="The run starts a second time.")
    if parent and trace.opening.kind in ("revision", *ADDITIONS):
        if trace.opening.parent_hash != parent.steps[-1].hash:
            yield Discrepancy(step=1, check="chain", text="The run that this revises is no longer as it was.")
        if _asked(trace.opening) != _asked(parent.opening):
            yield Discrepancy(step=1, check="chain", text="This revision is of another question than its parent.")


def _asked(opening: RunStarted) -> tuple[object, ...]:
    return opening.desk, opening.job, opening.question, opening.subject, opening.sample
