"""A tracker's meter: one bar, and under it each share in words, which can be pressed to see only those rows."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QBrush, QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.ui.theme.current import colour, scaled, theme
from app.ui.theme.tokens import TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import STRETCH, Flow, clear, column
from app.ui.widgets.text import Text
from receipts_core.promise.tracker.lines import MeterShare, tally

_HEIGHT, _GAP = 10, 2


def _brush(share: MeterShare) -> QBrush:
    ink = colour("faint" if share.tone == "neutral" else share.tone)
    return QBrush(ink, Qt.BrushStyle.BDiagPattern if share.pending else Qt.BrushStyle.SolidPattern)


class _Bar(QWidget):
    shares: Sequence[MeterShare] = ()

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, scaled(_HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        each, left = (self.width() + _GAP) / (sum(share.size for share in self.shares) or 1), 0.0
        with QPainter(self) as painter:
            for share in self.shares:
                painter.fillRect(QRectF(left, 0, max(1, share.size * each - _GAP), self.height()), _brush(share))
                left += share.size * each


class _Key(Button):
    def __init__(self, share: MeterShare) -> None:
        self._share = share
        super().__init__(f"{share.name} {share.size:,}", None, "link", "swatch")
        self.setCheckable(True)

    def set_icon(self, name: str | None) -> None:
        """The share's own swatch, drawn again when the colours change."""
        swatch = QPixmap(scaled(_HEIGHT), scaled(_HEIGHT))
        swatch.fill(colour("page"))
        with QPainter(swatch) as painter:
            painter.fillRect(swatch.rect(), _brush(self._share))
        self.setIcon(QIcon(swatch))


class Meter(QWidget):
    chosen_changed = Signal()

    def __init__(self, title: str) -> None:
        super().__init__()
        self.chosen: str | None = None
        self._title, self._bar, self._legend = title, _Bar(), Flow(gap=TIGHT)
        self._keys: dict[str, _Key] = {}
        self.setLayout(column(Text(title, "caption"), self._bar, self._legend, STRETCH, gap=TIGHT))
        theme().changed.connect(self._bar.updateGeometry)

    def show_shares(self, shares: Sequence[MeterShare]) -> None:
        shares = [share for share in shares if share.size]
        if shares == self._bar.shares:
            return
        self._bar.shares = shares
        self._bar.setAccessibleName(f"{self._title}. {tally(shares)}")
        self._bar.update()
        clear(self._legend)
        self._keys = {share.name: _Key(share) for share in shares}
        for name, key in self._keys.items():
            key.clicked.connect(partial(self._toggle, name))
            self._legend.addWidget(key)
        self.choose(self.chosen if self.chosen in self._keys else None)

    def choose(self, name: str | None) -> None:
        self.chosen = name
        for other, key in self._keys.items():
            key.setChecked(other == name)

    def _toggle(self, name: str, checked: bool = False) -> None:
        self.choose(None if name == self.chosen else name)
        self.chosen_changed.emit()
