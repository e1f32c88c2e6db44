"""One run on screen: its reasoning as it streams, then its result and the panels that every result has."""

from collections.abc import Callable, Iterator
from pkgutil import resolve_name

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent, QShortcut
from PySide6.QtWidgets import QWidget

from app.ui.results.frame import ResultView
from app.ui.results.registry import PANELS, PREVIEWS, WARNINGS, preload, view_name
from app.ui.results.run import Run
from app.ui.shell.window import Shell
from app.ui.theme.current import scaled
from app.ui.theme.tokens import ROOM
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import GradualBuild, Job, error_message
from app.ui.widgets.layout import STRETCH, add, boxed, clear, column, row, tab_in_reading_order
from app.ui.widgets.page import scroll_into_view
from app.ui.widgets.reasoning import ReasoningPanel
from app.ui.widgets.runner import Runner
from app.ui.widgets.surfaces import Card, Notice
from app.ui.widgets.text import Text, announce
from receipts_core.trace.events import Event, RunFinished, RunStarted, RunStopped, StageStarted
from receipts_core.trace.log_sheet import describe
from receipts_core.trace.tracer import Events
from receipts_core.workspace.saved.verification import trace_to_show
from receipts_core.workspace.workspace import Workspace

_SIDE_COLUMN = 304
_ROOM_FOR_TWO_COLUMNS = 860
_WAITING = "The answer appears here once the last stage has ended."
_UNBOUNDED = 16_777_215


class RunView(QWidget):
    """Put it on a scrolling page. It is hidden until it has something to show.

    Pass `beside` if the result will keep its reasoning at the side, so that the panel does not jump there at the end.
    """

    opened = Signal(object)
    """With the `RunStarted`."""
    finished = Signal(object)
    """With the `Run`, once its result is on screen."""
    refused = Signal(str)
    """The run never began, for bad input say. The sentence is shown here unless `shows_refusals` is off."""

    def __init__(
        self, shell: Shell, workspace: Workspace | None = None, *, shows_refusals: bool = True, beside: bool = False
    ) -> None:
        super().__init__()
        self.shell, self.workspace = shell, workspace or shell.workspace
        self.run: Run | None = None
        self.result: ResultView | None = None
        self.events: list[Event] = []
        self._shows_refusals = shows_refusals
        self._again: Callable[[], None] | None = None
        self._building: GradualBuild | None = None
        self._ref: str | None = None
        self._preview: Callable[[Event], None] | None = None
        self._beside = beside

        self.runner, self._loading = Runner(self), Job(self)
        self.runner.arrived.connect(self._on_arrived)
        self.runner.failed.connect(self._on_failed)
        self._loading.failed.connect(self._on_failed)
        self.reasoning = ReasoningPanel()
        self.reasoning.cancel_requested.connect(self.runner.cancel)
        self._escape = QShortcut(Qt.Key.Key_Escape, self, self.runner.cancel, enabled=False)
        self.runner.busy_changed.connect(self._escape.setEnabled)

        self._outcome, self._panels = column(gap=ROOM), column(gap=ROOM)
        self._main = column(self._outcome, self._panels, STRETCH, gap=ROOM)
        self._side = boxed(column(self.reasoning, STRETCH, gap=0))
        self._columns = row(self._main, self._side, gap=ROOM)
        self.setLayout(self._columns)
        self.hide()

    def start(self, make_events: Callable[[], Events], pace: float = 0) -> None:
        """Begin a run. `make_events` is called on another thread, so read your widgets first."""
        self._reset(live=True)
        self._again = lambda: self.start(make_events, pace)
        if self._beside:
            self._outcome.addWidget(Card(Text("Checking…", "headline"), Text(_WAITING, "muted")))
        self.runner.start(make_events, pace)

    def show_saved(self, run_id: str, ref: str | None = None) -> None:
        self._reset(live=False)
        self._ref = ref
        self._loading.start(lambda _: self._saved_events(run_id), self._replay)

    def _show_revision(self, run_id: str, then: Callable[[ResultView], object]) -> None:
        """Replace the result with a revision in one step, so that the page never empties, and call `then` on it."""

        def swap(events: list[Event]) -> None:
            opening, ending = events[0], events[-1]
            assert isinstance(opening, RunStarted)
            assert isinstance(ending, RunFinished)
            self._reset(live=False)
            self.events = events
            for event in events:
                self.reasoning.add(event)
            self.opened.emit(opening)
            self.run = Run(self.workspace, opening, ending, events)
            self._show_result(self.run).finish()
            if self.result:
                then(self.result)
            self.shell.runs_changed.emit()

        self._loading.start(lambda _: self._saved_events(run_id), swap)

    def _saved_events(self, run_id: str) -> list[Event]:
        return [step.event for step in trace_to_show(self.workspace, run_id).steps]

    def clear(self) -> None:
        self._reset(live=False)
        self.hide()

    def show_step(self, ref: str) -> None:
        if self.run and self.workspace is self.shell.workspace:
            self.shell.open_step(self.run.id, ref)
        else:
            self.reasoning.show_steps(ref)

    def _show_panels(self) -> None:
        if (item := self._panels.itemAt(0)) and (panel := item.widget()):
            # Tab then goes on from here.
            panel.setFocus()
            scroll_into_view(panel)

    def _reset(self, *, live: bool) -> None:
        self.runner.abandon()
        self._loading.abandon()
        if self._building:
            self._building.stop()
        self.run = self.result = self._again = self._ref = self._preview = None
        self.events, self._is_live = [], live
        clear(self._outcome)
        clear(self._panels)
        self.reasoning.reset(live=live)
        self._side.show()
        self._arrange()
        self.show()

    def _replay(self, events: list[Event]) -> None:
        def steps() -> Iterator[None]:
            for number, event in enumerate(events):
                self._take(event)
                if isinstance(event, StageStarted) or number % 50 == 49:
                    yield
            if not isinstance(events[-1], RunFinished | RunStopped):
                self.reasoning.stop("This run has not reached an answer yet.")
                self._outcome.addWidget(Notice("It is still going on. Open it again when it has ended."))

        self._building = GradualBuild(self, steps())

    def _on_arrived(self, event: Event) -> None:
        self._take(event)
        if isinstance(event, RunStarted) and (name := PREVIEWS.get(f"{event.desk}/{event.job}")):
            preview = resolve_name(name)(event)
            self._outcome.addWidget(preview)
            self._preview = preview.take
        elif self._preview:
            self._preview(event)
        if isinstance(event, RunFinished | RunStopped):
            announce(self, describe(event))
            self.shell.runs_changed.emit()

    def _take(self, event: Event) -> None:
        self.events.append(event)
        self.reasoning.add(event)
        if isinstance(event, RunStarted):
            self.opened.emit(event)
        elif isinstance(event, RunStopped):
            self._show_no_answer(describe(event))
        elif isinstance(event, RunFinished) and isinstance(opening := self.events[0], RunStarted):
            run = self.run = Run(self.workspace, opening, event, self.events)
            self._loading.start(lambda _: preload(opening.desk, opening.job), lambda _: self._show_result(run))

    def _show_result(self, run: Run) -> GradualBuild:
        self._building = GradualBuild(self, self._build(run))
        return self._building

    def _build(self, run: Run) -> Iterator[None]:
        clear(self._outcome)
        try:
            view: ResultView = resolve_name(view_name(run.opening.desk, run.opening.job))(self.shell, run)
        except Exception as error:
            # An imported run can hold a result that this release cannot read.
            self._show_unreadable(error_message(error))
            return
        self.result = view
        view.step_requested.connect(self.show_step)
        view.panels_requested.connect(self._show_panels)
        view.revised.connect(self._show_revision)
        self._beside = view.reasoning_beside
        self._arrange()
        add(self._outcome, *(resolve_name(name)(self.shell, run) for name in WARNINGS), view)
        if self._ref:
            view.show_ref(self._ref)
        for name in PANELS:
            yield
            if panel := resolve_name(name)(self.shell, run):
                self._panels.addWidget(panel)
        yield
        self._order_tabs()
        if self._is_live:
            scroll_into_view(self)
        self.finished.emit(run)

    def _on_failed(self, sentence: str) -> None:
        if self.run:
            self._show_unreadable(sentence)
            return
        if self.events:
            self.reasoning.stop("This run was interrupted before it reached an answer.")
            self._show_no_answer(sentence)
            self.shell.runs_changed.emit()
            return
        self._side.hide()
        clear(self._outcome)
        if self._shows_refusals:
            self._outcome.addWidget(Notice(sentence, "bad"))
        else:
            self.hide()
        self.refused.emit(sentence)

    def _show_unreadable(self, sentence: str) -> None:
        clear(self._outcome)
        self._outcome.addWidget(Notice(sentence, "bad", title="This result cannot be shown"))

    def _show_no_answer(self, sentence: str) -> None:
        again = row(Button("Run again", self._again, icon="again"), STRETCH) if self._again else None
        clear(self._outcome)
        advice = f"{sentence} The stages that it finished are not a verdict."
        self._outcome.addWidget(Notice(advice, "caution", again, title="No answer", icon="stop"))

    def _arrange(self) -> None:
        beside = self._beside and self.width() >= scaled(_ROOM_FOR_TWO_COLUMNS)
        home, other = (self._columns, self._main) if beside else (self._main, self._columns)
        if home.indexOf(self._side) < 0:
            other.removeWidget(self._side)
            home.insertWidget(1, self._side)
        self._side.setMinimumWidth(scaled(_SIDE_COLUMN) if beside else 0)
        self._side.setMaximumWidth(scaled(_SIDE_COLUMN) if beside else _UNBOUNDED)
        if self.result:
            self.reasoning.set_open(beside)

    def _order_tabs(self) -> None:
        tab_in_reading_order(self._columns)

    def focusNextPrevChild(self, forward: bool) -> bool:
        self._order_tabs()
        return super().focusNextPrevChild(forward)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._beside and event.size().width() != event.oldSize().width():
            self._arrange()
