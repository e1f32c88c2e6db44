"""How a saved briefing or claim is verified, exported and corrected."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from receipts_core.briefing import pipeline, stored
from receipts_core.briefing.evidence import Passage, Proposal, ProposedQuote, Stance
from receipts_core.briefing.export import verified_briefing
from receipts_core.briefing.findings import decide, failed
from receipts_core.briefing.referee.ruling import Verdict
from receipts_core.briefing.result import VERDICTS, BriefingResult, ClaimResult, claims_in, read_result
from receipts_core.briefing.tuning import RULES_VERSION
from receipts_core.errors import InputError
from receipts_core.review.desk import Correctable, Correction, Desk, Discrepancy, Source
from receipts_core.review.revision import answer_of
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import Json, RunStarted, SourceKept
from receipts_core.trace.tracer import Events, Tracer, stream

# Between two passages of one source, where a person selects words. A selection may run across it.
_GAP = "\n\n[…]\n\n"
_STANCES: dict[Verdict, Stance] = {
    "verified": "supports",
    "plan": "supports",
    "contradicted": "contradicts",
    "needs_check": "not_found",
}


def _result(trace: Trace) -> ClaimResult | BriefingResult:
    return read_result(answer_of(trace).result)


def _decisions(saved: Json) -> dict[str, object]:
    result = read_result(saved)
    decided: dict[str, object] = {"list of sources": [source.model_dump() for source in result.sources]}
    if isinstance(result, BriefingResult):
        decided["text of the report"] = result.text
    for claim in claims_in(result):
        quotes = filter(None, [*claim.quotes, claim.opposing])
        decided |= {
            f"text of claim {claim.ref}": [claim.text, claim.start],
            f"verdict on claim {claim.ref}": claim.verdict,
            f"evidence for claim {claim.ref}": [quote.model_dump() for quote in quotes],
            f"parts and working of claim {claim.ref}": [[part.model_dump() for part in claim.parts], [*claim.working]],
        }
    return decided


def _check_quotes(trace: Trace) -> Iterator[Discrepancy]:
    for step, kept in trace.numbered(SourceKept):
        if not stored.is_intact(kept):
            yield Discrepancy(step=step, check="quote", text=f"The copy of {kept.label} has been changed.")
    retrieved = stored.retrieved(trace)
    for claim in claims_in(_result(trace)):
        for quote in filter(None, [*claim.quotes, claim.opposing]):
            theirs = [p for p in retrieved[claim.ref] if p.source.id == quote.source_id and p.start <= quote.start]
            if not any(passage.text.startswith(quote.text, quote.start - passage.start) for passage in theirs):
                text = f"A quote for claim {claim.ref} is not in the copy of {quote.source}."
                yield Discrepancy(step=trace.steps[-1].number, check="quote", text=text)


def _check_under_any_rules(trace: Trace) -> Iterator[Discrepancy]:
    for claim in claims_in(_result(trace)):
        if claim.verdict != "needs_check" and not (claim.quotes or claim.opposing):
            text = f"The verdict on claim {claim.ref} rests on no quote."
            yield Discrepancy(step=trace.steps[-1].number, check="verdict", text=text)


def _correctables(trace: Trace) -> list[Correctable]:
    retrieved = stored.retrieved(trace)
    return [
        Correctable(
            ref=claim.ref,
            label=f"{claim.ref}. {claim.text}",
            choices={str(verdict): words for verdict, words in VERDICTS.items()},
            current=claim.verdict,
            need_quote=("verified", "contradicted", "plan"),
            sources=tuple(_selectable(retrieved[claim.ref])),
        )
        for claim in claims_in(_result(trace))
    ]


def _selectable(passages: Sequence[Passage]) -> Iterator[Source]:
    ordered = sorted(set(passages), key=lambda passage: (len(passage.source.id), passage.source.id, passage.start))
    for source, group in groupby(ordered, key=lambda passage: passage.source):
        yield Source(ref=source.id, label=source.title, text=_GAP.join(passage.text for passage in group))


def _correct(opening: RunStarted, trace: Trace, correction: Correction) -> Events:
    case = stored.case_of(trace)
    claim = next((claim for claim in case.draft.claims if claim.ref == correction.ref), None)
    verdict = next((verdict for verdict in VERDICTS if verdict == correction.choice), None)
    if not (claim and verdict):
        raise InputError("That claim or that verdict is not one of this run's.")
    selected = [piece.strip() for piece in correction.quote.split(_GAP.strip())]
    quotes = tuple(ProposedQuote(source_id=correction.source_ref or "", text=piece) for piece in selected if piece)
    proposal = Proposal(stance=_STANCES[verdict], quotes=quotes, reason=correction.reason)
    passages = stored.retrieved(trace)[claim.ref]
    case.attempts[claim.ref].append(stored.refereed(claim, opening.reader, proposal, passages, verdict))

    async def work(tracer: Tracer) -> ClaimResult | BriefingResult:
        await tracer.begin("claims", "Take the claims as they were found")
        pipeline.keep_draft(tracer, case.draft)
        await tracer.begin("checking", f"Referee the proposals again, with {opening.reader}’s on {claim.ref}")
        for each in case.draft.claims:
            attempts = case.attempts[each.ref]
            for number, attempt in enumerate(attempts):
                stored.write(tracer, each, attempt, attempts[:number])
        return pipeline.conclude(tracer, opening, case)

    return stream(opening, work, partial(failed, opening))


DESK = Desk(
    recompute=lambda trace: decide(trace.opening, stored.case_of(trace)),
    decisions=_decisions,
    check_quotes=_check_quotes,
    report=lambda trace: verified_briefing(_result(trace)),
    check_under_any_rules=_check_under_any_rules,
    correctables=_correctables,
    correct=_correct,
    rules=RULES_VERSION,
)
