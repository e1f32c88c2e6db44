"""The promise or claim, the senator, and when and where it was said."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor

from app.ui.pickers.speaker import SpeakerFields
from app.ui.results.ask import Ask, StatementKind
from app.ui.theme.tokens import GAP
from app.ui.widgets.buttons import Button
from app.ui.widgets.inputs import StatementBox
from app.ui.widgets.layout import STRETCH, Flow, boxed, clear, column, field, row
from app.ui.widgets.states import Problem
from app.ui.widgets.surfaces import Card, Notice
from app.ui.widgets.text import Text
from receipts_core.workspace.workspace import Workspace

_NAMES: dict[StatementKind, str] = {"promise": "a promise", "claim": "a claim about votes"}


class PromiseForm(Card):
    submitted = Signal()

    def __init__(self, workspace: Workspace, problem: Problem) -> None:
        self.statement, self.problem, self._question = (
            StatementBox("“I will…”, or “Smith voted against…”"),
            problem,
            column(),
        )
        self._filled, self._checked_as = Ask(""), column()
        speaker = SpeakerFields(workspace, Button("Check", lambda: self.submitted.emit(), "primary"))
        self.senator, self.date, self.said_at = speaker.senator, speaker.date, speaker.said_at
        super().__init__(
            field("A promise, or a claim about a senator's votes", self.statement),
            speaker,
            problem,
            self._question,
            self._checked_as,
            gap=GAP + 2,
        )
        self.statement.submitted.connect(self.submitted)

    @property
    def ask(self) -> Ask:
        typed = (self.statement.toPlainText(), self.senator.text(), self.date.text(), self.said_at.text())
        text, senator, date, said_at = (words.strip() for words in typed)
        # What a person settled about a statement holds until its words are changed.
        chosen = self._filled if text == self._filled.text.strip() else Ask("")
        return replace(chosen, text=text, senator=senator, date=date, said_at=said_at)

    def fill(self, ask: Ask) -> None:
        self._filled = ask
        self.statement.setPlainText(ask.text)
        self.statement.moveCursor(QTextCursor.MoveOperation.End)
        for line, words in ((self.senator, ask.senator), (self.date, ask.date), (self.said_at, ask.said_at)):
            line.setText(words)
            line.setCursorPosition(0)
        self.clear_messages()

    def clear_messages(self) -> None:
        """Remove the error, question and note that the last check left in the form."""
        self.senator.hide_suggestions()
        self.problem.say("")
        clear(self._question)
        clear(self._checked_as)

    def show_checked_as(self, kind: StatementKind) -> None:
        other: StatementKind = "claim" if kind == "promise" else "promise"
        switch = Button(f"Check it as {_NAMES[other]} instead", partial(self._switch, other), "link")
        self._checked_as.addWidget(
            boxed(row(Text(f"Checked as {_NAMES[kind]}.", "small", wrap=False), switch, STRETCH))
        )

    def _switch(self, kind: StatementKind) -> None:
        self._filled = replace(self.ask, check_as=kind, fields={})
        self.statement.setFocus()
        self.submitted.emit()

    def ask_which(self, question: str, senators: Sequence[str]) -> None:
        buttons = [Button(label, partial(self._pick, label)) for label in senators]
        self._question.addWidget(Notice(question, "accent", Flow(*buttons), icon="person"))
        buttons[0].setFocus()

    def _pick(self, label: str) -> None:
        self.senator.setText(label)
        self.senator.setFocus()
        self.submitted.emit()
