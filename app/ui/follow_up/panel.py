"""Follow-up questions, asked under a result and reopened with it."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from app.ui.results.base_desk import desk_of
from app.ui.results.run import Run
from app.ui.shell.window import Shell
from app.ui.theme.tokens import GAP, TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, Flow, Part, add, boxed, column, row
from app.ui.widgets.page import scroll_into_view
from app.ui.widgets.runner import Runner
from app.ui.widgets.states import Problem
from app.ui.widgets.surfaces import Card, Notice, divider
from app.ui.widgets.text import LinkedText, Text, announce
from receipts_core.follow_up.result import AnswerSentence, FollowUp
from receipts_core.follow_up.suggestions import suggestions
from receipts_core.follow_up.tuning import LONGEST_QUESTION
from receipts_core.trace.events import Event, RunFinished
from receipts_core.trace.tracer import Events
from receipts_core.workspace.workspace import Workspace


def follow_up_panel(shell: Shell, run: Run) -> QWidget:
    return FollowUpPanel(shell, run)


# The two functions below run on a thread, and import there what the window should not wait for.
def _load(workspace: Workspace, run_id: str) -> tuple[list[FollowUp], str | None]:
    from receipts_core.workspace.readers.hosted_models import endpoints_by_role
    from receipts_core.workspace.saved.follow_ups import conversation

    model = endpoints_by_role(workspace).get("explain")
    return conversation(workspace, run_id), model.model if model else None


def _ask(run: Run, question: str, offline: bool) -> Events:
    from receipts_core.workspace.saved.follow_ups import ask

    return ask(run.workspace, run.id, question, offline=offline)


class FollowUpPanel(Card):
    def __init__(self, shell: Shell, run: Run) -> None:
        self._shell, self._run = shell, run
        self._who = Text("Answers come only from the steps of this check, and cannot change the result.", "small")
        self._turns = column(gap=GAP)
        self.question = QLineEdit(placeholderText="Ask about this result", maxLength=LONGEST_QUESTION)
        self.question.setAccessibleName("Follow-up question")
        self._send, self._stop = Button("Ask", self._on_send), Button("Stop", kind="quiet")
        self._problem = Problem()
        # The suggestions are what the trace answers by itself, so they never cost anything.
        offered = [Button(q, partial(self.ask, q, offline=True), "link") for q in suggestions(run.opening, run.ending)]
        super().__init__(
            column(Text("Follow-up questions", "heading"), self._who, gap=TIGHT),
            self._turns,
            self._problem,
            row(self.question, self._send, self._stop),
            Flow(*offered, gap=GAP + TIGHT),
        )
        self._stop.hide()
        self._runner, self._loading = Runner(self), Job(self)
        self._runner.arrived.connect(self._on_event)
        self._runner.busy_changed.connect(self._on_busy_changed)
        self._stop.clicked.connect(self._runner.cancel)
        self.question.returnPressed.connect(self._on_send)
        for work in (self._runner, self._loading):
            work.failed.connect(self._problem.say)
        self._loading.start(lambda _: _load(run.workspace, run.id), self._on_loaded)

    def ask(self, question: str, *, offline: bool = False) -> None:
        if not self._runner.busy:
            self._problem.say("")
            self._runner.start(partial(_ask, self._run, question, offline))

    def _on_send(self) -> None:
        if self.question.text().strip():
            self.ask(self.question.text())

    def _on_busy_changed(self, busy: bool) -> None:
        self._send.setText("Asking…" if busy else "Ask")
        self._stop.setVisible(busy)

    def _on_loaded(self, loaded: tuple[list[FollowUp], str | None]) -> None:
        turns, model = loaded
        if model:
            self._who.setText(f"{self._who.text()} A question that you type is sent, with those steps, to {model}.")
        for turn in turns:
            self._show(turn)

    def _on_event(self, event: Event) -> None:
        if not isinstance(event, RunFinished):
            return
        turn = FollowUp.model_validate(event.result)
        self._show(turn)
        if not turn.error and self.question.text().split() == turn.question.split():
            self.question.clear()
        announce(self, turn.headline)
        scroll_into_view(self.question)

    def _show(self, turn: FollowUp) -> None:
        if self.findChild(QWidget, turn.run_id):
            return
        by_model = f"Worded by {turn.answered_by}." if turn.sentences and turn.answered_by != "offline" else None
        note = turn.note or by_model
        parts = column(divider(), Text(turn.question, "strong"), *self._answer(turn), gap=TIGHT + 2)
        widget = boxed(add(parts, Text(note, "small") if note else None))
        widget.setObjectName(turn.run_id)
        self._turns.addWidget(widget)

    def _answer(self, turn: FollowUp) -> list[Part]:
        if turn.error:
            again = Button("Try again", partial(self.ask, turn.question))
            offline = Button("Answer offline", partial(self.ask, turn.question, offline=True))
            return [Notice(turn.headline, "caution", row(again, offline, STRETCH))]
        if not turn.sentences:
            fresh = Button("Run a fresh check", self._start_fresh_check, "link", "again")
            return [Text(turn.headline), row(fresh, STRETCH)]
        return [self._linked(sentence) for sentence in turn.sentences]

    def _start_fresh_check(self) -> None:
        desk_of(self._shell, self._run).ask_again(self._run)

    def _linked(self, sentence: AnswerSentence) -> LinkedText:
        # The stepper opens only the user's own runs, and a demonstration is not one.
        steps = sentence.steps if self._run.workspace is self._shell.workspace else ()
        # With a no-break space, a label cannot be mistaken for the sentence's own "step 3" of a log.
        text = LinkedText(sentence.text, {f"#{step}": f"step\u00a0{step}" for step in steps})
        text.followed.connect(partial(self._shell.open_step, self._run.id))
        return text
