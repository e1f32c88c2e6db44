"""Warnings that a result was replaced, rejected or not verified. They go above the answer, where they are seen."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from app.ui.results.run import Run
from app.ui.review.signers import SignerNotice
from app.ui.shell.window import Shell
from app.ui.theme.tokens import Tone
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, add, clear, column, row
from app.ui.widgets.surfaces import Notice
from app.ui.widgets.text import shortened
from receipts_core.review.export.page import sign_off_sentence
from receipts_core.review.report import SignOff
from receipts_core.review.verifying import run_status as verified
from receipts_core.store.history import History, RunVersion
from receipts_core.text.phrases import capitalized
from receipts_core.workspace.saved.reviews import sign_off_in
from receipts_core.workspace.saved.verification import status_to_show


class VersionWatcher(Job):
    """Reads a run's versions now, and again whenever runs change."""

    found = Signal(str, object)
    """With the id of the latest revision, and every version."""

    def __init__(self, parent: QObject, shell: Shell, run: Run) -> None:
        super().__init__(parent)
        self._run = run
        shell.runs_changed.connect(self._reload)
        self._reload()

    def _reload(self) -> None:
        workspace, run_id = self._run.workspace, self._run.id
        self.start(
            lambda _: (workspace.runs.latest_id(run_id), History(workspace.database).versions(run_id)),
            lambda standing: self.found.emit(*standing),
        )


class _Warnings(QWidget):
    def __init__(self, shell: Shell, run: Run) -> None:
        super().__init__()
        self._shell, self._run_id, self._notices = shell, run.id, column()
        self._all = column(self._notices)
        self.setLayout(self._all)
        self.hide()
        VersionWatcher(self, shell, run).found.connect(self._on_found)
        Job(self).start(lambda _: status_to_show(run.workspace, run.id), self._on_verified)
        # A promise's own headline says that it was rejected. The other desks' answers read as they did.
        if run.opening.kind == "revision" and run.opening.desk != "promise":
            Job(self).start(lambda _: sign_off_in(run.workspace, run.id), self._on_sign_off)

    def _on_verified(self, standing: verified.RunStatus | None) -> None:
        if standing is None:
            return
        for warning in standing.warnings:
            title, _, words = warning.partition(": ")
            tone: Tone = "bad" if title == "Not verified" else "caution"
            self._say(Notice(shortened(capitalized(words), 600), tone, title=title))
        if both := standing.check.both_answers:
            self._say(Notice(both.sentence, "caution", title="The rules have changed since this check"))
        if standing.note:
            self._say(Notice(standing.note, "good" if standing.shown == "record" else "neutral"))
        if standing.origin != "here" and standing.check.signed_by:
            self._say(SignerNotice(self._shell, standing.check.signed_by))

    def _say(self, notice: QWidget) -> None:
        self._all.addWidget(notice)
        self.show()

    def _on_sign_off(self, sign_off: SignOff | None) -> None:
        if sign_off and not sign_off.passed:
            self._say(Notice(shortened(sign_off_sentence(sign_off), 600), "bad"))

    def _on_found(self, latest_id: str, versions: list[RunVersion]) -> None:
        clear(self._notices)
        if latest_id != self._run_id:
            latest = row(Button("Open the latest revision", partial(self._shell.open_run, latest_id)), STRETCH)
            add(self._notices, Notice("A later revision has replaced this one.", "caution", latest))
        if self._notices.count():
            self.show()


def result_warnings(shell: Shell, run: Run) -> QWidget | None:
    return _Warnings(shell, run) if run.workspace is shell.workspace else None
