"""A log of any length with its steps folded. Only the rows on screen are ever decoded."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import Self

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from app.ui.theme.current import colour, scaled, theme
from app.ui.widgets.grid import Index
from receipts_core.logs.excerpt import Excerpt
from receipts_core.logs.record import Record

Role = Qt.ItemDataRole
_LONGEST_SHOWN = 1_000
_PADDING = 24
"""Pixels that the style sheet and Qt keep at the sides of a cell."""
_TALLEST = 14
"""Rows. With the answer above it, this fits a 720-pixel screen."""


@dataclass(frozen=True)
class Fold:
    title: str
    rows: Sequence[int]


@dataclass(frozen=True)
class Listing:
    folds: Sequence[Fold]
    line_at: Callable[[int], tuple[int, str]]
    """A row's line in the file, and its text."""

    @classmethod
    def of_record(cls, record: Record) -> Self:
        # The first row of a command is the fold's title.
        folds = [
            Fold(f"Step {s.number}: {s.title}", range(s.first + (s.output > s.first), s.last + 1)) for s in record.steps
        ]
        return cls(folds, lambda row: (record.line_of(row), record.text.shown(row)))

    @classmethod
    def of_excerpt(cls, excerpt: Excerpt) -> Self:
        lines = {line.row: (line.line, line.plain) for line in excerpt.lines}
        folds = [
            Fold(f"Step {step}: {excerpt.commands.get(step or 0, '')}", [line.row for line in group])
            for step, group in groupby(excerpt.lines, key=lambda line: line.step)
        ]
        return cls(folds, lines.__getitem__)


class _Rows(QAbstractTableModel):
    def __init__(self, parent: QTableView, marks: Mapping[int, str]) -> None:
        super().__init__(parent)
        self.marks = marks
        self.listing = Listing((), lambda row: (row, ""))
        self.opened: set[int] = set()
        self.starts = [0]

    def arrange(self, listing: Listing, opened: set[int]) -> None:
        self.beginResetModel()
        self.listing, self.opened = listing, opened
        heights = (1 + len(fold.rows) * (number in opened) for number, fold in enumerate(listing.folds))
        self.starts = [0, *accumulate(heights)]
        self.endResetModel()

    def place(self, position: int) -> tuple[int, int | None]:
        """The fold at this position, and the row. None for the fold's title."""
        number = bisect_right(self.starts, position) - 1
        within = position - self.starts[number]
        return number, self.listing.folds[number].rows[within - 1] if within else None

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else self.starts[-1]

    def columnCount(self, parent: Index | None = None) -> int:
        return 2

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        number, row = self.place(index.row())
        mark = self.marks.get(row or 0)
        if role in (Role.DisplayRole, Role.AccessibleTextRole):
            return self._cells(number, row, mark)[index.column()]
        if role == Role.BackgroundRole:
            return colour("neutral_wash") if row is None else colour("marker") if mark else None
        if role == Role.ForegroundRole:
            return colour("ink" if index.column() or mark else "muted")
        if role == Role.TextAlignmentRole and not index.column():
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None

    def _cells(self, number: int, row: int | None, mark: str | None) -> tuple[str, str]:
        if row is None:
            fold = self.listing.folds[number]
            return ("▾" if number in self.opened else f"{len(fold.rows):,} more ▸") if fold.rows else "", fold.title
        line, text = self.listing.line_at(row)
        return f"{mark or ''} {line}".strip(), text[:_LONGEST_SHOWN].expandtabs()


class _BackgroundDelegate(QStyledItemDelegate):
    """Paints the model's row backgrounds, which Qt ignores once a style sheet has a rule for items."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if wash := index.data(Role.BackgroundRole):
            painter.fillRect(option.rect, wash)
        super().paint(painter, option, index)


class LogView(QTableView):
    """`marks` gives a word for each row that the answer points at. Return or a click folds a step."""

    def __init__(self, marks: Mapping[int, str]) -> None:
        super().__init__()
        self.rows = _Rows(self, marks)
        self.setModel(self.rows)
        self.setItemDelegate(_BackgroundDelegate(self))
        self.setAccessibleName("The log, by step")
        self.setProperty("role", "mono")
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setAutoScroll(False)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.clicked.connect(self._toggle)
        self.verticalScrollBar().valueChanged.connect(self._fit)
        theme().changed.connect(self._fit)

    def show_listing(self, listing: Listing) -> None:
        marked = {n for n, fold in enumerate(listing.folds) if any(row in fold.rows for row in self.rows.marks)}
        self.rows.arrange(listing, marked or {len(listing.folds) - 1})
        self._fit()
        QTimer.singleShot(0, self, lambda: self.go_to(next(iter(self.rows.marks), None)))

    def go_to(self, row: int | None) -> None:
        """Unfold the row's step and put the row in the middle. With no row, show how the record ends."""
        folds = self.rows.listing.folds
        number = next((n for n, fold in enumerate(folds) if row is not None and row in fold.rows), None)
        if row is None or number is None:
            self.scrollToBottom()
            return
        if number not in self.rows.opened:
            self.rows.arrange(self.rows.listing, self.rows.opened | {number})
            self._fit()
        index = self.rows.index(self.rows.starts[number] + 1 + folds[number].rows.index(row), 0)
        self.selectionModel().setCurrentIndex(index, self.selectionModel().SelectionFlag.NoUpdate)
        self.scrollTo(index, self.ScrollHint.PositionAtCenter)

    def _toggle(self, index: QModelIndex) -> None:
        number, row = self.rows.place(index.row())
        if row is None:
            top, position = self.verticalScrollBar().value(), index.row()
            self.rows.arrange(self.rows.listing, self.rows.opened ^ {number})
            self._fit()
            self.setCurrentIndex(self.rows.index(position, 0))
            self.verticalScrollBar().setValue(top)

    def _fit(self) -> None:
        self.ensurePolished()
        metrics = self.fontMetrics()
        height = metrics.height() + scaled(5)
        self.verticalHeader().setMinimumSectionSize(height)
        self.verticalHeader().setDefaultSectionSize(height)
        self.setFixedHeight(height * (min(self.rows.rowCount(), _TALLEST) + 1))
        self.setColumnWidth(0, metrics.horizontalAdvance("receipt 9999999") + _PADDING)
        top = self.verticalScrollBar().value()
        on_screen = range(top, min(top + _TALLEST + 1, self.rows.rowCount()))
        widest = max((metrics.horizontalAdvance(f"{self.rows.index(n, 1).data()}    ") for n in on_screen), default=0)
        self.setColumnWidth(1, max(widest, self.viewport().width() - self.columnWidth(0)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current = self.currentIndex()
        if current.isValid() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._toggle(current)
        elif current.isValid() and event.matches(QKeySequence.StandardKey.Copy):
            number, row = self.rows.place(current.row())
            listing = self.rows.listing
            QGuiApplication.clipboard().setText(listing.line_at(row)[1] if row else listing.folds[number].title)
        else:
            super().keyPressEvent(event)
            self.scrollTo(self.currentIndex().siblingAtColumn(0))
