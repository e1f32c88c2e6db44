"""Does a run's answer follow from the evidence that it holds?"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from receipts_core.frozen import Frozen
from receipts_core.review.desk import UNUSABLE, Desk, Discrepancy
from receipts_core.review.verifying.unconfirmed import all_sentences, differing_sentences
from receipts_core.trace.chain import Trace, canonical
from receipts_core.trace.events import RunFinished
from receipts_core.trace.result import Result

if TYPE_CHECKING:
    from receipts_core.record.database import Record

_LONGEST_VALUE = 160
_ANSWERS = ("verdict", "reading", "status", "finding")
# Keys that hold a reader's own words, which code cannot regenerate.
_PROPOSED = ("reason", "goal", "other_promises")
_NOT_COMPARED = "The record that the run used is not the one that is loaded."


class BothAnswers(Frozen):
    """The stored answer and today's, for a run under earlier rules that today's rules decide differently.

    Anyone can claim earlier rules, and no copy of them is kept, so only today's answer is given as Receipts' own.
    """

    stored: str
    stored_rules: int
    today: str
    today_rules: int
    today_headline: str
    same_outcome: bool
    """The answers agree, and differ only in details or wording."""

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
        self._words = {"outcome": ending.outcome, "result": ending.result}
        self.remarks: list[str] = []
        self.both: BothAnswers | None = None
        self.compared = False
        self.doubts: list[str] = []
        self.unconfirmed: list[str] = []
        self.passed_on: list[str] = []
        self.today_says = ""
        self.reworded = False

    def findings(self) -> list[Discrepancy]:
        found = list(self._summary())
        result = self._ending.result
        # A failure has nothing to recompute, unless it claims an answer after all.
        claims = any(result.get(name) for name in ("verdict", "status", "evidence", "leads", "claims", "seats"))
        if self._ending.state in ("error", "rate_limited") and not claims:
            self._compare_wording(None)
            return found
        try:
            found += self._desk.check_quotes(self._trace)
            today = self._desk.recompute(self._trace)
            found += self._verdict(today)
            self._compare_wording(self._desk.in_todays_words(self._trace, today))
            found += self._against_record()
        except (*UNUSABLE, RuntimeError):
            found.append(self._at_end("The answer cannot be computed from what this run holds."))
        return found

    def _summary(self) -> Iterator[Discrepancy]:
        """Check that the final event's fields, which lists show, match its result, which screens show."""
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

    def _verdict(self, result: Result | None) -> Iterator[Discrepancy]:
        if result is None:
            self.remarks.append("The run stopped before any evidence was weighed, so there is nothing to recompute.")
            return
        results = self._ending.result, result.model_dump(mode="json")
        stored, fresh = map(self._desk.decisions, results)
        changed = [name for name in dict.fromkeys([*stored, *fresh]) if stored.get(name) != fresh.get(name)]
        rules = self._trace.opening.stamp.rules
        if changed and rules < self._desk.rules:
            yield from self._under_earlier_rules(result)
            return
        for name in changed:
            was, now = _shown(stored.get(name)), _shown(fresh.get(name))
            yield self._at_end(f"The stored {name} is {was}, but the stored evidence gives {now}.")
        if changed:
            if rules > self._desk.rules:
                self.remarks.append(f"The run claims newer rules (version {rules}); upgrade Receipts to check it.")
            return
        self.remarks.append(f"The stored sources and readings give the same answer: {result.outcome}.")

    def _compare_wording(self, today: Result | None) -> None:
        stored = list(all_sentences(self._words, self._desk.copied))
        if today is None:
            self.passed_on = [text for _, text in stored]
            return
        kept = list(self._desk.kept_words(self._trace))
        self.passed_on = [text for key, text in stored if key in _PROPOSED or any(words in text for words in kept)]
        self.reworded = _without_run_ids(type(today).model_validate(self._ending.result)) != _without_run_ids(today)
        words = {"outcome": today.outcome, "result": today.model_dump(mode="json")}
        # Where the decisions are the same, so is everything that was copied.
        skip = self._desk.copied if self.both else ()
        self.unconfirmed = [text for _, text in differing_sentences(self._words, words, skip)]
        left_out = [
            text for key, text in differing_sentences(words, self._words, skip) if key in ("headline", "caveats")
        ]
        self.today_says = " ".join(dict.fromkeys(left_out))

    def _under_earlier_rules(self, today: Result) -> list[Discrepancy]:
        if found := list(self._desk.check_under_any_rules(self._trace)):
            return found
        fresh = today.model_dump(mode="json", include={"state", *_ANSWERS})
        same = all(self._ending.result.get(name) == value for name, value in fresh.items())
        self.both = BothAnswers(
            # A briefing has no single answer, so compare its outcome, which counts its claims.
            same_outcome=same and (len(fresh) > 1 or self._ending.outcome == today.outcome),
            stored=self._ending.outcome,
            stored_rules=self._trace.opening.stamp.rules,
            today=today.outcome,
            today_rules=self._desk.rules,
            today_headline=today.headline,
        )
        self.remarks.append(self.both.sentence)
        return []

    def _against_record(self) -> list[Discrepancy]:
        compare = self._desk.compare_with_record
        if compare is None:
            return []
        compared = compare(self._trace, self._record) if self._record else None
        if compared is None:
            self.doubts.append(_NOT_COMPARED)
            self.passed_on += [text for key, text in all_sentences(self._words) if key == "coverage"]
            return []
        found, self.compared = list(compared), True
        self.doubts += [finding.text for finding in found if finding.check == "unconfirmed"]
        doubted = {finding.words for finding in found if finding.words}
        sentences = all_sentences(self._words, self._desk.copied)
        self.unconfirmed += [text for _, text in sentences if any(words in text for words in doubted)]
        return [finding for finding in found if finding.check not in ("unconfirmed", "wording")]

    def _at_end(self, text: str) -> Discrepancy:
        return Discrepancy(step=self._trace.steps[-1].number, check="verdict", text=text)


def _without_run_ids(result: Result) -> str:
    """The result as JSON without run ids, since a sign-off copies claims that bear the signed run's id."""
    return re.sub(r'"run_id":"[\w-]*"', "", canonical(result.model_dump(mode="json")))


def _shown(value: object) -> str:
    text = "nothing" if value is None else f"“{value}”" if isinstance(value, str) else canonical(value)
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…"
