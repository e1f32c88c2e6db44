"""A passing message at the foot of the window, with at most one thing to do about it."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QWidget

from app.ui.theme.current import scaled
from app.ui.theme.tokens import ROOM
from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import row
from app.ui.widgets.text import Text, announce

_WIDEST, _AROUND_THE_WORDS = 460, 96
_SECONDS = 6
_SECONDS_WITH_ACTION = 12


class Toast(QFrame):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self.setObjectName("toast")
        self._over = over
        self._on_action: Callable[[], object] | None = None
        self.words = Text()
        self.action = Button("", self._act)
        dismiss = Button("", self.hide, "quiet", "cross")
        dismiss.setAccessibleName("Dismiss")
        layout = row(self.words, self.action, dismiss)
        layout.setContentsMargins(16, 8, 8, 8)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(self, words: str, action: str, on_action: Callable[[], object] | None) -> None:
        self._on_action = on_action
        self.words.setText(words)
        self.action.setText(action)
        self.action.setVisible(on_action is not None)
        self._timer.start(1000 * (_SECONDS_WITH_ACTION if on_action else _SECONDS))
        self.show()
        self.raise_()
        self.place()
        announce(self, words)

    def place(self) -> None:
        # At the right, because the buttons of a screen are at its left.
        buttons = self.action.sizeHint().width() * (self._on_action is not None) + scaled(_AROUND_THE_WORDS)
        wanted = self.words.fontMetrics().horizontalAdvance(self.words.text()) + buttons
        width = min(wanted, scaled(_WIDEST), self._over.width() - 2 * ROOM)
        height = self.heightForWidth(width)
        self.setGeometry(self._over.width() - width - ROOM, self._over.height() - height - ROOM, width, height)

    def _act(self) -> None:
        self.hide()
        if self._on_action:
            self._on_action()
