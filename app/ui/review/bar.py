"""The bar under every result, and the button on every card. Dialogs are imported when they are first opened."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from app.ui.results.frame import Run
from app.ui.review.standing import Standing
from app.ui.theme.tokens import GAP
from app.ui.widgets.buttons import Button
from app.ui.widgets.files import choose_destination
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import Flow, add, clear, column
from app.ui.widgets.states import Problem
from app.ui.widgets.surfaces import Card
from app.ui.widgets.text import Text
from app.ui.widgets.times import when
from receipts_core.review.export.data import why_no_claim_review
from receipts_core.review.export.formats import CLAIM_REVIEW, FORMATS, RECEIPT
from receipts_core.review.export.page import NOT_REVIEWED, signed_by
from receipts_core.review.export.text import as_text
from receipts_core.review.verify import Verification
from receipts_core.store.history import Version
from receipts_core.trace.chain import Trace
from receipts_core.workspace import reviews
from receipts_core.workspace.desks import desk_for

if TYPE_CHECKING:
    from app.ui.shell.window import Shell


def _is_answer(run: Run) -> bool:
    return not run.ending.result.get("error")


def _can_be_revised(shell: "Shell", run: Run) -> bool:
    """A demonstration's runs are not in the user's History, and a halted promise check has no evidence."""
    halted = run.opening.desk == "promise" and run.ending.result.get("verdict") is None
    return run.workspace is shell.workspace and _is_answer(run) and not halted


def _can_be_corrected(shell: "Shell", run: Run) -> bool:
    return _can_be_revised(shell, run) and (run.opening.desk == "promise" or bool(desk_for(run.opening).correct))


def review_bar(shell: "Shell", run: Run) -> QWidget | None:
    return ReviewBar(shell, run) if _is_answer(run) else None


def correct_button(shell: "Shell", run: Run, ref: str) -> QWidget | None:
    return (
        Button("Correct…", partial(correct, shell, run, ref), "link", "edit") if _can_be_corrected(shell, run) else None
    )


def correct(shell: "Shell", run: Run, ref: str | None = None) -> None:
    if run.opening.desk != "promise":
        from app.ui.review.correction import CorrectionDialog

        CorrectionDialog(shell, run.id, ref).open()
        return
    from app.ui.review.reading import FindItemDialog, ReadingDialog

    shown = {card["item_id"] for card in run.ending.result["evidence"]}
    (ReadingDialog(shell, run.id, ref) if ref else FindItemDialog(shell, run.id, shown)).open()


def review(shell: "Shell", run: Run) -> None:
    if run.opening.desk == "promise":
        from app.ui.review.walk import WalkDialog

        WalkDialog(shell, run.id).open()
    else:
        from app.ui.review.correction import SignOffDialog

        SignOffDialog(shell, run).open()


class ReviewBar(Card):
    def __init__(self, shell: "Shell", run: Run) -> None:
        super().__init__(Text("Review and share", "heading"))
        self._shell, self._run, self._workspace = shell, run, run.workspace
        self._signature, self._standing, self.problem = Text("", "muted"), column(), Problem()
        self._job, self._reading = Job(self), Job(self)
        for job in (self._job, self._reading):
            job.failed.connect(self.problem.say)
        self._revising = self._revising_buttons()
        own = self._workspace is shell.workspace
        sharing = (self._export_button(), Button("Copy as text", self._copy, icon="copy"))
        add(self.body, self._signature, Flow(*self._revising, *sharing, gap=GAP))
        add(self.body, self._looking() if own else None, self._standing, self.problem)
        self._reading.start(lambda _: self._read_signature(), self._signature.setText)
        if own:
            standing = Standing(self, shell, run)
            standing.found.connect(self._on_standing)
            standing.failed.connect(self.problem.say)

    def _revising_buttons(self) -> list[Button]:
        shell, run = self._shell, self._run
        if not _can_be_revised(shell, run):
            return []
        promise = run.opening.desk == "promise"
        judged = not promise or run.ending.result.get("reading") in ("KEPT", "BROKE")
        words = "Review and sign…" if judged else "Source and date…"
        buttons = [
            Button(words, partial(review, shell, run), "primary" if run.ending.awaits_review else "plain", "person")
        ]
        if _can_be_corrected(shell, run):
            words, sign = ("Add a missed item…", "plus") if promise else ("Correct…", "edit")
            buttons.append(Button(words, partial(correct, shell, run), icon=sign))
        return buttons

    def _looking(self) -> Flow:
        shell, run_id = self._shell, self._run.id
        return Flow(
            Button("Step through", partial(shell.open_step, run_id), "link", "steps"),
            Button("Compare runs", lambda: shell.show_screen("compare").open_run(run_id), "link", "scales"),
            Button("Verify", self._verify, "link", "shield"),
            gap=GAP,
        )

    def _export_button(self) -> Button:
        button = Button("Export", icon="export")
        self.menu = QMenu(button)
        self.menu.addAction("Receipt, for a colleague…", partial(self._choose, RECEIPT))
        self.menu.addSeparator()
        for suffix, form in FORMATS.items():
            self.menu.addAction(f"{form.name}…", partial(self._choose, suffix))
        button.setMenu(self.menu)
        return button

    def _read_signature(self) -> str:
        sign_off = reviews.sign_off_in(self._workspace, self._run.id)
        return signed_by(sign_off) if sign_off else NOT_REVIEWED

    def _on_standing(self, latest_id: str, versions: list[Version]) -> None:
        clear(self._standing)
        for button in self._revising:
            button.setEnabled(latest_id == self._run.id)
        if len(versions) > 1:
            add(self._standing, column(Text("Revisions", "caption"), *map(self._version_line, versions), gap=2))

    def _version_line(self, version: Version) -> QWidget:
        words = f"{version.title} · {when(version.started_at)} · {version.outcome}"
        if version.id == self._run.id:
            return Text(f" {words} (shown)", "small")
        return Button(words, partial(self._shell.open_run, version.id), "link")

    def _choose(self, suffix: str) -> None:
        def ask(refusal: str | None = None) -> None:
            self.problem.say(refusal or "")
            if not refusal:
                choose_destination(self, "Export", f"{self._run.opening.desk}-{self._run.id}{suffix}", self.export)

        if suffix == CLAIM_REVIEW:
            self._job.start(lambda _: why_no_claim_review(reviews.page_of(self._workspace, self._run.id)), ask)
        else:
            ask()

    def export(self, path: Path) -> None:
        self._job.start(
            lambda _: reviews.export_run(self._workspace, self._run.id, path),
            lambda _: self._shell.toast(f"Saved {path.name}."),
        )

    def _copy(self) -> None:
        def copied(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._shell.toast("Copied, with its citations.")

        self._job.start(lambda _: as_text(reviews.story_of(self._workspace, self._run.id)), copied)

    def _verify(self) -> None:
        from app.ui.review.verification import VerificationDialog

        def check() -> tuple[list[Trace], Verification]:
            family = reviews.ended_family(self._workspace, self._run.id)
            return family, reviews.verify_runs(self._workspace, family)

        self._job.start(lambda _: check(), lambda checked: VerificationDialog(self._shell, *checked).open())
