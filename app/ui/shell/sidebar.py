"""The list of screens, and under it the mode."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame

from app.ui.shell.mode import ModeBadge
from app.ui.shell.screens import SCREENS, Entry
from app.ui.theme.look import look, scaled
from app.ui.theme.tokens import GAP, ROOM, TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import STRETCH, boxed, column, row
from app.ui.widgets.page import Pane
from app.ui.widgets.surfaces import Icon
from app.ui.widgets.text import Text, tip

_WIDTH = 204


class Sidebar(QFrame):
    chosen = Signal(str)

    def __init__(self, mode: ModeBadge) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.buttons: dict[str, Button] = {}
        wordmark = Text("Receipts", wrap=False)
        wordmark.setObjectName("wordmark")
        rows = column(gap=1)
        numbers = iter(range(1, 10))
        for name, entry in SCREENS.items():
            if entry.listed:
                rows.addSpacing(ROOM if entry.starts_group else 0 if entry.under else TIGHT)
                rows.addWidget(self._button(name, entry, None if entry.under else next(numbers, None)))
        rows.addStretch()
        scroller = Pane()
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.hold(boxed(rows))
        self.setLayout(column(row(Icon("app", side=26), wordmark, STRETCH, margin=8), scroller, mode, margin=GAP))
        look().changed.connect(self._fit)
        self._fit()

    def _button(self, name: str, entry: Entry, number: int | None) -> Button:
        button = self.buttons[name] = Button(
            entry.title, lambda: self.chosen.emit(name), "nav", None if entry.under else entry.icon
        )
        button.setCheckable(True)
        button.setProperty("nested", entry.under is not None)
        if number:
            keys = QKeySequence(f"Ctrl+{number}")
            QShortcut(keys, self, button.click)
            tip(button, keys.toString(QKeySequence.SequenceFormat.NativeText))
        return button

    def light(self, name: str) -> None:
        lit = name if SCREENS[name].listed else SCREENS[name].under
        for other, button in self.buttons.items():
            button.setChecked(other == lit)

    def _fit(self) -> None:
        self.setFixedWidth(scaled(_WIDTH))
