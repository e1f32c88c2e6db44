"""The font and colours of the PDF and the image card. The font is embedded, so they read the same everywhere."""

from functools import cache
from typing import Any
from xml.sax.saxutils import escape

import font_source_sans_pro as fonts
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

from receipts_core.review.export.page import one_line

REGULAR, BOLD = "SourceSans", "SourceSans-Semibold"
INK, SOFT, ACCENT, LINE, PANEL, WARN = "#1d2226", "#59636b", "#5341b0", "#d9dee2", "#f4f5f7", "#fdf3d8"
TONES = {"good": "#0f6b52", "bad": "#a3420b", "caution": "#725800", "neutral": SOFT}


def style(size: float, font: str = REGULAR, colour: str = INK, **more: Any) -> ParagraphStyle:
    plain: dict[str, Any] = {
        "fontName": font,
        "fontSize": size,
        "leading": size * 1.35,
        "textColor": colour,
        "spaceAfter": 5,
    }
    return ParagraphStyle("", None, **plain | more)


@cache
def _drawable() -> frozenset[int]:
    files = {REGULAR: "SourceSansPro", BOLD: "SourceSansProSemibold"}
    faces = [TTFont(name, fonts.font_files_ttf[file]) for name, file in files.items()]
    for face in faces:
        registerFont(face)
    return frozenset.intersection(*(frozenset(face.face.charToGlyph) for face in faces))


class Typesetter:
    def __init__(self) -> None:
        self._drawable = _drawable()
        self.lacked_glyphs = False

    def text(self, text: str) -> str:
        """Escape text for a ReportLab paragraph. A character that the font lacks is shown as [U+0000]."""
        text = one_line(text)
        shown = "".join(char if ord(char) in self._drawable else f"[U+{ord(char):04X}]" for char in text)
        self.lacked_glyphs |= shown != text
        return escape(shown)

    def plain(self, text: str, look: ParagraphStyle) -> Paragraph:
        return Paragraph(self.text(text), look)
