"""The stages of a check of references: read the list, look each entry up, and let the referee decide."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import Literal, Protocol

from receipts_core.briefing.citations import tuning, wording
from receipts_core.briefing.citations.referee import decide
from receipts_core.briefing.citations.result import (
    OUTCOMES,
    CheckedReference,
    CitationsResult,
    Lookup,
    Reference,
    ref_of,
)
from receipts_core.errors import ServiceError
from receipts_core.providers.catalogues.works import Work
from receipts_core.text.phrases import counted
from receipts_core.trace.chain import content_fingerprint
from receipts_core.trace.events import RunStarted
from receipts_core.trace.result import Failure
from receipts_core.trace.tracer import Events, Tracer, stream

LOOK_UP = "look-up"


class Catalogue(Protocol):
    """Somewhere to look works up. An empty list means that it has none, and a failure raises `ServiceError`."""

    name: str

    async def by_doi(self, doi: str) -> list[Work]: ...

    async def search(self, title: str, citation: str) -> list[Work]: ...


OpenCatalogues = Callable[[Tracer], AbstractAsyncContextManager[Sequence[Catalogue]]]


def check_references(opening: RunStarted, references: Sequence[Reference], open_catalogues: OpenCatalogues) -> Events:
    async def work(tracer: Tracer) -> CitationsResult:
        await propose(tracer, [(opening.reader, reference) for reference in references])
        await tracer.begin(LOOK_UP, "Look up each work")
        answers = []
        async with open_catalogues(tracer) as catalogues:
            for number, reference in enumerate(references, start=1):
                answers.append([lookup async for lookup in _look_up(reference, catalogues)])
                keep_answers(tracer, number, answers[-1])
                await asyncio.sleep(0)
        return await conclude(tracer, opening, references, answers)

    return stream(opening, work, partial(failed, opening))


async def propose(tracer: Tracer, readings: Sequence[tuple[str, Reference]]) -> None:
    """Put each reference's fields in the trace. `readings` pairs it with the reader or person who gave them."""
    await tracer.begin("read", "Read the reference list")
    for number, (reader, reference) in enumerate(readings, start=1):
        tracer.propose(reader, f"{number}. {wording.as_understood(reference)}", reference, ref_of(number))
    tracer.end(f"Found {counted(len(readings), 'reference')}.")


async def _look_up(reference: Reference, catalogues: Sequence[Catalogue]) -> AsyncIterator[Lookup]:
    """Ask each catalogue in turn until the reference matches, since a later one may hold the edition cited."""
    cited, so_far = reference.work, []
    # A catalogue's search could take a DOI's digits for a volume and page.
    citation = reference.text.replace(cited.doi, "")[: tuning.LONGEST_QUERY]
    questions: list[Literal["doi", "search"]] = ["doi"] if cited.doi else []
    questions += ["search"] if cited.title else []
    for catalogue, by in ((catalogue, by) for catalogue in catalogues for by in questions):
        try:
            works = await (catalogue.by_doi(cited.doi) if by == "doi" else catalogue.search(cited.title, citation))
            so_far.append(Lookup(catalogue=catalogue.name, by=by, works=tuple(works)))
        except ServiceError as error:
            so_far.append(Lookup(catalogue=catalogue.name, by=by, failure=str(error)))
        yield so_far[-1]
        if _settled(decide(0, reference, so_far)):
            return


def _settled(finding: CheckedReference) -> bool:
    """Whether the search can stop: the reference matches, and any DOI that it gives has been confirmed."""
    open_doi = any(c.field == "doi" and c.cited and c.agreement != "agrees" for c in finding.fields)
    return finding.outcome == "matches" and not open_doi


def keep_answers(tracer: Tracer, number: int, lookups: Sequence[Lookup]) -> None:
    """Put the catalogues' answers on one reference in the trace, so that the run can be verified offline."""
    for lookup in lookups:
        content = lookup.model_dump(mode="json")
        label = f"the answer of {lookup.catalogue} on reference {number}"
        tracer.keep(ref_of(number), label, content_fingerprint(content), content)
    tracer.note(f"{number}. {wording.answers(lookups)}", ref_of(number))


async def conclude(
    tracer: Tracer, opening: RunStarted, references: Sequence[Reference], answers: Sequence[Sequence[Lookup]]
) -> CitationsResult:
    lookups = [lookup for answer in answers for lookup in answer]
    tracer.end(f"Look-ups made: {len(lookups):,}. Failed: {sum(bool(lookup.failure) for lookup in lookups):,}.")
    await tracer.begin("compare", "Compare title, authors, year, venue and DOI")
    result = await asyncio.to_thread(judge, opening, references, answers)
    for finding in result.references:
        tracer.note(f"{finding.number}. {OUTCOMES[finding.outcome]}. {finding.reason}", finding.ref)
    tracer.end(result.headline)
    return result


def judge(opening: RunStarted, references: Sequence[Reference], answers: Sequence[Sequence[Lookup]]) -> CitationsResult:
    findings = [decide(number, *pair) for number, pair in enumerate(zip(references, answers, strict=True), start=1)]
    answered = dict.fromkeys(lookup.catalogue for answer in answers for lookup in answer if not lookup.failure)
    return CitationsResult(
        run_id=opening.run_id,
        state="decided",
        headline=wording.headline(findings),
        coverage=wording.coverage(list(answered), findings),
        sample=opening.sample,
        references=tuple(findings),
    )


def failed(opening: RunStarted, failure: Failure) -> CitationsResult:
    return CitationsResult(
        run_id=opening.run_id, state="error", headline=failure.sentence, sample=opening.sample, error=failure
    )
