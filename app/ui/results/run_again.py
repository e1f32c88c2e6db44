"""Run again. A promise check that somebody has worked on is checked in place, so that none of the work is lost."""

import asyncio
from typing import TYPE_CHECKING

from app.ui.results.base_desk import desk_of
from app.ui.results.run import Run
from app.ui.shell.dialog import Dialog
from app.ui.shell.window import Shell
from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import STRETCH, add
from app.ui.widgets.states import JobProgress
from app.ui.widgets.text import Text
from receipts_core.progress import Progress

if TYPE_CHECKING:
    from receipts_core.workspace.saved.rechecks import Rechecked

_KEPT = "Corrections, added items and ratings are kept. A sign-off stays on the revision that was signed."
_SEPARATE = "This is a new check. Your corrections stay on the earlier one, which is in History."


def run_again(shell: Shell, run: Run, *, offline: bool, fresh: bool) -> None:
    from receipts_core.workspace.tracking.trackers import has_work_to_keep

    is_promise = (run.opening.desk, run.opening.job) == ("promise", "check")
    if is_promise and fresh and has_work_to_keep(shell.workspace, run.id):
        RunAgainDialog(shell, run).open()
    else:
        _new_check(shell, run, offline=offline, fresh=fresh)


def _new_check(shell: Shell, run: Run, *, offline: bool = False, fresh: bool = True) -> None:
    desk_of(shell, run).run_again(run, offline=offline, fresh=fresh)
    if run.opening.kind == "revision":
        shell.toast(_SEPARATE)


class RunAgainDialog(Dialog):
    def __init__(self, shell: Shell, run: Run) -> None:
        super().__init__(shell, "Checking again", 520, 260)
        self._run = run
        add(self.body, Text(_KEPT, "muted"), JobProgress(self.job, "Searching the record…"), STRETCH)
        self._after_failure = [
            Button("Make a separate check", self._check_separately),
            Button("Close", self.reject, "quiet"),
        ]
        add(self.footer, STRETCH, *self._after_failure)
        for button in self._after_failure:
            button.hide()
            self.job.failed.connect(button.show)
        self.job.cancelled.connect(self.reject)
        self.rejected.connect(self.job.abandon)
        self.job.start(self._check, self._on_checked)

    def _check(self, progress: Progress) -> "Rechecked":
        from receipts_core.workspace.saved.rechecks import recheck
        from receipts_core.workspace.tracking.tracker_updates import cancellable

        work = recheck(self.workspace, self._run.id, fresh=True)
        return asyncio.run(cancellable(work, lambda: progress("Searching the record…", 0, 0)))

    def _on_checked(self, rechecked: "Rechecked") -> None:
        self.accept()
        self.shell.runs_changed.emit()
        self.shell.open_run(rechecked.run_id)
        self.shell.toast(rechecked.sentence)

    def _check_separately(self) -> None:
        self.accept()
        _new_check(self.shell, self._run)
