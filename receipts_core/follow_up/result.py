"""The answer to a follow-up question, which never includes a verdict."""

from typing import Literal

from receipts_core.frozen import Frozen
from receipts_core.trace.result import Result

State = Literal["answered", "not_in_trace", "rate_limited", "error"]

NOT_IN_TRACE = "The steps of this check do not answer that. A fresh check could look for it."
NO_MOTIVES = "The record shows what was done, never why, so Receipts says nothing about anyone's reasons."
NOTHING_LEFT_OUT = "Nothing was dropped or set aside in this run."
NOTHING_DECIDED = "No single piece of evidence decided this."
NO_LEADS = "No other vote came close."
_OUTCOMES = {"answered": "Answered", "not_in_trace": "Not in this check", "rate_limited": "Limit reached"}


class AnswerSentence(Frozen):
    text: str
    steps: tuple[int, ...] = ()
    """The steps of the parent run that it rests on. Empty for a sentence from the glossary."""


class FollowUp(Result):
    state: State
    parent_id: str
    question: str
    sentences: tuple[AnswerSentence, ...] = ()
    answered_by: str
    note: str | None = None
    """Why a model's answer was not used, if it was not."""

    @property
    def outcome(self) -> str:
        return _OUTCOMES.get(self.state, "Error")


def more_steps(count: int) -> str:
    return f"This check has {count} more like these."
