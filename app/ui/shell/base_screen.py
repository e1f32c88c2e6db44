"""The methods that the window calls on a screen. Screens subclass `screen.Screen`, which builds on this."""

from pathlib import Path

from PySide6.QtWidgets import QWidget


class BaseScreen(QWidget):
    def shown(self) -> None:
        """Called each time that the user comes to this screen."""

    def go_back(self) -> None:
        """Called when the user asks for the previous screen."""

    def open_files(self, paths: list[Path]) -> None:
        """Called with dropped or opened files of a type that the screen's entry in `SCREENS` lists."""

    def open_run(self, run_id: str, ref: str | None = None) -> None:
        """Called on the screens that show one saved run. `ref` is the item, claim or step to scroll to."""
