"""What a run retrieved, and what a reader says about it. Stored runs hold these as JSON."""

from typing import Literal

from receipts_core.frozen import Frozen


class Source(Frozen):
    id: str
    """"S1", "S2": what a reader cites it by."""
    title: str
    heading: str = ""
    """Its first line. With the title, this says whom "the company" or "we" means."""
    origin: str = ""
    """Its path or address."""
    fingerprint: str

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

    @property
    def ref(self) -> str:
        return f"{self.source.id}:{self.start}-{self.start + len(self.text)}"


class ProposedQuote(Frozen):
    source_id: str
    text: str


Stance = Literal["supports", "contradicts", "not_found"]


class Proposal(Frozen):
    """A reader's answer for one claim. Nothing in it is trusted."""

    stance: Stance
    quotes: tuple[ProposedQuote, ...] = ()
    reason: str = ""
