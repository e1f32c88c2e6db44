"""History: every saved run, and the queue of those that await review."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from app.ui.history.details import Details
from app.ui.history.filters import Filters
from app.ui.history.table import RunTable
from app.ui.review.run_files import RunFiles
from app.ui.shell.dialog import confirm
from app.ui.shell.links import present
from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell
from app.ui.stepper.compare import compare_runs
from app.ui.theme.current import scaled
from app.ui.theme.tokens import GAP
from app.ui.trackers.track_button import TrackButton
from app.ui.widgets.buttons import Button
from app.ui.widgets.inputs import tabs
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, Flow, add, row
from app.ui.widgets.states import JobProgress, Placeholder, Problem
from app.ui.widgets.text import Text
from receipts_core.errors import InputError
from receipts_core.store.history import PAGE, Filter, History, HistoryEntry, Tab
from receipts_core.text.phrases import counted

_TABS: dict[Tab, str] = {"all": "All", "queue": "Awaiting review", "deleted": "Deleted"}
_EMPTY = {
    "all": ("Nothing here yet", "Every check is saved here. Run one, or drop a colleague's .receipt on the window."),
    "queue": ("Nothing awaits review", "A result that needs a person's word before it is published is listed here."),
    "deleted": ("Nothing is deleted", "What you delete stays here, and can be put back, until you empty it."),
    "filtered": ("No run matches", "Try fewer words, or clear the filters."),
}
# Another window or a batch may be saving runs, and has no way to tell this one.
_REFRESH_MS = 3000


class _Found(NamedTuple):
    entries: list[HistoryEntry]
    total: int


class _Overview(NamedTuple):
    queued: int
    senators: list[str]
    states: list[str]


class HistoryScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "History", fills=True, widest=1400)
        self.body.setSpacing(GAP)
        self.problem, self.filters, self.table = Problem(), Filters(), RunTable()
        self.table.setMinimumHeight(scaled(160))
        self.run_files = RunFiles(self, shell)
        self.finding, self._loading_overview, self._changing = Job(self), Job(self), Job(self)
        self._overview_due = True
        self._wanted = Filter()
        self.tabs = tabs("Which runs", _TABS.values())
        self._count = Text("", "small", wrap=False)
        self._working = JobProgress(self.run_files.job, "Working on the file…")
        self._clear = Button("Clear the filters", self.filters.reset)
        self._empty = Placeholder("history", "", "", self._clear)
        self._empty.hide()
        self._buttons: dict[str, Button] = {
            "open": Button("Open", self._open, "primary"),
            "step": Button("Step through", lambda: shell.open_step(self.table.chosen[0].latest_id), icon="steps"),
            "compare": Button("Compare", self._compare, icon="scales"),
            "track": TrackButton(shell, lambda: [entry.id for entry in self.table.chosen if entry.desk == "promise"]),
            "present": Button("Present", self._present, icon="play"),
            "delete": Button("Delete", self._delete, "danger", "trash"),
            "put_back": Button("Put back", lambda: self._put_back(self._ids()), icon="again"),
            "empty": Button("Empty Deleted…", self._ask_to_empty, "danger", "trash"),
        }
        self.details = Details(self._history, Flow(*self._buttons.values(), gap=GAP))
        self.details.hide()
        add(self.tools, Button("Open a receipt…", self.run_files.choose_receipt, icon="folder"), self._backup_button())
        add(self.body, row(self.tabs, STRETCH, self._count), self.filters, self.problem)
        add(self.body, self._working, self.table, self._empty, self.details)
        for part in (self.table, self._empty):
            self.body.setStretchFactor(part, 1)
        self._connect()

    def _backup_button(self) -> Button:
        button = Button("Backup", icon="download")
        menu = QMenu(button)
        menu.addAction("Back up all runs and notes…", self.run_files.choose_backup)
        menu.addAction("Restore from a backup…", self.run_files.choose_restore)
        button.setMenu(menu)
        return button

    def _connect(self) -> None:
        for part in (self.run_files, self.details, self.finding, self._loading_overview, self._changing):
            part.failed.connect(self.problem.say)
        self.run_files.begun.connect(self.problem.hide)
        self.filters.changed.connect(self._search)
        self.tabs.currentChanged.connect(self._search)
        self._changing.done.connect(lambda: self.shell.runs_changed.emit())
        self.shell.runs_changed.connect(self._refresh)
        self.details.note_saved.connect(self.table.rows.set_note)
        self.table.rows.more_wanted.connect(self._fetch_more)
        self.table.selectionModel().selectionChanged.connect(self._on_chosen)
        self.table.doubleClicked.connect(self._open)
        keys: dict[str, Callable[[], object]] = {"Return": self._open, "Enter": self._open, "Del": self._delete}
        for key, action in keys.items():
            QShortcut(QKeySequence(key), self.table, action, context=Qt.ShortcutContext.WidgetShortcut)
        QShortcut(QKeySequence.StandardKey.Find, self, self.filters.words.setFocus)
        timer = QTimer(self, interval=_REFRESH_MS)
        timer.timeout.connect(lambda: None if self.finding.busy else self._refresh())
        timer.start()

    def _history(self) -> History:
        """Open the saved runs. It is not done at start, so that Restore can be reached with a damaged database."""
        return History(self.workspace.database)

    def shown(self) -> None:
        self.table.setFocus()
        self._refresh()

    def open_files(self, paths: list[Path]) -> None:
        self.run_files.open_receipts(paths)

    def _search(self) -> None:
        try:
            self._wanted = self.filters.wanted(list(_TABS)[self.tabs.currentIndex()])
        except InputError as error:
            self.problem.say(str(error))
            return
        self.problem.say("")
        self._find(PAGE)

    def _refresh(self) -> None:
        if self.shell.current == "history":
            self._overview_due = True
            self._find(max(PAGE, len(self.table.rows.entries)))

    def _find(self, limit: int) -> None:
        wanted = self._wanted
        self.details.save_note()

        def find() -> _Found:
            self.workspace.runs.mark_interrupted()
            history = self._history()
            return _Found(history.find(wanted, limit=limit), history.count(wanted))

        self.finding.start(lambda _: find(), self._on_found)

    def _fetch_more(self) -> None:
        if not self.finding.busy:
            wanted, rows, offset = self._wanted, self.table.rows, len(self.table.rows.entries)
            self.finding.start(lambda _: self._history().find(wanted, offset=offset), rows.extend)

    def _read_overview(self) -> _Overview:
        history = self._history()
        return _Overview(history.count(Filter("queue")), history.senators(), history.states())

    def _on_overview(self, overview: _Overview) -> None:
        self.filters.offer(overview.senators, overview.states)
        self.tabs.setTabText(1, _TABS["queue"] + (f" ({overview.queued:,})" if overview.queued else ""))

    def _on_found(self, found: _Found) -> None:
        # The overview reads every run and no search changes it, so the rows never wait for it.
        if self._overview_due:
            self._overview_due = False
            self._loading_overview.start(lambda _: self._read_overview(), self._on_overview)
        self._count.setText(counted(found.total, "run"))
        if (found.entries, found.total) != (self.table.rows.entries, self.table.rows.total):
            self.table.show_entries(found.entries, found.total)
        filtered = self._wanted != Filter(self._wanted.tab)
        title, advice = _EMPTY["filtered" if filtered else self._wanted.tab]
        self._empty.title.setText(title)
        self._empty.advice.setText(advice)
        self._clear.setVisible(filtered)
        self._empty.setVisible(not found.entries)
        self.table.setVisible(bool(found.entries))
        self._on_chosen()

    def _on_chosen(self) -> None:
        chosen, deleted = self.table.chosen, self._wanted.tab == "deleted"
        self.details.show_entries(chosen)
        self.details.setVisible(bool(chosen))
        one = len(chosen) == 1
        offered = {"open": one, "step": one, "compare": len(chosen) <= 2, "delete": not deleted}
        offered |= {"track": not deleted and any(entry.desk == "promise" for entry in chosen), "present": not deleted}
        for name, button in self._buttons.items():
            button.setVisible(offered.get(name, deleted))

    def _ids(self) -> list[str]:
        return [entry.id for entry in self.table.chosen]

    def _open(self) -> None:
        if chosen := self.table.chosen:
            self.shell.open_run(chosen[0].latest_id)

    def _compare(self) -> None:
        compare_runs(self.shell, *(entry.latest_id for entry in self.table.chosen))

    def _present(self) -> None:
        """Show the selected runs in the presenter, oldest first."""
        present(self.shell, "", [entry.id for entry in reversed(self.table.chosen)])

    def _change(self, change: Callable[[History], None], then: Callable[[], object] = lambda: None) -> None:
        self._changing.start(lambda _: change(self._history()), lambda _: then())

    def _delete(self) -> None:
        if (ids := self._ids()) and self._wanted.tab != "deleted":
            say = partial(self.shell.toast, f"Deleted {counted(len(ids), 'run')}.", "Undo", lambda: self._put_back(ids))
            self._change(lambda history: history.delete(ids), say)

    def _put_back(self, ids: list[str]) -> None:
        self._change(lambda history: history.put_back(ids))

    def _ask_to_empty(self) -> None:
        question = (
            "Remove every deleted run for good, with its revisions, follow-ups, note and stored log? "
            "This cannot be undone. A check that is on a tracker is kept."
        )
        confirm(self, question, "Remove for good", lambda: self._change(self._empty_deleted))

    def _empty_deleted(self, history: History) -> None:
        # Imported here, so that opening History does not load the log desk.
        from receipts_core.workspace.checks.logs import archive

        history.empty_deleted(archive(self.workspace).remove)
