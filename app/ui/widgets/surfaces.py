"""Cards, notices, chips and badges."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from app.ui.theme.current import scaled
from app.ui.theme.icons import paint_icon
from app.ui.theme.tokens import GAP, ROOM, TIGHT, Tone
from app.ui.widgets.layout import Part, column, row
from app.ui.widgets.text import Text

_BADGE_ICONS = {"good": "check", "bad": "cross", "caution": "warning", "neutral": "question", "accent": "info"}


class Icon(QWidget):
    """`name` is a file in resources/icons, and `ink` a field of `Colours`."""

    def __init__(self, name: str, ink: str = "muted", side: int = 16) -> None:
        super().__init__()
        self.name, self._ink, self._side = name, ink, side
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def change(self, name: str, ink: str) -> None:
        self.name, self._ink = name, ink
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(scaled(self._side), scaled(self._side))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_icon(painter, self.name, self._ink, QRectF(self.rect()))


class Card(QFrame):
    def __init__(self, *parts: Part, gap: int = GAP, margin: int = ROOM) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.body = column(*parts, gap=gap, margin=margin)
        self.setLayout(self.body)


class Notice(QFrame):
    """A sentence that must not be missed, with whatever can be done about it underneath."""

    def __init__(
        self, words: str, tone: Tone = "neutral", *below: Part, title: str = "", icon: str | None = None
    ) -> None:
        super().__init__()
        self.setProperty("role", "wash")
        self.setProperty("tone", tone)
        self.words = Text(words)
        sign = Icon(icon or {"good": "check", "bad": "warning", "caution": "warning"}.get(tone, "info"), tone, 17)
        self.body = column(Text(title, "strong", tone) if title else None, self.words, *below, gap=TIGHT + 2)
        layout = row(sign, self.body, margin=GAP + 2)
        layout.setAlignment(sign, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)


class Chip(Text):
    def __init__(self, words: str, tone: Tone = "neutral") -> None:
        super().__init__(words, "chip", tone, wrap=False)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)


class Badge(QFrame):
    """A verdict: its words, a sign and a colour."""

    def __init__(self, words: str, tone: Tone = "neutral", icon: str | None = None) -> None:
        super().__init__()
        self.setProperty("role", "wash")
        self.setProperty("tone", tone)
        self.setAccessibleName(words)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        layout = row(Icon(icon or _BADGE_ICONS[tone], tone, 15), Text(words, "badge", tone, wrap=False), gap=6)
        layout.setContentsMargins(8, 5, 11, 5)
        self.setLayout(layout)


def divider() -> QFrame:
    line = QFrame()
    line.setProperty("role", "rule")
    return line
