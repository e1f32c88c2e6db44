"""Plain text with citations, and Markdown. They differ only in how each thing is marked."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from receipts_core.review.export.page import cited, labelled, one_line, web_address
from receipts_core.review.export.story import Story
from receipts_core.review.report import Citation, ReportEntry, Section, Span

# With the colon, the at sign and "www.", nothing is linked by itself either.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~#&$!{}@^]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^\d+(?=[.)])")


class _Plain:
    def __init__(self, story: Story) -> None:
        self.story = story

    def words(self, text: str) -> str:
        return one_line(text)

    def line(self, text: str) -> str:
        # Pasted into a spreadsheet, a line that began so would be a formula.
        return re.sub(r"^(?=[=+\-@\"])", "'", self.words(text).strip())

    def heading(self, text: str, level: int) -> str:
        return self.line(text.upper() if level == 2 else text)

    def strong(self, text: str) -> str:
        return self.line(text)

    def struck(self, text: str) -> str:
        return f"[struck out: {text}]"

    def quoted(self, spans: str) -> str:
        return f"“{spans}”"

    def paragraph(self, spans: str) -> str:
        return self.line(spans)

    def quotation(self, citation: Citation) -> str:
        return self.citation(citation)

    def citation(self, citation: Citation) -> str:
        words, url = cited(citation), web_address(citation.url)
        return self.line(f"{words} {url}" if url and url not in words else words)

    def span(self, span: Span) -> str:
        # Spaces stay outside the markup, since Markdown does not close emphasis after a space.
        text = one_line(span.text)
        before, after = text[: len(text) - len(text.lstrip())][:1], text[len(text.rstrip()) :][:1]
        words = self.words(text.strip())
        label = self.words(labelled("", span.label))
        notes = self.words("".join(f" [{number}]" for number in self.story.numbers(span)))
        return before + ((self.struck(words) if span.struck else words) + label + notes + after if words else "")

    def entry(self, entry: ReportEntry) -> Iterator[str]:
        yield self.heading(labelled(entry.title, entry.label), 3)
        yield from map(self.line, entry.lines)
        yield from map(self.quotation, entry.citations)

    def sections(self, sections: Iterable[Section]) -> Iterator[str]:
        for section in sections:
            yield self.heading(section.title, 2)
            for block in section.blocks:
                if isinstance(block, ReportEntry):
                    yield from self.entry(block)
                else:
                    words = "".join(map(self.span, block.spans))
                    framed = {"quotation": self.quoted(words), "attribution": f"— {words}"}
                    yield self.paragraph(framed.get(block.style, words))

    def blocks(self) -> Iterator[str]:
        story = self.story
        yield from map(self.strong, story.marks)
        yield self.line(story.kind)
        yield self.heading(story.headline, 1)
        yield from map(self.line, story.summary)
        yield from (f"{self.strong(verdict)} {self.words(detail)}" for verdict, detail in story.verdicts)
        yield from map(self.line, story.lead)
        yield from self.sections(story.sections)
        if story.sources:
            yield self.heading("Sources", 2)
        for citation, number in story.sources.items():
            yield f"{self.words(f'[{number}]')} {self.citation(citation)}"
        yield from self.sections(story.appendix)
        yield self.line(story.footer)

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

    def quoted(self, spans: str) -> str:
        return f"> {spans}"

    def paragraph(self, spans: str) -> str:
        return spans.strip()

    def quotation(self, citation: Citation) -> str:
        return f"> {self.citation(citation)}"

    def citation(self, citation: Citation) -> str:
        url = web_address(citation.url)
        return self.line(cited(citation)) + (f" <{quote(url, safe=':/?#&=%+,;@')}>" if url else "")


def as_text(story: Story) -> str:
    return str(_Plain(story))


def as_markdown(story: Story) -> str:
    return str(_Markdown(story))
