"""Charts for a claim: a senator among all senators, a vote's margin, and votes along a timeline.

Shape and words carry the meaning, and no party has a colour.
"""

import datetime as dt
import math
from collections import Counter
from collections.abc import Sequence
from html import escape
from statistics import median
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from app.ui.theme.current import colour, scaled
from app.ui.widgets.times import short_date
from receipts_core.vote_claims.evidence import Standing
from receipts_core.vote_claims.result import Margin
from receipts_core.vote_claims.wording import percent

_SIDE, _LINE, _NEAR = 24, 20, 9


class Dot(NamedTuple):
    centre: QPointF
    radius: float
    ink: str
    filled: bool
    words: str = ""
    key: str = ""


class Chart(QWidget):
    """A chart of dots, each with a tooltip. A subclass gives `dots` and `draw`."""

    chosen = Signal(str)

    def __init__(self, description: str, height: int) -> None:
        super().__init__()
        self._height = height
        self.setAccessibleName(description)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, scaled(self._height))

    def dots(self) -> list[Dot]:
        raise NotImplementedError

    def draw(self, painter: QPainter) -> None:
        """The axis and labels, which go under the dots."""

    def x_at(self, fraction: float) -> float:
        return scaled(_SIDE) + fraction * (self.width() - 2 * scaled(_SIDE))

    def label(self, painter: QPainter, words: str, x: float, top: float, ink: str = "muted") -> None:
        """Draw a label centred on `x`, or as near as the edges allow."""
        width = self.fontMetrics().horizontalAdvance(words) + 4
        painter.setPen(colour(ink))
        left = max(0, min(x - width / 2, self.width() - width))
        painter.drawText(QRectF(left, top, width, scaled(_LINE)), Qt.AlignmentFlag.AlignCenter, words)

    def line(self, painter: QPainter, start: QPointF, end: QPointF, ink: str = "edge", *, dashed: bool = False) -> None:
        painter.setPen(QPen(colour(ink), 1.2, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine))
        painter.drawLine(start, end)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter)
            for dot in self.dots():
                painter.setPen(QPen(colour(dot.ink), 1.2))
                painter.setBrush(colour(dot.ink if dot.filled else "surface"))
                painter.drawEllipse(dot.centre, dot.radius, dot.radius)

    def _dot_at(self, point: QPointF) -> Dot | None:
        nearest = min(self.dots(), key=lambda dot: (dot.centre - point).manhattanLength(), default=None)
        return nearest if nearest and (nearest.centre - point).manhattanLength() <= scaled(_NEAR) else None

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (dot := self._dot_at(QPointF(event.pos()))) and dot.words:
            QToolTip.showText(event.globalPos(), f"<p>{escape(dot.words)}</p>", self)
            return True
        return super().event(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (dot := self._dot_at(event.position())) and dot.key:
            self.chosen.emit(dot.key)


class Standings(Chart):
    """One dot a senator, piled where they fall together. The senator's own party is filled."""

    def __init__(self, standings: Sequence[Standing], own: Standing, name: str, claimed: float | None) -> None:
        self._standings, self._own, self._name, self._claimed = standings, own, name, claimed
        self._median = median(each.share for each in standings)
        self._top = min(100, 10 * math.ceil(max(1, claimed or 0, *(each.share for each in standings)) / 10))
        super().__init__(f"{name} is at {percent(own.share)}; the Senate's median is {percent(self._median)}.", 170)

    def _x(self, share: float) -> float:
        return self.x_at(share / self._top)

    @property
    def _axis(self) -> float:
        return self.height() - scaled(_LINE) - 2

    def dots(self) -> list[Dot]:
        size, piles = scaled(9), Counter[int]()
        columns = [round(self._x(each.share) / size) for each in self._standings]
        rise = min(size, (self._axis - scaled(2 * _LINE + 10)) / max(Counter(columns).values()))
        dots = []
        for each, place in zip(self._standings, columns, strict=True):
            words = f"{each.senator.name}: {each.count:,} of {each.total:,}, {percent(each.share)}"
            if each != self._own:
                centre = QPointF(place * size, self._axis - size * 0.7 - rise * piles[place])
                dots.append(Dot(centre, size * 0.38, "faint", each.senator.party == self._own.senator.party, words))
                piles[place] += 1
        own = QPointF(self._x(self._own.share), self._axis)
        return [*dots, Dot(own, scaled(6), "accent", True, f"{self._name}: {percent(self._own.share)}")]

    def draw(self, painter: QPainter) -> None:
        axis, line = self._axis, scaled(_LINE)
        self.line(painter, QPointF(self._x(0), axis), QPointF(self._x(self._top), axis))
        for tick in range(0, self._top + 1, 2 if self._top <= 10 else 5 if self._top <= 30 else 10):
            self.label(painter, f"{tick}%", self._x(tick), axis + 4)
        marks = [(self._own.share, f"{self._name} {percent(self._own.share)}", "accent")]
        marks += [] if self._claimed is None else [(self._claimed, f"Claimed {percent(self._claimed)}", "ink")]
        for level, (share, words, ink) in enumerate(marks):
            x = self._x(share)
            self.line(painter, QPointF(x, 2 * line), QPointF(x, axis), ink, dashed=bool(level))
            self.label(painter, words, x, level * line, ink)


class Seats(Chart):
    """One dot a vote cast, the Yeas first, with a line where the Yeas had to reach."""

    def __init__(self, margin: Margin, position: str | None, name: str) -> None:
        self._margin, self._position, self._name = margin, position, name
        super().__init__(f"{margin.yeas} Yeas and {margin.nays} Nays, with {margin.needed} needed.", 76)

    def _x(self, seat: float) -> float:
        return self.x_at(seat / max(self._margin.needed, self._margin.yeas + self._margin.nays))

    def dots(self) -> list[Dot]:
        yeas, nays = self._margin.yeas, self._margin.nays
        radius = min(scaled(7), 0.4 * (self._x(1) - self._x(0)))
        # The order within a side means nothing, so the senator is put where nobody would take it for the last vote.
        own = {"Yea": yeas // 2, "Nay": yeas + nays // 2}.get(self._position or "")
        return [
            Dot(
                QPointF(self._x(seat + 0.5), self.height() / 2),
                radius,
                "accent" if seat == own else "neutral",
                seat < yeas,
            )
            for seat in range(yeas + nays)
        ]

    def draw(self, painter: QPainter) -> None:
        margin, line = self._margin, scaled(_LINE)
        x, below = self._x(margin.yeas if margin.tie_breaker else margin.needed), self.height() - line
        self.line(painter, QPointF(x, line), QPointF(x, below), "ink", dashed=True)
        took = "The vice president broke the tie" if margin.tie_breaker else f"{margin.needed} needed"
        self.label(painter, took, x, 0, "ink")
        for side, count, middle in (
            ("Yea", margin.yeas, margin.yeas / 2),
            ("Nay", margin.nays, margin.yeas + margin.nays / 2),
        ):
            mine = side == self._position
            words = f"{count} {side}" + f", {self._name} among them" * mine
            self.label(painter, words, self._x(middle), below, "accent" if mine else "muted")


class Moment(NamedTuple):
    rollcall: str
    day: dt.date
    side: int
    """1 is drawn above the line, -1 below it and 0 on it."""
    plain: bool
    words: str


class VoteLine(Chart):
    """Votes by date, for the subject above the line and against it below. Procedure and the like are hollow."""

    def __init__(self, moments: Sequence[Moment]) -> None:
        self._moments = moments
        self._first, self._last = min(each.day for each in moments), max(each.day for each in moments)
        sides = Counter(each.side for each in moments)
        super().__init__(f"{sides[1]} votes for and {sides[-1]} against, by date.", 150)

    def _x(self, day: dt.date) -> float:
        days = (self._last - self._first).days
        return self.x_at(0.1 + 0.88 * ((day - self._first).days / days if days else 0.5))

    @property
    def _axis(self) -> float:
        return (self.height() - scaled(_LINE)) / 2

    def dots(self) -> list[Dot]:
        size, piles = scaled(12), Counter[tuple[int, int]]()
        places = [(round(self._x(each.day) / size), each.side) for each in self._moments]
        rise = min(size, (self._axis - size) / max(Counter(places).values()))
        dots = []
        for each, place in zip(self._moments, places, strict=True):
            centre = QPointF(place[0] * size, self._axis - each.side * (size * 0.8 + rise * piles[place]))
            dots.append(
                Dot(centre, size * 0.4, "accent" if each.side else "faint", each.plain, each.words, each.rollcall)
            )
            piles[place] += 1
        return dots

    def draw(self, painter: QPainter) -> None:
        axis, line = self._axis, scaled(_LINE)
        self.line(painter, QPointF(0, axis), QPointF(self.width(), axis))
        self.label(painter, "For", 0, axis - line - 2, "ink")
        self.label(painter, "Against", 0, axis + 2, "ink")
        for day in {self._first, self._last}:
            self.label(painter, short_date(day), self._x(day), self.height() - line)
