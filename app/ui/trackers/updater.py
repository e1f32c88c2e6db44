"""Checking a tracker's rows: asking before it costs money, showing progress, and saying what was found."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import Flow, clear, column
from app.ui.widgets.states import JobProgress
from app.ui.widgets.surfaces import Notice
from app.ui.widgets.text import announce
from receipts_core.progress import Progress
from receipts_core.promise.tracker.lines import TrackerLine
from receipts_core.store.trackers import Tracker
from receipts_core.workspace.readers.hosted_models import cost_warning
from receipts_core.workspace.tracking.trackers import lines_of
from receipts_core.workspace.workspace import Workspace

if TYPE_CHECKING:
    from receipts_core.workspace.tracking.tracker_updates import Update

_MOST_REASONS = 3
_CANCELLED = "Stopped. The rows that were done are saved, and the next update starts with the others."


class Updater(QWidget):
    """Checks rows in the background, and shows the progress and the outcome. It is hidden when idle."""

    def __init__(self, workspace: Workspace, on_show: Callable[[], Tracker]) -> None:
        super().__init__()
        self._workspace, self._on_show, self._notice = workspace, on_show, column()
        self.checking, self.pricing = Job(self), Job(self)
        self.setLayout(column(self._notice, JobProgress(self.checking, "Starting…"), gap=0))
        self.checking.cancelled.connect(partial(self.say, _CANCELLED))
        self.checking.busy_changed.connect(lambda _: self.say(""))
        self.hide()

    def start(self, tracker: Tracker, wanted: Callable[[TrackerLine], bool]) -> None:
        def price() -> tuple[list[TrackerLine], str | None]:
            lines = [line for line in lines_of(self._workspace, tracker.id) if wanted(line) and not line.row.fault]
            return lines, cost_warning(self._workspace, len(lines))

        if not self.checking.busy:
            self.pricing.start(lambda _: price(), lambda priced: self._ask(tracker, *priced))

    def say(self, words: str, notice: Notice | None = None) -> None:
        clear(self._notice)
        if words:
            self._notice.addWidget(notice or Notice(words, "accent"))
            announce(self, words)
        self.setVisible(bool(words) or self.checking.busy)

    def _ask(self, tracker: Tracker, lines: Sequence[TrackerLine], warning: str | None) -> None:
        check = partial(self._check, tracker, lines)
        if lines and warning:
            offline = Button("Check offline", partial(check, offline=True))
            never = Button("Not now", partial(self.say, ""), "quiet")
            choices = Flow(Button("Use the paid models", check), offline, never)
            self.say(warning, Notice(warning, "caution", choices, title="This costs money"))
            offline.setFocus()
        elif lines:
            check()

    def _check(self, tracker: Tracker, lines: Sequence[TrackerLine], *, offline: bool = False) -> None:
        def check(progress: Progress) -> "Update":
            from receipts_core.workspace.tracking.tracker_updates import check_lines

            def counting(doing: str, done: int, total: int) -> None:
                progress(f"Checking {min(done + 1, total):,} of {total:,} in “{tracker.name}”…", done, total)

            workspace = self._workspace.offline() if offline else self._workspace
            return asyncio.run(check_lines(workspace, tracker.id, lines, counting))

        self.checking.start(check, partial(self._on_checked, tracker))

    def _on_checked(self, tracker: Tracker, update: "Update") -> None:
        reasons = list(dict.fromkeys(update.skipped.values()))[:_MOST_REASONS]
        # The user may have opened another tracker meanwhile.
        whose = [] if tracker.id == self._on_show().id else [f"“{tracker.name}”:"]
        words = " ".join([*whose, update.sentence, *reasons])
        self.say(words, Notice(words, "caution") if reasons or update.errors else None)
