"""A story as a PDF."""

import io
from collections.abc import Iterable, Iterator
from typing import Any
from xml.sax.saxutils import quoteattr

from reportlab.lib.pagesizes import LETTER
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, HRFlowable, PageBreak, Paragraph, SimpleDocTemplate, Table

from receipts_core.review.editor.rating import tone_of
from receipts_core.review.export.page import labelled, one_line, place_of, web_address
from receipts_core.review.export.story import COMPUTED, RATED, Story
from receipts_core.review.export.typesetting import (
    ACCENT,
    BOLD,
    LINE,
    PANEL,
    REGULAR,
    SOFT,
    TONES,
    WARN,
    Typesetter,
    style,
)
from receipts_core.review.report import Citation, ReportEntry, Section, Span

MISSING_GLYPHS = (
    "This PDF's font lacks some of the characters used. Each is shown by its Unicode number, in the form [U+0000]."
    " The HTML export shows them all."
)
_MARGIN, _FRAME_PADDING = 66, 6
_WIDTH = LETTER[0] - 2 * (_MARGIN + _FRAME_PADDING)

_MARK = style(10, BOLD, backColor=WARN, borderPadding=(3, 6, 5), spaceAfter=13)
_HEADLINE = style(21, BOLD, leading=25, spaceAfter=10)
_SUMMARY = style(12.5, spaceAfter=7)
_SECTION = style(13, BOLD, spaceBefore=14, keepWithNext=True)
_LABEL = style(9.5, BOLD, ACCENT, spaceBefore=9, spaceAfter=0, keepWithNext=True)
_TITLE = style(11, BOLD, keepWithNext=True)
_SMALL = style(9.5, colour=SOFT, spaceAfter=3)
_CITE = style(9, colour=SOFT, leftIndent=16, spaceAfter=2)
_SOURCE = style(9.5, colour=SOFT, leftIndent=16, firstLineIndent=-16, spaceAfter=3)
_QUOTE = style(10.5, leftIndent=16, spaceAfter=2)
_PARAGRAPHS = {
    "body": style(11, spaceAfter=7),
    "quotation": style(12.5, leftIndent=16, rightIndent=16, spaceAfter=2),
    "attribution": style(9.5, colour=SOFT, leftIndent=16, spaceAfter=8),
    "note": _SMALL,
}


class _Writer(Typesetter):
    def __init__(self, story: Story) -> None:
        super().__init__()
        self._story = story

    def _source(self, citation: Citation) -> str:
        place, url = self.text(place_of(citation)), web_address(citation.url)
        return f'<a href={quoteattr(url)} color="{ACCENT}">{place}</a>' if url else place

    def _span(self, span: Span) -> str:
        text = f"<strike>{self.text(span.text)}</strike>" if span.struck else self.text(span.text)
        label = f'<font color="{SOFT}">{self.text(labelled("", span.label))}</font> ' if span.label else ""
        return text + label + "".join(f'<super size="7" rise="4">[{n}]</super> ' for n in self._story.numbers(span))

    def _entry(self, entry: ReportEntry) -> Iterator[Flowable]:
        yield self.plain(entry.label, _LABEL)
        yield self.plain(entry.title, _TITLE)
        yield from (self.plain(line, style(10.5)) for line in entry.lines)
        for citation in entry.citations:
            if citation.quote:
                yield self.plain(f"“{citation.quote}”", _QUOTE)
            yield Paragraph(self._source(citation), _CITE)

    def _sections(self, sections: Iterable[Section]) -> Iterator[Flowable]:
        for section in sections:
            yield self.plain(section.title, _SECTION)
            for block in section.blocks:
                if isinstance(block, ReportEntry):
                    yield from self._entry(block)
                else:
                    words = "".join(map(self._span, block.spans))
                    framed = {"quotation": f"“{words}”", "attribution": f"— {words}"}.get(block.style, words)
                    yield Paragraph(framed, _PARAGRAPHS[block.style])

    def _verdicts(self) -> Table:
        """The editor's rating in a box, and the computed verdict on a panel of its own beside it."""
        story, rating = self._story, self._story.rating
        computed = ((COMPUTED, _SMALL), (story.outcome, style(14, BOLD, spaceAfter=2)), (story.finding, style(10)))
        cells, widths = [[self.plain(*line) for line in computed]], [_WIDTH]
        rules: list[Any] = [("BACKGROUND", (-1, 0), (-1, 0), PANEL), ("VALIGN", (0, 0), (-1, 0), "TOP")]
        rules += [(f"{side}PADDING", (0, 0), (-1, 0), 9) for side in ("TOP", "BOTTOM", "LEFT", "RIGHT")]
        if rating:
            tone = TONES[tone_of(rating.value)]
            rated = ((RATED, _SMALL), (rating.value, style(20, BOLD, tone, spaceAfter=2)), (rating.byline, style(10)))
            cells, widths = [[self.plain(*line) for line in rated], *cells], [_WIDTH * 0.38, _WIDTH * 0.62]
            rules.append(("BOX", (0, 0), (0, 0), 1.5, tone))
        return Table([cells], widths, style=rules, spaceBefore=6, spaceAfter=6, splitInRow=1)

    def flowables(self) -> Iterator[Flowable]:
        story = self._story
        yield from (self.plain(mark, _MARK) for mark in story.marks)
        yield self.plain(story.kind, style(10, BOLD, ACCENT))
        yield self.plain(story.headline, _HEADLINE)
        yield from (self.plain(words, _SUMMARY) for words in story.summary)
        yield self._verdicts()
        yield from (self.plain(sentence, _SMALL) for sentence in story.lead)
        yield from self._sections(story.sections)
        if story.sources:
            yield self.plain("Sources", _SECTION)
        for citation, number in story.sources.items():
            words = self.text(f"“{citation.quote}” — ") if citation.quote else ""
            # A printed page has no links, so the address is given too.
            url = web_address(citation.url)
            address = f" {self.text(url)}" if url and url not in place_of(citation) else ""
            yield Paragraph(f"[{number}] {words}{self._source(citation)}{address}", _SOURCE)
        if story.appendix:
            yield PageBreak()
            yield from self._sections(story.appendix)
        yield HRFlowable(width="100%", color=LINE, spaceBefore=14, spaceAfter=6)
        yield self.plain(story.footer, _SMALL)
        if self.lacked_glyphs:
            yield self.plain(MISSING_GLYPHS, _SMALL)


def as_pdf(story: Story) -> bytes:
    def footer(canvas: Canvas, _: object) -> None:
        # Pages get separated, so each repeats the marks.
        canvas.setFont(REGULAR, 8.5)
        canvas.setFillColor(SOFT)
        canvas.drawString(_MARGIN + _FRAME_PADDING, 36, " · ".join(story.short_marks))
        canvas.drawRightString(LETTER[0] - _MARGIN - _FRAME_PADDING, 36, str(canvas.getPageNumber()))

    output = io.BytesIO()
    margins: dict[str, Any] = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), _MARGIN)
    author = one_line(story.rating.editor) if story.rating else "Receipts"
    title = one_line(story.headline)[:200]
    document = SimpleDocTemplate(output, pagesize=LETTER, title=title, author=author, lang="en-US", **margins)
    document.build(list(_Writer(story).flowables()), onFirstPage=footer, onLaterPages=footer)
    return output.getvalue()
