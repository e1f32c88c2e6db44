"""What a run retrieved, and what a reader says about it. Stored runs hold these as JSON."""

import re
from typing import Literal

from receipts_core.frozen import Frozen

_UNTITLED = re.compile(
    r"(?:[\W\d_]|source|pasted|text|excerpt|extract|passage|quote|note|document|file|page|untitled"
    r"|txt|md|html|pdf|docx|s\b)*+",
    re.IGNORECASE,
)


class Source(Frozen):
    id: str
    """"S1", "S2": what a reader cites it by."""
    title: str
    heading: str = ""
    """Its first line. With the title, this says whom "the company" or "we" means."""
    origin: str = ""
    """Its path or address."""
    fingerprint: str
    scanned_pages: tuple[int, ...] = ()
    """Pages that were read by OCR."""
    unread_pages: tuple[int, ...] = ()
    """Pages that are pictures, and gave no text."""

    @property
    def is_untitled(self) -> bool:
        """Its title, such as "Source 1" or "notes.txt", says nothing of whom it is about."""
        return bool(_UNTITLED.fullmatch(self.title))

    @property
    def is_pdf(self) -> bool:
        return self.origin.lower().endswith(".pdf") and not self.url

    @property
    def url(self) -> str | None:
        return self.origin if self.origin.startswith(("https://", "http://")) else None


class Passage(Frozen):
    """Whole sentences of one source, exactly as they stand in it."""

    source: Source
    start: int
    """Where it begins in the source's text, in characters."""
    text: str
    page: int | None = None
    """The page on which it begins, if the source has pages."""
    section: str = ""
    """The heading under which it begins, if the source has headings."""
    table_top: "Passage | None" = None
    """The caption and headings of the long table in which it begins."""

    @property
    def ref(self) -> str:
        return f"{self.source.id}:{self.start}-{self.start + len(self.text)}"


class ProposedQuote(Frozen):
    source_id: str
    text: str


Stance = Literal["supports", "contradicts", "not_found"]


class Part(Frozen):
    """One of the statements that a claim makes, and whether the reader found that the quotes say it."""

    text: str
    borne_out: bool
    confidence: float | None = None
    """How sure the local model was that they do, from 0 to 1."""
    doubted: str = ""
    """The words of a part that is not borne out for which the local model found least support."""


class Proposal(Frozen):
    """A reader's answer for one claim. Nothing in it is trusted."""

    stance: Stance
    quotes: tuple[ProposedQuote, ...] = ()
    reason: str = ""
    parts: tuple[Part, ...] = ()
