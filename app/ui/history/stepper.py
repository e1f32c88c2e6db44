"""A saved run, one step at a time."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QFont, QKeySequence, QShortcut, QTextBlockFormat, QTextCharFormat
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSplitter, QTextEdit

from app.ui.results.heading import RunHeading
from app.ui.shell.screen import Screen
from app.ui.theme.tokens import GAP, TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.inputs import line_list
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import add, boxed, column, row
from app.ui.widgets.states import Problem
from app.ui.widgets.surfaces import Chip
from app.ui.widgets.text import Text, shortened
from receipts_core.review.steps import details, kind_of, step_behind
from receipts_core.trace.chain import Step, Trace
from receipts_core.trace.events import StageFinished, StageStarted
from receipts_core.trace.sheet import describe

if TYPE_CHECKING:
    from app.ui.shell.window import Shell

_KEYS = "Up and Down: a step. Left and Right: a stage. Home and End: the question and the answer."
# A whole log would stall the window. The receipt has all of it.
_LONGEST_VALUE = 40_000


def step_through(shell: "Shell", trace: Trace, step: int) -> None:
    """Show a run that need not be saved here, such as one that failed verification."""
    screen = shell.show_screen("stepper")
    if isinstance(screen, StepperScreen):
        screen.show_trace(trace, step, saved=False)


class StepperScreen(Screen):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell, fills=True, widest=1400)
        self.setAccessibleName("Step through a run")
        self.body.setSpacing(GAP)
        self._trace: Trace | None = None
        self._job, self.problem = Job(self), Problem()
        self._job.failed.connect(self.problem.say)
        self._asked, self._sample = RunHeading(), Chip("Sample data", "caution")
        self.steps = line_list("Steps")
        self.steps.currentRowChanged.connect(self._on_step)
        self.place, self.sentence, self._seal = Text("", "caption"), Text("", "heading"), Text("", "mono")
        self.values = QTextEdit(readOnly=True, tabChangesFocus=True)
        self.values.setAccessibleName("What this step holds")
        self._to_result = Button("Show in the result", self._show_result, "link")
        self._back = Button("Previous", lambda: self._move(-1), icon="up")
        self._on = Button("Next", lambda: self._move(1), icon="down")

        step = column(self.place, self.sentence, self.values, row(self._seal, self._to_result), gap=TIGHT + 2)
        step.setStretchFactor(self.values, 1)
        panes = QSplitter(childrenCollapsible=False, handleWidth=2 * GAP)
        panes.addWidget(self.steps)
        panes.addWidget(boxed(step))
        panes.setSizes([4500, 5500])
        top = add(self.way_back(), self._sample)
        add(self.body, column(top, self._asked, gap=TIGHT), self.problem, panes)
        add(self.body, row(self._back, self._on, Text(_KEYS, "small")))
        self.body.setStretchFactor(panes, 1)
        for key, by in (("Left", -1), ("Right", 1)):
            QShortcut(QKeySequence(key), self, partial(self._move_a_stage, by))

    def open_run(self, run_id: str, ref: str | None = None) -> None:
        def load() -> tuple[Trace, int]:
            trace = self.workspace.runs.trace(run_id)
            return trace, step_behind(trace, ref) if ref else 1

        self.steps.clear()
        self._job.start(lambda _: load(), lambda loaded: self.show_trace(*loaded))

    def show_trace(self, trace: Trace, number: int, *, saved: bool = True) -> None:
        self._trace, opening = trace, trace.opening
        self._asked.show_run(opening)
        self._sample.setVisible(opening.sample)
        self._to_result.setVisible(saved)
        broken = trace.first_break()
        self.problem.say(f"The hash chain breaks at step {broken.number}." if broken else "")
        self.steps.clear()
        for step in trace.steps:
            self.steps.addItem(self._line(step))
        self.steps.setCurrentRow(next((n for n, step in enumerate(trace.steps) if step.number == number), 0))
        self.steps.scrollToItem(self.steps.currentItem(), QListWidget.ScrollHint.PositionAtCenter)
        self.steps.setFocus()

    def _line(self, step: Step) -> QListWidgetItem:
        event = step.event
        heads = isinstance(event, StageStarted) or not hasattr(event, "stage")
        margin = "" if heads else "  →  " if isinstance(event, StageFinished) else "       "
        line = QListWidgetItem(margin + " ".join(describe(event)[:200].split()))
        if heads:
            font = self.steps.font()
            font.setWeight(QFont.Weight.DemiBold)
            line.setFont(font)
        return line

    def _on_step(self, place: int) -> None:
        self.values.clear()
        if self._trace is None or place < 0:
            for label in (self.place, self.sentence, self._seal):
                label.setText("")
            return
        steps = self._trace.steps
        step = steps[place]
        self.place.setText(f"Step {step.number} of {steps[-1].number}  ·  {kind_of(step.event)}")
        self.sentence.setText(shortened(describe(step.event), 420))
        self._seal.setText(f"{step.at[11:23]} UTC  ·  hash {step.hash[:12]}")
        self._back.setEnabled(place > 0)
        self._on.setEnabled(place < len(steps) - 1)
        self._write_values(list(details(step)) or [("", describe(step.event))])

    def _write_values(self, values: list[tuple[str, str]]) -> None:
        """Written through a cursor, which never reads text as markup."""
        cursor, bold, apart = self.values.textCursor(), QTextCharFormat(), QTextBlockFormat()
        bold.setFontWeight(QFont.Weight.DemiBold)
        apart.setTopMargin(GAP)
        for place, (name, value) in enumerate(values):
            if place:
                cursor.insertBlock(apart)
            cursor.insertText(name and name + ("\u2028" if "\n" in value or len(value) > 60 else "   "), bold)
            cursor.insertText(shortened(value, _LONGEST_VALUE).replace("\n", "\u2028"), QTextCharFormat())
        self.values.moveCursor(cursor.MoveOperation.Start)

    def _move(self, by: int) -> None:
        self.steps.setCurrentRow(min(max(0, self.steps.currentRow() + by), self.steps.count() - 1))

    def _move_a_stage(self, by: int) -> None:
        if self._trace:
            steps, here = self._trace.steps, self.steps.currentRow()
            starts = [0, *(n for n, step in enumerate(steps) if isinstance(step.event, StageStarted)), len(steps) - 1]
            self.steps.setCurrentRow(next((n for n in starts[::by] if (n - here) * by > 0), here))

    def _show_result(self) -> None:
        if self._trace:
            event = self._trace.steps[self.steps.currentRow()].event
            self.shell.open_run(self._trace.opening.run_id, getattr(event, "ref", None))
