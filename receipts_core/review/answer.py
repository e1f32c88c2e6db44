"""Does a run's answer follow from the evidence that it holds?"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from receipts_core.errors import ReceiptsError
from receipts_core.frozen import Frozen
from receipts_core.review.desk import Desk, Finding
from receipts_core.trace.chain import Trace, canonical
from receipts_core.trace.events import RunFinished
from receipts_core.trace.result import Result

if TYPE_CHECKING:
    from receipts_core.record.database import Record

# What a desk's code raises on stored data that it did not write.
UNUSABLE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, StopIteration, ReceiptsError)
_LONGEST_VALUE = 160


class BothAnswers(Frozen):
    """A run under earlier rules, where today's decide otherwise. Anyone can claim earlier rules, and no copy of them
    is kept, so only today's answer is given as Receipts' own."""

    stored: str
    stored_rules: int
    today: str
    today_rules: int
    today_headline: str

    @property
    def same_outcome(self) -> bool:
        return self.stored == self.today

    @property
    def sentence(self) -> str:
        today = f"Today's rules (version {self.today_rules})"
        earlier = f"is stored as the work of earlier rules (version {self.stored_rules}), which Receipts cannot confirm"
        if self.same_outcome:
            return f"{today} also give “{self.today}”, with other details. {self.today_headline} The rest {earlier}."
        return f"{today} give “{self.today}”. {self.today_headline} The answer “{self.stored}” {earlier}."


class AnswerCheck:
    def __init__(self, trace: Trace, ending: RunFinished, desk: Desk, record: "Record | None") -> None:
        self._trace, self._ending, self._desk, self._record = trace, ending, desk, record
        self.remarks: list[str] = []
        self.reworded = False
        self.both: BothAnswers | None = None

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
        rules = self._trace.opening.stamp.rules
        if differing and rules < self._desk.rules:
            yield from self._under_earlier_rules(result)
            return
        for name in differing:
            was, now = _shown(stored.get(name)), _shown(fresh.get(name))
            yield self._at_end(f"The stored {name} is {was}, but the stored evidence gives {now}.")
        if differing:
            if rules > self._desk.rules:
                self.remarks.append(f"The run claims newer rules (version {rules}); upgrade Receipts to check it.")
            return
        self.remarks.append(f"The stored sources and readings give the same answer: {result.outcome}.")
        worded, reworded = map(self._desk.wording, results)
        self.reworded = worded != reworded or result.outcome != self._ending.outcome
        if self.reworded:
            self.remarks.append(
                f"The stored wording is not this release's, so do not rely on it. This release says: {result.headline}"
            )

    def _under_earlier_rules(self, today: Result) -> list[Finding]:
        if found := list(self._desk.check_under_any_rules(self._trace)):
            return found
        self.both = BothAnswers(
            stored=self._ending.outcome,
            stored_rules=self._trace.opening.stamp.rules,
            today=today.outcome,
            today_rules=self._desk.rules,
            today_headline=today.headline,
        )
        self.remarks.append(self.both.sentence)
        return []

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
