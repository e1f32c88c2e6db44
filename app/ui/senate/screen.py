"""Ask one position of the whole Senate."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.ui.results.ask import Ask
from app.ui.results.desk import Desk
from app.ui.results.run import Run
from app.ui.shell.window import Shell
from app.ui.theme.current import scaled
from app.ui.widgets.buttons import Button
from app.ui.widgets.inputs import StatementBox, date_field
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, field, row
from app.ui.widgets.states import Placeholder
from app.ui.widgets.surfaces import Card
from app.ui.widgets.text import Text
from receipts_core.trace.tracer import Events
from receipts_core.workspace.workspace import Workspace

_PAID = "This counts as one paid check, but the models read every senator's closest bills: often over a hundred texts."
_ADVICE = "Type a position, such as “I will raise the minimum wage”. Every seat in the chart opens its own receipt."


def _events(workspace: Workspace, ask: Ask, *, offline: bool, fresh: bool) -> Events:
    from receipts_core.workspace.checks.whole_senate import check_senate

    return check_senate(workspace, ask.text, ask.date, offline=offline, fresh=fresh)


def _is_paid(workspace: Workspace) -> bool:
    from receipts_core.workspace.readers.hosted_models import reader_mode

    return reader_mode(workspace).paid


class SenateScreen(Desk):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Whole Senate", "Who acted for this position, and who against it?", form_stays=True)
        self.statement, self.date = StatementBox("I will…"), date_field()
        self.date.setAccessibleName("Acts since (optional)")
        self.date.setMaximumWidth(scaled(150))
        self._cost = Text(_PAID, "small")
        self._offline = Button("Check offline", partial(self.submit, offline=True))
        since = Text("Acts since (optional)", "caption", wrap=False)
        line = row(since, self.date, STRETCH, self._offline, Button("Check", self.submit, "primary"))
        form = Card(field("Position", self.statement), line, self._cost, self.problem)
        self.lay_out(form, Placeholder("senate", "One position, every seat", _ADVICE))

        self._checking_cost = Job(self)
        self._on_cost_known(False)
        self.statement.submitted.connect(self.submit)
        self.date.returnPressed.connect(self.submit)

    def shown(self) -> None:
        super().shown()
        self._checking_cost.start(lambda _: _is_paid(self.workspace), self._on_cost_known)

    def first_field(self) -> QWidget:
        return self.statement

    def fill(self, run: Run | None) -> None:
        self._fill(Ask.of(run.opening) if run else Ask(""))

    def check(self, ask: Ask) -> None:
        self._fill(ask)
        self.submit()

    def submit(self, *, offline: bool = False, fresh: bool = False) -> None:
        ask = Ask(self.statement.toPlainText().strip(), date=self.date.text())
        if ask.text:
            self.begin(partial(_events, self.workspace, ask), offline=offline, fresh=fresh)
        else:
            self.problem.say("Type the position to check.")

    def _fill(self, ask: Ask) -> None:
        self.statement.setPlainText(ask.text)
        self.date.setText(ask.date)

    def _on_cost_known(self, paid: bool) -> None:
        self._cost.setVisible(paid)
        self._offline.setVisible(paid)
