"""A sortable table whose rows lead to a page."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from html import escape
from typing import Any, Literal, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from app.ui.theme.look import scaled
from app.ui.widgets.text import shortened

_ROOT = QModelIndex()
_ROW_HEIGHT = 32
_Index = QModelIndex | QPersistentModelIndex


class Place(NamedTuple):
    kind: Literal["item", "vote", "senator", "run"]
    id: str


class Line(NamedTuple):
    cells: tuple[str | int | date | None, ...]
    leads_to: Place | None = None


Go = Callable[[Place], object]


def _shown(cell: str | int | date | None) -> str:
    if isinstance(cell, date):
        return f"{cell:%b} {cell.day}, {cell.year}"
    return "" if cell is None else " ".join(shortened(str(cell), 400).split())


class _Lines(QAbstractTableModel):
    def __init__(self, headings: Sequence[str]) -> None:
        super().__init__()
        self._headings = headings
        self.lines: list[Line] = []

    def replace(self, lines: Sequence[Line]) -> None:
        self.beginResetModel()
        self.lines = list(lines)
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        wanted = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._headings[section] if wanted else None

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        words = _shown(self.lines[index.row()].cells[index.column()])
        if role == Qt.ItemDataRole.DisplayRole:
            return words
        return f"<p>{escape(words)}</p>" if len(words) > 20 else None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        def key(line: Line) -> tuple[bool, Any]:
            return line.cells[column] is not None, line.cells[column]

        if column >= 0:
            self.replace(sorted(self.lines, key=key, reverse=order == Qt.SortOrder.DescendingOrder))


class Grid(QTableView):
    def __init__(
        self, name: str, columns: Mapping[str, int], go: Go, lines: Sequence[Line] = (), most: int = 10
    ) -> None:
        """`columns` gives each heading's width, or 0 for the rest. It is as tall as its lines, up to `most`."""
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self._go, self._most = go, most
        self._model = _Lines(list(columns))
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(scaled(_ROW_HEIGHT))
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setFixedHeight(scaled(_ROW_HEIGHT))
        for place, width in enumerate(columns.values()):
            if width:
                header.resizeSection(place, scaled(width))
            else:
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
        self.show_lines(lines)
        self.setSortingEnabled(True)
        self.clicked.connect(self._follow)

    @property
    def lines(self) -> list[Line]:
        return self._model.lines

    def show_lines(self, lines: Sequence[Line]) -> None:
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self._model.replace(lines)
        self.setFixedHeight(scaled(_ROW_HEIGHT) * (1 + min(len(lines), self._most)) + 12)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._follow(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _follow(self, index: QModelIndex) -> None:
        if index.isValid() and (place := self.lines[index.row()].leads_to):
            self._go(place)
