"""Opening a tracker or the presenter from another screen, without importing either."""

from collections.abc import Sequence

from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell
from receipts_core.store.trackers import Tracker


class BaseTrackerScreen(Screen):
    """What other screens may ask of the screen that shows one tracker."""

    tracker: Tracker

    def open_tracker(self, tracker: Tracker) -> None:
        raise NotImplementedError

    def check_waiting(self) -> None:
        """Check the rows that have no answer yet."""
        raise NotImplementedError

    def report(self, words: str) -> None:
        """Show a notice above the rows."""
        raise NotImplementedError


class BasePresenterScreen(Screen):
    def play(self, title: str, run_ids: Sequence[str], first: int = 0) -> None:
        raise NotImplementedError


def open_tracker(shell: Shell, tracker: Tracker) -> BaseTrackerScreen:
    screen = shell.show_screen("tracker")
    assert isinstance(screen, BaseTrackerScreen)
    screen.open_tracker(tracker)
    return screen


def present(shell: Shell, title: str, run_ids: Sequence[str], first: int = 0) -> None:
    screen = shell.show_screen("presenter")
    assert isinstance(screen, BasePresenterScreen)
    screen.play(title, run_ids, first)
