"""The line icons in resources/icons, in any colour of the theme."""

from functools import cache

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from app.ui.theme.current import colour
from receipts_core.bundled import RESOURCES


@cache
def _drawing(name: str, ink: str) -> QSvgRenderer:
    source = (RESOURCES / "icons" / f"{name}.svg").read_text(encoding="utf-8")
    return QSvgRenderer(QByteArray(source.replace("currentColor", ink).encode()))


def paint_icon(painter: QPainter, name: str, ink: str, area: QRectF) -> None:
    _drawing(name, colour(ink).name()).render(painter, area)


def icon(name: str, ink: str = "muted") -> QIcon:
    """`ink` is a field of `Colours`, or "white"."""
    return _icon(name, ink if ink == "white" else colour(ink).name())


@cache
def _icon(name: str, ink: str) -> QIcon:
    drawn = QIcon()
    for side in (16, 32, 64, 256) if name == "app" else (16, 32, 64):
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            _drawing(name, ink).render(painter)
        drawn.addPixmap(pixmap)
    return drawn
