"""What every dialog that saves a person's work has: the reviewer's name, one way to save, and what went wrong."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QLineEdit,
    QMessageBox,
    QWidget,
)

from app.ui.shell.window import Shell
from app.ui.theme.current import scaled
from app.ui.theme.tokens import GAP, ROOM
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, Part, SideBySide, add, boxed, column, row, tab_in_reading_order
from app.ui.widgets.page import Pane
from app.ui.widgets.states import Problem
from app.ui.widgets.text import Text
from receipts_core.text.user_input import LONGEST_PERSON_NAME
from receipts_core.trace.events import RunFinished
from receipts_core.trace.tracer import Events, final

T = TypeVar("T")


class Dialog(QDialog):
    """A dialog over the window, which it never outgrows. A subclass fills `body` and `foot`."""

    def __init__(self, shell: Shell, title: str, width: int, height: int) -> None:
        super().__init__(shell)
        self.shell, self.workspace = shell, shell.workspace
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.problem, self.job = Problem(), Job(self)
        self.job.failed.connect(self.problem.say)
        self.body, self.footer = column(), row()
        # On a small screen the body scrolls, so that the foot stays within reach.
        pane = self.pane = Pane()
        pane.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        pane.set_content(boxed(self.body))
        self._layout = column(Text(title, "heading"), pane, self.problem, margin=ROOM)
        self.setLayout(self._layout)
        self.resize(QSize(scaled(width), scaled(height)).boundedTo(shell.size() - QSize(2 * GAP, 4 * GAP)))

    def open(self) -> None:
        add(self._layout, self._footer_row())
        super().open()

    def _footer_row(self) -> Part:
        return self.footer

    def focusNextPrevChild(self, forward: bool) -> bool:
        tab_in_reading_order(self._layout)
        return super().focusNextPrevChild(forward)


class SignedDialog(Dialog):
    """Saves something about a run under the user's name."""

    least_footer_width = 480
    """In a narrower dialog, the buttons go under the name field."""

    def __init__(self, shell: Shell, run_id: str, title: str, width: int, height: int) -> None:
        super().__init__(shell, title, width, height)
        self.run_id = run_id
        self.name = QLineEdit(self.workspace.settings.reviewer, maxLength=LONGEST_PERSON_NAME)
        self.name.setAccessibleName("Your name")
        self.name.setMaximumWidth(scaled(200))
        self.who = row(Text("Your name", "caption", wrap=False), self.name, STRETCH)
        add(self.footer, STRETCH, Button("Cancel", self.reject, "quiet"))
        self._saving = False
        self.job.failed.connect(lambda: setattr(self, "_saving", False))

    def _footer_row(self) -> Part:
        parts = row(self.who, self.footer)
        parts.setStretchFactor(self.who, 1)
        return SideBySide(parts, self.least_footer_width)

    def save_addition(self, write: Callable[[str], object], done: str) -> None:
        """Save a rating or outside evidence. `write` is given the user's name, on another thread."""

        def saved(_: object) -> None:
            self.shell.runs_changed.emit()
            self.accept()
            self.shell.toast(done)

        self._start(write, saved)

    def _start(self, write: Callable[[str], T], on_saved: Callable[[T], None]) -> None:
        if not self._saving:
            self._saving, name = True, self.name.text()
            if not name.strip():
                self.name.setFocus()
            self.problem.say("")
            self.job.start(lambda _: write(name), on_saved)

    def has_unsaved_work(self) -> bool:
        return False

    def reject(self) -> None:
        # Otherwise something could be saved that the window never shows.
        if self._saving:
            return
        if self.has_unsaved_work():
            # One stray Escape must not cost a review that is half done.
            confirm(self, "Leave this page? Your changes have not been saved.", "Leave", super().reject)
        else:
            super().reject()


class RevisionDialog(SignedDialog):
    revised = Signal(str)
    """With the id of the new revision."""

    def save(
        self,
        revise: Callable[[str], Events],
        rate: Callable[[str, str], object] | None = None,
        *,
        then: Callable[[str], object] | None = None,
    ) -> None:
        """On another thread, `revise` is given the reviewer's name, and `rate` the new revision's id and the name.

        `then` is given that id once the dialog has closed.
        """

        def write(name: str) -> RunFinished:
            ending = asyncio.run(final(revise(name)))
            if rate and ending.state != "error":
                # If the rating cannot be saved, the next attempt builds on the revision that was.
                self.run_id = ending.result["run_id"]
                rate(self.run_id, name)
            return ending

        self._start(write, partial(self._on_saved, then))

    def _on_saved(self, then: Callable[[str], object] | None, ending: RunFinished) -> None:
        self._saving = False
        self.shell.runs_changed.emit()
        if ending.state == "error":
            self.problem.say(ending.headline)
            return
        run_id = ending.result["run_id"]
        self.revised.emit(run_id)
        self.accept()
        self.shell.open_run(run_id)
        self.shell.toast("Saved as a new revision. The earlier one is kept as it was.")
        if then:
            then(run_id)


def confirm(parent: QWidget, question: str, action: str, then: Callable[[], object]) -> None:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Receipts", question, QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.addButton(action, QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: then())
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    box.open()
