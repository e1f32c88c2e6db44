"""A result as every export shows it, whatever the desk. All of it is plain text: each format does its own escaping."""

import datetime as dt
from typing import Literal

from receipts_core.frozen import Frozen


class Citation(Frozen):
    source: str
    """A bill, a file, a page."""
    place: str = ""
    """Where in it: "line 212", "page 3", "roll call s119-1-7"."""
    quote: str = ""
    url: str | None = None
    fingerprint: str = ""


class Span(Frozen):
    text: str
    """Spans are joined as they are, so each carries its own spaces."""
    struck: bool = False
    label: str = ""
    """Shown in brackets after the text: "plan", "contradicted"."""
    citations: tuple[Citation, ...] = ()
    """Become numbered footnotes."""


class Paragraph(Frozen):
    type: Literal["paragraph"] = "paragraph"
    spans: tuple[Span, ...]


class Entry(Frozen):
    """A card: one item, claim or reference, with its quotes in full."""

    type: Literal["entry"] = "entry"
    title: str
    label: str = ""
    """What it counts as, in a word or two."""
    lines: tuple[str, ...] = ()
    citations: tuple[Citation, ...] = ()


class Section(Frozen):
    title: str
    blocks: tuple[Paragraph | Entry, ...]


class SignOff(Frozen):
    reviewer: str
    passed: bool
    by: Literal["model", "person"] = "person"
    note: str = ""


class Claim(Frozen):
    """What ClaimReview says was reviewed."""

    text: str
    author: str | None = None
    date: dt.date | None = None
    said_at: str | None = None


class Report(Frozen):
    """The question, outcome, headline and sample mark are the run's own, so a desk need not repeat them here."""

    coverage: str
    """What was and was not looked at."""
    caveats: tuple[str, ...] = ()
    counterargument: str | None = None
    sections: tuple[Section, ...] = ()
    sign_off: SignOff | None = None
    """Only for a desk with a review of its own. For the others, the common sign-off is filled in."""
    claim: Claim | None = None
    """None where the result must not be published as a ClaimReview."""


def paragraph(text: str, *citations: Citation) -> Paragraph:
    return Paragraph(spans=(Span(text=text, citations=citations),))
