"""Paste a speech, and pick from the promises found in it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from app.ui.pickers.speaker import SpeakerFields
from app.ui.theme.current import scaled
from app.ui.widgets.buttons import Button
from app.ui.widgets.inputs import text_box
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, add, boxed, column, field, row
from app.ui.widgets.states import Problem
from app.ui.widgets.surfaces import Card
from app.ui.widgets.text import Text
from receipts_core.promise.batch.promise_sheet import PromiseRow
from receipts_core.text.dates import parse_date
from receipts_core.workspace.workspace import Workspace

_NONE_FOUND = "No promise with a definite goal was found. If you see one, type it on the Promises screen."
_MAY_MISS = "Receipts looks for promises by their wording, and can miss one. Tick those to check."


def _find(speech: str) -> list[str]:
    from receipts_core.promise.batch.speech import promises_in

    return promises_in(speech)


def _rows(workspace: Workspace, promises: list[str], senator: str, date: str, said_at: str) -> list[PromiseRow]:
    """One row for each promise. A mistake in the name or the date is reported here once, and not on every row."""
    from receipts_core.record.lookup.senators import find_senator, senator_label

    name = senator_label(find_senator(workspace.record, senator))
    day = parse_date(date).isoformat() if date.strip() else ""
    return [PromiseRow(number, name, text, day, said_at) for number, text in enumerate(promises, start=1)]


class SpeechForm(Card):
    picked = Signal(list)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._job, self.problem = workspace, Job(self), Problem()
        self.words = text_box("Paste a speech, a debate answer or an ad", 110)
        self.found = QListWidget()
        self.found.setWordWrap(True)
        self.found.setAccessibleName("Promises found")
        self.found.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.speaker = SpeakerFields(workspace, Button("Check those ticked", self._pick))
        ticks = row(Text(_MAY_MISS, "small"), Button("Tick all", self._tick_all, "link"))
        self._picking = boxed(column(ticks, self.found, self.speaker))
        finding = row(Button("Find the promises", self._find, icon="search"), STRETCH)
        add(self.body, field("Speech", self.words), finding, self._picking, self.problem)
        self._picking.hide()
        self._job.failed.connect(self.problem.say)

    @property
    def _items(self) -> list[QListWidgetItem]:
        return [self.found.item(place) for place in range(self.found.count())]

    def _find(self) -> None:
        speech = self.words.toPlainText()
        self._picking.hide()
        self.problem.say("" if speech.strip() else "Paste the speech first.")
        if speech.strip():
            self._job.start(lambda _: _find(speech), self._on_found)

    def _on_found(self, promises: list[str]) -> None:
        self.found.clear()
        for promise in promises:
            QListWidgetItem(promise, self.found).setCheckState(Qt.CheckState.Unchecked)
        self.found.setFixedHeight(scaled(34) * min(len(promises), 7) + scaled(12))
        self._picking.setVisible(bool(promises))
        self.problem.say("" if promises else _NONE_FOUND)
        self.found.setFocus()

    def _tick_all(self) -> None:
        for item in self._items:
            item.setCheckState(Qt.CheckState.Checked)

    def _pick(self) -> None:
        promises = [item.text() for item in self._items if item.checkState() == Qt.CheckState.Checked]
        typed = (self.speaker.senator.text(), self.speaker.date.text(), self.speaker.said_at.text())
        self.speaker.senator.hide_suggestions()
        self.problem.say("" if promises else "Tick at least one promise.")
        if promises:
            self._job.start(lambda _: _rows(self._workspace, promises, *typed), self.picked.emit)
