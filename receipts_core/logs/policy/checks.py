"""What one check shows."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from receipts_core.logs import tuning
from receipts_core.logs.commands import ASKS_EXIT, Command
from receipts_core.logs.policy import runners, words
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.quantities import COMPARE
from receipts_core.logs.policy.question import Question
from receipts_core.logs.policy.runners import Summary
from receipts_core.logs.policy.values import measure
from receipts_core.logs.policy.verdict_lines import Wording
from receipts_core.logs.record import Record, Step
from receipts_core.logs.text import Line

# A time-out, Ctrl-C, a kill and a termination stop a check; they are not its verdict.
_STOPPED = (-1, 124, 130, 137, 143)
_TEST_NAME = re.compile(r"\btest_\w+(?![\w.])|\bTest[A-Z]\w+|\b\w+_test\b(?!\.)|\btest[A-Z]\w+")
_RAN = re.compile(r"Ran (\d{1,12}) tests? in ")


def summaries(record: Record, step: Step, cues: Sequence[str] = runners.CUES) -> Iterator[tuple[Line, Summary]]:
    """The runners' summary lines in a step, from its end."""
    for line in record.backwards(step, cues):
        # A bare OK is any program's word, unless unittest's count stands above it.
        if (found := runners.summary(line.text)) and (line.text != "OK" or _ran(record, step, line) is not None):
            yield line, found


def _ran(record: Record, step: Step, verdict: Line) -> int | None:
    """unittest counts its tests a line or two above its verdict, skipped ones included."""
    above = record.text.backwards(max(step.output, verdict.row - 5), verdict.row)
    ran = next((found for line in above if (found := _RAN.match(line.text))), None)
    skipped = re.search(r"skipped=(\d{1,12})", verdict.text)
    return int(ran[1]) - int(skipped[1] if skipped else 0) if ran else None


class Check:
    def __init__(self, record: Record, step: Step, question: Question) -> None:
        self.record, self.step, self.question = record, step, question
        tail = record.tail(step, tuning.RESULT_TAIL)
        # npm shows the script that it runs, and that too may be a mere `echo`.
        said = {text for line in tail[:3] if line.text.startswith("> ") for text in Command(line.text[2:]).said}
        self.tail = [line for line in tail if not any(text in line.text for text in said)]
        self.wording = Wording(step, question, self.tail)

    def read(self) -> Outcome:
        question = self.question
        if question.negated:
            return self.wording.absence() or Outcome("negated")
        if not question.asks_value or self._counts_passes():
            found = self._named_test() or self._by_runner()
            if found:
                return found
        elif found := self._by_value():
            return found
        return self._by_ending() or self.wording.verdict() or self._by_exit() or self._undecided()

    def _counts_passes(self) -> bool:
        """In "do all 12 tests pass" or "with no failures", the runner's verdict comes before the number."""
        return "tests" in self.question.kinds and bool(re.search(r"\bpass|\bfail|\bgreen|succe", self.question.text))

    def _exit(self) -> tuple[int, int] | None:
        """The row and the status of the step's exit line. Agents' tools put it first, the rest last."""
        step, text = self.step, self.record.text
        opening = [Line(step.output, text.shown(step.output))] if step.output <= step.last else []
        lines = [*opening, *self.tail[-tuning.ENDING_LINES :]]
        for before, line in reversed(list(zip([None, *lines], lines, strict=False))):
            if before and re.fullmatch(r"-?\d{1,3}", line.text) and ASKS_EXIT.search(before.text):
                return line.row, int(line.text)
            if (code := runners.exit_code(line.text[: tuning.LONGEST_READ_LINE])) is not None:
                return line.row, code
        return None

    def _named_test(self) -> Outcome | None:
        outcomes = []
        names = _TEST_NAME.findall(self.question.text)
        for name in names:
            whole = re.compile(rf"\b{name}\b(?!\.py)")
            lines = [line for line in islice(self.record.backwards(self.step, [name]), 200) if whole.search(line.text)]
            marks = (
                (Outcome("failed"), r"\b(?:FAILED|FAIL|ERROR)\b|[✕✗✘]"),
                (Outcome("no_tests"), r"\b(?:SKIPPED|SKIP|skipped|ignored|XFAIL)\b"),
                (Outcome("passed"), r"\b(?:PASSED|PASS|ok)\b|[✓✔]"),
            )
            found = (Outcome(f.reason, line.row) for f, mark in marks for line in lines if re.search(mark, line.text))
            outcomes.append(next(found, None))
        if bad := next((found for found in outcomes if found and found.status != "done"), None):
            return bad
        if None in outcomes and not all(name in self.step.command.text for name in names):
            return Outcome("unclear")
        return outcomes[-1] if outcomes and None not in outcomes else None

    def _last_summary(self, cues: Sequence[str], outcome: str = "", kind: str = "") -> tuple[Line, Summary] | None:
        for line, found in summaries(self.record, self.step, cues):
            if outcome in ("", found.outcome) and kind in ("", found.kind):
                return line, found
        return None

    def _by_runner(self) -> Outcome | None:
        if not (last := self._last_summary(runners.CUES)):
            return None
        if own := self._named_summary():
            return own
        kind = "tests" if "tests" in self.question.kinds else ""
        if kind and last[1].kind != kind:
            last = self._last_summary(runners.CUES, kind=kind) or last
        if last[1].outcome == "no_tests":
            last = self._last_summary(runners.CUES, "passed", "tests") or last
        line, counted = last
        failed = self._last_summary(runners.FAILURE_CUES, "failed") if counted.outcome != "failed" else last
        if failed and (verdict := self._weigh_failure(failed[0], line)):
            return verdict
        if counted.outcome == "no_tests" or self._ran(line) == 0:
            crash = self._crash(after=line.row - tuning.CRASH_ABOVE)
            return Outcome("crashed", crash.row) if crash else Outcome("no_tests", line.row)
        if kind and counted.kind != kind and not self._build_ran_tests():
            return self._by_ending(after=line.row) or Outcome("no_tests", line.row)
        return self._by_ending(after=line.row) or self._against_count(line, counted)

    def _named_summary(self) -> Outcome | None:
        """tox gives each environment its own verdict, and one that is asked about by name stands alone."""
        for line in reversed(self.tail):
            label = re.match(r"\s*([\w.-]+): (?:OK|FAIL)", line.text)
            counted = label and label[1] in self.question.text.split() and runners.summary(line.text)
            if counted:
                return Outcome(counted.outcome, line.row)
        return None

    def _weigh_failure(self, failure: Line, last: Line) -> Outcome | None:
        """One command may run several suites, so a later pass does not undo a failure unless the exit line says so."""
        if last.row - failure.row > tuning.SAME_SUMMARY or re.search(r" in [\d.]+ ?s", failure.text):
            ended = self._exit()
            if last.row > failure.row and ended and ended[1] == 0 and not self.step.command.hides_exit:
                return None
            if last.row > failure.row and not self.step.command.text:
                return Outcome("unclear", last.row)
        return Outcome("failed", failure.row)

    def _ran(self, verdict: Line) -> int | None:
        return _ran(self.record, self.step, verdict)

    def _build_ran_tests(self) -> bool:
        """Gradle prints no count when tests pass, only the task."""
        tasks = [line.text for line in islice(self.record.backwards(self.step, [":test"]), tuning.RESULT_TAIL)]
        if tasks:
            return any(re.search(r":test\w*$", task) for task in tasks)
        command = self.step.command.text
        return bool(re.search(r"gradlew?\b.* (?:\S*:)?(?:test|check)\b", command)) and "-x " not in command

    def _against_count(self, line: Line, counted: Summary) -> Outcome:
        for amount in self.question.amounts:
            if amount.value == 0:
                continue
            if not amount.nouns & {"test", "spec", "tim"}:
                return self._by_value() or Outcome("no_value")
            passed = self._ran(line) if counted.passed is None else counted.passed
            if passed is None:
                return Outcome("no_value", line.row)
            if not COMPARE[amount.comparison](passed, amount.value):
                return Outcome("value_missed", line.row)
        return Outcome("passed", line.row)

    def tests_run(self) -> int | None:
        """How many tests the runner's last summary counts, if it gives a count."""
        if not (last := self._last_summary(runners.CUES, kind="tests")):
            return None
        line, counted = last
        return self._ran(line) if counted.passed is None else counted.passed + counted.failed

    def _by_value(self) -> Outcome | None:
        asks_exit = "exit" in self.question.terms
        lines = [line for line in self.tail if asks_exit or runners.exit_code(line.text) is None]
        found = measure(self.question, [line for line in lines if not words.reports_crash(line.text)])
        if found and found.status == "done":
            return self._by_ending(after=found.row or 0, by_exit=False) or found
        return found

    def _crash(self, after: int) -> Line | None:
        last = [line for line in self.tail[-tuning.CRASH_TAIL :] if line.row > after]
        return next((line for line in reversed(last) if words.reports_crash(line.text)), None)

    def _by_ending(self, after: int = 0, *, by_exit: bool = True) -> Outcome | None:
        """A check that was stopped, crashed or exited badly, whatever it printed before."""
        last = [line for line in self.tail[-tuning.CRASH_TAIL :] if line.row > after]
        # An interrupted runner still sums up the tests that it got through.
        around = (line for line in self.tail[-tuning.CRASH_TAIL :] if line.row > after or "Interrupt" in line.text)
        if stopped := next((line for line in around if words.reports_cut_off(line.text)), None):
            return Outcome("cut_off", stopped.row)
        row, code = (by_exit and self._exit()) or (None, None)
        if code in _STOPPED:
            return Outcome("cut_off", row)
        crash = self._crash(after)
        recovered = crash and any(line.row > crash.row and words.reports_success(line.text) for line in last)
        if crash and not recovered and (code != 0 or self.step.command.hides_exit):
            return Outcome("crashed", crash.row)
        if code:
            said = next((line for line in reversed(last) if line.row != row and words.reports_failure(line.text)), None)
            return Outcome("failed", said.row if said else row)
        return None

    def _by_exit(self) -> Outcome | None:
        ended = self._exit()
        judges = self.step.purpose in ("check", "change") or self.question.about_job
        if (
            ended
            and judges
            and not (self.step.command.hides_exit or self.question.asks_value or self.wording.is_test_run())
        ):
            return Outcome("passed", ended[0])
        return None

    def _undecided(self) -> Outcome:
        row = self.tail[-1].row if self.tail else None
        if self.wording.is_test_run():
            return Outcome("cut_off", row)
        return Outcome("no_value" if self.question.asks_value else "unclear", row)
