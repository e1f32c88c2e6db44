"""The promise, the senator, and when and where it was said."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QSizePolicy, QTextEdit

from app.ui.promise.ask import Ask
from app.ui.promise.senator_picker import SenatorPicker
from app.ui.theme.look import scaled
from app.ui.theme.tokens import GAP
from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import Flow, clear, column, field, row
from app.ui.widgets.states import Problem
from app.ui.widgets.surfaces import Card, Notice
from app.ui.widgets.text import tip
from receipts_core.workspace.workspace import Workspace

_MOST_LINES = 5
_ROOM_FOR_ONE_ROW = 620


class Statement(QTextEdit):
    """One line that grows with what is typed. Return submits it."""

    submitted = Signal()

    def __init__(self, placeholder: str) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True, placeholderText=placeholder)
        self.setProperty("role", "quote")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        line, margins = self.fontMetrics().height(), self.contentsMargins()
        text = min(
            max(self.document().size().height(), line + 2 * self.document().documentMargin()), line * _MOST_LINES
        )
        return QSize(0, round(text) + margins.top() + margins.bottom() + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submitted.emit()
        else:
            super().keyPressEvent(event)


class PromiseForm(Card):
    submitted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(gap=GAP + 2)
        self.statement = Statement("I will…")
        self.senator = SenatorPicker(workspace)
        self.date = QLineEdit(placeholderText="YYYY-MM-DD")
        self.said_at = QLineEdit(placeholderText="A link, speech or advert")
        tip(self.date, "With a date, only later acts count.")
        tip(self.said_at, "Without a source, Receipts speaks of a position, not of a promise.")
        self.problem = Problem()
        self._question = column()
        check = Button("Check", self.submitted.emit, "primary")
        details = self._details = row()
        details.addLayout(field("Senator", self.senator), 5)
        details.addLayout(field("Date said (optional)", self.date), 3)
        details.addLayout(field("Source (optional)", self.said_at), 5)
        details.addWidget(check, alignment=Qt.AlignmentFlag.AlignBottom)
        self.body.addLayout(field("Promise", self.statement))
        self.body.addLayout(details)
        self.body.addWidget(self.problem)
        self.body.addLayout(self._question)
        self.statement.submitted.connect(self.submitted)
        for line in (self.senator, self.date, self.said_at):
            line.returnPressed.connect(self.submitted)

    @property
    def ask(self) -> Ask:
        typed = (self.statement.toPlainText(), self.senator.text(), self.date.text(), self.said_at.text())
        return Ask(*(words.strip() for words in typed))

    def fill(self, ask: Ask) -> None:
        self.statement.setPlainText(ask.text)
        self.statement.moveCursor(QTextCursor.MoveOperation.End)
        for line, words in ((self.senator, ask.senator), (self.date, ask.date), (self.said_at, ask.said_at)):
            line.setText(words)
            line.setCursorPosition(0)
        self.settle()

    def settle(self) -> None:
        """Take down what was said about the last attempt."""
        self.senator.settle()
        self.problem.say("")
        clear(self._question)

    def ask_which(self, question: str, senators: Sequence[str]) -> None:
        buttons = [Button(label, partial(self._pick, label)) for label in senators]
        self._question.addWidget(Notice(question, "accent", Flow(*buttons), icon="person"))
        buttons[0].setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow = self.width() < scaled(_ROOM_FOR_ONE_ROW)
        self._details.setDirection(QBoxLayout.Direction.TopToBottom if narrow else QBoxLayout.Direction.LeftToRight)

    def _pick(self, label: str) -> None:
        self.senator.setText(label)
        self.senator.setFocus()
        self.submitted.emit()
