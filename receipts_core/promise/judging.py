"""Stage 9 with a judge: one review, and after a failure one more reading and one more review."""

from receipts_core.errors import ReceiptsError
from receipts_core.promise.case import Case, Review
from receipts_core.promise.decide import decide, with_corrections
from receipts_core.promise.ledger import enter
from receipts_core.promise.proposals import Correction, Effect
from receipts_core.promise.readers import ItemReader, Judge
from receipts_core.promise.reading import all_or_none
from receipts_core.trace.tracer import Tracer


async def judged(tracer: Tracer, case: Case, judge: Judge, reader: ItemReader) -> Case:
    if decide(case).reading not in ("KEPT", "BROKE"):
        return case
    case = await _reviewed(tracer, case, judge)
    judgement = case.review.judgement if case.review else None
    if judgement is None or decide(case).review_cause != "failed_review":
        return case
    critique = judgement.critique or " ".join(test.note for test in judgement.tests if test.passed is False)
    tracer.note("The reading failed its review, so the texts are read once more with the critique.")
    try:
        retried = await _read_again(case, reader, critique)
    except ReceiptsError as error:
        tracer.note(f"The second reading could not be made: {error}")
        return case
    reading = decide(retried).reading
    if reading == "BROKE" and decide(case).reading != "BROKE":
        tracer.note("The second reading would make an accusation, which no retry may do. The first stands, withheld.")
        return case
    for before, after in zip(case.exhibits, retried.exhibits, strict=True):
        if after.effect and after.effect != before.effect:
            enter(tracer, reader.name, "effect", after.effect, after)
    return await _reviewed(tracer, retried, judge) if reading in ("KEPT", "BROKE") else retried


async def _reviewed(tracer: Tracer, case: Case, judge: Judge) -> Case:
    unreviewed = decide(case.model_copy(update={"review": None}))
    try:
        review = Review(reviewer=judge.name, by="model", judgement=await judge.judge(case.interpretation, unreviewed))
    except ReceiptsError as error:
        review = Review(reviewer=judge.name, by="model", fault=str(error))
    enter(tracer, judge.name, "review", review)
    return case.model_copy(update={"review": review})


async def _read_again(case: Case, reader: ItemReader, critique: str) -> Case:
    counted = {card.group: card for card in reversed(decide(case).evidence) if card.weight}
    texts = {exhibit.text.item_id: exhibit.text for exhibit in case.exhibits}
    cards = list(counted.values())
    effects = await all_or_none(reader.effect(case.interpretation, texts[card.item_id], critique) for card in cards)
    corrections = [
        Correction(item_id=card.item_id, effect=_no_surer(effect, card.confidence))
        for card, effect in zip(cards, effects, strict=True)
    ]
    return with_corrections(case, corrections)


def _no_surer(effect: Effect, before: float | None) -> Effect:
    """Contract 4: a retry may lower confidence, and never raise it."""
    return (
        effect
        if effect.confidence is None
        else effect.model_copy(update={"confidence": min(effect.confidence, before or 0)})
    )
