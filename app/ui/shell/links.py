"""The ways to a tracker and to the presenter from any other screen."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from receipts_core.store.trackers import Tracker

if TYPE_CHECKING:
    from app.ui.presenter.screen import PresenterScreen
    from app.ui.shell.window import Shell
    from app.ui.trackers.screen import TrackerScreen


def open_tracker(shell: "Shell", tracker: Tracker) -> "TrackerScreen":
    screen = cast("TrackerScreen", shell.show_screen("tracker"))
    screen.open_tracker(tracker)
    return screen


def present(shell: "Shell", title: str, run_ids: Sequence[str], first: int = 0) -> None:
    cast("PresenterScreen", shell.show_screen("presenter")).play(title, run_ids, first)
