"""The stages of checking a claim about a senator's record, in order."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from receipts_core.record.lookup.coverage import coverage
from receipts_core.text.phrases import counted
from receipts_core.trace.events import RunStarted
from receipts_core.trace.result import Failure
from receipts_core.trace.tracer import Events, Tracer, stream
from receipts_core.vote_claims.case_trace import CLAIM, keep_case, question_of
from receipts_core.vote_claims.claim import COUNTED_KINDS, Fields
from receipts_core.vote_claims.evidence import Case
from receipts_core.vote_claims.parsing.sentence import Parsed
from receipts_core.vote_claims.resolve import UncheckableError, resolve
from receipts_core.vote_claims.result import VoteClaimResult
from receipts_core.vote_claims.rules.decide import decide
from receipts_core.vote_claims.search.find import find_texts
from receipts_core.vote_claims.search.subjects import Search
from receipts_core.vote_claims.table import table_of
from receipts_core.vote_claims.wording import understood


@dataclass(frozen=True)
class Parser:
    name: str
    parse: Callable[[str], Awaitable[Parsed]]


def check(opening: RunStarted, parser: Parser, search: Search) -> Events:
    question = question_of(opening)
    record, congresses = search.library.record, search.library.congresses

    async def work(tracer: Tracer) -> VoteClaimResult:
        await tracer.begin("understand", "Work out what is claimed", text=question.text)
        fields, unchecked = await parser.parse(question.text)
        tracer.propose(parser.name, understood(fields), fields, CLAIM)
        try:
            claim = await asyncio.to_thread(resolve, fields, question.date, record, congresses)
        except UncheckableError as early_stop:
            tracer.end(str(early_stop))
            return _stopped_early(opening, fields, early_stop, coverage(record, congresses, None))
        tracer.end(f"The claim is about {claim.senator.name}.")
        case = Case(
            question=question,
            fields=fields,
            claim=claim,
            coverage=coverage(record, congresses, record.senators[claim.senator.bioguide]),
            notes=[f"This part of the sentence was not checked: “{unchecked}”."] if unchecked else [],
        )

        await tracer.begin("search", "Find the roll calls", subject=claim.subject)
        if claim.kind in COUNTED_KINDS:
            count = await asyncio.to_thread(lambda: table_of(record).count(claim, congresses))
            case, reader = case.model_copy(update={"count": count}), "code"
            found = f"{counted(len(count.counted) + len(count.others), 'roll call')} bear on the claim."
        else:
            exhibits, by_name, gap, unread = await find_texts(claim, search)
            case = case.model_copy(update={"exhibits": exhibits, "gap": gap, "unread": unread})
            reader = "code" if by_name else search.items.name
            found = gap or f"Found {counted(len(exhibits), 'text')} by {'name' if by_name else 'subject'}."
        keep_case(tracer, case, reader)
        tracer.end(found)
        return await conclude(tracer, case)

    return stream(opening, work, lambda failure: unanswered(opening, failure))


async def conclude(tracer: Tracer, case: Case) -> VoteClaimResult:
    await tracer.begin("decide", "Count and decide")
    result = decide(case)
    for total in result.totals:
        tracer.note(f"{total.label}: {len(total.rollcalls):,}.")
    tracer.end(f"{result.outcome}.")
    return result


def _stopped_early(opening: RunStarted, fields: Fields, early_stop: UncheckableError, searched: str) -> VoteClaimResult:
    return VoteClaimResult(
        run_id=opening.run_id,
        state=early_stop.state,
        headline=str(early_stop),
        sample=opening.sample,
        finding="cannot_tell",
        claim_kind=fields.kind,
        understood=fields,
        coverage=searched,
        senators=early_stop.senators,
    )


def unanswered(opening: RunStarted, failure: Failure) -> VoteClaimResult:
    return VoteClaimResult(
        run_id=opening.run_id, state=failure.state, headline=failure.sentence, sample=opening.sample, error=failure
    )
