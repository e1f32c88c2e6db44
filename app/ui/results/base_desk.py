"""The methods by which a result sends a question back to its screen. `desk.Desk` implements them."""

from app.ui.results.ask import Ask
from app.ui.results.run import Run
from app.ui.shell.screen import Screen
from app.ui.shell.screens import DESK_SCREENS
from app.ui.shell.window import Shell


class BaseDesk(Screen):
    def ask_again(self, run: Run) -> None:
        """Put the run's question in the form, for the user to change or submit."""
        raise NotImplementedError

    def run_again(self, run: Run, *, offline: bool, fresh: bool) -> None:
        """Check the run's question again. `fresh` passes over a model's saved replies."""
        raise NotImplementedError

    def check(self, ask: Ask) -> None:
        """Fill in the form and submit it. Only the screens for promises, claims and the whole Senate take an `Ask`."""
        raise NotImplementedError


def desk_of(shell: Shell, run: Run) -> BaseDesk:
    """Go to the screen that a run came from."""
    desk, job = run.opening.desk, run.opening.job
    screen = shell.show_screen(DESK_SCREENS.get(f"{desk}/{job}", DESK_SCREENS[desk]))
    assert isinstance(screen, BaseDesk)
    return screen
