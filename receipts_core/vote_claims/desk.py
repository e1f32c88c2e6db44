"""Verifying, exporting and correcting a saved vote claim, from its trace alone."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from receipts_core.errors import InputError
from receipts_core.review.desk import Correctable, Correction, Desk, Discrepancy
from receipts_core.trace.chain import Trace, content_fingerprint
from receipts_core.trace.events import Json, Proposed, RunStarted, SourceKept
from receipts_core.trace.tracer import Events, Tracer, stream
from receipts_core.vote_claims import pipeline
from receipts_core.vote_claims.audit import compare_with_record
from receipts_core.vote_claims.case_trace import case_of, propose_match, question_of
from receipts_core.vote_claims.evidence import Exhibit, Match
from receipts_core.vote_claims.report import report
from receipts_core.vote_claims.result import VoteClaimResult
from receipts_core.vote_claims.rules.decide import decide
from receipts_core.vote_claims.tuning import RULES_VERSION

_SIDES: dict[str, Literal[1, -1, 0]] = {"for": 1, "against": -1, "unrelated": 0}


def _recompute(trace: Trace) -> VoteClaimResult | None:
    case = case_of(trace)
    if case is None and trace.ending and trace.ending.result.get("finding") != "cannot_tell":
        raise ValueError("A run with no evidence can have no finding.")
    return decide(case) if case else None


def _decisions(result: Json) -> Mapping[str, object]:
    names = ("finding", "claim_kind", "senator", "rollcalls", "counted", "reasons", "margin", "standings", "texts")
    decided = {name.replace("_", " "): result.get(name) for name in names}
    return decided | {"roll calls behind the figures": [total["rollcalls"] for total in result.get("totals", ())]}


def _check_quotes(trace: Trace) -> Iterator[Discrepancy]:
    for number, kept in trace.numbered(SourceKept):
        if content_fingerprint(kept.content) != kept.fingerprint:
            yield Discrepancy(
                step=number, check="quote", text=f"The kept copy ({kept.label}) does not match its fingerprint."
            )


def _kept_words(trace: Trace) -> list[str]:
    case = case_of(trace)
    return list(filter(None, (case.coverage, case.gap, *case.notes))) if case else []


def _correctables(trace: Trace) -> Sequence[Correctable]:
    case = case_of(trace)
    if case is None or not case.claim.subject:
        return []
    subject = case.claim.subject
    choices = {
        "for": f"Backing this text is backing “{subject}”",
        "against": f"Backing this text is opposing “{subject}”",
        "unrelated": "It is not what the claim is about",
    }
    current = {side: choice for choice, side in _SIDES.items()}
    return [
        Correctable(
            ref=each.text.ref,
            label=each.text.name,
            choices=choices,
            current=current[each.match.side] if each.match.counts else None,
        )
        for each in case.exhibits
    ]


def _correct(opening: RunStarted, trace: Trace, correction: Correction) -> Events:
    case = case_of(trace)
    if case is None:
        raise InputError("This result has no text to correct; change how the claim was understood, and check it again.")
    [old] = (each for each in case.exhibits if each.text.ref == correction.ref)
    match = Match(side=_SIDES[correction.choice], certainty="named", stage=old.match.stage, reason=correction.reason)
    new = Exhibit(text=old.text, match=match)
    exhibits = tuple(new if each is old else each for each in case.exhibits)
    corrected = case.model_copy(update={"question": question_of(opening), "exhibits": exhibits})

    async def work(tracer: Tracer) -> VoteClaimResult:
        await tracer.begin("correction", "A person's correction")
        for step in trace.steps:
            if isinstance(step.event, SourceKept | Proposed):
                tracer.emit(step.event.model_copy(update={"stage": tracer.stage}))
        propose_match(tracer, opening.reader, new)
        tracer.end(f"Reason given: {correction.reason}")
        return await pipeline.conclude(tracer, corrected)

    return stream(opening, work, lambda failure: pipeline.unanswered(opening, failure))


DESK = Desk(
    _recompute,
    _decisions,
    _check_quotes,
    report,
    copied=("quote", "texts", "understood", "senator", "standings"),
    kept_words=_kept_words,
    correctables=_correctables,
    correct=_correct,
    compare_with_record=compare_with_record,
    rules=RULES_VERSION,
)
