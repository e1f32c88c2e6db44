"""One seat as a run of its own, with the evidence and the steps of a single check."""

from contextlib import aclosing

from receipts_core.errors import InputError
from receipts_core.promise.revise import revise
from receipts_core.promise.tuning import RULES_VERSION
from receipts_core.promise.whole_senate.survey import survey_of
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import Noted, RunFinished, RunStarted, StageFinished, StageStarted
from receipts_core.trace.tracer import Events

_STAGE = "senate"


async def receipt_of(trace: Trace, bioguide: str, run_id: str) -> Events:
    """A standalone run for one senator, built from the whole-Senate run with no reader or record."""
    survey, whole = survey_of(trace), trace.opening
    search = next((search for search in survey.searches if search.senator.bioguide == bioguide), None)
    if search is None:
        raise InputError("That senator did not serve in the time that this run searched.")
    opening = RunStarted(
        run_id=run_id,
        desk="promise",
        question=whole.question,
        subject=search.senator.name,
        record=whole.record,
        reader=whole.reader,
        sample=whole.sample,
        stamp=whole.stamp.with_rules(RULES_VERSION),
    )
    async with aclosing(revise(opening, survey.case_of(search))) as events:
        async for event in events:
            # No review can make an accusation of a promise that nobody made, so a seat stays out of the queue.
            yield event.model_copy(update={"awaits_review": False}) if isinstance(event, RunFinished) else event
            if isinstance(event, RunStarted):
                yield StageStarted(stage=_STAGE, title="One seat of the whole Senate")
                text = f"The texts were read in run {whole.run_id}, which holds any model calls."
                yield Noted(stage=_STAGE, text=text, data={"run_id": whole.run_id, "hash": trace.steps[-1].hash})
                yield StageFinished(stage=_STAGE, decision="The same rules weigh this senator's acts.")
