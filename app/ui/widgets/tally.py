"""How each party voted, as small bars. Yea is solid and Nay is hatched; no party has a colour."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.ui.theme.current import colour, scaled

_LINE, _BAR_HEIGHT, _LONGEST_BAR, _GAP = 18, 8, 180, 12


def counts_in_words(counts: Mapping[str, int]) -> str:
    words = {"Yea": "Yea", "Nay": "Nay", "Present": "present", "Not Voting": "not voting"}
    return ", ".join(f"{counts[position]} {word}" for position, word in words.items() if counts.get(position))


class Tally(QWidget):
    def __init__(self, tally: Mapping[str, Mapping[str, int]]) -> None:
        super().__init__()
        seated = [(party, counts) for party, counts in tally.items() if any(counts.values())]
        self._parties = sorted(seated, key=lambda entry: -sum(entry[1].values()))
        self.setAccessibleName("; ".join(f"{party}: {counts_in_words(counts)}" for party, counts in self._parties))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, scaled(_LINE) * len(self._parties))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._parties:
            return
        measure, line = self.fontMetrics().horizontalAdvance, scaled(_LINE)
        left = max(measure(party) for party, _ in self._parties) + _GAP
        figures = max(measure(counts_in_words(counts)) for _, counts in self._parties) + _GAP
        room = max(0, min(scaled(_LONGEST_BAR), self.width() - left - figures))
        seat = room / max(1, sum(self._parties[0][1].values()))
        with QPainter(self) as painter:
            for number, (party, counts) in enumerate(self._parties):
                whole = QRectF(0, number * line, self.width(), line)
                painter.setPen(colour("muted"))
                painter.drawText(whole, Qt.AlignmentFlag.AlignVCenter, party)
                after = whole.adjusted(left + room + _GAP, 0, 0, 0)
                painter.drawText(after, Qt.AlignmentFlag.AlignVCenter, counts_in_words(counts))
                top = whole.center().y() - scaled(_BAR_HEIGHT) / 2
                _paint_bar(painter, QRectF(left, top, seat, scaled(_BAR_HEIGHT)), counts)


def _paint_bar(painter: QPainter, seat: QRectF, counts: Mapping[str, int]) -> None:
    def seats(first: int, number: int) -> QRectF:
        return QRectF(seat.x() + first * seat.width(), seat.y(), number * seat.width(), seat.height())

    yeas, nays = counts.get("Yea", 0), counts.get("Nay", 0)
    painter.fillRect(seats(0, sum(counts.values())), colour("line"))
    painter.fillRect(seats(0, yeas), colour("neutral"))
    painter.fillRect(seats(yeas, nays), QBrush(colour("neutral"), Qt.BrushStyle.BDiagPattern))
