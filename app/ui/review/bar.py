"""The bar under every result, and the button on every card. Dialogs are imported when they are first opened."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from app.ui.results.run import Run
from app.ui.review import sharing
from app.ui.review.outside import AttachDialog, OutsideActions, describe
from app.ui.review.warnings import VersionWatcher
from app.ui.shell.window import Shell
from app.ui.theme.tokens import GAP, TIGHT
from app.ui.widgets.buttons import Button, Kind
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import Flow, add, clear, column
from app.ui.widgets.states import Problem
from app.ui.widgets.surfaces import Card
from app.ui.widgets.text import Text
from app.ui.widgets.times import when
from receipts_core.review.editor.outside import OutsideEvidence
from receipts_core.review.editor.saved_additions import outside_evidence
from receipts_core.review.export.data import why_no_claim_review
from receipts_core.review.export.formats import CLAIM_REVIEW, FORMATS, IMAGE_CARD, RECEIPT
from receipts_core.review.export.page import NOT_REVIEWED, sign_off_sentence
from receipts_core.review.report import SignOff
from receipts_core.review.revision import sign_off_of
from receipts_core.review.verifying.verification import Verification
from receipts_core.store.history import RunVersion
from receipts_core.trace.chain import Trace
from receipts_core.workspace.saved import reviews
from receipts_core.workspace.saved.desks import desk_for
from receipts_core.workspace.saved.verification import verify_saved


def _is_answer(run: Run) -> bool:
    return not run.ending.result.get("error")


def _can_be_revised(shell: Shell, run: Run) -> bool:
    """False for a gallery demo, a failed run, and a check that stopped before it had evidence."""
    stopped_early = run.opening.desk == "promise" and run.ending.result.get("verdict") is None
    return run.workspace is shell.workspace and _is_answer(run) and not stopped_early


def _can_be_corrected(shell: Shell, run: Run) -> bool:
    if run.opening.desk == "promise" and run.ending.result.get("leads") and run.workspace is shell.workspace:
        # An early stop has evidence to work from if it has leads, but a deadline needs its date first.
        return run.ending.state != "date_required"
    return _can_be_revised(shell, run) and (run.opening.desk == "promise" or bool(desk_for(run.opening).correct))


def review_bar(shell: Shell, run: Run) -> QWidget | None:
    return ReviewBar(shell, run) if _is_answer(run) else None


def correct_button(shell: Shell, run: Run, ref: str) -> QWidget | None:
    return (
        Button("Correct…", partial(correct, shell, run, ref), "link", "edit") if _can_be_corrected(shell, run) else None
    )


def correct(shell: Shell, run: Run, ref: str | None = None) -> None:
    if run.opening.desk != "promise":
        from app.ui.review.correction import CorrectionDialog

        CorrectionDialog(shell, run.id, ref).open()
        return
    from app.ui.review.evidence_dialogs import FindItemDialog, ReadingDialog

    (ReadingDialog(shell, run.id, ref) if ref else FindItemDialog(shell, run.id)).open()


def review(shell: Shell, run: Run) -> None:
    if run.opening.desk == "promise":
        from app.ui.review.promise_review import PromiseReview

        PromiseReview(shell, run.id).open()
    else:
        from app.ui.review.correction import SignOffDialog

        SignOffDialog(shell, run).open()


def rate(shell: Shell, run_id: str) -> None:
    from app.ui.review.rating import RatingDialog

    RatingDialog(shell, run_id).open()


class ReviewBar(Card):
    def __init__(self, shell: Shell, run: Run) -> None:
        super().__init__(Text("Review and share", "heading"))
        self._shell, self._run, self._workspace = shell, run, run.workspace
        self._signature, self._revisions, self._outside, self.problem = Text("", "muted"), column(), column(), Problem()
        self._job, self._reading, self._listing = Job(self), Job(self), Job(self)
        for job in (self._job, self._reading, self._listing):
            job.failed.connect(self.problem.say)
        own = self._workspace is shell.workspace
        self._rate = Button("Rate and edit the story…", partial(rate, shell, run.id), icon="edit")
        attach = Button("Add outside evidence…", lambda: AttachDialog(shell, run.id).open(), icon="plus")
        self._revising = list(filter(None, (self._sign_button(), self._rate, self._correct_button(), attach)))
        self.appendix = QCheckBox("With an appendix of ids, hashes and set-aside items")
        exports = (self._export_button(), Button("Copy", self._copy, icon="copy"), self.appendix)
        add(self.body, self._signature, Flow(*self._revising, gap=GAP), Flow(*exports, gap=GAP))
        add(self.body, self._inspection_links() if own else None, self._outside, self._revisions, self.problem)
        self._rate.hide()
        self.appendix.hide()
        attach.setVisible(own)
        self._reading.start(lambda _: self._read_report(), self._on_report)
        if own:
            watcher = VersionWatcher(self, shell, run)
            watcher.found.connect(self._on_versions)
            watcher.failed.connect(self.problem.say)

    def _sign_button(self) -> Button | None:
        shell, run = self._shell, self._run
        kind: Kind = "primary" if run.ending.awaits_review else "plain"
        sign = partial(review, shell, run)
        return Button("Review and sign…", sign, kind, "person") if _can_be_revised(shell, run) else None

    def _correct_button(self) -> Button | None:
        shell, run = self._shell, self._run
        words, sign = ("Add a missed item…", "plus") if run.opening.desk == "promise" else ("Correct…", "edit")
        return Button(words, partial(correct, shell, run), icon=sign) if _can_be_corrected(shell, run) else None

    def _inspection_links(self) -> Flow:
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
        for suffix, form in FORMATS.items():
            self.menu.addAction(f"{form.name}…", partial(self._choose, suffix))
        self.menu.addSeparator()
        self.menu.addAction("Receipt, for a colleague…", partial(self._choose, RECEIPT))
        button.setMenu(self.menu)
        return button

    def _read_report(self) -> tuple[SignOff | None, bool]:
        trace = self._workspace.runs.trace(self._run.id)
        report = desk_for(trace.opening).report(trace)
        return report.sign_off or sign_off_of(trace), report.narrative is not None

    def _on_report(self, read: tuple[SignOff | None, bool]) -> None:
        sign_off, is_story = read
        self._signature.setText(sign_off_sentence(sign_off) if sign_off else NOT_REVIEWED)
        self._rate.setVisible(is_story and self._workspace is self._shell.workspace)
        self.appendix.setVisible(is_story)

    def _show_outside(self, outside: list[OutsideEvidence]) -> None:
        clear(self._outside)
        add(self._outside, Text("Outside evidence", "caption") if outside else None)
        for each in outside:
            add(self._outside, column(*describe(each), OutsideActions(self._shell, each), gap=TIGHT))

    def _on_versions(self, latest_id: str, versions: list[RunVersion]) -> None:
        self._listing.start(lambda _: outside_evidence(self._workspace.database, self._run.id), self._show_outside)
        clear(self._revisions)
        for button in self._revising:
            button.setEnabled(latest_id == self._run.id)
        if len(versions) > 1:
            add(self._revisions, column(Text("Revisions", "caption"), *map(self._version_line, versions), gap=2))

    def _version_line(self, version: RunVersion) -> QWidget:
        words = f"{version.title} · {when(version.started_at)} · {version.outcome}"
        if version.id == self._run.id:
            return Text(f" {words} (shown)", "small")
        return Button(words, partial(self._shell.open_run, version.id), "link")

    def _choose(self, suffix: str) -> None:
        shell, workspace, run_id = self._shell, self._workspace, self._run.id

        def ask(refusal: str | None = None) -> None:
            self.problem.say(refusal or "")
            if not refusal:
                sharing.choose_export(shell, workspace, run_id, suffix, appendix=self.appendix.isChecked())

        if suffix == CLAIM_REVIEW:
            self._job.start(lambda _: why_no_claim_review(reviews.page_of(workspace, run_id)), ask)
        elif suffix == IMAGE_CARD:
            sharing.CardDialog(shell, workspace, run_id).open()
        else:
            ask()

    def export(self, path: Path) -> None:
        sharing.export(self._shell, self._workspace, self._run.id, path, appendix=self.appendix.isChecked())

    def _copy(self) -> None:
        sharing.copy_story(self._shell, self._workspace, self._run.id, appendix=self.appendix.isChecked())

    def _verify(self) -> None:
        from app.ui.review.verification import VerificationDialog

        def check() -> tuple[list[Trace], Verification]:
            family = reviews.ended_family(self._workspace, self._run.id)
            return family, verify_saved(self._workspace, family)

        def show(checked: tuple[list[Trace], Verification]) -> None:
            self._shell.runs_changed.emit()
            VerificationDialog(self._shell, *checked).open()

        self._job.start(lambda _: check(), show)
