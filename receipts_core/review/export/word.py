"""A Word document, for a briefing that is still to be edited."""

import io

import docx
from docx.text.paragraph import Paragraph

from receipts_core.review.export.page import Page, cited, labelled, one_line, web_address
from receipts_core.review.report import Citation, Entry, Span


def as_docx(page: Page) -> bytes:
    document = docx.Document()
    document.core_properties.author = "Receipts"
    document.core_properties.comments = ""

    def add(text: str, style: str | None = None, *, bold: bool = False) -> None:
        document.add_paragraph(style=style).add_run(one_line(text)).bold = bold or None

    for mark in page.marks:
        add(mark, bold=True)
    add(page.kind, "Subtitle")
    add(page.question, "Heading 1")
    add(f"{page.ending.outcome}. {page.ending.headline}", bold=True)
    for sentence in page.lead:
        add(sentence)
    for section in page.sections:
        add(section.title, "Heading 2")
        for block in section.blocks:
            if isinstance(block, Entry):
                add(labelled(block.title, block.label), "Heading 3")
                for line in block.lines:
                    add(line)
                for citation in block.citations:
                    add(_with_address(citation), "Quote")
            else:
                _add_spans(document.add_paragraph(), block.spans, page)
    if page.footnotes:
        add("Notes", "Heading 2")
    for citation, number in page.footnotes.items():
        add(f"[{number}] {_with_address(citation)}")
    add(page.colophon, "Caption")
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def _with_address(citation: Citation) -> str:
    return " ".join(filter(None, (cited(citation), web_address(citation.url))))


def _add_spans(paragraph: Paragraph, spans: tuple[Span, ...], page: Page) -> None:
    for span in spans:
        paragraph.add_run(one_line(span.text)).font.strike = span.struck or None
        if span.label:
            paragraph.add_run(one_line(f" [{span.label}] ")).italic = True
        for number in page.numbers(span):
            paragraph.add_run(f"[{number}] ").font.superscript = True
