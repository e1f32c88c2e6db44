"""The base class of every desk's result."""

from abc import abstractmethod
from typing import Literal

from receipts_core.frozen import Frozen
from receipts_core.trace.events import RunFinished


class Failure(Frozen):
    """Why a run has no answer. A failure of infrastructure is never a verdict."""

    stage: str
    cause: str
    rate_limited: bool = False

    @property
    def state(self) -> Literal["rate_limited", "error"]:
        return "rate_limited" if self.rate_limited else "error"

    @property
    def sentence(self) -> str:
        return self.cause if self.rate_limited else f"The check stopped at the {self.stage} stage: {self.cause}"


class Result(Frozen):
    run_id: str
    state: str
    headline: str
    """The answer in one plain sentence."""
    sample: bool = False
    error: Failure | None = None

    @property
    @abstractmethod
    def outcome(self) -> str:
        """The answer in a word or two."""

    @property
    def awaits_review(self) -> bool:
        return False

    def as_event(self) -> RunFinished:
        return RunFinished(
            state=self.state,
            outcome=self.outcome,
            headline=self.headline,
            awaits_review=self.awaits_review,
            result=self.model_dump(mode="json"),
        )
