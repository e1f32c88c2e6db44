"""Stage 9 with a judge: one review, and after a failure one more reading and one more review."""

from typing import get_args

from receipts_core.errors import ServiceError
from receipts_core.matching.roles import ItemReader
from receipts_core.promise.case import Case, Exhibit, Review
from receipts_core.promise.case_trace import trace_proposal
from receipts_core.promise.judgement import Judgement, ReviewTest
from receipts_core.promise.readers.read_texts import read_each_text
from receipts_core.promise.readers.roles import Judge
from receipts_core.promise.result import Band, PromiseResult
from receipts_core.promise.rules.decide import decide
from receipts_core.text.wording_guard import objection
from receipts_core.trace.tracer import Tracer

# "None" and "Not applicable" are no counterargument.
_SHORTEST_COUNTERARGUMENT = 6
_MISREAD = "The reviewing model disagrees about what one of the counted texts does."


async def judged(tracer: Tracer, case: Case, judge: Judge, reader: ItemReader) -> Case:
    if decide(case).reading not in ("KEPT", "BROKE"):
        return case
    case = await _reviewed(tracer, case, judge)
    first = decide(case)
    judgement = case.review.judgement if case.review else None
    failed = [test for test in judgement.tests if test.passed is False] if judgement else []
    if not (judgement and failed and first.review_cause == "failed_review"):
        return case
    tracer.note("The reading failed its review, so the texts are read once more with the critique.")
    critique = judgement.critique or " ".join(test.note for test in failed).strip() or _MISREAD
    retried = await _read_again(case, first, reader, critique)
    second = decide(retried)
    if _nearer_to_accusing(second, first):
        tracer.note(
            "The second reading moves towards an accusation, which no retry may do. The first stands, withheld."
        )
        return case
    for before, after in zip(case.exhibits, retried.exhibits, strict=True):
        if after.effect and after.effect != before.effect:
            trace_proposal(tracer, reader.name, "effect", after.effect, after)
    return await _reviewed(tracer, retried, judge) if second.reading in ("KEPT", "BROKE") else retried


def _nearer_to_accusing(after: PromiseResult, before: PromiseResult) -> bool:
    """Whether `after` counts any new act against the senator, or makes or strengthens an accusation."""

    def against(result: PromiseResult) -> set[str]:
        return {card.item_id for card in result.evidence if card.alignment == "INCONSISTENT"}

    if not against(after) <= against(before):
        return True
    if after.reading != "BROKE":
        return False
    bands = get_args(Band)
    return (
        before.reading != "BROKE"
        or after.weight_for < before.weight_for
        or (after.confidence or 0) > (before.confidence or 0)
        or bands.index(after.band) < bands.index(before.band)
    )


async def _reviewed(tracer: Tracer, case: Case, judge: Judge) -> Case:
    unreviewed = decide(case.model_copy(update={"review": None}))
    try:
        judgement = await judge.judge(case.interpretation, unreviewed)
        review = Review(reviewer=judge.name, by="model", judgement=_vetted(judgement, unreviewed))
    except ServiceError as error:
        review = Review(reviewer=judge.name, by="model", fault=str(error))
    trace_proposal(tracer, judge.name, "review", review)
    return case.model_copy(update={"review": review})


def _vetted(judgement: Judgement, result: PromiseResult) -> Judgement:
    """Remove text that fails the wording guard, and fail "direction" if the judge corrects a counted item."""

    def guarded(words: str) -> str:
        return "" if objection(words, quoted=result.quoted) else words.strip()

    counted = {card.item_id: card.effect for card in result.evidence if card.weight}
    misread = any(counted.get(c.item_id, c.effect.direction) != c.effect.direction for c in judgement.corrections)
    tests = tuple(
        ReviewTest(name="direction", passed=False, note=_MISREAD)
        if misread and test.name == "direction" and test.passed is not False
        else test.model_copy(update={"note": guarded(test.note)})
        for test in judgement.tests
    )
    counterargument = guarded(judgement.counterargument)
    if len(counterargument.split()) < _SHORTEST_COUNTERARGUMENT:
        counterargument = ""
        if result.reading == "BROKE" and all(test.passed for test in tests):
            raise ServiceError("It passed an accusation without a counterargument that can be published.")
    changes = {"tests": tests, "counterargument": counterargument, "critique": guarded(judgement.critique)}
    return judgement.model_copy(update=changes)


async def _read_again(case: Case, result: PromiseResult, reader: ItemReader, critique: str) -> Case:
    counted = {card.item_id for card in result.evidence if card.weight}
    # Use a silent tracer: verdicts are recomputed from traced proposals, and these may yet be refused.
    exhibits = await read_each_text(
        Tracer(lambda event: None),
        case.exhibits,
        lambda exhibit: exhibit.text.item_id in counted,
        reader.name,
        "effect",
        lambda text: reader.effect(case.interpretation, text, critique),
    )
    return case.model_copy(update={"exhibits": tuple(map(_with_confidence_capped, exhibits, case.exhibits))})


def _with_confidence_capped(after: Exhibit, before: Exhibit) -> Exhibit:
    """Cap the second reading's confidence at that of the first."""
    effect = after.effect
    if not (effect and effect.confidence and before.effect):
        return after
    confidence = min(effect.confidence, before.effect.confidence or 0)
    return after.model_copy(update={"effect": effect.model_copy(update={"confidence": confidence})})
