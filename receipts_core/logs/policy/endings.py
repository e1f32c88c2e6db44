"""How a step ended: its exit status, a crash, or being stopped."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from receipts_core.logs import tuning
from receipts_core.logs.commands import ASKS_EXIT, Command
from receipts_core.logs.policy import runners, words
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.record import Record, Step
from receipts_core.logs.text import Line

# A time-out, Ctrl-C, a kill and a termination stop a check; they are not its verdict.
_STOPPED = (-1, 124, 130, 137, 143)


class Exit(NamedTuple):
    row: int
    status: int


class Ending:
    def __init__(self, record: Record, step: Step) -> None:
        self.step = step
        tail = record.tail(step, tuning.RESULT_TAIL)
        # npm shows the script that it runs, and that too may be a mere `echo`.
        said = {text for line in tail[:3] if line.text.startswith("> ") for text in Command(line.text[2:]).echoed}
        self.tail = [line for line in tail if not any(text in line.text for text in said)]
        # Agents' tools put the exit line first, the rest last.
        opening = [Line(step.output, record.text.shown(step.output))] if step.output <= step.last else []
        self.exit = _last_exit([*opening, *self.tail[-tuning.ENDING_LINES :]])

    @property
    def output(self) -> list[Line]:
        """The step's last lines, less those that give its exit status."""
        lines = (line for line in self.tail if not self.exit or line.row != self.exit.row)
        return [line for line in lines if runners.exit_code(line.text) is None and not ASKS_EXIT.search(line.text)]

    @property
    def exited_well(self) -> bool:
        return self.exit is not None and self.exit.status == 0 and not self.step.command.hides_exit

    def crash(self, after: int) -> Line | None:
        last = [line for line in self.tail[-tuning.CRASH_TAIL :] if line.row > after]
        return next((line for line in reversed(last) if words.reports_crash(line.text)), None)

    def trouble(self, after: int = 0, *, by_exit: bool = True) -> Outcome | None:
        """That the step was stopped, crashed or exited badly, whatever it printed before."""
        last = [line for line in self.tail[-tuning.CRASH_TAIL :] if line.row > after]
        if stopped := next((line for line in last if words.reports_cut_off(line.text)), None):
            return Outcome("cut_off", stopped.row)
        row, status = self.exit if by_exit and self.exit else (None, None)
        if status in _STOPPED:
            return Outcome("cut_off", row)
        crash = self.crash(after)
        recovered = crash and any(line.row > crash.row and words.reports_success(line.text) for line in last)
        if crash and not recovered and not (by_exit and self.exited_well):
            return Outcome("crashed", crash.row)
        if status:
            said = next((line for line in reversed(last) if line.row != row and words.reports_failure(line.text)), None)
            return Outcome("failed", said.row if said else row)
        return None


def _last_exit(lines: Sequence[Line]) -> Exit | None:
    for before, line in reversed(list(zip([None, *lines], lines, strict=False))):
        if before and re.fullmatch(r"-?\d{1,3}", line.text) and ASKS_EXIT.search(before.text):
            return Exit(line.row, int(line.text))
        if (status := runners.exit_code(line.text[: tuning.LONGEST_READ_LINE])) is not None:
            return Exit(line.row, status)
    return None
