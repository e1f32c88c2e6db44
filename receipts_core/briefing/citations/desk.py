"""How a saved check of references is verified, exported and corrected."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from receipts_core.briefing.citations import pipeline, wording
from receipts_core.briefing.citations.result import (
    OUTCOMES,
    CheckedReference,
    CitationsResult,
    Lookup,
    Reference,
    in_one_line,
    link_to,
)
from receipts_core.briefing.citations.tuning import RULES_VERSION
from receipts_core.errors import InputError
from receipts_core.review import desk
from receipts_core.review.report import Citation, Report, ReportEntry, Section
from receipts_core.review.revision import answer_of
from receipts_core.trace.chain import Trace, content_fingerprint
from receipts_core.trace.events import Json, Proposed, RunStarted, SourceKept
from receipts_core.trace.tracer import Events, Tracer, stream


def _stored(trace: Trace) -> tuple[list[Reference], list[list[Lookup]]]:
    kept: dict[str | None, list[Lookup]] = defaultdict(list)
    for source in trace.events(SourceKept):
        kept[source.ref].append(Lookup.model_validate(source.content))
    proposals = list(trace.events(Proposed))
    return [Reference.model_validate(p.proposal) for p in proposals], [kept[p.ref] for p in proposals]


def _result(trace: Trace) -> CitationsResult:
    return CitationsResult.model_validate(answer_of(trace).result)


def _decisions(result: Json) -> dict[str, object]:
    decided: dict[str, object] = {}
    for finding in CitationsResult.model_validate(result).references:
        of = f"of reference {finding.number}"
        decided |= {
            f"text {of}": finding.text,
            f"outcome {of}": finding.outcome,
            f"list of wrong details {of}": list(finding.wrong),
            f"record {of}": finding.record and [finding.catalogue, finding.record.model_dump(mode="json")],
            f"comparison {of}": [[c.field, c.agreement, c.cited, c.recorded] for c in finding.fields],
        }
    return decided


def _check_sources(trace: Trace) -> Iterator[desk.Discrepancy]:
    for step, source in trace.numbered(SourceKept):
        if content_fingerprint(source.content) != source.fingerprint:
            yield desk.Discrepancy(step=step, check="quote", text=f"The copy of {source.label} has been changed.")


def _report(trace: Trace) -> Report:
    result = _result(trace)
    groups = {words: [f for f in result.references if f.outcome == outcome] for outcome, words in OUTCOMES.items()}
    sections = [
        Section(title=words, blocks=tuple(_entry(finding, result.sample) for finding in group))
        for words, group in groups.items()
        if group
    ]
    return Report(coverage=result.coverage, sections=tuple(sections))


def _entry(finding: CheckedReference, sample: bool) -> ReportEntry:
    receipts = [
        Citation(source=f"The record in {finding.catalogue}", quote=in_one_line(r), url=None if sample else link_to(r))
        for r in filter(None, [finding.record])
    ]
    return ReportEntry(
        title=f"{finding.number}. {finding.text}",
        label=OUTCOMES[finding.outcome],
        lines=tuple(wording.explanation(finding)),
        citations=tuple(receipts),
    )


def _correctables(trace: Trace) -> list[desk.Correctable]:
    """A person can reject a record. They cannot declare a match, which only a record can show."""
    return [
        desk.Correctable(
            ref=finding.ref,
            label=f"{finding.number}. {finding.text}",
            choices={"other_work": "The record found is not the work cited"},
        )
        for finding in _result(trace).references
        if finding.record
    ]


def _correct(opening: RunStarted, trace: Trace, correction: desk.Correction) -> Events:
    finding = next((f for f in _result(trace).references if f.ref == correction.ref), None)
    if not finding or not finding.record:
        raise InputError("That reference has no record to reject.")
    (references, answers), place = _stored(trace), finding.number - 1
    readers = [proposal.reader for proposal in trace.events(Proposed)]
    ruled_out = (*references[place].ruled_out, finding.record)
    references[place], readers[place] = references[place].model_copy(update={"ruled_out": ruled_out}), opening.reader

    async def work(tracer: Tracer) -> CitationsResult:
        await pipeline.propose(tracer, list(zip(readers, references, strict=True)))
        await tracer.begin(pipeline.LOOK_UP, "Take the answers that the catalogues gave before")
        tracer.note(f"{opening.reader} rejected the record: {correction.reason}", correction.ref)
        for number, lookups in enumerate(answers, start=1):
            pipeline.keep_answers(tracer, number, lookups)
        return await pipeline.conclude(tracer, opening, references, answers)

    return stream(opening, work, partial(pipeline.failed, opening))


DESK = desk.Desk(
    recompute=lambda trace: pipeline.judge(trace.opening, *_stored(trace)),
    decisions=_decisions,
    check_quotes=_check_sources,
    report=_report,
    correctables=_correctables,
    correct=_correct,
    rules=RULES_VERSION,
)
