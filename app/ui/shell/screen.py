"""What every screen has."""

from PySide6.QtWidgets import QHBoxLayout

from app.ui.shell.base_screen import BaseScreen
from app.ui.shell.window import Shell
from app.ui.theme.tokens import TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.page import WIDEST, Page
from app.ui.widgets.text import Text


class Screen(BaseScreen):
    """A title over `body`, which a subclass fills. Buttons for the whole screen go in `tools`, beside the title.

    A screen that is mostly one table or splitter passes `fills=True`, and its body then has the window's height.
    """

    def __init__(
        self, shell: Shell, title: str = "", purpose: str = "", *, fills: bool = False, widest: int = WIDEST
    ) -> None:
        super().__init__()
        self.shell, self.workspace = shell, shell.workspace
        self.page = Page(widest, fills=fills)
        self.body = self.page.body
        self.setLayout(column(self.page))
        # So that Page Down scrolls as soon as the screen is shown.
        self.setFocusProxy(self.page)
        self.tools = row()
        if title:
            self.setAccessibleName(title)
            self.purpose = Text(purpose, "muted")
            self.heading = column(Text(title, "title"), self.purpose if purpose else None, gap=TIGHT)
            top = row(self.heading, self.tools)
            top.setStretchFactor(self.heading, 1)
            self.body.addLayout(top)

    def back_link(self) -> QHBoxLayout:
        """A row with a Back button, for the top of a screen that the sidebar does not list."""
        return row(Button("Back", self.go_back, "link", "left"), STRETCH)

    def go_back(self) -> None:
        self.shell.go_back()

    def focusNextPrevChild(self, forward: bool) -> bool:
        # Qt also calls this when the control that has the focus is hidden, and would wrap round to the sidebar.
        if self.isVisible() and (focused := self.focusWidget()) and not focused.isVisible():
            self.setFocus()
            return True
        return super().focusNextPrevChild(forward)
