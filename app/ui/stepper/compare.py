"""Two runs side by side, stage by stage, with the first at which they differ."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell
from app.ui.theme.tokens import ROOM, TIGHT
from app.ui.widgets.inputs import dropdown
from app.ui.widgets.jobs import GradualBuild, Job
from app.ui.widgets.layout import STRETCH, add, boxed, clear, column, field, row
from app.ui.widgets.section import Section
from app.ui.widgets.states import Placeholder, Problem
from app.ui.widgets.surfaces import Card, Notice
from app.ui.widgets.text import Text, shortened
from app.ui.widgets.times import when
from receipts_core.review.steps import StagePair, compare
from receipts_core.store.history import History, RunVersion

_MOST_LINES = 30


class _Choices(NamedTuple):
    versions: list[RunVersion]
    chosen: tuple[str, str | None]


def compare_runs(shell: Shell, run_id: str, other_id: str | None = None) -> None:
    screen = shell.show_screen("compare")
    if isinstance(screen, CompareScreen):
        screen.open_pair(run_id, other_id)


class CompareScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Compare two runs")
        self.body.insertLayout(0, self.back_link())
        self._job, self.problem = Job(self), Problem()
        self._job.failed.connect(self.problem.say)
        self.left, self.right = dropdown(), dropdown()
        for box in (self.left, self.right):
            box.activated.connect(self._compare)
        self._pickers = boxed(row(field("One run", self.left), field("The other", self.right), gap=ROOM))
        self._stages = column()
        add(self.body, self._pickers, self.problem, self._stages)

    def open_run(self, run_id: str, ref: str | None = None) -> None:
        self.open_pair(run_id, None)

    def open_pair(self, run_id: str, other_id: str | None) -> None:
        def load() -> _Choices:
            history = History(self.workspace.database)
            versions = list(
                dict.fromkeys(v for each in (run_id, other_id) if each for v in history.same_question(each))
            )
            parent = self.workspace.runs.trace(run_id).opening.parent_id
            other = other_id or parent or next((v.id for v in versions if v.id != run_id), None)
            return _Choices(versions, (run_id, other))

        clear(self._stages)
        self.problem.say("")
        self._job.start(lambda _: load(), self._on_choices)

    def _on_choices(self, choices: _Choices) -> None:
        run_id, other_id = choices.chosen
        self._pickers.setVisible(other_id is not None)
        if other_id is None:
            advice = "Ask the same question again, or choose any two runs in History with Ctrl and a click."
            add(self._stages, Placeholder("scales", "There is no other run of this question", advice))
            return
        for box, chosen in ((self.left, other_id), (self.right, run_id)):
            box.clear()
            for version in choices.versions:
                parts = (when(version.started_at), version.subject, version.title, version.outcome)
                box.addItem(" · ".join(filter(None, parts)), version.id)
            box.setCurrentIndex(box.findData(chosen))
        self._compare()

    def _compare(self) -> None:
        ids = self.left.currentData(), self.right.currentData()
        self._job.start(lambda _: compare(*map(self.workspace.runs.trace, ids)), self._on_compared)

    def _on_compared(self, pairs: list[StagePair]) -> None:
        clear(self._stages)
        first = next((pair for pair in pairs if pair.differs), None)
        verdict = f"They first differ at: {first.title}." if first else "The two runs agree at every stage."
        stages = column(Notice(verdict, "accent" if first else "good"))
        self._stages.addWidget(holder := boxed(stages))

        def build() -> Iterator[None]:
            for pair in pairs:
                state = "in one run only" if not (pair.left and pair.right) else "differs" if pair.differs else "same"
                opened = pair is first or (pair is pairs[-1] and pair.differs)
                stages.addWidget(Section(f"{pair.title}: {state}", partial(_side_by_side, pair), opened=opened))
                yield

        GradualBuild(holder, build())


def _side_by_side(pair: StagePair) -> QWidget:
    sides = row(_side(pair.left, pair.right), _side(pair.right, pair.left), gap=ROOM)
    for place in range(2):
        sides.setStretch(place, 1)
    return Card(sides)


def _side(lines: tuple[str, ...], others: tuple[str, ...]) -> QVBoxLayout:
    """One run's lines for a stage. Those that the other run lacks come first, and are marked."""
    shared = set(others)
    own_first = sorted(lines, key=lambda line: line in shared)
    shown = [
        Text(shortened(line, 400), "muted") if line in shared else Text(f"≠  {shortened(line, 400)}")
        for line in own_first[:_MOST_LINES]
    ]
    more = len(lines) - len(shown)
    rest = f"And {more:,} more lines; step through the run to read them." if more else "" if lines else "No such stage."
    return column(*shown, Text(rest, "small") if rest else None, STRETCH, gap=TIGHT + 2)
