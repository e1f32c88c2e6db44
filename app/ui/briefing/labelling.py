"""Label saved claims as true or false, and see how often the briefing checks agreed."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QShortcut

from app.ui.briefing.claim_parts import one_line, quote_widgets
from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, Flow, add, clear, column, row
from app.ui.widgets.states import JobProgress, Placeholder, Problem
from app.ui.widgets.surfaces import Card
from app.ui.widgets.text import Text
from receipts_core.briefing.evaluation import Evaluation, Planted, evaluate
from receipts_core.errors import StorageError
from receipts_core.workspace.checks.claim_labels import SavedClaim, evaluate_claims, saved_claims, set_label

_LABELS = {True: "You labelled it true.", False: "You labelled it false.", None: "Not labelled yet."}


class LabellingScreen(Screen):
    """Shows one saved claim at a time. Its verdict is hidden, so that it cannot sway the label."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Label claims", "Say which saved claims are true, and see how often Receipts agreed.")
        self.body.insertLayout(0, self.back_link())
        self._saved: list[SavedClaim] = []
        self._at = 0
        self._planted: tuple[Planted, ...] | None = None
        self._job, self.problem = Job(self), Problem()
        start = Button("Go to Briefings", lambda: shell.show_screen("briefings"), "primary")
        self._empty = Placeholder("chart", "No saved claims yet", "Check a report, then label its claims here.", start)
        self._place, self._claim, self._figures = Text("", "muted"), column(), Text("")
        choices = [
            ("True (T)", "T", True, "check"),
            ("False (F)", "F", False, "cross"),
            ("No label (N)", "N", None, None),
        ]
        for _, key, supported, _ in choices:
            QShortcut(key, self, partial(self._label, supported))
        self._card = Card(
            self._place,
            Flow(
                *(Button(words, partial(self._label, supported), icon=icon) for words, _, supported, icon in choices),
                Button("Previous", partial(self._move, -1), "quiet", "left"),
                Button("Next", partial(self._move, 1), "quiet", "right"),
                Button("Open its run", self._open_run, "quiet"),
            ),
            self._claim,
        )
        plant = Button("Test it with planted errors", self._plant, icon="shield")
        self._results = Card(Text("How Receipts did", "heading"), self._figures, row(plant, STRETCH))
        add(self.body, JobProgress(self._job), self.problem, self._empty, self._card, self._results)
        self._job.failed.connect(self.problem.say)
        self._show()
        self._empty.hide()

    def shown(self) -> None:
        self._job.start(partial(saved_claims, self.workspace), self._on_loaded)

    def _on_loaded(self, saved: list[SavedClaim]) -> None:
        self._saved, self._planted = saved, None
        self._at = next((at for at, each in enumerate(saved) if each.supported is None), 0)
        self._show()

    def _label(self, supported: bool | None) -> None:
        if not self._saved:
            return
        try:
            set_label(self.workspace, self._saved[self._at].claim, supported)
        except StorageError as error:
            self.problem.say(str(error))
            return
        self._saved[self._at] = replace(self._saved[self._at], supported=supported)
        self._move(1)

    def _move(self, by: int) -> None:
        self._at = (self._at + by) % len(self._saved)
        self._show()

    def _open_run(self) -> None:
        claim = self._saved[self._at].claim
        self.shell.open_run(claim.run_id, claim.ref)

    def _plant(self) -> None:
        self._job.start(
            lambda progress: evaluate_claims(self.workspace, plant=True, progress=progress), self._on_planted
        )

    def _on_planted(self, evaluation: Evaluation) -> None:
        self._planted = evaluation.planted
        self._show()

    def _show(self) -> None:
        self._empty.setVisible(not self._saved)
        for card in (self._card, self._results):
            card.setVisible(bool(self._saved))
        if not self._saved:
            return
        saved = self._saved[self._at]
        labelled = [(each.supported, each.claim.verdict) for each in self._saved if each.supported is not None]
        self._place.setText(
            f"Claim {self._at + 1} of {len(self._saved):,}. Do its sources bear it out? {_LABELS[saved.supported]}"
        )
        clear(self._claim)
        quotes = quote_widgets(saved.claim, labelled=False) or [Text("No quote was found for it.", "muted")]
        add(self._claim, Text(one_line(saved.claim.read_as or saved.claim.text), "heading"), *quotes)
        self._figures.setText("\n".join(evaluate(labelled, self._planted).sentences))
