"""Bring promises in from a spreadsheet or a speech, as a batch of their own or onto a tracker."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QVBoxLayout, QWidget

from app.ui.batches.speech import SpeechForm
from app.ui.shell.links import BaseTrackerScreen, open_tracker
from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell
from app.ui.widgets.buttons import Button
from app.ui.widgets.files import DropZone
from app.ui.widgets.grid import Grid, Line
from app.ui.widgets.inputs import dropdown, tabs
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, add, boxed, column, row
from app.ui.widgets.page import scroll_into_view
from app.ui.widgets.states import JobProgress, Problem
from app.ui.widgets.surfaces import Notice
from app.ui.widgets.text import Text
from receipts_core.promise.batch.promise_sheet import PromiseRow, read_promises
from receipts_core.sheets.tables import SUFFIXES
from receipts_core.store.trackers import Tracker, Trackers
from receipts_core.text.phrases import counted
from receipts_core.workspace.checks.vote_claim_sheets import is_sheet_of_claims
from receipts_core.workspace.tracking.trackers import add_promises

_HEADER = "It needs columns headed “Senator” and “Promise”, and may have “Date” and “Source”."
_DATE_ORDERS = {"Do not guess": None, "Month first: March 4": False, "Day first: April 3": True}
_COLUMNS = {"Row": 64, "Senator": 180, "Promise": 0, "Date": 110, "Source": 180}
_MOST_FAULTS_SHOWN = 5


def _promises_in(path: Path, day_first: bool | None) -> list[PromiseRow] | None:
    """The sheet's promises, or None if it is a sheet of claims about votes, which has a screen of its own."""
    return None if is_sheet_of_claims(path) else read_promises(path, day_first=day_first)


class BatchScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "A sheet or a speech", "Many promises at once. Each is a full check, and is saved.")
        self.body.insertLayout(0, self.back_link())
        self._path: Path | None = None
        self._wanted: str | None = None
        self.rows: Sequence[PromiseRow] = ()
        self.problem, self._reading, self._listing, self._saving = Problem(), Job(self), Job(self), Job(self)
        self.tabs = tabs("Where the promises come from", ("A spreadsheet", "A speech"))
        self.destination, self.speech = dropdown(), SpeechForm(self.workspace)
        self.destination.setAccessibleName("Save in")
        self.destination.setMinimumContentsLength(22)
        choices = row(self.tabs, STRETCH, Text("Save in", "caption", wrap=False), self.destination)
        self._spreadsheet = boxed(column(self._file_form(), self._preview()))
        add(self.body, column(choices, self.problem, self._spreadsheet, self.speech))

        self._on_tab(0)
        self.tabs.currentChanged.connect(self._on_tab)
        self.date_order.currentIndexChanged.connect(self._read)
        for job in (self._reading, self._listing, self._saving):
            job.failed.connect(self.problem.say)
        self.speech.picked.connect(partial(self._save, "Speech"))

    def _file_form(self) -> QVBoxLayout:
        patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
        drop = DropZone("Drop a CSV or Excel file of promises here", f"Spreadsheets ({patterns})")
        drop.chosen.connect(self.open_files)
        self.date_order = QComboBox()
        self.date_order.addItems(list(_DATE_ORDERS))
        self.date_order.setAccessibleName("Dates like 03/04/2024")
        dates = row(Text(_HEADER, "small"), Text("Dates like 03/04/2024", "caption", wrap=False), self.date_order)
        return column(drop, dates, JobProgress(self._reading, "Reading the file…"))

    def _preview(self) -> QWidget:
        self._title, self._faults = Text("", "heading"), Notice("", "caution")
        self._start = Button("Check", lambda: self._save(self._title.text(), self.rows), "primary")
        self._table = Grid("Rows of the file", _COLUMNS, lambda place: None, most=7)
        self._rows_read = boxed(column(row(self._title, self._start), self._faults, self._table))
        self._rows_read.hide()
        return self._rows_read

    def shown(self) -> None:
        # A sheet that is dropped on a tracker, or asked for from one, is meant for it.
        came_from = self.shell.previous
        self._wanted = came_from.tracker.id if isinstance(came_from, BaseTrackerScreen) else None
        self._listing.start(lambda _: Trackers(self.workspace.database).all(), self._on_listed)

    def _on_listed(self, saved: list[Tracker]) -> None:
        self.destination.clear()
        self.destination.addItem("A new batch", None)
        for tracker in saved:
            if not tracker.is_batch or tracker.id == self._wanted:
                self.destination.addItem(tracker.name, tracker.id)
        self.destination.setCurrentIndex(max(0, self.destination.findData(self._wanted)))

    def open_files(self, paths: list[Path]) -> None:
        if paths:
            self.tabs.setCurrentIndex(0)
            self._path = paths[0]
            self._read()
            if paths[1:]:
                self.shell.toast(f"A batch is one file, so only {paths[0].name} was opened.")

    def _read(self) -> None:
        day_first = _DATE_ORDERS[self.date_order.currentText()]
        self.problem.say("")
        self._rows_read.hide()
        if path := self._path:
            self._reading.start(lambda _: _promises_in(path, day_first), partial(self._on_read, path))

    def _on_read(self, path: Path, rows: list[PromiseRow] | None) -> None:
        if rows is None:
            self.shell.show_screen("claims").open_files([path])
            return
        self.rows, faults = rows, [f"{each.place}: {each.fault}" for each in rows if each.fault]
        more = len(faults) - _MOST_FAULTS_SHOWN
        rest = [f"And {counted(more, 'more row')}."] if more > 0 else []
        self._title.setText(path.stem)
        self._start.setText(f"Check {counted(len(rows) - len(faults), 'row')}")
        self._faults.words.setText(
            "\n".join([*faults[:_MOST_FAULTS_SHOWN], *rest, "These can be corrected afterwards."])
        )
        self._faults.setVisible(bool(faults))
        self._table.show_lines([Line((each.number, each.senator, each.text, each.date, each.said_at)) for each in rows])
        self._rows_read.show()
        scroll_into_view(self._rows_read)

    def _save(self, name: str, rows: Sequence[PromiseRow]) -> None:
        def save() -> tuple[Tracker, int]:
            trackers = Trackers(self.workspace.database)
            tracker = trackers.get(chosen) if chosen else trackers.create(name, is_batch=True)
            return tracker, len(rows) - len(add_promises(self.workspace, tracker.id, rows))

        chosen = self.destination.currentData()
        if not self._saving.busy:
            self._saving.start(lambda _: save(), lambda saved: self._on_saved(*saved))

    def _on_saved(self, tracker: Tracker, repeats: int) -> None:
        self._path = None
        self._rows_read.hide()
        open_tracker(self.shell, tracker).check_waiting()
        if repeats:
            self.shell.toast(f"{counted(repeats, 'promise was', 'promises were')} already on this tracker.")

    def _on_tab(self, place: int) -> None:
        self._spreadsheet.setVisible(place == 0)
        self.speech.setVisible(place == 1)
