"""The screen that shows one bill, vote or senator, and remembers the way back."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from PySide6.QtWidgets import QWidget

from app.ui.record.bill import read_bill
from app.ui.record.senator import read_senator
from app.ui.record.vote import read_vote
from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell
from app.ui.theme.tokens import ROOM
from app.ui.widgets.grid import Destination
from app.ui.widgets.jobs import GradualBuild, Job
from app.ui.widgets.layout import add, clear, column
from app.ui.widgets.states import JobProgress, Problem

# Each reads what it needs on a thread, and returns a generator that makes the widgets once it is run on the UI's.
_READERS = {"item": read_bill, "senator": read_senator}


def open_destination(shell: Shell, place: Destination) -> None:
    """Show a page of the record from any screen."""
    cast(RecordPage, shell.show_screen("record_page")).begin(place)


class RecordPage(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.setAccessibleName("A page of the record")
        self._visited: list[Destination] = []
        self.job, self._problem = Job(self), Problem()
        self.building: GradualBuild | None = None
        self._content = column(gap=ROOM)
        add(self.body, self.back_link(), JobProgress(self.job, "Reading the record…"), self._problem, self._content)
        self.job.failed.connect(self._problem.say)

    def begin(self, place: Destination) -> None:
        self._visited = []
        self.go(place)

    def go(self, place: Destination) -> None:
        if place.kind == "run":
            self.shell.open_run(place.id)
            return
        self._visited.append(place)
        if self.building:
            self.building.stop()
            self.building.deleteLater()
            self.building = None
        clear(self._content)
        self._problem.say("")
        # A vote's page opens dialogs, and so needs the window.
        read = partial(read_vote, self.shell) if place.kind == "vote" else partial(_READERS[place.kind], self.workspace)
        self.job.start(lambda _: read(place.id, self.go), self._build)

    def _build(self, parts: Iterator[QWidget]) -> None:
        self.building = GradualBuild(self, (add(self._content, part) for part in parts))

    def go_back(self) -> None:
        if len(self._visited) > 1:
            self._visited.pop()
            self.go(self._visited.pop())
        else:
            self.shell.go_back()
