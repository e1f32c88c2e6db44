"""Which sentences of a report are claims to check, and why the others are not."""

import re
from bisect import bisect_left

from receipts_core.briefing.documents import PAGE_BREAK, Document
from receipts_core.briefing.language.statement import Statement, parse, span_of, subject
from receipts_core.english.sentences import Span, sentences
from receipts_core.frozen import Frozen

_REFERENCES = re.compile(r"(?:references|bibliography|works cited|sources)\W*", re.IGNORECASE)
_OPINION = re.compile(
    r"\b(?:(?:I|we) (?:think|believe|feel|recommend|suggest|hope|advise)|in (?:my|our) (?:view|opinion))\b"
    r"|^(?:\w+ ){1,4}(?:should|ought to)\b",
    re.IGNORECASE,
)
_SIGNPOST = re.compile(r"(?:This|The following) (?:report|briefing|note|memo|section|table|paper|document)\b|See\b")
_PRONOUN = re.compile(
    r"(?:(?P<whose>Its|His|Her)|It|He|She|The (?:company|firm|group|chain))\b(?! (?:is|was) \w+ that)"
)


class Claim(Frozen):
    ref: str
    """"C1", "C2", in the order of the report."""
    text: str
    start: int = 0
    """Where it begins in the report's text, in characters."""
    page: int | None = None
    read_as: str | None = None
    """The claim with its opening "It" or "The company" replaced by the name that the report means."""

    @property
    def wording(self) -> str:
        return self.read_as or self.text

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.text))


class Unchecked(Frozen):
    text: str
    start: int
    page: int | None = None
    reason: str


class Draft(Frozen):
    """A report, with every one of its sentences either among the claims or among the unchecked."""

    name: str
    fingerprint: str
    text: str
    claims: tuple[Claim, ...]
    """Those with numbers or dates first."""
    not_checked: tuple[Unchecked, ...] = ()
    scanned_pages: tuple[int, ...] = ()
    unread_pages: tuple[int, ...] = ()


def one_claim(typed: Document) -> Draft:
    text = " ".join(typed.text.split())
    return Draft(name=typed.name, fingerprint=typed.fingerprint, text=text, claims=(Claim(ref="C1", text=text),))


def extract_claims(report: Document) -> Draft:
    text = report.text
    breaks = [found.start() for found in re.finditer(PAGE_BREAK, text)]
    claims: list[Claim] = []
    unchecked: list[Unchecked] = []
    in_references, topic, last_end = False, None, 0
    for span in sentences(text):
        said = parse(written := span.of(text))
        gap, page = text[last_end : span.start], bisect_left(breaks, span.start) + 1 if breaks else None
        is_heading = gap.rstrip(" ").endswith("#")
        in_references = bool(_REFERENCES.fullmatch(said.text)) or (in_references and not is_heading)
        topic = None if gap.count("\n") > 1 else topic
        reason = "It is in the list of references; check those in citations mode." if in_references else None
        if reason := reason or _why_not(said, is_heading):
            unchecked.append(Unchecked(text=written, start=span.start, page=page, reason=reason))
        else:
            ref, read_as = f"C{len(claims) + 1}", _resolved(said.text, topic)
            claims.append(Claim(ref=ref, text=written, start=span.start, page=page, read_as=read_as))
        topic, last_end = topic if _PRONOUN.match(said.text) else _topic(said), span.end
    claims.sort(key=lambda claim: not _has_figures(parse(claim.text)))
    return Draft(
        name=report.name,
        fingerprint=report.fingerprint,
        text=text,
        claims=tuple(claims),
        not_checked=tuple(unchecked),
        scanned_pages=report.scanned_pages,
        unread_pages=report.unread_pages,
    )


def _has_figures(said: Statement) -> bool:
    return bool(said.quantities or said.dates)


def _why_not(said: Statement, is_heading: bool) -> str | None:
    """Why a sentence is not a claim to check, or None if it is one."""
    closed = said.text.rstrip("\"'”’)]0123456789[").endswith((".", "!"))
    tells = said.quantities or any(word.is_past_verb for word in said.words)
    if said.text.endswith("?"):
        return "It is a question."
    if is_heading and not (said.quantities and said.words):
        return "It is a heading."
    if not closed and not tells and len(said.text.split()) < 8:
        return "It is a heading or a label, not a sentence."
    if len(said.words) + _has_figures(said) < 2:
        return "It is too short to check."
    if _OPINION.search(said.text) and not said.quantities:
        return "It is an opinion or advice."
    if _SIGNPOST.match(said.text) and not said.quantities:
        return "It is about the report itself."
    return None


def _topic(said: Statement) -> str | None:
    """The name that a following "It" would mean. After "Acme's revenue rose" there is none."""
    name = subject(said)
    return said.show(span_of(name)) if name and said.text[name[-1].span.end :][:1] not in "'’" else None


def _resolved(text: str, topic: str | None) -> str | None:
    pronoun = _PRONOUN.match(text)
    return topic + ("’s" if pronoun["whose"] else "") + text[pronoun.end() :] if pronoun and topic else None
