"""One log, report or transcript as ordered steps of command and output."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

from receipts_core.logs.commands import Command
from receipts_core.logs.programs import Purpose
from receipts_core.logs.text import Line, Text

CI_FORMATS = ("GitHub Actions", "Travis CI", "GitLab CI", "Jenkins")
Flaw = Literal["unknown_format", "mixed_encoding"]
CaseOutcome = Literal["passed", "failed", "skipped", "not_run"]


@dataclass(frozen=True)
class Step:
    number: int
    command: Command
    """The step's command. Empty for output that comes before any command."""
    first: int
    output: int
    """The row at which the command ends and its output starts."""
    last: int
    tool: Purpose | None = None
    """The purpose of an agent's built-in tool, such as its editor. None for a shell command."""
    finished: bool = True
    """False where a transcript says that the command was cancelled, or never says that it ended."""

    @property
    def purpose(self) -> Purpose:
        return self.tool or self.command.purpose

    @property
    def edits(self) -> bool:
        return self.tool == "edit" if self.tool else self.command.edits

    @property
    def title(self) -> str:
        return self.command.text.strip().partition("\n")[0][:200] or "Output"


class Case(NamedTuple):
    """One test of a test report, or the report's own total for a suite or a run."""

    name: str
    row: int
    outcome: CaseOutcome
    is_total: bool = False


@dataclass(frozen=True)
class Record:
    """A log as rows of text, grouped into steps. In a plain log the rows are the file's own lines.

    JSON and XML pack many lines of output into one line of the file, so there each row has its line in `origins`.
    """

    format: str
    text: Text
    steps: Sequence[Step]
    origins: Sequence[int] = ()
    remarks: Sequence[Line] = ()
    """What an agent said, by line of the file. It is in no row, so no reader can take it for evidence."""
    cases: Sequence[Case] | None = None
    """The tests, if the record is a test report."""
    flaw: Flaw | None = None
    """Why nothing in it can be taken as evidence, if that is so."""

    @property
    def is_ci(self) -> bool:
        return self.format in CI_FORMATS

    def line_of(self, row: int) -> int:
        return self.origins[row - 1] if self.origins else row

    def step_at(self, row: int) -> Step | None:
        index = bisect_right(self.steps, row, key=lambda step: step.first) - 1
        return self.steps[index] if index >= 0 and row <= self.steps[index].last else None

    def backwards(self, step: Step, cues: Sequence[str] = ()) -> Iterator[Line]:
        """A step's output, last line first, without what its command merely echoed."""
        lines = self.text.backwards(step.output, step.last, cues)
        return (line for line in lines if line.text.strip() not in step.command.echoed)

    def tail(self, step: Step, count: int) -> list[Line]:
        return list(islice(self.backwards(step), count))[::-1]

    @cached_property
    def last_edit(self) -> Step | None:
        """The last step that changed a file. None for a CI job, which checks one fixed commit."""
        return None if self.is_ci else next((step for step in reversed(self.steps) if step.edits), None)
