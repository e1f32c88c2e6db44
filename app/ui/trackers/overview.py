"""Every tracker and saved batch."""

from functools import partial
from importlib import import_module

from PySide6.QtWidgets import QGridLayout

from app.ui.review.run_files import RunFiles
from app.ui.shell.links import open_tracker
from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell
from app.ui.theme.tokens import GAP, ROOM
from app.ui.widgets.buttons import Button, ChoiceCard
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import Flow, add, clear, column
from app.ui.widgets.states import JobProgress, Placeholder, Problem
from app.ui.widgets.text import Text, dot_separated
from receipts_core.store.trackers import Tracker, Trackers
from receipts_core.text.phrases import counted

_COLUMNS = 3
_BATCHES_AT_FIRST = 12
_PURPOSE = "Saved lists of promises, checked again as the Senate votes."
_EMPTY = "Start one from a spreadsheet or a speech, or press “Add to a tracker” on any check or in History."


class TrackersScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Trackers", _PURPOSE)
        self.problem, self.loading, self.run_files = Problem(), Job(self), RunFiles(self, shell)
        self._lists, self._warming = column(gap=ROOM), Job(self)
        self._shown: list[Tracker] | None = None
        starts = Flow(
            Button("New tracker…", self._new, "primary", "plus"),
            Button("Check a sheet or a speech…", partial(shell.show_screen, "batches"), icon="table"),
            Button("Import a colleague's…", self.run_files.choose_receipt, icon="folder"),
            gap=GAP,
        )
        add(self.body, starts, JobProgress(self.run_files.job, "Reading the file…"), self.problem, self._lists)
        for part in (self.loading, self.run_files):
            part.failed.connect(self.problem.say)
        self.run_files.begun.connect(self.problem.hide)

    def shown(self) -> None:
        self.loading.start(lambda _: Trackers(self.workspace.database).all(), self._on_loaded)
        # While the user chooses, so that the tracker opens at once.
        self._warming.start(lambda _: import_module("app.ui.trackers.screen"))

    def _new(self) -> None:
        from app.ui.trackers.dialogs import NameDialog

        NameDialog(self.shell, None, lambda tracker: open_tracker(self.shell, tracker)).open()

    def _on_loaded(self, saved: list[Tracker]) -> None:
        if saved != self._shown:
            self._shown = saved
            self._list(saved, _BATCHES_AT_FIRST)

    def _list(self, saved: list[Tracker], most_batches: int) -> None:
        trackers, batches = [each for each in saved if not each.is_batch], [each for each in saved if each.is_batch]
        clear(self._lists)
        add(self._lists, self._cards(trackers) if trackers else Placeholder("table", "No trackers yet", _EMPTY))
        if batches:
            about = Text("Each sheet or speech that was checked. Rename one to keep it as a tracker.", "muted")
            add(self._lists, column(Text("Batches", "heading"), about, self._cards(batches[:most_batches])))
        if batches[most_batches:]:
            add(self._lists, Button(f"Show all {len(batches):,} batches", partial(self._list, saved, len(batches))))

    def _cards(self, trackers: list[Tracker]) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(GAP)
        for number, tracker in enumerate(trackers):
            flagged = f"{tracker.to_look_at:,} to look at" if tracker.to_look_at else ""
            facts = dot_separated(counted(tracker.size, "promise"), flagged)
            card = ChoiceCard(tracker.name, facts, partial(open_tracker, self.shell, tracker))
            grid.addWidget(card, *divmod(number, _COLUMNS))
        for place in range(_COLUMNS):
            grid.setColumnStretch(place, 1)
        return grid
