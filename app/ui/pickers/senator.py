"""A field that completes a senator's name, state or nickname as it is typed."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QStyledItemDelegate, QWidget

from app.ui.shell.window import Shell
from app.ui.theme.tokens import GAP
from app.ui.widgets.jobs import Job
from receipts_core.workspace.workspace import Workspace

GET_THE_RECORD = "Not in the sample. Get the real record…"


def _matching(workspace: Workspace, typed: str) -> list[str]:
    from receipts_core.record.lookup.senators import matching_senators, senator_label

    labels = [senator_label(senator) for senator in matching_senators(workspace.record, typed)]
    return [GET_THE_RECORD] if not labels and workspace.record.manifest.sample else labels


class _Names(QCompleter):
    def pathFromIndex(self, index: QModelIndex | QPersistentModelIndex) -> str:
        """The text that a chosen suggestion puts in the field. The link to the real record changes nothing."""
        return self.completionPrefix() if index.data() == GET_THE_RECORD else super().pathFromIndex(index)


class SenatorPicker(QLineEdit):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(placeholderText="Name or state")
        self._workspace = workspace
        self._job = Job(self)
        self.matches = QStringListModel(self)
        self._completer = _Names(self.matches, self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._completer.setMaxVisibleItems(8)
        self.setCompleter(self._completer)
        if popup := self._completer.popup():
            # The completer's own delegate ignores the style sheet.
            popup.setItemDelegate(QStyledItemDelegate(popup))
            popup.setAccessibleName("Matching senators")
        self._completer.activated[QModelIndex].connect(self._on_chosen)  # type: ignore[index]
        self.textEdited.connect(self._look_up)

    def hide_suggestions(self) -> None:
        """Cancel any look-up and close the list of names."""
        self._job.abandon()
        if popup := self._completer.popup():
            popup.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self._look_up(self.text())
        super().keyPressEvent(event)

    def _on_chosen(self, index: QModelIndex) -> None:
        if index.data() == GET_THE_RECORD:
            # The field may be in a dialog, which would otherwise stay over the Record screen.
            window: QWidget | None = self.window()
            while window and not isinstance(window, Shell):
                window.close()
                window = window.parentWidget()
            if isinstance(window, Shell):
                window.show_screen("record")

    def _look_up(self, typed: str) -> None:
        self._job.start(lambda _: _matching(self._workspace, typed), self._offer)

    def _offer(self, labels: list[str]) -> None:
        self.matches.setStringList(labels)
        if popup := self._completer.popup():
            popup.setMinimumWidth(popup.sizeHintForColumn(0) + 2 * GAP if GET_THE_RECORD in labels else 0)
        if self.hasFocus():
            self._completer.complete()
