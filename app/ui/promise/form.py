"""The promise, the senator, and when and where it was said."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor

from app.ui.promise.ask import Ask
from app.ui.promise.speaker import Speaker
from app.ui.theme.tokens import GAP
from app.ui.widgets.buttons import Button
from app.ui.widgets.inputs import Statement
from app.ui.widgets.layout import Flow, clear, column, field
from app.ui.widgets.states import Problem
from app.ui.widgets.surfaces import Card, Notice
from receipts_core.workspace.workspace import Workspace


class PromiseForm(Card):
    submitted = Signal()

    def __init__(self, workspace: Workspace, problem: Problem) -> None:
        self.statement, self.problem, self._question = Statement("I will…"), problem, column()
        speaker = Speaker(workspace, Button("Check", lambda: self.submitted.emit(), "primary"))
        self.senator, self.date, self.said_at = speaker.senator, speaker.date, speaker.said_at
        super().__init__(field("Promise", self.statement), speaker, problem, self._question, gap=GAP + 2)
        self.statement.submitted.connect(self.submitted)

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

    def _pick(self, label: str) -> None:
        self.senator.setText(label)
        self.senator.setFocus()
        self.submitted.emit()
