"""The button that adds checks to a tracker from any other screen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from app.ui.shell.links import open_tracker
from app.ui.shell.window import Shell
from app.ui.widgets.buttons import Button, Kind
from app.ui.widgets.jobs import Job
from app.ui.widgets.text import shortened
from receipts_core.errors import ReceiptsError
from receipts_core.store.tracker_rows import TrackerRow
from receipts_core.store.trackers import Tracker, Trackers
from receipts_core.text.phrases import counted


class TrackButton(Button):
    """Puts the checks that `run_ids` gives on a tracker, chosen from a menu."""

    def __init__(self, shell: Shell, run_ids: Callable[[], list[str]], kind: Kind = "plain") -> None:
        super().__init__("Add to a tracker", self._offer, kind, "table")
        self._shell, self._run_ids, self._job = shell, run_ids, Job(self)
        self._job.failed.connect(shell.toast)
        self.choices = QMenu(self)

    def _offer(self) -> None:
        self.choices.clear()
        try:
            trackers = Trackers(self._shell.workspace.database).all()
        except ReceiptsError as error:
            self._shell.toast(str(error))
            return
        for tracker in trackers:
            if not tracker.is_batch:
                self.choices.addAction(shortened(tracker.name, 60).replace("&", "&&"), partial(self._add, tracker))
        self.choices.addSeparator()
        self.choices.addAction("New tracker…", self._name_one)
        self.choices.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _name_one(self) -> None:
        from app.ui.trackers.dialogs import NameDialog

        NameDialog(self._shell, None, self._add).open()

    def _add(self, tracker: Tracker) -> None:
        from receipts_core.workspace.tracking.trackers import rows_for_checks

        def say(added: list[TrackerRow]) -> None:
            words = f"Added {counted(len(added), 'promise')} to" if added else "Already on"
            shell.toast(f"{words} “{tracker.name}”.", "Open", partial(open_tracker, shell, tracker))

        shell, run_ids = self._shell, self._run_ids()
        trackers = Trackers(shell.workspace.database)
        self._job.start(lambda _: trackers.add(tracker.id, rows_for_checks(shell.workspace, run_ids)), say)
