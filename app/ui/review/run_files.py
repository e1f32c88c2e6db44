"""Files of saved runs, in and out: a colleague's receipt, a backup, a restore."""

from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from app.ui.review.verification import VerificationDialog
from app.ui.shell.links import open_tracker
from app.ui.shell.window import Shell
from app.ui.widgets.files import choose_destination, choose_files
from app.ui.widgets.jobs import Job
from receipts_core.progress import Progress
from receipts_core.review.receipt import read_receipt
from receipts_core.review.verifying.verification import Verification
from receipts_core.trace.chain import Trace
from receipts_core.workspace import backups
from receipts_core.workspace.saved.verification import import_runs, verify_runs

if TYPE_CHECKING:
    from receipts_core.workspace.tracking.tracker_files import Imported, OpenedTracker

_MOST_FAILURES_SHOWN = 20


class _Opened(NamedTuple):
    path: Path
    family: list[Trace]
    verification: Verification
    tracker: "OpenedTracker | None" = None


def _failing(opened: _Opened) -> tuple[list[Trace], Verification]:
    """The first few runs that fail verification. A tracker can hold a thousand."""
    pairs = zip(opened.family, opened.verification.runs, strict=True)
    failing = [(trace, run) for trace, run in pairs if run.findings][:_MOST_FAILURES_SHOWN]
    return [trace for trace, _ in failing], Verification(runs=tuple(run for _, run in failing))


class RunFiles(QObject):
    begun = Signal()
    failed = Signal(str)

    def __init__(self, screen: QWidget, shell: Shell) -> None:
        super().__init__(screen)
        self._screen, self._shell, self._workspace = screen, shell, shell.workspace
        self._waiting: list[Path] = []
        self.job = Job(self)
        self.job.failed.connect(self.failed)
        self.job.failed.connect(self._open_next)
        self.job.done.connect(self._open_next)

    def choose_receipt(self) -> None:
        choose_files(self._screen, "Open a receipt", "Receipts (*.receipt)", self.open_receipts, many=True)

    def open_receipts(self, paths: list[Path]) -> None:
        self.begun.emit()
        self._waiting += paths
        self._open_next()

    def _open_next(self) -> None:
        if self._waiting and not self.job.busy:
            path = self._waiting.pop(0)
            self.job.start(partial(self._read, path), self._on_read)

    def _read(self, path: Path, progress: Progress) -> _Opened:
        from receipts_core.workspace.tracking import tracker_files

        if tracker := tracker_files.open_tracker_file(self._workspace, path, progress):
            return _Opened(path, tracker.traces, tracker.verification, tracker)
        family = read_receipt(path)
        return _Opened(path, family, verify_runs(self._workspace, family))

    def _on_read(self, opened: _Opened) -> None:
        if opened.verification.passed:
            self._import(opened)
            return
        anyway = partial(self._import, opened) if opened.verification.chain_whole else None
        title = f"{opened.path.name} was not imported"
        family, verification = _failing(opened) if opened.tracker else (opened.family, opened.verification)
        VerificationDialog(self._shell, family, verification, title, anyway).open()

    def _import(self, opened: _Opened) -> None:
        def show(added: int) -> None:
            shell, verification = self._shell, opened.verification
            shell.runs_changed.emit()
            shell.open_run(self._workspace.runs.latest_id(opened.family[0].opening.run_id))
            words = f"{verification.summary} {'Added to History.' if added else 'It was already in History.'}"
            shell.toast(words, "Details", lambda: VerificationDialog(shell, opened.family, verification).open())

        if opened.tracker:
            self._import_tracker(opened.tracker)
            return
        self.job.start(lambda _: import_runs(self._workspace, opened.family, opened.verification, anyway=True), show)

    def _import_tracker(self, opened: "OpenedTracker") -> None:
        from receipts_core.workspace.tracking.tracker_files import import_tracker

        def show(imported: "Imported") -> None:
            self._shell.runs_changed.emit()
            open_tracker(self._shell, imported.tracker).report(f"{opened.verification.summary} {imported.sentence}")

        self.job.start(lambda _: import_tracker(self._workspace, opened, anyway=True), show)

    def choose_backup(self) -> None:
        choose_destination(self._screen, "Back up", f"receipts-backup-{date.today()}.db", self.back_up)

    def back_up(self, path: Path) -> None:
        self.begun.emit()
        self.job.start(
            lambda _: backups.back_up(self._workspace, path),
            lambda written: self._shell.toast(f"Backed up to {path.name}. {written.note}"),
        )

    def choose_restore(self) -> None:
        choose_files(self._screen, "Restore a backup", "Backups (*.db)", lambda paths: self.restore(paths[0]))

    def restore(self, path: Path) -> None:
        def show(restored: backups.Restored) -> None:
            self._shell.runs_changed.emit()
            self._shell.toast(restored.sentence)

        self.begun.emit()
        self.job.start(lambda _: backups.restore(self._workspace, path), show)
