"""Finding a proposed quote in its source. Every rule then judges the whole sentences that it touches."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from receipts_core.briefing.evidence import Passage, Source
from receipts_core.briefing.language.figures import Figure
from receipts_core.briefing.language.measures import periods
from receipts_core.briefing.language.statement import Statement, Word, parse
from receipts_core.briefing.language.tables import head_lines, header_among, under
from receipts_core.english.sentences import Span, is_heading, sentences

_QUOTATION_MARKS = "\"'`‘’‚“”„«»"
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_LINE_END_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=\s*[^\W\d])")


@dataclass(frozen=True)
class Sentence:
    """One sentence of a retrieved passage."""

    passage: Passage
    span: Span
    before: str
    after: str
    number: int = field(compare=False)
    """Which sentence of the passage it is."""

    def __hash__(self) -> int:
        return hash((self.passage.source.id, self.passage.start, self.span))

    @cached_property
    def text(self) -> str:
        return self.span.of(self.passage.text)

    @property
    def source(self) -> Source:
        return self.passage.source

    @property
    def position(self) -> int:
        return self.passage.start + self.span.start

    @cached_property
    def said(self) -> Statement:
        return parse(self.text)

    @cached_property
    def section(self) -> str:
        """The heading that it stands under."""
        above = reversed(sentences_of(self.passage)[: self.number])
        return next((s.text for s in above if is_heading(self.passage.text, s.span)), self.passage.section)

    @property
    def title(self) -> Statement:
        """What the source, and this part of it, is about."""
        return parse(f"{self.source.title} | {self.source.heading} | {self.section}")

    @cached_property
    def heads(self) -> tuple["Sentence", ...]:
        """For a table's row or a list's item, the lines above it that it is read with."""
        top = sentences_of(self.passage.table_top) if self.passage.table_top else ()
        lines = (*top, *sentences_of(self.passage))
        return tuple(lines[at] for at in head_lines(lambda at: lines[at].text, len(top) + self.number))

    @cached_property
    def header(self) -> Statement | None:
        """The line that holds the titles of its columns."""
        return header_among([head.said for head in self.heads], self.said)

    @cached_property
    def figures(self) -> tuple[Figure, ...]:
        if self.said.is_crowded and not self.header:
            return ()
        stated, period = under([head.said for head in self.heads], self.said), periods(self.section)
        # Under "Fourth quarter highlights", a figure with no time of its own is the quarter's.
        return tuple(f if f.months or f.dates or len(period) != 1 else replace(f, months=period[0]) for f in stated)

    def has(self, claim: Statement) -> frozenset[Word]:
        """The claim's words that stand in it or in its heads."""
        found = claim.found_in(self.said)
        return found.union(*(claim.found_in(head.said) for head in self.heads)) if self.heads else found


@lru_cache(maxsize=2_000)
def sentences_of(passage: Passage) -> tuple[Sentence, ...]:
    spans = sentences(passage.text)
    texts = ["", *(span.of(passage.text) for span in spans), ""]
    return tuple(Sentence(passage, span, texts[at], texts[at + 2], at) for at, span in enumerate(spans))


def locate(quote: str, passage: Passage) -> Span | None:
    """Where the quote stands, allowing only for white space, quotation marks and PDF line breaks."""
    whole = next((sentence.span for sentence in sentences_of(passage) if sentence.text == quote), None)
    if whole:
        return whole
    wanted, _ = _fold(quote)
    folded, places = _fold(passage.text)
    at = folded.find(wanted) if wanted else -1
    while at >= 0:
        span = Span(places[at], places[at + len(wanted) - 1] + 1)
        if not (_splits_word(passage.text, span.start) or _splits_word(passage.text, span.end)):
            return span
        at = folded.find(wanted, at + 1)
    return None


def _fold(text: str) -> tuple[str, list[int]]:
    """The characters that count, and where each of them stood."""
    hyphens = {hyphen.start() for hyphen in _LINE_END_HYPHEN.finditer(text)}
    kept = [
        (letter, at)
        for at, character in enumerate(text)
        if not (character.isspace() or character in f"{_QUOTATION_MARKS}\u00ad\u200b" or at in hyphens)
        for letter in _LIGATURES.get(character, character)
    ]
    return "".join(letter for letter, _ in kept), [at for _, at in kept]


def _splits_word(text: str, at: int) -> bool:
    """Whether a position is inside a word. "40 stores" is not a quote from "140 stores"."""
    return at > 0 and text[at - 1 : at + 1].isalnum() and at < len(text)
