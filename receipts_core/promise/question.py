"""What a promise check was asked, and its result if it stops before any evidence is weighed."""

from dataclasses import dataclass

from receipts_core.matching.proposals import Scope
from receipts_core.promise.case import Promise
from receipts_core.promise.result import PromiseResult, State
from receipts_core.promise.wording import phrasing
from receipts_core.record.senate.acts import Member
from receipts_core.trace.result import Failure

_NOT_A_PROMISE = {
    "schedule": "it is about where the senator will be or whom they will meet.",
    "credit_claim": "it claims credit for something already done.",
    "rhetoric": "it commits to no act and takes no position on a policy.",
}


@dataclass(frozen=True)
class Question:
    """The inputs that every result of a run repeats, however the run ends."""

    run_id: str
    promise: Promise
    senator: Member | None
    asked_for: str
    """The senator's name, as typed if the record has no such senator."""
    coverage: str
    sample: bool

    def early_stop(self, state: State, reason: str = "", error: Failure | None = None) -> PromiseResult:
        fields = {"run_id": self.run_id, "promise": self.promise, "senator": self.senator, "sample": self.sample}
        key = "sample_senator" if state == "unknown_senator" and self.sample else state
        sentences = phrasing.answer(key, name=self.asked_for, reason=reason)
        return PromiseResult.model_validate(
            {**fields, **sentences, "state": state, "coverage": self.coverage, "error": error}
        )

    def failed(self, failure: Failure) -> PromiseResult:
        return self.early_stop(failure.state, failure.sentence, failure)

    def out_of_scope(self, scope: Scope) -> PromiseResult | None:
        if scope.kind in _NOT_A_PROMISE:
            return self.early_stop("not_testable", _NOT_A_PROMISE[scope.kind])
        return self.early_stop("date_required") if scope.relative_deadline and not self.promise.date else None
