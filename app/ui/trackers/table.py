"""A tracker's rows."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QFont

from app.ui.theme.current import colour
from app.ui.widgets.grid import Index, Rows, Table
from receipts_core.promise.tracker.lines import TrackerLine

_COLUMNS = {"To look at": 96, "Senator": 170, "Promise": 0, "The record": 190, "Rating": 120}
_ROOT = QModelIndex()


def answer_of(line: TrackerLine) -> str:
    # The marks come first, since a narrow column cuts off the end.
    marks = [line.doubt, line.latest and line.latest.sample and "Sample"]
    return "".join(f"{mark} · " for mark in marks if mark) + line.answer


def _cells(line: TrackerLine) -> tuple[str, ...]:
    return line.flag, line.senator, line.row.text, answer_of(line), line.rating if line.edit else ""


class _Lines(Rows):
    lines: Sequence[TrackerLine] = ()

    def replace(self, lines: Sequence[TrackerLine]) -> None:
        self.beginResetModel()
        self.lines = lines
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def cells(self, row: int) -> tuple[str, ...]:
        return _cells(self.lines[row])

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == Qt.ItemDataRole.ForegroundRole and index.column() == 0:
            return colour("accent")
        if role == Qt.ItemDataRole.FontRole and index.column() == 0:
            bold = QFont()
            bold.setWeight(QFont.Weight.DemiBold)
            return bold
        return super().data(index, role)


class LineTable(Table):
    """A tracker's table. Rows are in the order that they were added, until a heading is pressed."""

    def __init__(self) -> None:
        self.rows = _Lines(list(_COLUMNS))
        self._unsorted: Sequence[TrackerLine] = ()
        super().__init__("Promises of the tracker", _COLUMNS, self.rows)
        header = self.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(lambda: self.show_lines(self._unsorted))

    @property
    def chosen(self) -> list[TrackerLine]:
        return [self.rows.lines[place] for place in self.chosen_rows()]

    def show_lines(self, lines: Sequence[TrackerLine]) -> None:
        """Replace the rows and keep the selection. If the selected rows are gone, select the one in their place."""
        self._unsorted, header = lines, self.horizontalHeader()
        if (by := header.sortIndicatorSection()) in range(len(_COLUMNS)):
            falling = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
            lines = sorted(lines, key=lambda line: (not _cells(line)[by], _cells(line)[by].casefold()), reverse=falling)
        ids, scrolled = {line.row.id for line in self.chosen}, self.verticalScrollBar().value()
        current = self.currentIndex().row()
        self.rows.replace(lines)
        self.choose_rows([place for place, line in enumerate(lines) if line.row.id in ids], current)
        self.verticalScrollBar().setValue(scrolled)
