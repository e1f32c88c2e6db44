"""Widgets for a screen that is empty, loading or has failed. Each says what to do next."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QWidget

from app.ui.theme.tokens import MARGIN, TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.surfaces import Icon, Notice
from app.ui.widgets.text import Text, announce

_STEPS = 1000


class Placeholder(QWidget):
    """An icon, a title and advice, for a place that has nothing to show yet."""

    def __init__(self, icon: str, title: str, advice: str, *actions: QWidget) -> None:
        super().__init__()
        self.title, self.advice = Text(title, "heading"), Text(advice, "muted")
        for label in (self.title, self.advice):
            label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        sign = row(STRETCH, Icon(icon, "faint", 36), STRETCH)
        buttons = row(STRETCH, *actions, STRETCH)
        self.setLayout(column(STRETCH, sign, self.title, self.advice, buttons, STRETCH, margin=MARGIN))


class Problem(Notice):
    """An error notice, hidden until it has a message. Connect a job's `failed` to `say`."""

    def __init__(self) -> None:
        super().__init__("", "bad")
        self.hide()

    def say(self, sentence: str) -> None:
        self.words.setText(sentence)
        self.setAccessibleName(sentence)
        self.setVisible(bool(sentence))
        if sentence:
            announce(self, sentence)


class JobProgress(QWidget):
    """What a job is doing and how far it is, with a way to cancel. Shown only while it runs."""

    def __init__(self, job: Job, doing: str = "Working…") -> None:
        super().__init__()
        self._opening_words = doing
        self._doing = Text(doing, "muted")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self.setLayout(column(row(self._doing, Button("Cancel", job.cancel, "quiet")), self._bar, gap=TIGHT))
        job.progressed.connect(self._on_progressed)
        job.busy_changed.connect(self._on_busy_changed)
        if not job.busy:
            self.hide()

    def _on_busy_changed(self, busy: bool) -> None:
        self._on_progressed(self._opening_words, 0, 0)
        self.setVisible(busy)

    def _on_progressed(self, doing: str, done: int, total: int) -> None:
        self._doing.setText(doing)
        # In thousandths, because a count of bytes can overflow the bar's own range.
        self._bar.setRange(0, _STEPS if total else 0)
        self._bar.setValue(min(_STEPS, done * _STEPS // total) if total else 0)
