"""A result as every export shows it, whatever the desk. All of it is plain text: each format does its own escaping."""

import datetime as dt
from typing import Literal

from receipts_core.frozen import Frozen
from receipts_core.record.senate.acts import Member

MODEL_WRITTEN = "model-written"

Style = Literal["body", "quotation", "attribution", "note"]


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
    """These become numbered sources."""
    comment: str = ""
    """A margin note, in the formats that have them."""


class Paragraph(Frozen):
    type: Literal["paragraph"] = "paragraph"
    spans: tuple[Span, ...]
    style: Style = "body"
    """An attribution says whose words the quotation above it are. A note is small print."""


class ReportEntry(Frozen):
    """A card: one item, claim or reference, with its quotes in full."""

    type: Literal["entry"] = "entry"
    title: str
    label: str = ""
    """What it counts as, in a word or two."""
    lines: tuple[str, ...] = ()
    citations: tuple[Citation, ...] = ()


class Section(Frozen):
    title: str
    blocks: tuple[Paragraph | ReportEntry, ...]


class SignOff(Frozen):
    reviewer: str
    passed: bool
    by: Literal["model", "person"] = "person"
    note: str = ""


class ReviewedClaim(Frozen):
    """What ClaimReview says was reviewed."""

    text: str
    author: str | None = None
    date: dt.date | None = None
    said_at: str | None = None


class StoryAct(Frozen):
    """One thing that the senator did, as a story tells it."""

    ref: str
    label: str
    """What it counts as, in a word or two."""
    clause: str
    """The sentence without its subject, as `record/senate/wire.py` words it."""
    citations: tuple[Citation, ...] = ()
    detail: tuple[Span, ...] = ()
    """What follows the sentence: the official words, and what they mean."""
    cited_as: dict[str, Citation] = {}
    """The source to cite when a counterargument contains one of these names, such as "S. 2279"."""
    counts: bool = False
    """Whether the computed answer weighs this act."""
    told: bool = False
    """Whether the story includes this act by default."""


class Narrative(Frozen):
    """What a desk supplies so that its result can be rated, and published as a story about a senator."""

    senator: Member
    headline: str
    """The default headline, until an editor writes their own."""
    statement: str
    """The promise or claim with its speaker, in one line."""
    opening: Section
    """The same in full, with its source."""
    acts: tuple[StoryAct, ...]
    """The most telling first."""
    scale: tuple[str, ...]
    """The ratings that an editor may give."""
    needed_to_accuse: str | None
    """What must be done before an accusing rating may be given. None if nothing."""
    counterargument_by_model: bool = False
    reply: str | None = None
    """From the senator's office."""


class Report(Frozen):
    """A desk's part of an export. The question, outcome, headline and sample warning come from the run itself."""

    coverage: str
    """What was and was not looked at."""
    caveats: tuple[str, ...] = ()
    counterargument: str | None = None
    narrative: Narrative | None = None
    sections: tuple[Section, ...] = ()
    """With a narrative, these are the story's optional appendix."""
    sign_off: SignOff | None = None
    """Only for a desk with a review of its own. For the others, the common sign-off is filled in."""
    claim: ReviewedClaim | None = None
    """None where the result must not be published as a ClaimReview."""


def paragraph(text: str, *citations: Citation, style: Style = "body") -> Paragraph:
    return Paragraph(spans=(Span(text=text, citations=citations),), style=style)


def paragraphs(text: str, *, style: Style = "body") -> list[Paragraph]:
    """A paragraph for each line of the text that is not blank."""
    lines = filter(None, map(str.strip, text.splitlines()))
    return [paragraph(line, style=style) for line in lines]
