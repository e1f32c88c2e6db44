"""Helpers that build a layout from a list of widgets, as `row(label, STRETCH, button)`."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Final, Literal, TypeVar

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QHBoxLayout, QLayout, QLayoutItem, QVBoxLayout, QWidget

from app.ui.theme.current import scaled
from app.ui.theme.tokens import GAP, TIGHT
from app.ui.widgets.text import Text

STRETCH: Final = "stretch"
Part = QWidget | QLayout | Literal["stretch"] | None
"""None is skipped, so that a part can be conditional."""

Box = TypeVar("Box", bound=QBoxLayout)


def add(box: Box, *parts: Part) -> Box:
    for part in parts:
        if isinstance(part, QWidget):
            box.addWidget(part)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        elif part == STRETCH:
            box.addStretch(1)
    return box


def _spaced(box: Box, gap: int, margin: int) -> Box:
    box.setSpacing(gap)
    box.setContentsMargins(margin, margin, margin, margin)
    return box


def column(*parts: Part, gap: int = GAP, margin: int = 0) -> QVBoxLayout:
    return add(_spaced(QVBoxLayout(), gap, margin), *parts)


def row(*parts: Part, gap: int = GAP, margin: int = 0) -> QHBoxLayout:
    """A horizontal layout. Text that wraps takes the spare width, unless there is a STRETCH."""
    box = add(_spaced(QHBoxLayout(), gap, margin), *parts)
    for part in parts:
        if isinstance(part, Text) and part.wordWrap():
            box.setStretchFactor(part, 100)
    return box


def boxed(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def field(label: str, widget: QWidget, hint: str = "") -> QVBoxLayout:
    """An input under its label, which is also its name for a screen reader."""
    widget.setAccessibleName(label)
    return column(Text(label, "caption", wrap=False), widget, Text(hint, "small") if hint else None, gap=TIGHT + 1)


def notes(named: Mapping[str, str]) -> QGridLayout:
    """Short paragraphs, each with its name in the margin. An empty one is left out."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(GAP + TIGHT)
    grid.setVerticalSpacing(GAP - 2)
    grid.setColumnStretch(1, 1)
    for line, (name, words) in enumerate(named.items()):
        if words:
            grid.addWidget(Text(name, "note_name", wrap=False), line, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(Text(words, "note"), line, 1)
    return grid


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


def _controls(part: QWidget | QLayout) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for item in filter(None, map(part.itemAt, range(part.count()))):
            if inner := item.widget() or item.layout():
                yield from _controls(inner)
    elif part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif (layout := part.layout()) is not None:
        yield from _controls(layout)
    else:
        for child in part.children():
            if isinstance(child, QWidget) and not child.isWindow():
                yield from _controls(child)


def tab_in_reading_order(*parts: QWidget | QLayout) -> None:
    """Make Tab follow the layout. Qt follows the order of creation, which is wrong for widgets that are built late."""
    for first, second in pairwise(control for part in parts for control in _controls(part)):
        QWidget.setTabOrder(first, second)


class SideBySide(QWidget):
    """Holds a row, and turns it into a column when there are fewer than `needs` pixels for it."""

    def __init__(self, parts: QBoxLayout, needs: int) -> None:
        super().__init__()
        self._parts, self._needs = parts, needs
        self.setLayout(parts)
        # Otherwise the row's own least width would keep it from ever being narrow.
        self.setMinimumWidth(1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow = self.width() < scaled(self._needs)
        self._parts.setDirection(QBoxLayout.Direction.TopToBottom if narrow else QBoxLayout.Direction.LeftToRight)


class Flow(QLayout):
    """Chips or buttons from left to right, on as many lines as they need."""

    def __init__(self, *widgets: QWidget | None, gap: int = TIGHT + 2) -> None:
        self._heights: dict[int, int] = {}
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap = gap
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            if widget:
                self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._heights.clear()
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = max((place.bottom() + 1 for _, place in self._places(width)), default=0)
        return self._heights[width]

    def invalidate(self) -> None:
        self._heights.clear()
        super().invalidate()

    def sizeHint(self) -> QSize:
        hints = [item.sizeHint() for item in self._items]
        return QSize(sum(hint.width() + self._gap for hint in hints), max((hint.height() for hint in hints), default=0))

    def minimumSize(self) -> QSize:
        return QSize(0, 0)

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width()):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        sizes = [(item, item.sizeHint()) for item in self._items if not item.isEmpty()]
        line = max((size.height() for _, size in sizes), default=0)
        places, x, y = [], 0, 0
        for item, size in sizes:
            if x and x + size.width() > width:
                x, y = 0, y + line + self._gap
            corner = QPoint(x, y + (line - size.height()) // 2)
            places.append((item, QRect(corner, QSize(min(size.width(), width), size.height()))))
            x += size.width() + self._gap
        return places
