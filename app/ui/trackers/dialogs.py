"""The dialogs that name a tracker, and that add or edit one of its promises."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit

from app.ui.pickers.speaker import SpeakerFields
from app.ui.shell.dialog import Dialog
from app.ui.shell.window import Shell
from app.ui.widgets.buttons import Button
from app.ui.widgets.inputs import StatementBox, text_box
from app.ui.widgets.layout import STRETCH, add, field
from receipts_core.store.tracker_rows import TrackerRow
from receipts_core.store.trackers import LONGEST_NAME, Tracker, Trackers
from receipts_core.workspace.tracking.trackers import add_typed


class NameDialog(Dialog):
    def __init__(self, shell: Shell, tracker: Tracker | None, then: Callable[[Tracker], object]) -> None:
        super().__init__(shell, "Name and description" if tracker else "New tracker", 520, 330)
        self._tracker, self._then = tracker, then
        self.name = QLineEdit(tracker.name if tracker else "", maxLength=LONGEST_NAME)
        self.description = text_box("Whose promises these are, and how they were chosen", 84)
        self.description.setPlainText(tracker.description if tracker else "")
        described = field("Description (optional)", self.description, "It stands at the top of the web page.")
        add(self.body, field("Name", self.name), described, STRETCH)
        add(self.footer, STRETCH, Button("Cancel", self.reject, "quiet"), Button("Save", self._save, "primary"))
        self.name.returnPressed.connect(self._save)
        self.name.setFocus()

    def _save(self) -> None:
        name, description, tracker = self.name.text(), self.description.toPlainText(), self._tracker

        def save() -> Tracker:
            trackers = Trackers(self.workspace.database)
            if tracker is None:
                return trackers.create(name, description)
            trackers.rename(tracker.id, name, description)
            return trackers.get(tracker.id)

        if not self.job.busy:
            self.job.start(lambda _: save(), self._on_saved)

    def _on_saved(self, tracker: Tracker) -> None:
        self.accept()
        self._then(tracker)


class PromiseDialog(Dialog):
    """`editing_row` is a row to correct, because it could not be checked as written. With None, a row is added."""

    def __init__(
        self, shell: Shell, tracker_id: str, editing_row: TrackerRow | None, then: Callable[[], object]
    ) -> None:
        super().__init__(shell, "Edit this row" if editing_row else "Add a promise", 760, 310)
        self._tracker_id, self._editing_row, self._then = tracker_id, editing_row, then
        self.statement = StatementBox("The promise, in the senator's words")
        self.speaker = SpeakerFields(self.workspace, Button("Check", self._save, "primary"))
        self.statement.submitted.connect(self._save)
        add(self.body, field("Promise", self.statement), self.speaker, STRETCH)
        add(self.footer, STRETCH, Button("Cancel", self.reject, "quiet"))
        if editing_row:
            self.statement.setPlainText(editing_row.text)
            self.speaker.senator.setText(editing_row.senator)
            self.speaker.date.setText(editing_row.date)
            self.speaker.said_at.setText(editing_row.said_at)
            self.problem.say(editing_row.fault)
        self.statement.setFocus()

    def _save(self) -> None:
        speaker = self.speaker
        typed = self.statement.toPlainText(), speaker.senator.text(), speaker.date.text(), speaker.said_at.text()
        speaker.senator.hide_suggestions()
        if not self.job.busy:
            self.job.start(
                lambda _: add_typed(self.workspace, self._tracker_id, *typed, self._editing_row), self._on_saved
            )

    def _on_saved(self, _: None) -> None:
        self.accept()
        self._then()
