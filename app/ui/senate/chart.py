"""The chamber as a half circle. Each seat is a button, so the keyboard and a screen reader reach them all.

Each side has an icon as well as a colour. No seat has a verdict's colour or a party's.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QEnterEvent, QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from app.ui.theme.current import colour, scaled
from app.ui.theme.icons import paint_icon
from receipts_core.promise.whole_senate.result import SIDES, Seat, Side

# Each side's fill, and its icon with the icon's ink.
_MARKS: dict[Side, tuple[str, str | None, str]] = {
    "for": ("accent", "check", "surface"),
    "both": ("caution_wash", "scales", "caution"),
    "none": ("surface", None, "faint"),
    "against": ("neutral", "cross", "surface"),
}
_INNER_RADIUS = 0.42
"""The radius of the front row, as a share of the back row's."""
_WIDTH, _HEIGHT_TO_WIDTH = 540, 0.53
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


def places(count: int) -> tuple[list[tuple[float, float]], float]:
    """The seats' centres from left to right on a half circle of radius 1, and how far apart the nearest two are."""
    rows = max(2, round(math.sqrt(count) / 2))
    radii = [_INNER_RADIUS + (1 - _INNER_RADIUS) * row / (rows - 1) for row in range(rows)]
    reached = [round(count * sum(radii[:row]) / sum(radii)) for row in range(rows + 1)]
    seats, apart = [], radii[1] - radii[0]
    for row, radius in enumerate(radii):
        in_row = reached[row + 1] - reached[row]
        step = math.pi / max(1, in_row - 1)
        seats += [(step * place, radius) for place in range(in_row)]
        apart = min(apart, 2 * radius * math.sin(step / 2))
    return [(-radius * math.cos(angle), radius * math.sin(angle)) for angle, radius in sorted(seats)], apart


def _paint_mark(painter: QPainter, side: Side, area: QRectF) -> None:
    fill, sign, ink = _MARKS[side]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(colour(fill))
    painter.setPen(QPen(colour(fill if ink == "surface" else ink), 1.2))
    corner = area.width() / (5 if side == "against" else 2)
    painter.drawRoundedRect(area, corner, corner)
    if sign:
        inset = area.width() * 0.18
        paint_icon(painter, sign, ink, area.adjusted(inset, inset, -inset, -inset))


class Mark(QWidget):
    """A side's sign, for the legend."""

    def __init__(self, side: Side) -> None:
        super().__init__()
        self._side: Side = side
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(scaled(22), scaled(22))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _paint_mark(painter, self._side, QRectF(self.rect()).adjusted(1, 1, -1, -1))


class SeatButton(QAbstractButton):
    pointed_at = Signal()

    def __init__(self, seat: Seat, chart: "Chart") -> None:
        super().__init__(chart)
        self.seat, self._chart = seat, chart
        senator = seat.senator
        self.setAccessibleName(f"{senator.name}, {senator.party}, {senator.state}: {SIDES[seat.side]}")
        self.setAccessibleDescription(seat.headline)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect())
        inset = max(3, area.width() * 0.13)
        with QPainter(self) as painter:
            _paint_mark(painter, self.seat.side, area.adjusted(inset, inset, -inset, -inset))
            if self.hasFocus() or self.underMouse():
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.setPen(QPen(colour("ink" if self.hasFocus() else "faint"), 2))
                corner = area.width() / (4 if self.seat.side == "against" else 2)
                painter.drawRoundedRect(area.adjusted(1, 1, -1, -1), corner, corner)

    def enterEvent(self, event: QEnterEvent) -> None:
        self.pointed_at.emit()
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._chart.make_tab_stop(self)
        self.pointed_at.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        seats = self._chart.buttons
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        elif event.key() in _STEPS:
            seats[(seats.index(self) + _STEPS[event.key()]) % len(seats)].setFocus()
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            seats[0 if event.key() == Qt.Key.Key_Home else -1].setFocus()
        else:
            super().keyPressEvent(event)


class Chart(QWidget):
    def __init__(
        self, seats: Sequence[Seat], point_at: Callable[[Seat], object], open_: Callable[[Seat], object]
    ) -> None:
        super().__init__()
        self.setAccessibleName("The chamber. The arrow keys move between seats, and Return opens a receipt.")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        order = sorted(seats, key=lambda seat: (list(SIDES).index(seat.side), seat.senator.party))
        self.buttons = [SeatButton(seat, self) for seat in order]
        for button in self.buttons:
            button.pointed_at.connect(partial(point_at, button.seat))
            button.clicked.connect(lambda _, seat=button.seat: open_(seat))
        self.show_former(False)

    def show_former(self, wanted: bool) -> None:
        everyone = self.findChildren(SeatButton)
        self.buttons = [button for button in everyone if wanted or button.seat.sitting]
        for button in everyone:
            button.setVisible(wanted or button.seat.sitting)
        if self.buttons:
            self.make_tab_stop(self.buttons[0])
        self._arrange()

    def make_tab_stop(self, chosen: SeatButton) -> None:
        """Make this the only seat that Tab stops at, so that the chart takes one press and not a hundred."""
        for button in self.buttons:
            button.setFocusPolicy(Qt.FocusPolicy.StrongFocus if button is chosen else Qt.FocusPolicy.ClickFocus)

    def sizeHint(self) -> QSize:
        return QSize(scaled(_WIDTH), scaled(_WIDTH * _HEIGHT_TO_WIDTH))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setMaximumHeight(round(self.width() * _HEIGHT_TO_WIDTH))
        self._arrange()

    def _arrange(self) -> None:
        centres, apart = places(len(self.buttons))
        radius = min(self.width() / (2 + apart), self.height() / (1 + apart))
        side = min(int(radius * apart), scaled(52))
        middle = QPointF(self.width() / 2, self.height() - radius * apart / 2)
        for button, (x, y) in zip(self.buttons, centres, strict=True):
            corner = middle + QPointF(x * radius - side / 2, -y * radius - side / 2)
            button.setGeometry(round(corner.x()), round(corner.y()), side, side)
