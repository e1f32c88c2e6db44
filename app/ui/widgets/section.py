"""Detail that is folded away until it is wanted."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import column


class Section(QWidget):
    """`build` is called when the section is first opened, so what nobody opens costs nothing."""

    def __init__(self, title: str, build: Callable[[], QWidget], *, opened: bool = False) -> None:
        super().__init__()
        self._build = build
        self.content: QWidget | None = None
        self.header = Button(title, lambda: self.set_open(not self.is_open), "fold", "right")
        self._layout = column(self.header)
        self.setLayout(self._layout)
        self.set_open(opened)

    def set_open(self, opened: bool) -> None:
        self.is_open = opened
        self.header.set_icon("down" if opened else "right")
        self.header.setAccessibleDescription("Expanded" if opened else "Collapsed")
        if opened and self.content is None:
            self.content = self._build()
            self._layout.addWidget(self.content)
        if self.content:
            self.content.setVisible(opened)
