"""The promise desk: ask, watch the reasoning, read the answer."""

from dataclasses import dataclass
from functools import partial
from importlib import import_module

from PySide6.QtWidgets import QWidget

from app.ui.promise.ask import Ask
from app.ui.promise.examples import Examples
from app.ui.promise.form import PromiseForm
from app.ui.results.frame import Run
from app.ui.results.registry import preload
from app.ui.shell.desk import Desk
from app.ui.shell.window import Shell
from app.ui.widgets.jobs import Job
from app.ui.widgets.page import reveal
from receipts_core.trace.tracer import Events
from receipts_core.workspace.workspace import Workspace

# Beyond this, the name is too vague for a row of buttons.
_MOST_CHOICES = 12


@dataclass(frozen=True)
class Doubt:
    """Whom a typed name could mean, when it does not mean exactly one senator."""

    senators: list[str]
    ambiguous: bool


def _doubt(workspace: Workspace, typed: str) -> Doubt:
    from receipts_core.record.senators import AmbiguousSenatorError, UnknownSenatorError, find_senator, senator_label

    try:
        find_senator(workspace.record, typed)
    except AmbiguousSenatorError as error:
        return Doubt(list(map(senator_label, error.candidates)), ambiguous=True)
    except UnknownSenatorError as error:
        return Doubt(list(map(senator_label, error.suggestions)), ambiguous=False)
    return Doubt([], ambiguous=False)


def _events(workspace: Workspace, ask: Ask, *, offline: bool, fresh: bool) -> Events:
    from receipts_core.workspace.promises import check_promise

    return check_promise(
        workspace, ask.text, ask.senator, ask.date or None, ask.said_at or None, offline=offline, fresh=fresh
    )


def _warm_up() -> None:
    """Import what the first check needs while the user is still typing."""
    import_module("receipts_core.workspace.promises")
    preload("promise")


class PromiseScreen(Desk):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Promises", "Did this senator act as promised?", form_stays=True, beside=True)
        self.form, self.examples = PromiseForm(self.workspace, self.problem), Examples()
        self.lay_out(self.form, self.examples)
        self._naming, self._opening, self.warming = Job(self), Job(self), Job(self)
        for job in (self._naming, self._opening):
            job.failed.connect(self.problem.say)
        self.form.submitted.connect(self.submit)
        self.examples.chosen.connect(self._on_example)
        shell.record_changed.connect(self._on_record_changed)
        self._on_record_changed()

    def first_field(self) -> QWidget:
        return self.form.statement

    def fill(self, run: Run | None) -> None:
        self._naming.abandon()
        self.form.fill(Ask.of(run.opening) if run else Ask(""))

    def check(self, ask: Ask) -> None:
        self.form.fill(ask)
        # Whatever was pressed to get here is about to be taken down.
        self.form.statement.setFocus()
        reveal(self.form)
        self.submit()

    def submit(self, *, offline: bool = False, fresh: bool = False) -> None:
        ask = self.form.ask
        self.form.settle()
        if not ask.text:
            self.problem.say("Type the promise to check.")
            self.form.statement.setFocus()
        elif not ask.senator:
            self.problem.say("Say which senator, by name or by state.")
            self.form.senator.setFocus()
        else:
            self._naming.start(lambda _: _doubt(self.workspace, ask.senator), partial(self._run, ask, offline, fresh))

    def _run(self, ask: Ask, offline: bool, fresh: bool, doubt: Doubt) -> None:
        if doubt.ambiguous:
            # An earlier answer must not seem to be about the name that is now in the form.
            self.view.clear()
            if len(doubt.senators) > _MOST_CHOICES:
                self.problem.say(f"“{ask.senator}” fits {len(doubt.senators)} senators; give a surname.")
            else:
                self.form.ask_which(f"“{ask.senator}” fits more than one senator. Which do you mean?", doubt.senators)
            return
        if doubt.senators:
            self.form.ask_which("Did you mean:", doubt.senators)
        self.begin(partial(_events, self.workspace, ask), offline=offline, fresh=fresh)

    def _on_example(self, ask: Ask) -> None:
        ask = Ask(ask.text, ask.senator or self.form.ask.senator)
        if ask.senator:
            self.check(ask)
        else:
            self.form.fill(ask)
            self.form.senator.setFocus()

    def _on_record_changed(self) -> None:
        self._opening.start(lambda _: self.workspace.record.manifest.sample, self._on_record_opened)

    def _on_record_opened(self, sample: bool) -> None:
        self.examples.offer(sample=sample)
        self.warming.start(lambda _: _warm_up())
