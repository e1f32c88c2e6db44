"""Ask one position of the whole Senate."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from app.ui.promise.ask import Ask
from app.ui.promise.form import Statement
from app.ui.results.run_view import RunView
from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell
from app.ui.theme.look import scaled
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import add, field, row
from app.ui.widgets.states import Placeholder, Problem
from app.ui.widgets.surfaces import Card
from app.ui.widgets.text import Text
from receipts_core.trace.events import RunStarted
from receipts_core.trace.tracer import Events
from receipts_core.workspace.workspace import Workspace

_PAID = "This counts as one paid check, but the models read every senator's closest bills: often over a hundred texts."
_ADVICE = "Type a position, such as “I will raise the minimum wage”. Every seat in the chart opens its own receipt."


def _events(workspace: Workspace, ask: Ask, offline: bool) -> Events:
    from receipts_core.workspace.senate import check_senate

    return check_senate(workspace, ask.text, ask.date, offline=offline)


def _is_paid(workspace: Workspace) -> bool:
    from receipts_core.workspace.models import reader_mode

    return reader_mode(workspace).paid


class SenateScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Whole Senate", "Who acted for this position, and who against it?")
        self.statement, self.date = Statement("I will…"), QLineEdit(placeholderText="YYYY-MM-DD")
        self.date.setMinimumWidth(scaled(130))
        self.problem, self._cost = Problem(), Text(_PAID, "small")
        self._offline = Button("Check offline", partial(self.submit, offline=True))
        line = row()
        line.addLayout(field("Position", self.statement), 4)
        since = field("Acts since (optional)", self.date)
        line.addLayout(since, 1)
        line.setAlignment(since, Qt.AlignmentFlag.AlignBottom)
        for button in (Button("Check", self.submit, "primary"), self._offline):
            line.addWidget(button, alignment=Qt.AlignmentFlag.AlignBottom)
        self._empty = Placeholder("senate", "One position, every seat", _ADVICE)
        self.view = RunView(shell, shows_refusals=False)
        add(self.body, Card(line, self._cost, self.problem), self._empty, self.view)

        self._pricing = Job(self)
        self._on_priced(False)
        self.view.refused.connect(self.problem.say)
        self.statement.submitted.connect(self.submit)
        self.date.returnPressed.connect(self.submit)

    def shown(self) -> None:
        self._pricing.start(lambda _: _is_paid(self.workspace), self._on_priced)
        if self.view.isHidden():
            self.statement.setFocus()

    def ask_again(self, opening: RunStarted) -> None:
        self._fill(Ask.of(opening))

    def check(self, ask: Ask, *, offline: bool = False) -> None:
        self._fill(ask)
        self.submit(offline=offline)

    def submit(self, *, offline: bool = False) -> None:
        ask = Ask(self.statement.toPlainText().strip(), date=self.date.text())
        self.problem.say("" if ask.text else "Type the position to check.")
        if ask.text:
            self._empty.hide()
            self.view.start(partial(_events, self.workspace, ask, offline))

    def _fill(self, ask: Ask) -> None:
        self.statement.setPlainText(ask.text)
        self.date.setText(ask.date)

    def _on_priced(self, paid: bool) -> None:
        self._cost.setVisible(paid)
        self._offline.setVisible(paid)
