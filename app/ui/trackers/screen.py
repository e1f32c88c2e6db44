"""One tracker or batch: its meters, its rows as they stand now, and Update."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut

from app.ui.shell.links import BaseTrackerScreen, present
from app.ui.shell.window import Shell
from app.ui.theme.current import scaled
from app.ui.theme.tokens import GAP, TIGHT
from app.ui.trackers.details import Details
from app.ui.trackers.filters import Filters
from app.ui.trackers.menus import Menus
from app.ui.trackers.table import LineTable
from app.ui.trackers.updater import Updater
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import SideBySide, add, column, row
from app.ui.widgets.states import JobProgress, Placeholder, Problem
from app.ui.widgets.text import Text, dot_separated, set_tooltip
from receipts_core.progress import Progress
from receipts_core.promise.tracker.lines import TrackerLine, checked_through
from receipts_core.store.trackers import Tracker, Trackers
from receipts_core.text.phrases import counted
from receipts_core.workspace.tracking.trackers import lines_of

_EMPTY = "No promises yet", "Use Add, above, or press “Add to a tracker” on any check or in History."
_NO_MATCH = "No promise matches", "Try fewer words, or clear the filters."
_WHILE_CHECKING_MS = 1500
_ROOM_FOR_ONE_ROW = 820


class _Loaded(NamedTuple):
    tracker: Tracker
    lines: list[TrackerLine]
    record_id: str


class TrackerScreen(BaseTrackerScreen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, fills=True, widest=1400)
        self.setAccessibleName("A tracker")
        self.body.setSpacing(GAP)
        self.tracker = Tracker("", "")
        self.lines: list[TrackerLine] = []
        self.loading, self.problem, self.menus = Job(self), Problem(), Menus(self)
        self.updater = Updater(self.workspace, lambda: self.tracker)
        self.filters, self.table, self.details = Filters(), LineTable(), Details(shell)
        self.table.setMinimumHeight(scaled(130))
        self._name, self._about = Text("", "title"), Text("", "small")
        self._clear = Button("Clear the filters", self.filters.reset)
        self._empty = Placeholder("table", "", "", self._clear)
        self._rest = Button("Check", self.check_waiting)
        self._update = Button("Update", self.update_all, "primary", "again")
        set_tooltip(
            self._update, "Check every promise again against the loaded record. Corrections and ratings are kept."
        )
        heading = column(self._name, self._about, gap=0)
        self._sharing = (Button("Present", self._present, icon="play"), self.menus.exporting)
        top = row(
            heading, row(self.menus.more, self.menus.adding, *self._sharing, self._rest, self._update, gap=TIGHT + 2)
        )
        top.setStretchFactor(heading, 1)
        add(self.body, column(self.back_link(), SideBySide(top, _ROOM_FOR_ONE_ROW), gap=0), self.updater)
        add(self.body, JobProgress(self.menus.job), self.problem, self.filters, self.table, self._empty, self.details)
        for part in (self.table, self._empty):
            self.body.setStretchFactor(part, 1)
        self._connect()

    def _connect(self) -> None:
        for part in (self.loading, self.menus.job, self.details, self.updater.checking, self.updater.pricing):
            part.failed.connect(self.problem.say)
        self.menus.job.busy_changed.connect(lambda busy: self.problem.say("") if busy else None)
        self.filters.changed.connect(self._show_rows)
        self.details.changed.connect(self.shell.runs_changed)
        self.details.edit_requested.connect(self.menus.type_promise)
        self.shell.runs_changed.connect(self.shown)
        self.table.selectionModel().selectionChanged.connect(self._on_chosen)
        self.table.doubleClicked.connect(self.details.open_chosen)
        keys = {"Return": self.details.open_chosen, "Enter": self.details.open_chosen}
        for key, action in (keys | {"Del": self.details.remove_chosen}).items():
            QShortcut(QKeySequence(key), self.table, action, context=Qt.ShortcutContext.WidgetShortcut)
        QShortcut(QKeySequence.StandardKey.Find, self, self.filters.words.setFocus)
        QShortcut(Qt.Key.Key_F5, self, self._present)
        self._ticking = QTimer(self, interval=_WHILE_CHECKING_MS)
        self._ticking.timeout.connect(lambda: None if self.loading.busy else self.shown())
        self.updater.checking.busy_changed.connect(self._on_checking)

    def open_tracker(self, tracker: Tracker) -> None:
        if tracker.id != self.tracker.id:
            self.problem.say("")
            self.updater.say("")
            self.filters.reset()
            self._on_loaded(_Loaded(tracker, [], ""))
            self._empty.hide()
        self.shown()

    def shown(self) -> None:
        def load(_: Progress) -> _Loaded:
            tracker = Trackers(self.workspace.database).get(tracker_id)
            return _Loaded(tracker, lines_of(self.workspace, tracker_id), self.workspace.record.id)

        if (tracker_id := self.tracker.id) and self.shell.current == "tracker":
            self.loading.start(load, self._on_loaded)

    def go_back(self) -> None:
        self.shell.show_screen("trackers")

    def report(self, words: str) -> None:
        self.updater.say(words)

    def check_waiting(self) -> None:
        self._check(lambda line: line.waiting)

    def update_all(self) -> None:
        self._check(lambda line: True)

    def _check(self, wanted: Callable[[TrackerLine], bool]) -> None:
        busy = self.updater.checking.busy
        self.problem.say("Other rows are still being checked. These can follow when that has ended." if busy else "")
        self.updater.start(self.tracker, wanted)
        self.shown()

    def _on_checking(self, busy: bool) -> None:
        if busy:
            self._ticking.start()
        else:
            self._ticking.stop()
        self._show_buttons()
        self.shell.runs_changed.emit()

    def _on_loaded(self, loaded: _Loaded) -> None:
        self.tracker, first = loaded.tracker, not self.lines
        behind = sum(bool(line.answered) and line.row.record_id != loaded.record_id for line in loaded.lines)
        due = f"{behind:,} last checked against another record: press Update" if behind else ""
        self._name.setText(self.tracker.name)
        self._about.setText(dot_separated(counted(len(loaded.lines), "promise"), checked_through(loaded.lines), due))
        if loaded.lines != self.lines or first:
            self.lines = loaded.lines
            self.filters.offer(self.lines)
            self.filters.setVisible(bool(self.lines))
            self._show_rows()
            self._show_buttons()
            if first and self.lines:
                self.table.setFocus()

    def _show_buttons(self) -> None:
        waiting, idle = sum(line.waiting for line in self.lines), not self.updater.checking.busy
        answered = any(line.answered for line in self.lines)
        self._rest.setText(f"Check {counted(waiting, 'remaining row' if answered else 'row')}")
        self._rest.setVisible(idle and waiting > 0)
        self._update.setVisible(answered)
        self._update.setEnabled(idle)
        for button in self._sharing:
            button.setVisible(bool(self.lines))

    def _show_rows(self) -> None:
        wanted = self.filters.wanted(self.lines)
        title, advice = _NO_MATCH if self.lines else _EMPTY
        self._empty.title.setText(title)
        self._empty.advice.setText(advice)
        self._clear.setVisible(bool(self.lines))
        self._empty.setVisible(not wanted)
        self.table.setVisible(bool(wanted))
        self.table.show_lines(wanted)
        self._on_chosen()

    def _on_chosen(self) -> None:
        self.details.show_lines(self.tracker.id, self.table.chosen)

    def _present(self) -> None:
        """Present the listed rows, starting at the selected one. If several are selected, present only those."""
        chosen = self.table.chosen
        lines = [line for line in (chosen if len(chosen) > 1 else self.table.rows.lines) if line.answered]
        if lines:
            first = lines.index(chosen[0]) if chosen and chosen[0] in lines else 0
            present(self.shell, self.tracker.name, [line.row.run_id or "" for line in lines], first)
        else:
            self.shell.toast("None of these promises has been checked yet.")
