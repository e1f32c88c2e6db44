"""The part of a record that a run keeps in its trace, so that its receipt can be checked anywhere."""

from collections.abc import Iterable

from receipts_core.frozen import Frozen
from receipts_core.logs import tuning
from receipts_core.logs.claims import claims_in
from receipts_core.logs.record import Record, Step
from receipts_core.logs.result import Claim
from receipts_core.text.phrases import counted


class KeptLine(Frozen):
    row: int
    line: int
    step: int | None
    text: str
    """The line as written, without colour codes."""
    shown: str | None = None
    """The line as a terminal would have shown it, where that differs."""
    evidence: bool = True
    """False for a command, for what one merely echoed, and for a file that an agent opened or edited."""

    @property
    def plain(self) -> str:
        return self.text if self.shown is None else self.shown


class Excerpt(Frozen):
    name: str
    fingerprint: str
    """The SHA-256 of the whole file."""
    format: str
    rows: int
    steps: int
    overlong: int = 0
    last_edit: int | None
    """The number of the last step that changed a file."""
    commands: dict[int, str]
    lines: tuple[KeptLine, ...]
    claims: tuple[Claim, ...]

    def at(self, row: int | None) -> KeptLine | None:
        return next((line for line in self.lines if line.row == row), None)

    @property
    def coverage(self) -> str:
        lines, steps = counted(self.rows, "line"), counted(self.steps, "step")
        long = f" Of {self.overlong:,} very long lines, only the two ends were read." if self.overlong else ""
        return f"Read {self.name} ({self.format}): {lines} in {steps}. No other log was read.{long}"


def excerpt_of(record: Record, name: str, digest: str, cited: Iterable[int | None]) -> Excerpt:
    total = record.text.rows
    whole = {row for row in cited if row and 0 < row <= total}
    reach = total if total <= tuning.WHOLE_EXCERPT else tuning.EXCERPT_CONTEXT
    rows = {near for row in {*whole, total} for near in range(max(1, row - reach), min(total, row + reach) + 1)}
    rows |= {step.first for row in whole if (step := record.step_at(row))}
    lines, commands = [], {}
    for row, text in record.text.quotes(sorted(rows)).items():
        step, shown = record.step_at(row), record.text.shown(row)
        limit = None if row in whole else tuning.LONGEST_CONTEXT_LINE
        if step:
            commands[step.number] = step.title
        lines.append(
            KeptLine(
                row=row,
                line=record.line_of(row),
                step=step.number if step else None,
                text=text[:limit],
                shown=None if shown == text else shown[:limit],
                evidence=step is not None and is_evidence(step, row, shown),
            )
        )
    return Excerpt(
        name=name,
        fingerprint=digest,
        format=record.format,
        rows=total,
        steps=len(record.steps),
        overlong=record.text.overlong,
        last_edit=record.last_edit.number if record.last_edit else None,
        commands=commands,
        lines=tuple(lines),
        claims=claims_in(record),
    )


def is_evidence(step: Step, row: int, shown: str) -> bool:
    return row >= step.output and step.tool not in ("idle", "edit") and shown.strip() not in step.command.echoed
