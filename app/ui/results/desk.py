"""A screen that asks one question and shows the run that answers it."""

from functools import partial
from typing import Protocol

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from app.ui.results.base_desk import BaseDesk
from app.ui.results.run import Run
from app.ui.results.run_view import RunView
from app.ui.shell.window import Shell
from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import add
from app.ui.widgets.page import scroll_into_view
from app.ui.widgets.states import Problem
from app.ui.widgets.text import Text, dot_separated, set_tooltip, shortened
from receipts_core.trace.events import RunStarted
from receipts_core.trace.tracer import Events

_LONGEST_QUESTION = 200


class Question(Protocol):
    """Starts a check of what was in the form. It is called on another thread. `fresh` ignores saved replies."""

    def __call__(self, *, offline: bool, fresh: bool) -> Events: ...


class Desk(BaseDesk):
    """A subclass makes its form, with `problem` in it, and hands it to `lay_out`.

    With `form_stays` the form remains above the answer. Otherwise it is hidden while a result is shown.
    """

    def __init__(
        self, shell: Shell, title: str, purpose: str, *, form_stays: bool = False, beside: bool = False
    ) -> None:
        super().__init__(shell, title, purpose)
        self._form_stays = form_stays
        self._question: Question | None = None
        self.problem, self._asked = Problem(), Text("", "strong")
        self.view = RunView(shell, shows_refusals=False, beside=beside)
        self._edit = Button("Change the question", self.show_form, "quiet", "edit")
        self._new = Button("New check", self.start_over, "quiet", "plus")
        add(self.tools, self._edit, self._new)
        add(self.heading, self._asked)
        keys = QKeySequence(QKeySequence.StandardKey.New)
        QShortcut(keys, self, self.start_over)
        set_tooltip(self._new, keys.toString(QKeySequence.SequenceFormat.NativeText))
        self.view.refused.connect(self._on_refused)
        self.view.opened.connect(self._on_opened)

    def lay_out(self, form: QWidget, examples: QWidget | None = None) -> None:
        self._form, self._examples = form, examples
        add(self.body, form, examples, self.view)
        QShortcut("Ctrl+Return", form, self.submit)
        self._set_asking(True)

    def first_field(self) -> QWidget:
        raise NotImplementedError

    def fill(self, run: Run | None) -> None:
        """Put an earlier run's question in the form, or empty it."""
        raise NotImplementedError

    def submit(self, *, offline: bool = False, fresh: bool = False) -> None:
        """Read the form, and `begin` or say what is missing."""
        raise NotImplementedError

    def begin(self, question: Question, *, offline: bool = False, fresh: bool = False) -> None:
        self._question = question
        self.problem.say("")
        self._set_asking(False)
        self.view.start(partial(question, offline=offline, fresh=fresh))

    def shown(self) -> None:
        if self.view.isHidden():
            self.first_field().setFocus()

    def show_form(self, problem: str = "") -> None:
        self.view.clear()
        self.problem.say(problem)
        self._set_asking(True)
        self.shown()

    def start_over(self) -> None:
        self.fill(None)
        self.show_form()

    def ask_again(self, run: Run) -> None:
        self.fill(run)
        self.show_form()

    def run_again(self, run: Run, *, offline: bool, fresh: bool) -> None:
        if self._form_stays:
            self.fill(run)
            self.first_field().setFocus()
            scroll_into_view(self._form)
            self.submit(offline=offline, fresh=fresh)
        elif self._question and self.view.run and self.view.run.id == run.id:
            self.begin(self._question, offline=offline, fresh=fresh)
        else:
            # A saved run may be a stranger's, and the files that it names are not read until the user has seen them.
            self.ask_again(run)

    def _on_refused(self, sentence: str) -> None:
        self.problem.say(sentence)
        self._set_asking(True)
        if not self._form_stays:
            self.shown()

    def _on_opened(self, opening: RunStarted) -> None:
        if not self._form_stays:
            subject = None if opening.subject in opening.question else opening.subject
            self._asked.say(shortened(dot_separated(opening.question, subject), _LONGEST_QUESTION))
            self.purpose.hide()

    def _set_asking(self, asking: bool) -> None:
        self._form.setVisible(asking or self._form_stays)
        if self._examples:
            self._examples.setVisible(asking)
        self._edit.setVisible(not (asking or self._form_stays))
        self._new.setVisible(not asking)
        self._asked.say("")
        self.purpose.show()
