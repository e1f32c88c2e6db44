"""A briefing or one claim, stage by stage: find the claims, open the sources, check each claim, sum up."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from receipts_core.briefing import stored, tuning
from receipts_core.briefing.claims import Claim, Draft, extract_claims, one_claim
from receipts_core.briefing.documents import Document
from receipts_core.briefing.findings import Case, SourceList, decide, failed
from receipts_core.briefing.readers.roles import Attempt, Reader, WebSearch
from receipts_core.briefing.result import BriefingResult, ClaimResult
from receipts_core.briefing.search import Library
from receipts_core.briefing.similarity import Similarity
from receipts_core.briefing.sources import Skipped, is_the_report
from receipts_core.text.phrases import counted
from receipts_core.trace.events import RunStarted
from receipts_core.trace.tracer import Events, Tracer, stream


def check(
    opening: RunStarted,
    report: Document,
    sources: Sequence[Document | Skipped],
    reader: Reader,
    web: WebSearch | None = None,
    similarity: Similarity | None = None,
) -> Events:
    async def work(tracer: Tracer) -> ClaimResult | BriefingResult:
        is_report = opening.job != "claim"
        await tracer.begin("claims", "Find the claims")
        draft = extract_claims(report) if is_report else one_claim(report)
        keep_draft(tracer, draft)

        await tracer.begin("sources", "Open the sources")
        run = _Run(tracer, reader, web, draft if is_report else None, Library(similarity))
        for source in sources:
            run.add_source(source)
            await asyncio.sleep(0)
        tracer.end(f"{counted(len(run.library.sources), 'source')} to search{', and the web' if web else ''}.")

        await tracer.begin("checking", "Find quotes and test them")
        attempts = await run.check_all(draft.claims)
        offered = SourceList(
            sources=tuple(run.library.sources), skipped=tuple(run.skipped), web_searches=len(run.searched)
        )
        return conclude(tracer, opening, Case(draft, offered, attempts))

    return stream(opening, work, partial(failed, opening))


def keep_draft(tracer: Tracer, draft: Draft) -> None:
    stored.keep(tracer, stored.REPORT, draft.name, draft)
    for sentence in draft.not_checked:
        tracer.drop(f"at {sentence.start}", f"“{sentence.text}”", sentence.reason)
    tracer.end(f"{counted(len(draft.claims), 'claim')} to check.")


def conclude(tracer: Tracer, opening: RunStarted, case: Case) -> ClaimResult | BriefingResult:
    stored.keep(tracer, stored.SOURCES, "the list of sources and their fingerprints", case.offered)
    result = decide(opening, case)
    tracer.end(result.coverage)
    return result


@dataclass
class _Run:
    tracer: Tracer
    reader: Reader
    web: WebSearch | None
    report: Draft | None
    """None for one typed claim, whose source may rightly be the very same sentence."""
    library: Library
    skipped: list[Skipped] = field(default_factory=list)
    searched: set[str] = field(default_factory=set)
    seen: set[tuple[str, str]] = field(default_factory=set)

    def add_source(self, source: Document | Skipped) -> None:
        if isinstance(source, Document):
            if (source.origin or source.name, source.fingerprint) in self.seen:
                return
            self.seen.add((source.origin or source.name, source.fingerprint))
            if not (self.report and is_the_report(source, self.report)):
                added = self.library.add(source)
                self.tracer.note(f"{added.id} is {added.title} (SHA-256 {added.fingerprint[:12]}).", added.id)
                return
            source = Skipped(title=source.name, reason="It is the report itself, or a copy of it.")
        self.skipped.append(source)
        self.tracer.drop(source.title, source.title, source.reason)

    async def check_all(self, claims: Sequence[Claim]) -> dict[str, list[Attempt]]:
        attempts: dict[str, list[Attempt]] = {}
        waiting = iter(claims)

        async def take_turns() -> None:
            for claim in waiting:
                attempts[claim.ref] = await self._check(claim)
                await asyncio.sleep(0)

        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(tuning.CLAIMS_AT_ONCE):
                    group.create_task(take_turns())
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        return attempts

    async def _check(self, claim: Claim) -> list[Attempt]:
        """Plan, search, propose, referee; and again, told what failed, until it is settled or the tries run out."""
        self.tracer.note(f"{claim.ref}: “{claim.wording}”", claim.ref)
        attempts: list[Attempt] = []
        has_own_files = any(not source.url for source in self.library.sources)
        last_search, passages = None, []
        while len(attempts) < tuning.ATTEMPTS:
            query = await self.reader.plan(claim, attempts)
            # A claim leaves this computer only if the user's own files did not settle it.
            if attempts or not has_own_files:
                await self._search_web(query, claim)
            if last_search != (last_search := (query, len(self.seen))):
                passages = self.library.search(claim.wording, query)
            proposal = await self.reader.propose(claim, passages, attempts)
            if not proposal:
                break
            attempt = stored.refereed(claim, self.reader.name, proposal, passages)
            stored.write(self.tracer, claim, attempt, attempts)
            attempts.append(attempt)
            if attempt.ruling.verdict in ("verified", "contradicted"):
                break
        return attempts

    async def _search_web(self, query: str, claim: Claim) -> None:
        if self.web and query not in self.searched:
            self.searched.add(query)
            pages = await self.web(query)
            self.tracer.note(f"Searched the web for “{query}”: {counted(len(pages), 'page')}.", claim.ref)
            for page in pages:
                self.add_source(page)
