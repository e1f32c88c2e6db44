"""Tables of text: the look that they share, and a sortable one whose rows lead to a page."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import partial
from html import escape
from typing import Any, Literal, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from app.ui.theme.current import scaled, theme
from app.ui.widgets.text import shortened
from app.ui.widgets.times import short_date

_ROOT = QModelIndex()
_ROW_HEIGHT = 32
_WIDEST_DATE = date(2028, 5, 28)
# The style sheet's on both sides, with the margin that Qt keeps inside that.
_CELL_PADDING = 28
# Of the width, kept for the columns that take what is left.
_LEAST_SHARE = 0.3
Index = QModelIndex | QPersistentModelIndex
Cell = str | int | date | None


class Destination(NamedTuple):
    kind: Literal["item", "vote", "senator", "run", "entry"]
    id: str


class Line(NamedTuple):
    cells: tuple[Cell, ...]
    leads_to: Destination | None = None


Navigate = Callable[[Destination], object]


def _shown(cell: Cell) -> str:
    if isinstance(cell, date):
        return short_date(cell)
    return "" if cell is None else " ".join(shortened(str(cell), 400).split())


class Rows(QAbstractTableModel):
    """A subclass gives `rowCount` and `cells`."""

    def __init__(self, headings: Sequence[str]) -> None:
        super().__init__()
        self._headings = headings

    def cells(self, row: int) -> Sequence[Cell]:
        raise NotImplementedError

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        wanted = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._headings[section] if wanted else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        words = _shown(self.cells(index.row())[index.column()])
        if role == Qt.ItemDataRole.DisplayRole:
            return words
        return f"<p>{escape(words)}</p>" if len(words) > 20 else None


class _Lines(Rows):
    lines: Sequence[Line] = ()

    def replace(self, lines: Sequence[Line]) -> None:
        self.beginResetModel()
        self.lines = list(lines)
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def cells(self, row: int) -> Sequence[Cell]:
        return self.lines[row].cells

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        def key(line: Line) -> tuple[bool, Any]:
            return line.cells[column] is not None, line.cells[column]

        if column >= 0:
            self.replace(sorted(self.lines, key=key, reverse=order == Qt.SortOrder.DescendingOrder))


class Table(QTableView):
    def __init__(self, name: str, columns: Mapping[str, int], rows: Rows) -> None:
        """`columns` gives each heading's width, or 0 for the rest. In a narrow window they all give way."""
        super().__init__(showGrid=False, wordWrap=False)
        self._widths = list(columns.values())
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self.setModel(rows)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        for place, width in enumerate(self._widths):
            header.setSectionResizeMode(
                place, QHeaderView.ResizeMode.Fixed if width else QHeaderView.ResizeMode.Stretch
            )
        theme().changed.connect(self._fit)

    def chosen_rows(self) -> list[int]:
        selection = self.selectionModel().selection()
        spans = [selection.at(place) for place in range(selection.count())]
        return sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})

    def choose_rows(self, rows: Sequence[int], otherwise: int) -> None:
        """With no `rows`, the row nearest to `otherwise` is chosen."""
        model = self.model()
        if not model.rowCount():
            return
        first, *others = rows or [max(0, min(otherwise, model.rowCount() - 1))]
        self.selectRow(first)
        selection = QItemSelection()
        for row in others:
            selection.select(model.index(row, 0), model.index(row, len(self._widths) - 1))
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.Select)

    def _fit(self) -> None:
        self.verticalHeader().setDefaultSectionSize(scaled(_ROW_HEIGHT))
        self.horizontalHeader().setFixedHeight(scaled(_ROW_HEIGHT))
        scale = min(theme().scale, self.width() * (1 - _LEAST_SHARE) / max(1, sum(self._widths)))
        for place, width in enumerate(self._widths):
            if width:
                self.setColumnWidth(place, round(width * scale))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()


class Grid(Table):
    """A sortable table whose rows open a page when clicked. It is as tall as its rows, up to `most` of them."""

    def __init__(
        self, name: str, columns: Mapping[str, int], go: Navigate, lines: Sequence[Line] = (), most: int = 10
    ) -> None:
        self._go, self._most, self._model = go, most, _Lines(list(columns))
        super().__init__(name, columns, self._model)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.show_lines(lines)
        self.setSortingEnabled(True)
        self.clicked.connect(self._follow)
        # The keyboard cannot reach a heading, but it can open a menu.
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for place, heading in enumerate(columns):
            self.addAction(f"Sort by {heading}").triggered.connect(partial(self._sort_by, place))

    @property
    def lines(self) -> Sequence[Line]:
        return self._model.lines

    def show_lines(self, lines: Sequence[Line]) -> None:
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self._model.replace(lines)
        self._fit()

    def _fit(self) -> None:
        super()._fit()
        # Any other cell can lose its end and still be understood. A date would lose its year.
        needed = self.fontMetrics().horizontalAdvance(short_date(_WIDEST_DATE)) + scaled(_CELL_PADDING)
        for place, width in enumerate(self._widths):
            if width and any(isinstance(line.cells[place], date) for line in self.lines):
                self.setColumnWidth(place, max(needed, self.columnWidth(place)))
        self.setFixedHeight(scaled(_ROW_HEIGHT) * (1 + min(len(self.lines), self._most)) + 12)

    def _sort_by(self, place: int) -> None:
        header, rising = self.horizontalHeader(), Qt.SortOrder.AscendingOrder
        again = (header.sortIndicatorSection(), header.sortIndicatorOrder()) == (place, rising)
        self.sortByColumn(place, Qt.SortOrder.DescendingOrder if again else rising)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._follow(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _follow(self, index: QModelIndex) -> None:
        if index.isValid() and (place := self.lines[index.row()].leads_to):
            self._go(place)
