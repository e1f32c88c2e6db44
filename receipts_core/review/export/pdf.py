"""PDF, in a font that is embedded so that it reads the same everywhere."""

import io
from collections.abc import Iterator
from functools import cache
from typing import Any
from xml.sax.saxutils import escape, quoteattr

import font_source_sans_pro as fonts
from reportlab.lib.pagesizes import LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, HRFlowable, Paragraph, SimpleDocTemplate

from receipts_core.review.export.page import Page, labelled, one_line, place_of, web_address
from receipts_core.review.report import Citation, Entry, Span

MISSING_GLYPHS = (
    "This PDF's font lacks some of the characters used. Each is shown by its Unicode number, in the form [U+0000]."
    " The HTML export shows them all."
)
_REGULAR, _BOLD = "SourceSans", "SourceSans-Semibold"
_INK, _SOFT, _ACCENT, _LINE, _WARN = "#1d2226", "#59636b", "#5341b0", "#d9dee2", "#fdf3d8"
_MARGIN = 66


def _style(size: float, font: str = _REGULAR, colour: str = _INK, **more: Any) -> ParagraphStyle:
    plain: dict[str, Any] = {
        "fontName": font,
        "fontSize": size,
        "leading": size * 1.35,
        "textColor": colour,
        "spaceAfter": 5,
    }
    return ParagraphStyle("", None, **plain | more)


_MARK = _style(10, _BOLD, backColor=_WARN, borderPadding=(3, 6, 5), spaceAfter=13)
_QUESTION = _style(19, _BOLD, spaceAfter=10)
_OUTCOME = _style(13, _BOLD, _ACCENT, spaceAfter=1)
_HEADLINE = _style(13, spaceAfter=8)
_SECTION = _style(13, _BOLD, spaceBefore=14, keepWithNext=True)
_LABEL = _style(9.5, _BOLD, _ACCENT, spaceBefore=9, spaceAfter=0, keepWithNext=True)
_TITLE = _style(11, _BOLD, keepWithNext=True)
_BODY = _style(10.5)
_QUOTE = _style(10.5, leftIndent=16, spaceAfter=2)
_CITE = _style(9, colour=_SOFT, leftIndent=16, spaceAfter=2)
_SMALL = _style(9.5, colour=_SOFT)


@cache
def _drawable() -> frozenset[int]:
    faces = [
        TTFont(name, fonts.font_files_ttf[file])
        for name, file in ((_REGULAR, "SourceSansPro"), (_BOLD, "SourceSansProSemibold"))
    ]
    for face in faces:
        registerFont(face)
    return frozenset.intersection(*(frozenset(face.face.charToGlyph) for face in faces))


class _Story:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._drawable = _drawable()
        self._lacked_glyphs = False

    def _text(self, text: str) -> str:
        """Paragraphs are markup. A character that the font lacks is named, never dropped or drawn as a box."""
        text = one_line(text)
        shown = "".join(char if ord(char) in self._drawable else f"[U+{ord(char):04X}]" for char in text)
        self._lacked_glyphs |= shown != text
        return escape(shown)

    def _plain(self, text: str, style: ParagraphStyle) -> Paragraph:
        return Paragraph(self._text(text), style)

    def _source(self, citation: Citation) -> str:
        place, url = self._text(place_of(citation)), web_address(citation.url)
        return f'<a href={quoteattr(url)} color="{_ACCENT}">{place}</a>' if url else place

    def _span(self, span: Span) -> str:
        text = f"<strike>{self._text(span.text)}</strike>" if span.struck else self._text(span.text)
        label = f'<font color="{_SOFT}">{self._text(labelled("", span.label))}</font> ' if span.label else ""
        return text + label + "".join(f'<super size="7" rise="4">[{n}]</super> ' for n in self._page.numbers(span))

    def _entry(self, entry: Entry) -> Iterator[Flowable]:
        yield self._plain(entry.label, _LABEL)
        yield self._plain(entry.title, _TITLE)
        yield from (self._plain(line, _BODY) for line in entry.lines)
        for citation in entry.citations:
            if citation.quote:
                yield self._plain(f"“{citation.quote}”", _QUOTE)
            yield Paragraph(self._source(citation), _CITE)

    def flowables(self) -> Iterator[Flowable]:
        page = self._page
        yield from (self._plain(mark, _MARK) for mark in page.marks)
        yield self._plain(page.kind, _SMALL)
        yield self._plain(page.question, _QUESTION)
        yield self._plain(page.ending.outcome, _OUTCOME)
        yield self._plain(page.ending.headline, _HEADLINE)
        yield from (self._plain(sentence, _SMALL) for sentence in page.lead)
        for section in page.sections:
            yield self._plain(section.title, _SECTION)
            for block in section.blocks:
                if isinstance(block, Entry):
                    yield from self._entry(block)
                else:
                    yield Paragraph("".join(map(self._span, block.spans)), _BODY)
        if page.footnotes:
            yield self._plain("Notes", _SECTION)
        for citation, number in page.footnotes.items():
            words = self._text(f"“{citation.quote}” — ") if citation.quote else ""
            yield Paragraph(f"[{number}] {words}{self._source(citation)}", _SMALL)
        yield HRFlowable(width="100%", color=_LINE, spaceBefore=14, spaceAfter=6)
        yield self._plain(page.colophon, _SMALL)
        if self._lacked_glyphs:
            yield self._plain(MISSING_GLYPHS, _SMALL)


def as_pdf(page: Page) -> bytes:
    # Pages get separated, so each repeats the marks in short.
    marks = " · ".join(mark.split(":")[0].split(" by ")[0] for mark in page.marks)

    def footer(canvas: Canvas, _: object) -> None:
        canvas.setFont(_REGULAR, 8.5)
        canvas.setFillColor(_SOFT)
        canvas.drawString(_MARGIN + 6, 36, marks)
        canvas.drawRightString(LETTER[0] - _MARGIN - 6, 36, f"{page.trace.opening.run_id} · {canvas.getPageNumber()}")

    output = io.BytesIO()
    margins: dict[str, Any] = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), _MARGIN)
    document = SimpleDocTemplate(output, pagesize=LETTER, title=one_line(page.kind), author="Receipts", **margins)
    document.build(list(_Story(page).flowables()), onFirstPage=footer, onLaterPages=footer)
    return output.getvalue()
