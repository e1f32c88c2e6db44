"""Does a saved run hold? Its chain, its quotes, its verdict, its signature and, with a record, its facts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Literal

from pydantic import computed_field

from receipts_core.frozen import Frozen
from receipts_core.phrases import counted
from receipts_core.review.answer import UNUSABLE, AnswerCheck, BothAnswers
from receipts_core.review.desk import Desk, Finding
from receipts_core.review.editor.audit import ADDITIONS, check_addition
from receipts_core.review.revision import sign_off_of
from receipts_core.review.sentences import all_sentences
from receipts_core.review.signers import SignedBy, each_once, who_signed
from receipts_core.store.signers import KnownSigner
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import Json, RunFinished, RunStarted, RunStopped

if TYPE_CHECKING:
    from receipts_core.record.database import Record

Shown = Literal["record", "itself", "nothing"]
"""What a run was shown to agree with."""

LIMITS = (
    "Verification cannot show that each text was read rightly, or that no bill was left out: run the check again for"
    " that. Only a signature with a key that you know shows who vouches for a result."
)
_MOST_QUOTED = 5


class RunCheck(Frozen):
    run_id: str
    kind: str
    findings: tuple[Finding, ...] = ()
    remarks: tuple[str, ...] = ()
    """What was and was not checked."""
    has_record: bool = False
    """It rests on the Senate record, and not on the user's own files."""
    compared: bool = False
    doubts: tuple[str, ...] = ()
    """What the loaded record could neither confirm nor contradict."""
    reworded: bool = False
    """It is not word for word what this release would write."""
    unconfirmed: tuple[str, ...] = ()
    """Stored sentences that this release would not write."""
    today_says: str = ""
    """This release's headline and caveats, where the run lacks them."""
    unsigned: tuple[str, ...] = ()
    """Words that code cannot write again, such as a reader's reasons, and that no signature covers."""
    both_answers: BothAnswers | None = None
    signed_by: SignedBy | None = None
    """None where no person's name is put to the run."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def shown(self) -> Shown:
        return "nothing" if self.findings else "record" if self.compared and not self.doubts else "itself"

    @property
    def title(self) -> str:
        standing = "fails" if self.findings else "holds, except for its answer" if self.both_answers else "holds"
        return f"Run {self.run_id} ({self.kind.replace('_', '-')}) {standing}"

    @property
    def notes(self) -> Iterator[str]:
        yield from self.remarks
        if self.findings:
            return
        if self.shown == "record":
            yield "Its senators, votes, dates, outcomes, titles and quotes agree with the loaded record."
        yield from (f"Not confirmed: {doubt}" for doubt in self.doubts)
        yield from (f"Receipts would not write: “{text}”" for text in self.unconfirmed[:_MOST_QUOTED])
        if more := self.unconfirmed[_MOST_QUOTED:]:
            yield f"Nor would it write {counted(len(more), 'more sentence')}. All are marked wherever they are shown."
        if self.today_says and not self.both_answers:
            yield f"Receipts would say: {self.today_says}"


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
    def shown(self) -> Shown:
        resting = [run.shown for run in self.runs if run.has_record]
        return "nothing" if not self.passed else "record" if set(resting) == {"record"} else "itself"

    @property
    def summary(self) -> str:
        if not self.passed:
            return "Not verified."
        only_itself = self.shown == "itself" and any(run.has_record for run in self.runs)
        verified = "Verified only against itself" if only_itself else "Verified"
        both = [run.both_answers for run in self.runs if run.both_answers]
        if not all(each.same_outcome for each in both):
            return f"{verified}, except for its answer: it claims earlier rules, and today's decide otherwise."
        if both:
            return f"{verified}, except for details: it claims earlier rules, and today's give the same answer."
        return f"{verified}, except for its wording." if any(run.reworded for run in self.runs) else f"{verified}."

    @property
    def what_was_shown(self) -> str:
        if self.shown == "record":
            return "It agrees with the loaded record."
        if not any(run.has_record for run in self.runs):
            return "It agrees with itself. The sources in it were not compared with the originals."
        doubts = [doubt for run in self.runs for doubt in run.doubts]
        return " ".join(["It agrees only with itself, as a forgery could.", *doubts[:1]])

    @property
    def signers(self) -> list[SignedBy]:
        return each_once(run.signed_by for run in self.runs)

    def as_json(self) -> Json:
        return {"verified": self.passed, "shown": self.shown, **self.model_dump(mode="json")}

    def lines(self) -> Iterator[str]:
        for run in self.runs:
            yield run.title
            yield from (f"  Step {finding.step}: {finding.text}" for finding in run.findings)
            yield from (f"  {remark}" for remark in run.notes)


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
