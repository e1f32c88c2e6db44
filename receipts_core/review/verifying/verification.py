"""What verification found, and the words in which it is said."""

from collections.abc import Iterator
from typing import Literal

from pydantic import computed_field

from receipts_core.errors import InputError
from receipts_core.frozen import Frozen
from receipts_core.review.desk import Discrepancy
from receipts_core.review.verifying.answer_check import BothAnswers
from receipts_core.review.verifying.signed_by import SignedBy, distinct_signers
from receipts_core.text.phrases import counted
from receipts_core.trace.events import Json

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
    findings: tuple[Discrepancy, ...] = ()
    remarks: tuple[str, ...] = ()
    """What was and was not checked."""
    has_record: bool = False
    """Whether the run's desk uses the Senate record, and not the user's own files."""
    compared: bool = False
    doubts: tuple[str, ...] = ()
    """What the loaded record could neither confirm nor contradict."""
    reworded: bool = False
    """Whether its wording differs from what this release would write."""
    unconfirmed: tuple[str, ...] = ()
    """Stored sentences that this release would not write."""
    today_says: str = ""
    """This release's headline and caveats, where the run lacks them."""
    unsigned: tuple[str, ...] = ()
    """Words that code cannot write again, such as a reader's reasons, and that no signature covers."""
    both_answers: BothAnswers | None = None
    signed_by: SignedBy | None = None
    """None if no person has signed or rated the run."""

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
        return distinct_signers(run.signed_by for run in self.runs)

    def check_importable(self, *, anyway: bool) -> None:
        """Refuse runs that fail verification. With `anyway`, refuse only those whose hash chain is broken."""
        if not (self.passed or (anyway and self.chain_whole)):
            raise InputError(f"{self.headline} Nothing was imported.")

    def as_json(self) -> Json:
        return {"verified": self.passed, "shown": self.shown, **self.model_dump(mode="json")}

    def lines(self) -> Iterator[str]:
        for run in self.runs:
            yield run.title
            yield from (f"  Step {finding.step}: {finding.text}" for finding in run.findings)
            yield from (f"  {remark}" for remark in run.notes)
