"""The buttons that count, flip or set aside a card. Each press is saved as a revision."""

import asyncio
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from app.ui.results.run import Run
from app.ui.review.bar import correct
from app.ui.shell.dialog import Dialog, confirm
from app.ui.shell.window import Shell
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, add, field
from receipts_core.promise.result import Card, PromiseResult
from receipts_core.promise.review.one_click import Click, clicks_for, is_flip, needs_a_provision
from receipts_core.text.user_input import LONGEST_PERSON_NAME
from receipts_core.trace.events import RunFinished
from receipts_core.trace.tracer import Events, final
from receipts_core.workspace.saved import promise_reviews

_WAYS: dict[Click, str] = {"CONSISTENT": "for the position", "INCONSISTENT": "against the position"}


def _words(click: Click, card: Card) -> str:
    if click == "SET_ASIDE":
        return "Set aside" if card.weight is not None else "Not on the point"
    return f"Flip: count {_WAYS[click]}" if is_flip(click, card) else f"Count {_WAYS[click]}"


class NameDialog(Dialog):
    """Asks for the user's name before their first correction. The name is then kept in the settings."""

    def __init__(self, shell: Shell, then: Callable[[str], object]) -> None:
        super().__init__(shell, "Who is making this change?", 460, 230)
        self._then = then
        self.name = QLineEdit(maxLength=LONGEST_PERSON_NAME)
        self.name.returnPressed.connect(self._go_on)
        add(self.body, field("Your name", self.name, "Each revision says who made it. You are asked once."), STRETCH)
        add(
            self.footer,
            STRETCH,
            Button("Cancel", self.reject, "quiet"),
            Button("Save revision", self._go_on, "primary"),
        )
        self.name.setFocus()

    def _go_on(self) -> None:
        if name := self.name.text().strip():
            self.accept()
            self._then(name)
        else:
            self.problem.say("Give your name.")


class CardButtons(QObject):
    saving = Signal(bool)
    revised = Signal(str, str)
    """With the id of the new revision, and of the item that was clicked."""

    def __init__(self, parent: QObject, shell: Shell, run: Run, result: PromiseResult) -> None:
        super().__init__(parent)
        self._shell, self._run, self._result = shell, run, result
        self.job = Job(self)
        self.job.failed.connect(shell.toast)
        self.job.failed.connect(lambda: self.saving.emit(False))

    def buttons(self, card: Card) -> list[QWidget]:
        buttons = [
            Button(_words(click, card), partial(self._press, card, click), "small") for click in clicks_for(card)
        ]
        if needs_a_provision(card):
            choose = partial(correct, self._shell, self._run, card.item_id)
            buttons.insert(0, Button("Select the provision and count it…", choose, "small"))
        for button in buttons:
            self.saving.connect(button.setDisabled)
        return [*buttons]

    def undo(self, item_id: str) -> None:
        """Save a further revision that takes back the last correction."""
        workspace = self._shell.workspace
        self._save(partial(promise_reviews.undo, workspace, self._run.id), item_id, workspace.settings.reviewer)

    def _press(self, card: Card, click: Click) -> None:
        shell = self._shell

        def revise(name: str) -> Events:
            return promise_reviews.click_item(shell.workspace, self._run.id, name, card.item_id, click)

        def go_on() -> None:
            if name := shell.workspace.settings.reviewer:
                self._save(revise, card.item_id, name)
            else:
                NameDialog(shell, partial(self._save, revise, card.item_id)).open()

        review = self._result.review
        # Undo brings back a reading, and cannot bring back a signature.
        if review and review.by == "person":
            confirm(shell, f"This change voids the review signed by {review.reviewer}.", "Change it", go_on)
        else:
            go_on()

    def _save(self, revise: Callable[[str], Events], item_id: str, name: str) -> None:
        if not self.job.busy:
            self.saving.emit(True)
            self.job.start(lambda _: asyncio.run(final(revise(name))), partial(self._on_saved, item_id))

    def _on_saved(self, item_id: str, ending: RunFinished) -> None:
        if ending.state == "error":
            self.job.failed.emit(ending.headline)
        else:
            self.revised.emit(ending.result["run_id"], item_id)
