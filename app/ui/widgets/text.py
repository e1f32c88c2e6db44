"""Labels and tooltips that never treat their text as HTML, as a bare QLabel may."""

import re
from collections.abc import Mapping
from html import escape
from typing import Literal

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QLabel, QWidget

from app.ui.theme.current import scaled, theme
from app.ui.theme.tokens import TYPE, Tone

Role = Literal[
    "body",
    "title",
    "headline",
    "heading",
    "strong",
    "muted",
    "small",
    "caption",
    "mono",
    "quote",
    "log_line",
    "chip",
    "badge",
    "step",
    "note",
    "note_name",
]

# Longer than a SHA-256, so that a fingerprint is copied as it is.
_UNBROKEN = re.compile(r"\S{65,}")
_MAY_BREAK = "\u200b"
# In large type, a line that ends between "S." and "114" reads as the end of a sentence.
_BEFORE_A_NUMBER = re.compile(r"(?<=\w\.) (?=\d)")
_NARROWEST = 40


def _breakable(words: str) -> str:
    return _UNBROKEN.sub(lambda run: _MAY_BREAK.join(re.findall(r".{1,12}", run[0])), words)


def _html(words: str) -> str:
    return escape(_breakable(words))


def shortened(words: str, longest: int) -> str:
    return words if len(words) <= longest else words[:longest].rstrip() + "…"


def dot_separated(*parts: str | None) -> str:
    """Short facts on one line. An empty one is left out."""
    return "  ·  ".join(filter(None, parts))


def set_tooltip(widget: QWidget, words: str) -> None:
    widget.setToolTip(f'<p style="white-space: pre-wrap">{_html(words)}</p>' if words else "")


def announce(widget: QWidget, words: str) -> None:
    """Have a screen reader say this now."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, words))


def restyle(widget: QWidget, **properties: object) -> None:
    """Change properties that the style sheet selects on. Qt does not notice by itself."""
    for name, value in properties.items():
        widget.setProperty(name, value)
    widget.style().unpolish(widget)
    widget.style().polish(widget)
    widget.update()


class Text(QLabel):
    """Plain, selectable text that wraps and never widens its window."""

    def __init__(self, words: str = "", role: Role = "body", tone: Tone | None = None, *, wrap: bool = True) -> None:
        self._heights: dict[int, int] = {}
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setProperty("tone", tone)
        self.setWordWrap(wrap)
        if wrap:
            self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setText(words)

    def setText(self, words: str) -> None:
        self._words = words
        if self.property("role") == "headline":
            words = _BEFORE_A_NUMBER.sub("\u00a0", words)
        self._show(_breakable(words))

    def _show(self, source: str) -> None:
        self._heights.clear()
        super().setText(source)

    def text(self) -> str:
        return self._words

    def say(self, words: str) -> None:
        """Show these words, or take up no room if there are none."""
        self.setText(words)
        self.setVisible(bool(words))

    def minimumSizeHint(self) -> QSize:
        hint = super().minimumSizeHint()
        return QSize(min(hint.width(), _NARROWEST), hint.height())

    def heightForWidth(self, width: int) -> int:
        # Qt lays the text out afresh at each asking, and asks every label on a page whenever one is added.
        if width not in self._heights:
            self._heights[width] = super().heightForWidth(width)
        return self._heights[width]

    def changeEvent(self, event: QEvent) -> None:
        self._heights.clear()
        super().changeEvent(event)


class _Marked(Text):
    """Escaped text inside markup of our own, which is made again when the colours change."""

    def __init__(self, words: str, role: Role) -> None:
        super().__init__("", role)
        self._words = words
        self.setTextFormat(Qt.TextFormat.RichText)
        self._render()

    def _markup(self) -> str:
        raise NotImplementedError

    def _render(self) -> None:
        self._show(f'<span style="white-space: pre-wrap">{self._markup()}</span>')

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._render()
        super().changeEvent(event)


class MarkedQuote(_Marked):
    """A passage with the quoted words marked. A long passage is cut to `context` characters on each side."""

    def __init__(self, passage: str, *quotes: str, context: int = 220, role: Role = "quote") -> None:
        self.marked = [quote for quote in quotes if quote and quote in passage]
        self._spans = sorted((start := passage.index(quote), start + len(quote)) for quote in self.marked)
        self._context = context
        super().__init__(passage, role)
        self.setAccessibleDescription("; ".join(f"Quoted: {quote}" for quote in self.marked))

    def _markup(self) -> str:
        passage, spans = self._words, self._spans
        first, last = (spans[0][0], max(end for _, end in spans)) if spans else (0, self._context)
        before, after = passage[:first], passage[last:]
        if len(before) > self._context:
            before = "… " + before[-self._context :].split(" ", 1)[-1]
        if len(after) > self._context:
            after = after[: self._context].rsplit(" ", 1)[0] + " …"
        colours = theme().colours
        mark = f"background: {colours.marker}; color: {colours.ink}"
        parts, at = [_html(before)], first
        for start, end in spans:
            if end > at:
                words = _html(passage[max(at, start) : end])
                parts += [_html(passage[at:start]), f'<span style="{mark}">{words}</span>']
                at = end
        whole = "".join([*parts, _html(passage[at:last] + after)])
        # The rest is dimmed, so that the mark does not rest on hue alone.
        return f'<span style="color: {colours.muted}">{whole}</span>' if spans else whole


class LinkedText(_Marked):
    """A sentence with links to things in the window. `links` gives the label of each ref.

    A label that the sentence contains becomes the link; any other follows the sentence.
    """

    followed = Signal(str)

    def __init__(self, words: str, links: Mapping[str, str], role: Role = "body") -> None:
        self._links = list(links.items())
        super().__init__(words, role)
        if links:
            self.setProperty("links", True)
            self.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.linkActivated.connect(self._on_activated)

    def _markup(self) -> str:
        numbers = {label: number for number, (_, label) in enumerate(self._links) if label}
        labels = "|".join(map(re.escape, sorted(numbers, key=len, reverse=True)))
        pieces = re.split(rf"(?<!\w)({labels})(?!\w)", self._words) if labels else [self._words]

        def anchor(label: str) -> str:
            return f'<a href="{numbers[label]}" style="color: {theme().colours.accent}">{_html(label)}</a>'

        within = [anchor(piece) if index % 2 else _html(piece) for index, piece in enumerate(pieces)]
        # With a space that cannot break, so that a link is never alone on a line.
        after = "".join(f"\u00a0[{anchor(label)}]" for label in numbers if label not in pieces[1::2])
        small = f"font-size: {scaled(TYPE['small'])}px; color: {theme().colours.muted}"
        return f'{"".join(within)}<span style="{small}">{after}</span>'

    def _on_activated(self, number: str) -> None:
        self.followed.emit(self._links[int(number)][0])
