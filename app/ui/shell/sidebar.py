"""The list of screens, and under it the mode."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame

from app.ui.shell.mode import ModeBadge
from app.ui.shell.screens import SCREENS, Entry
from app.ui.theme.current import scaled
from app.ui.theme.tokens import GAP, ROOM, TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import STRETCH, boxed, column, row
from app.ui.widgets.page import Pane
from app.ui.widgets.surfaces import Icon
from app.ui.widgets.text import Text, restyle, set_tooltip

_WIDTH, _NARROW_WIDTH = 204, 88
_ROOM_FOR_WORDS = 860
"""In a window that is narrower than this, the sidebar has only icons."""


class Sidebar(QFrame):
    chosen = Signal(str)

    def __init__(self, mode: ModeBadge) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.buttons: dict[str, Button] = {}
        wordmark = self._wordmark = Text("Receipts", wrap=False)
        wordmark.setObjectName("wordmark")
        rows = column(gap=1)
        numbers = iter(range(1, 10))
        for name, entry in SCREENS.items():
            if entry.listed:
                rows.addSpacing(ROOM if entry.starts_group else 0 if entry.under else TIGHT)
                rows.addWidget(self._button(name, entry, None if entry.under else next(numbers, None)))
        rows.addStretch()
        scroller = self._scroller = Pane()
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.set_content(boxed(rows))
        self.setLayout(column(row(Icon("app", side=26), wordmark, STRETCH, margin=8), scroller, mode, margin=GAP))
        self._mode = mode
        self._narrow: bool | None = None

    def _button(self, name: str, entry: Entry, number: int | None) -> Button:
        button = self.buttons[name] = Button(entry.title, lambda: self.chosen.emit(name), "nav")
        button.setCheckable(True)
        set_tooltip(button, entry.title)
        if number:
            keys = QKeySequence(f"Ctrl+{number}")
            QShortcut(keys, self, button.click)
            set_tooltip(button, f"{entry.title} ({keys.toString(QKeySequence.SequenceFormat.NativeText)})")
        return button

    def highlight(self, name: str) -> None:
        lit = name if SCREENS[name].listed else SCREENS[name].under
        for other, button in self.buttons.items():
            button.setChecked(other == lit)
            if other == lit and self.isVisible():
                self._scroller.ensureWidgetVisible(button, 0, 0)

    def fit(self, window_width: int) -> None:
        narrow = window_width < scaled(_ROOM_FOR_WORDS)
        self.setFixedWidth(scaled(_NARROW_WIDTH if narrow else _WIDTH))
        if narrow == self._narrow:
            return
        self._narrow = narrow
        self._wordmark.setVisible(not narrow)
        self._mode.set_narrow(narrow)
        for name, button in self.buttons.items():
            entry = SCREENS[name]
            nested = entry.under is not None and not narrow
            button.set_icon(None if nested else entry.icon)
            button.setText("" if narrow else entry.title)
            button.setAccessibleName(entry.title)
            restyle(button, nested=nested)
