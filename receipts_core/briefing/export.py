"""The verified briefing: the report again, with a footnote for each claim and nothing dropped in silence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from receipts_core.briefing.result import NOT_TRUSTED, BriefingResult, ClaimResult, Quote, claims_in, part_in_words
from receipts_core.english import sentences
from receipts_core.review.report import Citation, Paragraph, Report, ReportEntry, ReviewedClaim, Section, Span

CAVEAT = "Verified means that the sources say so, not that the sources are right."

_NEW_BLOCK = re.compile(r"\n\s*\n|\n(?=\s*(?:#+|[-*•]|\d{1,2}[.)]) )")


@dataclass(frozen=True)
class Block:
    """A paragraph or a heading of the report, cut at the edges of its claims."""

    is_heading: bool
    pieces: tuple[tuple[str, ClaimResult | None], ...]


def blocks(result: BriefingResult) -> Iterator[Block]:
    pieces: list[tuple[str, ClaimResult | None]] = []
    at = 0
    for claim in [*claims_in(result), None]:
        between = sentences.Span(at, claim.start if claim else len(result.text)).of(result.text)
        # A heading ends with its line, even in pasted text with no blank line after it.
        first, *later = _NEW_BLOCK.split(re.sub(r"(?m)^(#+ .*)\n", r"\1\n\n", between))
        pieces.append((first, None))
        for text in later:
            yield from _block(pieces)
            pieces = [(text, None)]
        if claim:
            pieces.append((claim.text, claim))
            at = claim.start + len(claim.text)
    yield from _block(pieces)


def _block(pieces: list[tuple[str, ClaimResult | None]]) -> Iterator[Block]:
    (lead, _), *rest = pieces
    plain = re.sub(r"^[-*] ", "• ", re.sub(r"^#+ ", "", lead.lstrip()))
    kept = tuple((re.sub(r"\s+", " ", text), claim) for text, claim in [(plain, None), *rest] if text)
    if any(text.strip() for text, _ in kept):
        yield Block(lead.lstrip().startswith("#"), kept)


def verified_briefing(result: ClaimResult | BriefingResult) -> Report:
    if isinstance(result, ClaimResult):
        sections = [Section(title="The claim", blocks=(_entry(result, every_rule=True),))]
        reviewed = None if result.verdict == "needs_check" else ReviewedClaim(text=result.text)
    else:
        doubted = tuple(_entry(claim) for claim in claims_in(result) if claim.verdict != "verified")
        unchecked = tuple(ReportEntry(title=sentence.text, lines=(sentence.reason,)) for sentence in result.not_checked)
        sections = [
            Section(title="The verified briefing", blocks=tuple(map(_paragraph, blocks(result)))),
            Section(title="Claims that were not verified", blocks=doubted),
            Section(title="Not checked", blocks=unchecked),
        ]
        reviewed = None
    used = [
        ReportEntry(title=s.title, lines=(*filter(None, [s.url]), f"SHA-256 {s.fingerprint}")) for s in result.sources
    ]
    unused = [ReportEntry(title=s.title, label="Not used", lines=(s.reason,)) for s in result.skipped_sources]
    sections.append(Section(title="Sources", blocks=(*used, *unused)))
    filled = tuple(section for section in sections if section.blocks)
    return Report(coverage=result.coverage, caveats=(CAVEAT,), sections=filled, claim=reviewed)


def _paragraph(block: Block) -> Paragraph:
    return Paragraph(spans=tuple(_span(text, claim) if claim else Span(text=text) for text, claim in block.pieces))


def _span(text: str, claim: ClaimResult) -> Span:
    # A near miss gets no footnote, which would be taken for support.
    citations = () if claim.verdict == "needs_check" else tuple(map(_citation, claim.quotes))
    label = "" if claim.verdict == "verified" else claim.outcome.lower()
    return Span(
        text=text, struck=claim.verdict == "contradicted", label=label, citations=citations, comment=_comment(claim)
    )


def _comment(claim: ClaimResult) -> str:
    """The finding, for the margin of a Word document."""
    lead = "Nearest: " * (claim.verdict == "needs_check")
    quotes = (
        f"{lead}“{c.quote}” ({c.source}, {c.place})"
        for c in map(_citation, filter(None, [*claim.quotes, claim.opposing]))
    )
    return "\n".join(
        [f"{claim.outcome}. {claim.reason}", *claim.working, *map(part_in_words, claim.listed_parts), *quotes]
    )


def _entry(claim: ClaimResult, every_rule: bool = False) -> ReportEntry:
    lines = [claim.reason, *claim.working, *map(part_in_words, claim.listed_parts)]
    for rule in claim.rules:
        if every_rule or (rule.outcome == "failed" and claim.quotes and rule.sentence not in claim.reason):
            lines.append(f"{rule.id} {rule.name}, {rule.outcome.replace('_', ' ')}: {rule.sentence}")
    if claim.untrusted_reason:
        lines.append(f"{NOT_TRUSTED}: {claim.untrusted_reason}")
    if claim.reviewer_reason:
        lines.append(f"{claim.reader}: {claim.reviewer_reason}")
    citations = tuple(map(_citation, filter(None, [*claim.quotes, claim.opposing])))
    return ReportEntry(title=" ".join(claim.text.split()), label=claim.outcome, lines=tuple(lines), citations=citations)


def _citation(quote: Quote) -> Citation:
    words = " ".join(quote.text.split())
    return Citation(source=quote.source, place=quote.place, quote=words, url=quote.url, fingerprint=quote.fingerprint)
