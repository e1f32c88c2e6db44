"""A saved run, one stage at a time, with its raw steps one level down."""

from bisect import bisect_right
from functools import partial
from itertools import accumulate

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QSplitter, QStackedWidget

from app.ui.results.heading import RunHeading
from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell
from app.ui.stepper.stage_view import StageView
from app.ui.stepper.step_view import StepView
from app.ui.theme.tokens import GAP, TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.inputs import single_line_list, tabs
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, add, column, row
from app.ui.widgets.states import Problem
from app.ui.widgets.surfaces import Chip
from app.ui.widgets.text import Text, set_tooltip
from receipts_core.review.stages import Stage, stages_of
from receipts_core.review.steps import step_behind
from receipts_core.store.origins import nearest_imported
from receipts_core.trace.chain import Trace

_KEYS = "Left and Right: a stage. Up and Down: a line. Home and End: the question and the answer."
_STAGES, _STEPS = range(2)


def step_through(shell: Shell, trace: Trace, step: int) -> None:
    """Show a run that need not be saved here, such as one that failed verification."""
    screen = shell.show_screen("stepper")
    if isinstance(screen, StepperScreen):
        screen.show_trace(trace, step, saved=False)


class StepperScreen(Screen):
    """The selected raw step is the position in the run, and the list of stages is kept in step with it."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, fills=True, widest=1400)
        self.setAccessibleName("Step through a run")
        self.body.setSpacing(GAP)
        self._trace: Trace | None = None
        self._stages: list[Stage] = []
        self._starts: list[int] = []
        self._job, self.problem = Job(self), Problem()
        self._job.failed.connect(self.problem.say)
        self._asked, self._sample = RunHeading(), Chip("Sample data", "caution")
        self._received = Chip("In the sender's words", "caution")
        set_tooltip(
            self._received, "This run came in a receipt. Verification checks its evidence and answer, not these notes."
        )

        self.stages, self.stage, self.raw = single_line_list("Stages"), StageView(self._show_step), StepView()
        self.stages.currentRowChanged.connect(self._on_stage)
        self.raw.steps.currentRowChanged.connect(self._on_step)
        by_stage = QSplitter(childrenCollapsible=False, handleWidth=2 * GAP)
        by_stage.addWidget(self.stages)
        by_stage.addWidget(self.stage)
        by_stage.setSizes([3100, 6900])
        self.levels, self._views = tabs("Level of detail", ("Stages", "Every step")), QStackedWidget()
        self._views.addWidget(by_stage)
        self._views.addWidget(self.raw)
        self.levels.currentChanged.connect(self._on_level)

        self._to_result = Button("Show in the result", self._show_result, "link")
        back, on = (
            Button("Previous", lambda: self._move(-1), icon="up"),
            Button("Next", lambda: self._move(1), icon="down"),
        )
        top = add(self.back_link(), self._received, self._sample)
        add(self.body, column(top, self._asked, gap=TIGHT), self.problem, row(self.levels, STRETCH, self._to_result))
        add(self.body, self._views, row(back, on, Text(_KEYS, "small")))
        self.body.setStretchFactor(self._views, 1)
        for key, by in (("Left", -1), ("Right", 1)):
            QShortcut(QKeySequence(key), self, partial(self._move, by, self.stages))

    def open_run(self, run_id: str, ref: str | None = None) -> None:
        """`ref` is a card, a sentence or a stage, or "#12" for that very step."""

        def load() -> tuple[Trace, bool]:
            return self.workspace.runs.trace(run_id), nearest_imported(self.workspace.database, run_id) is not None

        def show(loaded: tuple[Trace, bool]) -> None:
            trace, received = loaded
            number = step_behind(trace, ref) if ref else 1
            self.show_trace(trace, number, raw=ref == f"#{number}")
            self._received.setVisible(received)

        self._trace = None
        self.stages.clear()
        self.raw.steps.clear()
        self._job.start(lambda _: load(), show)

    def show_trace(self, trace: Trace, number: int, *, saved: bool = True, raw: bool = True) -> None:
        self.stages.clear()
        self._trace, self._stages = trace, stages_of(trace)
        self._starts = list(accumulate((len(stage.steps) for stage in self._stages[:-1]), initial=0))
        self._asked.show_run(trace.opening)
        self._sample.setVisible(trace.opening.sample)
        self._received.setVisible(not saved)
        self._to_result.setVisible(saved)
        broken = trace.first_break()
        self.problem.say(f"The hash chain breaks at step {broken.number}." if broken else "")
        self.raw.show_trace(trace)
        for place, stage in enumerate(self._stages):
            title = " ".join(stage.title[:200].split())
            self.stages.addItem(f"{place}.  {title}" if stage.numbered else title)
        self._show_step(number, _STEPS if raw else _STAGES)

    @property
    def _ref(self) -> str | None:
        place = self.raw.steps.currentRow()
        return getattr(self._trace.steps[place].event, "ref", None) if self._trace and place >= 0 else None

    @property
    def _list(self) -> QListWidget:
        return self.raw.steps if self.levels.currentIndex() == _STEPS else self.stages

    def _show_step(self, number: int, level: int = _STEPS) -> None:
        if self._trace:
            self.levels.setCurrentIndex(level)
            self.raw.go_to(next((n for n, step in enumerate(self._trace.steps) if step.number == number), 0))
            self._list.setFocus()

    def _on_level(self, level: int) -> None:
        self._views.setCurrentIndex(level)
        self._on_stage(self.stages.currentRow())

    def _stage_at(self, step_place: int) -> int:
        return bisect_right(self._starts, step_place) - 1

    def _on_step(self, place: int) -> None:
        if self._trace and place >= 0:
            self.stages.setCurrentRow(self._stage_at(place))

    def _on_stage(self, place: int) -> None:
        if not self._trace or place < 0:
            return
        if self._stage_at(self.raw.steps.currentRow()) != place:
            self.raw.go_to(self._starts[place])
        if self.levels.currentIndex() == _STAGES:
            stage, count = self._stages[place], sum(stage.numbered for stage in self._stages)
            self.stage.show_stage(
                stage, f"Stage {place} of {count}  ·  {stage.title}" if stage.numbered else stage.title, self._ref
            )

    def _move(self, by: int, lines: QListWidget | None = None) -> None:
        lines = self._list if lines is None else lines
        lines.setCurrentRow(min(max(0, lines.currentRow() + by), lines.count() - 1))

    def _show_result(self) -> None:
        if self._trace:
            self.shell.open_run(self._trace.opening.run_id, self._ref)
