"""Plain text with citations, and Markdown. They differ only in how each thing is marked."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from receipts_core.review.export.page import Page, cited, labelled, one_line, web_address
from receipts_core.review.report import Citation, Entry, Span

# With the colon, the at sign and "www.", nothing is linked by itself either.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~#&$!{}@^]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^\d+(?=[.)])")


class _Plain:
    def __init__(self, page: Page) -> None:
        self.page = page

    def words(self, text: str) -> str:
        return one_line(text)

    def line(self, text: str) -> str:
        # Pasted into a spreadsheet, a line that began so would be a formula.
        return re.sub(r"^(?=[=+\-@\"])", "'", self.words(text).strip())

    def heading(self, text: str, level: int) -> str:
        return self.line(text.upper() if level == 2 else f"“{text}”" if level == 1 else text)

    def strong(self, text: str) -> str:
        return self.line(text)

    def struck(self, text: str) -> str:
        return f"[struck out: {text}]"

    def paragraph(self, spans: str) -> str:
        return self.line(spans)

    def quotation(self, citation: Citation) -> str:
        return self.citation(citation)

    def citation(self, citation: Citation) -> str:
        return self.line(" ".join(filter(None, (cited(citation), web_address(citation.url)))))

    def span(self, span: Span) -> str:
        # Spaces stay outside the marks, which Markdown would not close after one.
        text = one_line(span.text)
        before, after = text[: len(text) - len(text.lstrip())][:1], text[len(text.rstrip()) :][:1]
        words = self.words(text.strip())
        label = self.words(labelled("", span.label))
        notes = self.words("".join(f" [{number}]" for number in self.page.numbers(span)))
        return before + ((self.struck(words) if span.struck else words) + label + notes + after if words else "")

    def entry(self, entry: Entry) -> Iterator[str]:
        yield self.heading(labelled(entry.title, entry.label), 3)
        yield from map(self.line, entry.lines)
        yield from map(self.quotation, entry.citations)

    def blocks(self) -> Iterator[str]:
        page = self.page
        yield from map(self.strong, page.marks)
        yield self.line(page.kind)
        yield self.heading(page.question, 1)
        yield self.strong(f"{page.ending.outcome}. {page.ending.headline}")
        yield from map(self.line, page.lead)
        for section in page.sections:
            yield self.heading(section.title, 2)
            for block in section.blocks:
                if isinstance(block, Entry):
                    yield from self.entry(block)
                else:
                    yield self.paragraph("".join(map(self.span, block.spans)))
        if page.footnotes:
            yield self.heading("Notes", 2)
        for citation, number in page.footnotes.items():
            yield f"{self.words(f'[{number}]')} {self.citation(citation)}"
        yield self.line(page.colophon)

    def __str__(self) -> str:
        return "\n\n".join(filter(None, self.blocks())) + "\n"


class _Markdown(_Plain):
    def words(self, text: str) -> str:
        return _LIST_NUMBER.sub(r"\g<0>\\", _MARKDOWN.sub(r"\\\g<0>", one_line(text)))

    def line(self, text: str) -> str:
        return self.words(one_line(text).strip())

    def heading(self, text: str, level: int) -> str:
        return f"{'#' * level} {self.line(text)}"

    def strong(self, text: str) -> str:
        return f"**{self.line(text)}**"

    def struck(self, text: str) -> str:
        return f"~~{text}~~"

    def paragraph(self, spans: str) -> str:
        return spans.strip()

    def quotation(self, citation: Citation) -> str:
        return f"> {self.citation(citation)}"

    def citation(self, citation: Citation) -> str:
        url = web_address(citation.url)
        return self.line(cited(citation)) + (f" <{quote(url, safe=':/?#&=%+,;@')}>" if url else "")


def as_text(page: Page) -> str:
    return str(_Plain(page))


def as_markdown(page: Page) -> str:
    return str(_Markdown(page))
