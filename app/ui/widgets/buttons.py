"""Buttons, links and clickable cards."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QEvent, QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QIcon, QKeyEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from app.ui.theme.current import scaled
from app.ui.theme.icons import icon as themed_icon
from app.ui.theme.tokens import TIGHT
from app.ui.widgets.layout import STRETCH, column
from app.ui.widgets.text import Text, set_tooltip

Kind = Literal["plain", "small", "primary", "quiet", "danger", "link", "tiny", "nav", "fold", "choice"]
"""A screen has one primary button at most."""

_INK = {"primary": "white", "danger": "bad", "link": "accent"}


class Button(QPushButton):
    def __init__(
        self, words: str, on_click: Callable[[], object] | None = None, kind: Kind = "plain", icon: str | None = None
    ) -> None:
        super().__init__()
        self._kind, self._icon, self._on_click = kind, icon, on_click
        self.setProperty("kind", kind)
        self.setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        # The ring then shows where the keyboard is, and is not left behind by a click.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if kind not in ("nav", "choice"):
            self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setText(words)
        self.set_icon(icon)
        self.clicked.connect(self._on_clicked)

    def setText(self, words: str) -> None:
        self.setAccessibleName(words)
        # A style sheet cannot widen the gap after an icon, and a lone ampersand would become a shortcut.
        gap = "" if not (self._icon and words) else "  " if self._kind == "nav" else " "
        super().setText(gap + words.replace("&", "&&"))

    def text(self) -> str:
        return super().text().lstrip().replace("&&", "&")

    def set_icon(self, name: str | None) -> None:
        self._icon = name
        if name:
            side = scaled({"link": 13, "tiny": 13, "nav": 18}.get(self._kind, 16))
            self.setIcon(themed_icon(name, _INK.get(self._kind, "muted")))
            self.setIconSize(QSize(side, side))
        else:
            self.setIcon(QIcon())

    def _on_clicked(self) -> None:
        if self._on_click:
            self._on_click()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self.set_icon(self._icon)
        super().changeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


def is_web_address(url: str) -> bool:
    parsed = QUrl(url)
    return parsed.isValid() and parsed.scheme() in ("http", "https") and bool(parsed.host())


class Link(Button):
    """Opens a web page. An address of any other kind, which an imported file could hold, is shown and never opened."""

    def __init__(self, words: str, url: str) -> None:
        super().__init__(words, lambda: QDesktopServices.openUrl(QUrl(url)), "link", "external")
        self.setEnabled(is_web_address(url))
        set_tooltip(self, url)


class ChoiceCard(Button):
    """A card that can be pressed, for words that are too long for a button."""

    def __init__(self, title: str, detail: str, on_click: Callable[[], object]) -> None:
        super().__init__("", on_click, "choice")
        self.setAccessibleName(title)
        self.setAccessibleDescription(detail)
        labels = [Text(title), *([Text(detail, "small")] if detail else [])]
        for label in labels:
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._inside = column(*labels, STRETCH, gap=TIGHT)
        self._inside.setContentsMargins(14, 12, 14, 10)
        self.setLayout(self._inside)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self._inside.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._inside.minimumSize()
