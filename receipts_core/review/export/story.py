"""A result laid out as a story. Every readable format is built from one `Story`, so none can omit a warning."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from receipts_core.record.senate import wire
from receipts_core.review.editor.outside import OutsideEvidence
from receipts_core.review.editor.rating import Rating, rating_changes
from receipts_core.review.export.page import Page
from receipts_core.review.report import (
    MODEL_WRITTEN,
    Citation,
    Narrative,
    Paragraph,
    ReportEntry,
    Section,
    Span,
    StoryAct,
    paragraph,
    paragraphs,
)
from receipts_core.text.phrases import counted

RATED, COMPUTED = "The editor's rating", "Computed by Receipts"
_LONGEST_SHORT_MARK = 70


@dataclass(frozen=True)
class Story:
    """The parts of a story, all as plain text."""

    run_id: str
    marks: tuple[str, ...]
    """Warnings that stand above everything else."""
    kind: str
    headline: str
    outcome: str
    finding: str
    """The computed answer in a sentence, as `outcome` is in a word or two. No editor can change either."""
    sections: tuple[Section, ...]
    footer: str
    summary: tuple[str, ...] = ()
    """The editor's paragraphs."""
    rating: Rating | None = None
    """None until an editor has given one."""
    lead: tuple[str, ...] = ()
    appendix: tuple[Section, ...] = ()
    """Printed after the sources."""
    statement: str = ""
    """The promise or claim with its speaker, in one line, for where there is no room for a section."""
    counterargument: str = ""
    counterargument_heading: str = ""

    @property
    def verdicts(self) -> list[tuple[str, str]]:
        """The rating and the computed verdict as running text, each with the sentence that goes with it."""
        rated = [(f"{RATED}: {self.rating.value}.", f"{self.rating.byline}.")] if self.rating else []
        return [*rated, (f"{COMPUTED}: {self.outcome}.", self.finding)]

    @property
    def short_marks(self) -> list[str]:
        """The opening words of each warning, for the foot of a page."""
        return [
            textwrap.shorten(re.split(r":| by |\.\s", mark)[0], _LONGEST_SHORT_MARK, placeholder=" …")
            for mark in self.marks
        ]

    @cached_property
    def sources(self) -> dict[Citation, int]:
        """Each citation, with its footnote number."""
        blocks = (block for section in (*self.sections, *self.appendix) for block in section.blocks)
        spans = (span for block in blocks if isinstance(block, Paragraph) for span in block.spans)
        citations = dict.fromkeys(citation for span in spans for citation in span.citations)
        return {citation: number for number, citation in enumerate(citations, start=1)}

    def numbers(self, span: Span) -> list[int]:
        return [self.sources[citation] for citation in span.citations]


def story_from(page: Page, *, appendix: bool = False) -> Story:
    """Lay out a page as a story. A result with no narrative is printed in full, under its question."""
    report, both, edit = page.report, page.both, page.edit
    details = _non_empty(*report.sections, _fingerprints(page.outside))
    plain = Story(
        run_id=page.trace.opening.run_id,
        marks=tuple(page.marks),
        kind=page.kind,
        headline=page.question,
        outcome=both.today if both else page.ending.outcome,
        finding=both.today_headline if both else page.ending.headline,
        lead=tuple(page.lead),
        sections=details,
        footer=page.run_details,
    )
    if (narrative := report.narrative) is None:
        return plain
    counterargument = report.counterargument or (page.rating and page.rating.counterargument) or ""
    by_model = (
        narrative.counterargument_by_model if report.counterargument else bool(page.rating and page.rating.by_model)
    )
    heading = f"The counterargument ({MODEL_WRITTEN})" if by_model else "The counterargument"
    replies = [block for each in page.outside if each.is_reply for block in _outside(each)]
    # The lead already gives the reviewer's signature, and the editor is often the same person.
    editor = page.edit_signed_by if page.rating else None
    unsaid = editor and not editor.is_warning and editor.in_print not in page.lead
    signed = [f"{RATED}: {editor.in_print}"] if editor and unsaid else []
    told = _evidence(narrative, chosen_evidence(narrative, page.outside, edit), counterargument)
    return replace(
        plain,
        headline=(edit and edit.headline) or narrative.headline,
        summary=tuple(filter(None, map(str.strip, edit.summary.splitlines()))) if edit else (),
        rating=page.rating,
        lead=(),
        sections=_non_empty(
            narrative.opening,
            Section(title="The evidence", blocks=tuple(told)),
            Section(title=heading, blocks=_with_sources(counterargument, narrative)),
            Section(title="Reply from the senator's office", blocks=[*paragraphs(narrative.reply or ""), *replies]),
            Section(
                title="How this was checked", blocks=[paragraph(line, style="note") for line in (*page.lead, *signed)]
            ),
            Section(title="Rating history", blocks=_history(page.ratings)),
        ),
        appendix=tuple(each.model_copy(update={"title": f"Appendix: {each.title}"}) for each in details if appendix),
        footer=page.run_details if appendix else f"Checked with Receipts on {wire.date(date.fromisoformat(page.day))}.",
        statement=narrative.statement,
        counterargument=counterargument,
        counterargument_heading=heading,
    )


def chosen_evidence(
    narrative: Narrative, outside: Sequence[OutsideEvidence], edit: Rating | None
) -> list[StoryAct | OutsideEvidence]:
    """What the story tells, in order: the editor's choice, then any outside evidence that was added since."""
    offered: dict[str, StoryAct | OutsideEvidence] = {act.ref: act for act in narrative.acts}
    offered |= {each.ref: each for each in outside if not each.is_reply}
    if edit is None or edit.evidence is None:
        return [each for each in offered.values() if not isinstance(each, StoryAct) or each.told]
    newer = [each.ref for each in outside if each.at > edit.at]
    return [offered[ref] for ref in dict.fromkeys((*edit.evidence, *newer)) if ref in offered]


def _evidence(
    narrative: Narrative, chosen: Sequence[StoryAct | OutsideEvidence], counterargument: str
) -> Iterator[Paragraph]:
    said: dict[str, list[Span]] = {}
    for each in chosen:
        if not isinstance(each, StoryAct):
            yield from _outside(each)
            continue
        # What the counterargument quotes, a few lines on, is not printed twice.
        spans = [span for span in each.detail if span.text.strip() not in counterargument]
        # Two provisions of one bill share a vote, which is told once.
        if each.clause in said:
            spans = [span for span in spans if span not in said[each.clause]]
        else:
            who = (wire.later_mention if said else wire.first_mention)(narrative.senator)
            spans.insert(0, Span(text=wire.sentence(who, each.clause), citations=each.citations))
        said.setdefault(each.clause, []).extend(spans)
        if spans:
            yield Paragraph(spans=spans)
    # The audience cannot see what an editor left out, so they are told that there is more.
    if untold := sum(act.counts and act not in chosen for act in narrative.acts):
        yield paragraph(
            f"Not shown here: {counted(untold, 'more act')} that the computed verdict weighs.", style="note"
        )


def _with_sources(text: str, narrative: Narrative) -> list[Paragraph]:
    """Each paragraph cites the bills that it names."""
    sources = {name: source for act in narrative.acts for name, source in act.cited_as.items()}
    return [
        paragraph(line, *(source for name, source in sources.items() if re.search(rf"{re.escape(name)}(?!\d)", line)))
        for line in filter(None, map(str.strip, text.splitlines()))
    ]


def _outside(evidence: OutsideEvidence) -> Iterator[Paragraph]:
    place = ", ".join(filter(None, (evidence.file_name, f"added by {evidence.editor} on {wire.date(evidence.day)}")))
    source = Citation(source=evidence.title, place=place, url=evidence.url)
    if evidence.quote:
        yield from paragraphs(evidence.quote, style="quotation")
        yield paragraph(evidence.title, source, style="attribution")
    else:
        yield paragraph(f"See also: {evidence.title}", source)


def _history(ratings: Sequence[Rating]) -> list[Paragraph]:
    lines = [f"{wire.date(each.day)}: {each.value}, by {each.editor}." for each in reversed(rating_changes(ratings))]
    return [paragraph(line, style="note") for line in lines] if len(lines) > 1 else []


def _fingerprints(outside: Sequence[OutsideEvidence]) -> Section:
    entries = [
        ReportEntry(
            title=each.title,
            lines=(
                f"Added by {each.editor} on {wire.date(each.day)}.",
                f"SHA-256 of {each.fingerprinted}: {each.fingerprint}",
            ),
            citations=(Citation(source=each.file_name or each.url or each.title, quote=each.quote, url=each.url),),
        )
        for each in outside
    ]
    return Section(title="Outside evidence", blocks=entries)


def _non_empty(*sections: Section) -> tuple[Section, ...]:
    return tuple(section for section in sections if section.blocks)
