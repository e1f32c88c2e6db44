"""What can be done with a whole tracker, apart from checking it: adding to it, exporting, renaming and deleting."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from app.ui.shell.dialog import confirm
from app.ui.shell.links import BaseTrackerScreen
from app.ui.widgets.buttons import Button
from app.ui.widgets.files import choose_destination
from app.ui.widgets.jobs import Job
from receipts_core.disk.outputs import Written
from receipts_core.progress import Progress
from receipts_core.store.tracker_rows import TrackerRow
from receipts_core.store.trackers import Trackers

_EXPORTS = {"Web page…": ".html", "Excel workbook…": ".xlsx", "CSV…": ".csv", "Receipt, for a colleague…": ".receipt"}
_NOT_IN_FILE_NAMES = str.maketrans(dict.fromkeys('\\/:*?"<>|', " "))


def _menu(words: str, icon: str | None, actions: Mapping[str, Callable[[], object]]) -> Button:
    button = Button(words, icon=icon)
    menu = QMenu(button)
    for title, action in actions.items():
        menu.addAction(title, action)
    button.setMenu(menu)
    return button


class Menus:
    def __init__(self, screen: BaseTrackerScreen) -> None:
        self._screen, self._shell, self.job = screen, screen.shell, Job(screen)
        adding: dict[str, Callable[[], object]] = {
            "Type a promise…": lambda: self.type_promise(None),
            "From a sheet or a speech…": partial(self._shell.show_screen, "batches"),
            "From History…": self._pick_in_history,
        }
        exports = {title: partial(self._choose_destination, suffix) for title, suffix in _EXPORTS.items()}
        self.adding, self.exporting = _menu("Add", "plus", adding), _menu("Export", "export", exports)
        self.more = _menu("More", None, {"Name and description…": self._rename, "Delete…": self._ask_to_delete})

    def type_promise(self, editing_row: TrackerRow | None) -> None:
        from app.ui.trackers.dialogs import PromiseDialog

        PromiseDialog(self._shell, self._screen.tracker.id, editing_row, self._screen.check_waiting).open()

    def _pick_in_history(self) -> None:
        self._shell.show_screen("history")
        self._shell.toast("Choose the checks, then press “Add to a tracker”.")

    def _rename(self) -> None:
        from app.ui.trackers.dialogs import NameDialog

        NameDialog(self._shell, self._screen.tracker, lambda _: self._screen.shown()).open()

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            trackers = Trackers(self._shell.workspace.database)
            self.job.start(lambda _: trackers.delete(tracker.id), lambda _: self._screen.go_back())

        tracker = self._screen.tracker
        confirm(self._screen, f"Delete “{tracker.name}”? Its checks and ratings stay in History.", "Delete", delete)

    def _choose_destination(self, suffix: str) -> None:
        name = self._screen.tracker.name.translate(_NOT_IN_FILE_NAMES)
        choose_destination(self._screen, "Export the tracker", f"{name}{suffix}", self.export)

    def export(self, path: Path) -> None:
        def write(progress: Progress) -> Written:
            from receipts_core.workspace.tracking.tracker_files import export_tracker

            return export_tracker(self._shell.workspace, tracker_id, path, progress)

        tracker_id = self._screen.tracker.id
        self.job.start(write, lambda written: self._shell.toast(written.saved))
