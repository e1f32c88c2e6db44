"""The promise desk."""

from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell


class PromiseScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Promises", "Did this senator act as promised?")
