"""What a test runner's or a build tool's own summary shows."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from receipts_core.logs import tuning
from receipts_core.logs.policy import runners, words
from receipts_core.logs.policy.endings import Ending
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.quantities import COMPARE
from receipts_core.logs.policy.question import Question
from receipts_core.logs.policy.runners import Summary
from receipts_core.logs.policy.terms import kinds_in
from receipts_core.logs.record import Record, Step
from receipts_core.logs.text import Line

_RAN = re.compile(r"Ran (\d{1,12}) tests? in ")
_STARTS = re.compile(
    r"=+ test (?:session|process) starts|collected \d+ item|running \d+ tests?\b|=== RUN|\s*PASS +\S+\.[jt]sx?"
    r"|(?:\[INFO\] )?Running [\w.]+Tests?$",
    re.I,
)
_ABORTED = re.compile(
    r"[!=\s]*(?:Keyboard)?Interrupt|!{3,} .*(?:Interrupt|Exit|stopping)|\^C|Timed out |Bail out!"
    r"|Aborting |\W*(?:ERROR\W+)?Crashed |Incomplete: "
    r"|==\d+==ERROR"
    r"|.*(?:(?i:\b(?:run|session|execution) (?:was |has been )?(?:aborted|cancell?ed|interrupted))|process crashed"
    r"|\bnode down\b|[Uu]nhandled [Ee]rrors? ⎯|\d+ (?:did not run|interrupted)$|error was not a part of any test)"
)
_RERUN_FAILED = re.compile(r"(?i)\b(?:re-?running|retrying)\b.*\b(?:fail|flaky)")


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


def last_test_count(record: Record, step: Step) -> Summary | None:
    """The step's last summary of tests, with unittest's count filled in."""
    for line, counted in summaries(record, step):
        if counted.kind == "tests":
            return counted if counted.passed is not None else counted._replace(passed=_ran(record, step, line))
    return None


def lists_tests(lines: Sequence[Line]) -> bool:
    """Whether a runner had begun. Tests that pass one by one show nothing until it has summed them up."""
    plan = next((int(line.text[3:]) for line in lines if re.fullmatch(r"1\.\.\d{1,9}", line.text)), 0)
    if plan > sum(line.text.startswith(("ok ", "not ok ")) for line in lines):
        return True  # TAP has no summary, only its plan.
    return any(_STARTS.match(line.text) or re.search(r" \.\.\. ok|\.py::\w", line.text) for line in lines)


class RunnerResult:
    def __init__(self, record: Record, ending: Ending, question: Question) -> None:
        self.record, self.step, self.ending, self.question = record, ending.step, ending, question

    def read(self) -> Outcome | None:
        if not (last := self._last(runners.CUES)):
            return None
        if own := self._named_environment():
            return own
        kind = "tests" if "tests" in self.question.kinds else ""
        if kind and last[1].kind != kind:
            last = self._last(runners.CUES, kind=kind) or last
        if last[1].outcome == "no_tests":
            last = self._last(runners.CUES, "passed", "tests") or last
        line, counted = last
        failed = self._last(runners.FAILURE_CUES, "failed") if counted.outcome != "failed" else last
        if failed and (rerun := self._passed_on_rerun(failed, last)):
            line, counted = rerun
        elif failed and (verdict := self._weigh_failure(failed[0], line)):
            return verdict
        if kind and kinds_in(line.text.partition(":")[0]) & {"lint", "types"}:
            return Outcome("no_tests", line.row)  # A tox environment that only lints.
        if counted.outcome == "no_tests" or _ran(self.record, self.step, line) == 0:
            crash = self.ending.crash(after=line.row - tuning.CRASH_ABOVE)
            return Outcome("crashed", crash.row) if crash else Outcome("no_tests", line.row)
        if kind and counted.kind != kind and not self._build_ran_tests():
            return self.ending.trouble(after=line.row) or Outcome("no_tests", line.row)
        return self.ending.trouble(after=line.row) or self._unfinished(line) or self._against_count(line, counted)

    def _last(self, cues: Sequence[str], outcome: str = "", kind: str = "") -> tuple[Line, Summary] | None:
        for line, found in summaries(self.record, self.step, cues):
            if outcome in ("", found.outcome) and kind in ("", found.kind):
                return line, found
        return None

    def _named_environment(self) -> Outcome | None:
        """tox gives each environment its own verdict, and one that is asked about by name stands alone."""
        for line in reversed(self.ending.tail):
            label = re.match(r"\s*([\w.-]+): (?:OK|FAIL)", line.text)
            counted = label and label[1] in self.question.text.split() and runners.summary(line.text)
            if counted:
                return Outcome(counted.outcome, line.row)
        return None

    def _passed_on_rerun(self, failed: tuple[Line, Summary], last: tuple[Line, Summary]) -> tuple[Line, Summary] | None:
        """The summary that stands, if the runner says that every test that failed then passed."""
        tail = self.ending.tail
        if last[1].outcome == "passed" and last[0].row > failed[0].row:
            announced = any(failed[0].row < x.row < last[0].row and _RERUN_FAILED.search(x.text) for x in tail)
            enough = announced and (last[1].passed or 0) >= failed[1].failed > 0
            # Maven prints a failed attempt for the class alone, and then counts it among the total's "Flakes".
            failures = (x for x, found in summaries(self.record, self.step) if found.outcome == "failed")
            flaky = "Flakes: " in last[0].text and all("Time elapsed" in line.text for line in failures)
            return last if enough or flaky else None
        # Gradle counts each failed attempt, but lists every attempt by name and then lets the build pass.
        attempts = {m[1]: m[2] for x in tail if (m := re.fullmatch(r"(\S+ > .+) (FAILED|PASSED)", x.text))}
        listed = sum(bool(re.fullmatch(r"\S+ > .+ FAILED", line.text)) for line in tail)
        build = self._last(runners.CUES, kind="build")
        recovered = listed == failed[1].failed and set(attempts.values()) == {"PASSED"}
        return build if recovered and build and build[1].outcome == "passed" else None

    def _weigh_failure(self, failure: Line, last: Line) -> Outcome | None:
        """One command may run several suites, so a later pass does not undo a failure unless the exit line says so."""
        apart = last.row - failure.row > tuning.SAME_SUMMARY or re.search(r" in [\d.]+ ?s", failure.text)
        if apart and last.row > failure.row:
            if self.ending.exited_well:
                return None
            if not self.step.command.text:
                return Outcome("unclear", last.row)
        return Outcome("failed", failure.row)

    def _unfinished(self, summary: Line) -> Outcome | None:
        """A summary stands only as the runner's last word on a whole run: a stopped run sums up what it got through."""
        if self.ending.exited_well:
            return None
        tail = self.ending.output
        if stopped := next((line for line in reversed(tail) if _ABORTED.match(line.text)), None):
            return Outcome("cut_off", stopped.row)
        for line in (line for line in tail if line.row > summary.row and not runners.summary(line.text)):
            if words.mentions_trouble(line.text):
                return Outcome("unclear", line.row)
            if _STARTS.match(line.text) and not re.match(r"running 0 ", line.text):
                return Outcome("cut_off", line.row)
        started = next(self.record.text.backwards(self.step.output, summary.row, ["collected "]), None)
        collected = (
            re.search(r"collected (\d{1,12}) item", started.text) if started and " in " in summary.text else None
        )
        short = runners.counts_fall_short(summary.text, int(collected[1]) if collected else 0)
        return Outcome("cut_off", summary.row) if short else None

    def _build_ran_tests(self) -> bool:
        """Gradle prints no count when tests pass, only the task."""
        tasks = [line.text for line in islice(self.record.backwards(self.step, [":test"]), tuning.RESULT_TAIL)]
        if tasks:
            return any(re.search(r":test\w*$", task) for task in tasks)
        command = self.step.command.text
        return bool(re.search(r"gradlew?\b.* (?:\S*:)?(?:test|check)\b", command)) and "-x " not in command

    def _against_count(self, line: Line, counted: Summary) -> Outcome | None:
        """None if the question also asks for some other value, such as the coverage."""
        if "deselected" in line.text and re.search(r"\b(?:all|every|whole|full|entire)\b", self.question.text):
            return Outcome("narrower", line.row)
        for amount in (amount for amount in self.question.amounts if amount.value):
            if not amount.nouns & {"test", "spec", "time"}:
                return None
            passed = _ran(self.record, self.step, line) if counted.passed is None else counted.passed
            if passed is None:
                return Outcome("no_value", line.row)
            if not COMPARE[amount.comparison](passed, amount.value):
                return Outcome("value_missed", line.row)
        return Outcome("passed", line.row)
