"""A Word document, for a story or a briefing that is still to be edited."""

import io
from collections.abc import Iterable

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Pt, RGBColor
from docx.text.paragraph import Paragraph

from receipts_core.review.export.page import cited, labelled, one_line, web_address
from receipts_core.review.export.story import Story
from receipts_core.review.report import Citation, ReportEntry, Section, Span

_INK, _ACCENT = RGBColor(0x1D, 0x22, 0x26), RGBColor(0x53, 0x41, 0xB0)
_STYLES = {"body": None, "quotation": "Quote", "attribution": "Caption", "note": None}
_LONGEST_PROPERTY = 255


class _Writer:
    def __init__(self, story: Story) -> None:
        self._story = story
        self.document = document = docx.Document()
        document.core_properties.author = one_line(story.rating.editor) if story.rating else "Receipts"
        document.core_properties.title = one_line(story.headline)[:_LONGEST_PROPERTY]
        document.core_properties.comments = ""
        styles = document.styles
        styles["Normal"].font.name = "Calibri"
        styles["Heading 1"].font.size = Pt(20)
        styles["Quote"].paragraph_format.left_indent = Inches(0.4)
        styles["Heading 1"].paragraph_format.space_before = Pt(0)
        styles["Heading 1"].paragraph_format.space_after = Pt(8)
        styles["Caption"].font.bold = False
        for name in ("Heading 1", "Heading 2", "Heading 3", "Subtitle", "Caption"):
            styles[name].font.color.rgb = _INK

    def _add(self, text: str, style: str | None = None, *, bold: bool = False) -> Paragraph:
        added = self.document.add_paragraph(style=style)
        added.add_run(one_line(text)).bold = bold or None
        return added

    def _source(self, citation: Citation, style: str | None = None, before: str = "") -> None:
        added = self._add(before + cited(citation), style)
        if url := web_address(citation.url):
            # python-docx reads hyperlinks and has no call to write one.
            link = OxmlElement("w:hyperlink")
            link.set(qn("r:id"), added.part.relate_to(one_line(url), RELATIONSHIP_TYPE.HYPERLINK, is_external=True))
            added.add_run(" ")
            words = added.add_run(one_line(url))
            words.font.color.rgb, words.font.underline = _ACCENT, True
            link.append(words.element)
            added.paragraph_format.element.append(link)

    def _spans(self, paragraph: Paragraph, spans: Iterable[Span]) -> None:
        for span in spans:
            words = paragraph.add_run(one_line(span.text))
            words.font.strike = span.struck or None
            if span.comment:
                self.document.add_comment(words, one_line(span.comment), author="Receipts")
            if span.label:
                paragraph.add_run(one_line(f" [{span.label}] ")).italic = True
            for number in self._story.numbers(span):
                paragraph.add_run(f"[{number}] ").font.superscript = True

    def _sections(self, sections: Iterable[Section]) -> None:
        for section in sections:
            self._add(section.title, "Heading 2")
            for block in section.blocks:
                if isinstance(block, ReportEntry):
                    self._add(labelled(block.title, block.label), "Heading 3")
                    for line in block.lines:
                        self._add(line)
                    for citation in block.citations:
                        self._source(citation, "Quote")
                else:
                    dash = "— " if block.style == "attribution" else ""
                    self._spans(self._add(dash, _STYLES[block.style]), block.spans)

    def write(self) -> None:
        story = self._story
        for mark in story.marks:
            self._add(mark, bold=True)
        self._add(story.kind, "Subtitle")
        self._add(story.headline, "Heading 1")
        for words in story.summary:
            self._add(words)
        for verdict, detail in story.verdicts:
            self._add(verdict, bold=True).add_run(one_line(f" {detail}"))
        for sentence in story.lead:
            self._add(sentence)
        self._sections(story.sections)
        if story.sources:
            self._add("Sources", "Heading 2")
        for citation, number in story.sources.items():
            self._source(citation, before=f"[{number}] ")
        self._sections(story.appendix)
        self._add(story.footer, "Caption")


def as_docx(story: Story) -> bytes:
    writer, output = _Writer(story), io.BytesIO()
    writer.write()
    writer.document.save(output)
    return output.getvalue()
