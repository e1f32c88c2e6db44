"""Bring promises in from a spreadsheet or a speech, and check them all."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox

from app.ui.batches.sheet import BatchSheet
from app.ui.batches.speech import SpeechForm
from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell
from app.ui.widgets.files import DropZone
from app.ui.widgets.inputs import tabs
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, add, boxed, column, row
from app.ui.widgets.page import reveal
from app.ui.widgets.states import JobProgress, Problem
from app.ui.widgets.text import Text
from receipts_core.promise.batch.rows import PromiseRow, read_promises
from receipts_core.sheets.reading import SUFFIXES

_COLUMNS = (
    "It needs a header row with “Senator” and “Promise”, and may have “Date” and “Source”. A title above it is fine."
)
_DATE_ORDERS = {"Do not guess": None, "Month first: March 4": False, "Day first: April 3": True}
_STILL_CHECKING = "These rows are still being checked. Cancel that, or let it finish, before you bring in others."


class BatchScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Batches", "Many promises at once. Each row is a full check, saved in History.")
        self._path: Path | None = None
        self.tabs = tabs("Where the promises come from", ("A spreadsheet", "A speech"))
        patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
        drop = DropZone("Drop a CSV or Excel file of promises here", f"Spreadsheets ({patterns})")
        self.date_order = QComboBox()
        self.date_order.addItems(list(_DATE_ORDERS))
        self.date_order.setAccessibleName("Dates like 03/04/2024")
        dates = row(Text("Dates like 03/04/2024", "caption", wrap=False), self.date_order, STRETCH)
        self._spreadsheet, self.speech = boxed(column(drop, Text(_COLUMNS, "small"), dates)), SpeechForm(self.workspace)
        self.problem, self.sheet, self._reading = Problem(), BatchSheet(shell), Job(self)
        sources = column(row(self.tabs, STRETCH), self._spreadsheet, self.speech)
        add(self.body, sources, JobProgress(self._reading, "Reading the file…"), self.problem, self.sheet)

        self._on_tab(0)
        self.tabs.currentChanged.connect(self._on_tab)
        self.date_order.currentIndexChanged.connect(lambda _: self._read(again=True))
        self._reading.failed.connect(self.problem.say)
        drop.chosen.connect(self.open_files)
        self.speech.picked.connect(self._on_picked)

    def open_files(self, paths: list[Path]) -> None:
        if paths and self._is_free():
            self.tabs.setCurrentIndex(0)
            self._path = paths[0]
            self._read()
            if paths[1:]:
                self.shell.toast(f"A batch is one file, so only {paths[0].name} was opened.")

    def _is_free(self) -> bool:
        self.problem.say(_STILL_CHECKING if self.sheet.busy else "")
        return not self.sheet.busy

    def _read(self, *, again: bool = False) -> None:
        path, day_first = self._path, _DATE_ORDERS[self.date_order.currentText()]
        if path and self._is_free():
            self._reading.start(
                lambda _: read_promises(path, day_first=day_first), partial(self.sheet.load, path.stem, again=again)
            )

    def _on_picked(self, rows: list[PromiseRow]) -> None:
        if self._is_free():
            self._path = None
            self._reading.abandon()
            self.sheet.load("Speech", rows)
            self.sheet.ask_then_check()
        reveal(self.sheet)

    def _on_tab(self, place: int) -> None:
        self._spreadsheet.setVisible(place == 0)
        self.speech.setVisible(place == 1)
