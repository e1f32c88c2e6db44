"""A source in which a person selects the words that they rely on."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import column, row
from app.ui.widgets.text import Text, shortened

# A text box stalls on much more. A longer source is shown a part at a time.
_PART = 120_000
_HOW = "Select the words that you rely on, with the mouse or with Shift and the arrow keys."


def _units(text: str) -> int:
    """The text's length as Qt counts it: in UTF-16 units, of which an emoji has two."""
    return len(text.encode("utf-16-le")) // 2


class QuotePicker(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._source, self._offset = "", 0
        self.view = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.view.setAccessibleName("Source")
        flags = Qt.TextInteractionFlag
        self.view.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self.view.selectionChanged.connect(self._on_selected)
        self._wanted = QLineEdit(placeholderText="Find in this text")
        self._wanted.setAccessibleName("Find in this text")
        self._wanted.returnPressed.connect(self._find)
        self._earlier = Button("Earlier", lambda: self._show_from(self._offset - _PART // 2), "quiet")
        self._later = Button("Later", lambda: self._show_from(self._offset + _PART // 2), "quiet")
        self._status = Text(_HOW, "small")
        tools = row(self._wanted, Button("Find", self._find), self._earlier, self._later)
        layout = column(tools, self.view, self._status)
        layout.setStretchFactor(self.view, 1)
        self.setLayout(layout)

    def show_source(self, source: str, quote: str | None = None) -> None:
        self._source = source
        self._show_from(0)
        if quote and quote in source:
            self.select(source.index(quote), len(quote))

    @property
    def selection(self) -> tuple[int, str]:
        """Where the selected words begin in the source, and the words exactly as the source has them."""
        cursor, part = self.view.textCursor(), self._part.encode("utf-16-le")
        before = part[: 2 * cursor.selectionStart()].decode("utf-16-le", "ignore")
        words = part[2 * cursor.selectionStart() : 2 * cursor.selectionEnd()].decode("utf-16-le", "ignore")
        return self._offset + len(before) + len(words) - len(words.lstrip()), words.strip()

    def select(self, start: int, length: int) -> None:
        if not self._offset <= start <= start + length <= self._offset + _PART:
            self._show_from(start - _PART // 2)
        cursor, within = self.view.textCursor(), start - self._offset
        cursor.setPosition(_units(self._part[:within]))
        cursor.setPosition(_units(self._part[: within + length]), QTextCursor.MoveMode.KeepAnchor)
        self.view.setTextCursor(cursor)
        self.view.centerCursor()

    @property
    def _part(self) -> str:
        return self._source[self._offset : self._offset + _PART]

    def _show_from(self, offset: int) -> None:
        last = max(0, len(self._source) - _PART)
        self._offset = min(max(0, offset), last)
        # Qt would fold CR LF into one character, and every later place would be off by one.
        self.view.setPlainText(re.sub(r"[\x00-\x08\x0b-\x1f]", " ", self._part))
        for button, has_more in ((self._earlier, self._offset > 0), (self._later, self._offset < last)):
            button.setVisible(last > 0)
            button.setEnabled(has_more)
        self._on_selected()

    def _find(self) -> None:
        if not (wanted := self._wanted.text().strip()):
            return
        pattern, (start, words) = re.compile(re.escape(wanted), re.IGNORECASE), self.selection
        if found := pattern.search(self._source, start + bool(words)) or pattern.search(self._source):
            self.select(found.start(), len(found[0]))
        else:
            self._status.setText(f"“{wanted}” is not in this text.")

    def _on_selected(self) -> None:
        words = " ".join(self.selection[1].split())
        self._status.setText(f"Your quote: “{shortened(words, 140)}”" if words else _HOW)
