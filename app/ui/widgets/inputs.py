"""Text fields, radio groups, lists, menus and tabs."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QRadioButton,
    QSizePolicy,
    QTabBar,
    QTextEdit,
    QWidget,
)

from app.ui.theme.current import scaled
from app.ui.theme.tokens import ROOM, TIGHT
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.text import Text

T = TypeVar("T")

_MOST_LINES = 5


class StatementBox(QTextEdit):
    """One line that grows with what is typed. Return submits it."""

    submitted = Signal()

    def __init__(self, placeholder: str) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True, placeholderText=placeholder)
        self.setProperty("role", "quote")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        line, margins = self.fontMetrics().height(), self.contentsMargins()
        text = min(
            max(self.document().size().height(), line + 2 * self.document().documentMargin()), line * _MOST_LINES
        )
        return QSize(0, round(text) + margins.top() + margins.bottom() + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submitted.emit()
        elif event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            # They are for the page, which has the answer on it.
            event.ignore()
        else:
            super().keyPressEvent(event)


class RadioGroup(QWidget, Generic[T]):
    """A labelled group of radio buttons. Its value is None until one is chosen."""

    changed = Signal()

    def __init__(self, label: str, options: Mapping[T, str], *, across: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(label)
        self._group = QButtonGroup(self)
        self._buttons = {value: QRadioButton(words.replace("&", "&&")) for value, words in options.items()}
        for button in self._buttons.values():
            self._group.addButton(button)
        if buttons_in_order := self._group.buttons():
            self.setFocusProxy(buttons_in_order[0])
        self._group.buttonToggled.connect(lambda: self.changed.emit())
        buttons = row(*self._buttons.values(), STRETCH, gap=ROOM) if across else column(*self._buttons.values(), gap=1)
        self.setLayout(column(Text(label, "caption", wrap=False), buttons, gap=TIGHT))

    @property
    def value(self) -> T | None:
        return next((value for value, button in self._buttons.items() if button.isChecked()), None)

    def choose(self, chosen: T | None) -> None:
        self._group.setExclusive(False)
        for button in self._buttons.values():
            button.setChecked(False)
        self._group.setExclusive(True)
        if chosen is not None and chosen in self._buttons:
            self._buttons[chosen].setChecked(True)


def single_line_list(name: str) -> QListWidget:
    """A list whose items are cut to its width, and never wrap or scroll sideways."""
    lines = QListWidget()
    lines.setAccessibleName(name)
    lines.setUniformItemSizes(True)
    lines.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return lines


def text_box(hint: str = "", height: int | None = None) -> QPlainTextEdit:
    box = QPlainTextEdit(tabChangesFocus=True, placeholderText=hint)
    if height:
        box.setFixedHeight(scaled(height))
    return box


def date_field() -> QLineEdit:
    return QLineEdit(placeholderText="YYYY-MM-DD")


def dropdown() -> QComboBox:
    """A drop-down menu that does not grow to fit its longest option."""
    box = QComboBox()
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box


def tabs(name: str, titles: Iterable[str]) -> QTabBar:
    bar = QTabBar(expanding=False)
    bar.setAccessibleName(name)
    bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    for title in titles:
        bar.addTab(title)
    return bar
