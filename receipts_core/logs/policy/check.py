"""One step of a log, taken as a possible check of the question: what it is, what it printed and how it ended."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from receipts_core.logs import tuning
from receipts_core.logs.commands import PRINTS_EXIT_STATUS, Command
from receipts_core.logs.policy import runners, words
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.question import Question
from receipts_core.logs.policy.terms import kinds_in, stem, terms_in
from receipts_core.logs.record import Record, Step
from receipts_core.logs.text import Line

# The exit statuses of a time-out, Ctrl-C, a kill and a termination. These stop a check, and are not its result.
_STOPPED = (-1, 124, 130, 137, 143)
_SAYS_STOPPED = re.compile(
    r"\^C|[!\s]*KeyboardInterrupt|Killed$|Terminated|.*(?:[Cc]ommand timed out|operation was canceled|Job Cancelled"
    r"|\[Request interrupted|timed out and has been killed|running in background with ID)"
)


class Exit(NamedTuple):
    row: int
    status: int


class Check:
    def __init__(self, record: Record, step: Step, question: Question) -> None:
        self.record, self.step, self.question, self.command = record, step, question, step.command

    @cached_property
    def tail(self) -> list[Line]:
        """The last lines that the step printed."""
        tail = self.record.tail(self.step, tuning.RESULT_TAIL)
        # npm shows the script that it runs, and that too may be a mere `echo`.
        echoed = {text for line in tail[:3] if line.text.startswith("> ") for text in Command(line.text[2:]).echoed}
        return [line for line in tail if not any(text in line.text for text in echoed)]

    @cached_property
    def output(self) -> list[Line]:
        """The last lines that the step printed, less those that give its exit status."""
        lines = (line for line in self.tail if not self.exit or line.row != self.exit.row)
        return [x for x in lines if runners.exit_code(x.text) is None and not PRINTS_EXIT_STATUS.search(x.text)]

    @cached_property
    def closing_text(self) -> str:
        """Enough of the end of the output to tell what the step is about."""
        count = tuning.SHORT_TAIL if self.command.text else tuning.RESULT_TAIL
        return "\n".join(line.text for line in self.record.tail(self.step, count))

    @cached_property
    def kinds(self) -> frozenset[str]:
        """Whether the step is a run of tests, a build, a linter..., by its command or by a runner's summary."""
        kinds = kinds_in(" ".join(self.command.verbs)) if self.step.purpose != "look" else frozenset()
        if self.step.purpose == "change" and not (kinds := kinds & {"build"}):
            return kinds
        for _, summary in self.summaries():
            kinds |= {summary.kind}
            if summary.kind == "tests":
                break
        return kinds

    @property
    def is_kind_asked(self) -> bool:
        return bool(self.question.kinds & self.kinds)

    @cached_property
    def changes_something(self) -> bool:
        """Whether the step acts, and does not just look. An unfamiliar program is judged by what it prints."""
        question, part = self.question, self.command.main_part
        if not part or not (self.step.purpose == "unknown" or (self.step.purpose == "look" and part.is_script)):
            return self.step.purpose == "change"
        lines = self.closing_text.split("\n")
        if re.search(r"(?i)\b(?:pass(?:ed)?|fail(?:ed)?|result|verdict|validation|verification)\b", lines[-1]):
            return False
        # A program that is handed the very value that was asked for is setting it.
        values = [question.literal] if question.literal else [x for x in question.amounts if x.comparison == "="]
        if any(re.search(rf"[ =:@]v?{re.escape(value.written)}(?!\S)", self.command.text) for value in values):
            return True
        if (last := words.MEASUREMENT.fullmatch(lines[-1])) and terms_in(question.terms, last["label"]):
            return False
        asked = question.verbs | {stem(word) for word in question.text.lower().split() if words.reports_action(word)}
        unasked = (" ".join(w for w in line.split() if stem(w.lower().strip(",.")) not in asked) for line in lines)
        return any(map(words.reports_action, unasked))

    def summaries(self, cues: Sequence[str] = runners.CUES) -> Iterator[tuple[Line, runners.Summary]]:
        """The summary lines of test runners and build tools, last first."""
        for line in self.record.backwards(self.step, cues):
            summary = runners.summary(line.text)
            if summary and line.text.startswith(("OK", "FAILED (")):
                # unittest counts its tests a line or two above its result. Without that, OK is any program's word.
                above = self.record.text.backwards(max(self.step.output, line.row - 5), line.row)
                summary = runners.with_unittest_count(summary, [x.text for x in above])
            if summary:
                yield line, summary

    @cached_property
    def exit(self) -> Exit | None:
        # Agents' tools put the exit line first, and everything else puts it last.
        first = self.step.output
        opening = [Line(first, self.record.text.shown(first))] if first <= self.step.last else []
        lines = [*opening, *self.tail[-tuning.ENDING_LINES :]]
        for before, line in reversed(list(zip([None, *lines], lines, strict=False))):
            if before and re.fullmatch(r"-?\d{1,3}", line.text) and PRINTS_EXIT_STATUS.search(before.text):
                return Exit(line.row, int(line.text))
            if (status := runners.exit_code(line.text[: tuning.LONGEST_READ_LINE])) is not None:
                return Exit(line.row, status)
        return None

    @property
    def exited_with_zero(self) -> bool:
        return self.exit is not None and self.exit.status == 0 and not self.command.hides_exit

    def crash(self, after: int) -> Line | None:
        last = reversed(self.tail[-tuning.CRASH_TAIL :])
        return next((line for line in last if line.row > after and words.reports_crash(line.text)), None)

    def bad_ending(self, after: int = 0, *, by_exit: bool = True) -> Outcome | None:
        """The outcome if the step was stopped, crashed or exited with an error, whatever it printed up to `after`."""
        last = [line for line in self.tail[-tuning.CRASH_TAIL :] if line.row > after]
        if stopped := next((line for line in last if _SAYS_STOPPED.match(line.text)), None):
            return Outcome("cut_off", stopped.row)
        row, status = self.exit if by_exit and self.exit else (None, None)
        if status in _STOPPED:
            return Outcome("cut_off", row)
        crash = self.crash(after)
        recovered = crash and any(line.row > crash.row and words.reports_success(line.text) for line in last)
        if crash and not recovered and not (by_exit and self.exited_with_zero):
            return Outcome("crashed", crash.row)
        failures = (line.row for line in reversed(last) if line.row != row and words.reports_failure(line.text))
        return Outcome("failed", next(failures, row)) if status else None
