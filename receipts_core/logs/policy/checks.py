"""What one step shows about a question: by a runner's summary, a value, a state, its words or its exit status."""

import re

from receipts_core.logs.policy import words
from receipts_core.logs.policy.endings import Ending
from receipts_core.logs.policy.named_tests import named_test
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.question import Question
from receipts_core.logs.policy.relevance import acts, kinds_of
from receipts_core.logs.policy.runner_results import RunnerResult, lists_tests
from receipts_core.logs.policy.states import read_absence, read_state
from receipts_core.logs.policy.terms import terms_of
from receipts_core.logs.policy.values import measure
from receipts_core.logs.policy.verdict_lines import Verdicts
from receipts_core.logs.record import Record, Step

_ANY_TROUBLE = terms_of("errors failures problems issues violations findings")


class Check:
    def __init__(self, record: Record, step: Step, question: Question) -> None:
        self.record, self.step, self.question = record, step, question
        self.ending = Ending(record, step)
        self.output = self.ending.output
        self.acts = acts(step, question, "\n".join(line.text for line in self.output))
        same_kind = bool(question.kinds & kinds_of(record, step))
        self.verdicts = Verdicts(step, question, self.output, self.acts, same_kind)

    def read(self) -> Outcome:
        if self.question.negated:
            return read_absence(self.step, self.question, self.output) or Outcome("negated")
        found = self._by_runner() or self._by_value() or self.ending.trouble() or self._by_words() or self._by_exit()
        if found:
            return found
        row = self.ending.tail[-1].row if self.ending.tail else None
        under_way = self._lists_tests or any(words.reports_under_way(line.text) for line in self.output[-1:])
        return Outcome("no_value" if self.question.asks_value else "cut_off" if under_way else "unclear", row)

    @property
    def _lists_tests(self) -> bool:
        return ("tests" in self.question.kinds or not self.question.focus) and lists_tests(self.output)

    def _by_runner(self) -> Outcome | None:
        """A runner's summary speaks of tests and builds, and of nothing that they were meant to lead to."""
        question = self.question
        if question.asks_value and not (
            "tests" in question.kinds and re.search(r"pass|fail|green|succe", question.text)
        ):
            return None
        found = named_test(self.record, self.step, question.text)
        if found := found or RunnerResult(self.record, self.ending, question).read():
            of_it = question.kinds & {"tests", "build"} or self.verdicts.command_names_it or not question.verbs
            on_its_own = of_it and (question.kinds or not self.acts) and (question.kinds or not question.state)
            return found if on_its_own or found.status == "failed" else None
        return None

    def _by_value(self) -> Outcome | None:
        if not self.question.asks_value:
            return None
        lines = self.ending.tail if "exit" in self.question.terms else self.output
        lines = [line for line in lines if not words.reports_crash(line.text)]
        found = measure(self.question, lines, self.step.command.text)
        if found and found.status == "done":
            return self.ending.trouble(after=found.row or 0, by_exit=False) or found
        return found

    def _by_words(self) -> Outcome | None:
        question = self.question
        of_a_state = question.state and not (self.acts or question.asks_about_an_event or question.asks_if_sound)
        found = read_state(question, self.verdicts.lines) if of_a_state else None
        if not found and self._lists_tests:
            failed = (line for line in reversed(self.output) if re.search(r"\b(?:FAILED|FAIL)\b|^not ok", line.text))
            return next((Outcome("failed", line.row) for line in failed), None)
        found = found or self.verdicts.read()
        if not question.asks_value or self._words_can_give_the_value():
            return found
        # A check that broke down has failed, but its good word says nothing of a value that it did not print.
        return found if found and found.status == "failed" and len(self.output) <= 2 else None

    def _words_can_give_the_value(self) -> bool:
        """Whether a bare PASS will do: the check was given the limit, or lists "all 3", or must find no errors."""
        question, command = self.question, self.step.command.text
        if question.wanted:
            return self.step.purpose == "check" and question.wanted.text in command
        given = {found.replace(",", "") for found in re.findall(r"\d[\d,]*(?:\.\d+)?", command)}
        each = sum(words.reports_success(line.text) or words.reports_failure(line.text) for line in self.output)
        return all(
            (amount.value == 0 and amount.nouns <= _ANY_TROUBLE)
            or (str(amount.value) in given and not self.acts)
            or (f"all {amount.written} " in question.text and each == amount.value)
            for amount in question.amounts
        )

    def _by_exit(self) -> Outcome | None:
        exit_line = self.ending.exit
        if exit_line and self.ending.exited_well and not self.question.asks_value and self.verdicts.exit_can_answer():
            return Outcome("passed", exit_line.row)
        return None
