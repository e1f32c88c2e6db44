"""Does a saved run hold? Its chain, its quotes, its verdict and, with a record, its votes."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from receipts_core.errors import ReceiptsError
from receipts_core.frozen import Frozen
from receipts_core.review.desk import Desk, Finding
from receipts_core.trace.chain import Trace, canonical
from receipts_core.trace.events import Json, RunFinished, RunStarted, RunStopped

if TYPE_CHECKING:
    from receipts_core.record.database import Record

PROVES = (
    "This shows that the file is undamaged and agrees with itself. It does not show who wrote it, that a reviewer's"
    " name is their own, or that the sources in it are true copies: anyone can compute a new chain."
)
# What a desk's code raises on stored data that it did not write.
UNUSABLE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, StopIteration, ReceiptsError)
_LONGEST_VALUE = 160


class RunCheck(Frozen):
    run_id: str
    kind: str
    findings: tuple[Finding, ...] = ()
    remarks: tuple[str, ...] = ()
    """What was and was not checked."""
    reworded: bool = False
    """Its decisions hold, and its sentences are not those that this release would write."""

    @property
    def title(self) -> str:
        return f"Run {self.run_id} ({self.kind.replace('_', '-')}) {'fails' if self.findings else 'holds'}"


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
        return "Verified, except for its wording." if any(run.reworded for run in self.runs) else "Verified."

    def as_json(self) -> Json:
        return {"verified": self.passed, **self.model_dump(mode="json")}

    def lines(self) -> Iterator[str]:
        for run in self.runs:
            yield run.title
            yield from (f"  Step {finding.step}: {finding.text}" for finding in run.findings)
            yield from (f"  {remark}" for remark in run.remarks)


def verify(
    family: Sequence[Trace], desk_for: Callable[[RunStarted], Desk], record: "Record | None" = None
) -> Verification:
    by_id = {trace.opening.run_id: trace for trace in family}
    checks = []
    for trace in family:
        opening = trace.opening
        findings = list(_check_chain(trace, by_id.get(opening.parent_id or "")))
        remarks = [] if findings else [f"The chain of {len(trace.steps)} steps is whole."]
        reworded = False
        if trace.ending and opening.kind != "follow_up":
            answer = _AnswerCheck(trace, trace.ending, desk_for(opening), record)
            findings += answer.findings()
            remarks += answer.remarks
            reworded = answer.reworded
        findings.sort(key=lambda finding: (finding.check != "chain", finding.step))
        checks.append(
            RunCheck(run_id=opening.run_id, kind=opening.kind, findings=findings, remarks=remarks, reworded=reworded)
        )
    return Verification(runs=checks)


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
    if parent and trace.opening.kind == "revision":
        if trace.opening.parent_hash != parent.steps[-1].hash:
            yield Finding(step=1, check="chain", text="The run that this revises is no longer as it was.")
        if _asked(trace.opening) != _asked(parent.opening):
            yield Finding(step=1, check="chain", text="This revision is of another question than its parent.")


def _asked(opening: RunStarted) -> tuple[object, ...]:
    return opening.desk, opening.job, opening.question, opening.subject, opening.sample


class _AnswerCheck:
    def __init__(self, trace: Trace, ending: RunFinished, desk: Desk, record: "Record | None") -> None:
        self._trace, self._ending, self._desk, self._record = trace, ending, desk, record
        self.remarks: list[str] = []
        self.reworded = False

    def findings(self) -> list[Finding]:
        found = list(self._summary())
        result = self._ending.result
        # A failure has nothing to recompute, unless it claims an answer after all.
        if self._ending.state in ("error", "rate_limited") and not (result.get("verdict") or result.get("status")):
            return found
        try:
            found += self._desk.check_quotes(self._trace)
            found += self._verdict()
            found += self._votes()
        except (*UNUSABLE, RuntimeError):
            found.append(self._at_end("The answer cannot be computed from what this run holds."))
        return found

    def _summary(self) -> Iterator[Finding]:
        """Lists show the ending's own fields and screens show its result, so the two must say the same."""
        opening, ending = self._trace.opening, self._ending
        stated = {
            "run_id": opening.run_id,
            "sample": opening.sample,
            "state": ending.state,
            "headline": ending.headline,
        }
        for name, value in stated.items():
            if ending.result.get(name) != value:
                yield self._at_end(f"The run and its result disagree about the {name.replace('_', ' ')}.")

    def _verdict(self) -> Iterator[Finding]:
        result = self._desk.recompute(self._trace)
        if result is None:
            self.remarks.append("The run halted before any evidence was weighed, so there is nothing to recompute.")
            return
        results = self._ending.result, result.model_dump(mode="json")
        stored, fresh = map(self._desk.decisions, results)
        differing = [name for name in dict.fromkeys([*stored, *fresh]) if stored.get(name) != fresh.get(name)]
        for name in differing:
            was, now = _shown(stored.get(name)), _shown(fresh.get(name))
            yield self._at_end(f"The stored {name} is {was}, but the stored evidence gives {now}.")
        if differing:
            return
        self.remarks.append(f"The stored sources and readings give the same answer: {result.outcome}.")
        worded, reworded = map(self._desk.wording, results)
        self.reworded = worded != reworded or result.outcome != self._ending.outcome
        if self.reworded:
            self.remarks.append(
                f"The stored wording is not this release's, so do not rely on it. This release says: {result.headline}"
            )

    def _votes(self) -> list[Finding]:
        compare = self._desk.compare_with_record
        if compare is None:
            return []
        compared = compare(self._trace, self._record) if self._record else None
        if compared is None:
            self.remarks.append("The votes were not compared: no record that holds them all is loaded.")
            return []
        if not (found := list(compared)):
            self.remarks.append("The votes agree with the loaded record.")
        return found

    def _at_end(self, text: str) -> Finding:
        return Finding(step=self._trace.steps[-1].number, check="verdict", text=text)


def _shown(value: object) -> str:
    text = "nothing" if value is None else f"“{value}”" if isinstance(value, str) else canonical(value)
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…"
