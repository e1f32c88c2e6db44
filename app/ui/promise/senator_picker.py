"""A field that completes a senator's name, state or nickname as it is typed."""

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QStyledItemDelegate

from app.ui.widgets.jobs import Job
from receipts_core.workspace.workspace import Workspace


def _matching(workspace: Workspace, typed: str) -> list[str]:
    from receipts_core.record.senators import matching_senators, senator_label

    return [senator_label(senator) for senator in matching_senators(workspace.record, typed)]


class SenatorPicker(QLineEdit):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(placeholderText="Name or state")
        self._workspace = workspace
        self._job = Job(self)
        self.matches = QStringListModel(self)
        self._completer = QCompleter(self.matches, self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setMaxVisibleItems(8)
        self.setCompleter(self._completer)
        if popup := self._completer.popup():
            # The completer's own delegate ignores the style sheet.
            popup.setItemDelegate(QStyledItemDelegate(popup))
            popup.setAccessibleName("Matching senators")
        self.textEdited.connect(self._look_up)

    def settle(self) -> None:
        """Stop offering names."""
        self._job.abandon()
        if popup := self._completer.popup():
            popup.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self._look_up(self.text())
        super().keyPressEvent(event)

    def _look_up(self, typed: str) -> None:
        self._job.start(lambda _: _matching(self._workspace, typed), self._offer)

    def _offer(self, labels: list[str]) -> None:
        self.matches.setStringList(labels)
        if self.hasFocus():
            self._completer.complete()
