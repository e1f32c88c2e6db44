"""Writing a full run from an existing case, for a person's revision or one seat of the whole Senate."""

from collections.abc import Sequence

from receipts_core.promise import stage_notes
from receipts_core.promise.case import Case
from receipts_core.promise.case_trace import Field, keep_exhibit, opening_inputs, search_outputs, trace_proposal
from receipts_core.promise.question import Question
from receipts_core.promise.readers.explanation import explain
from receipts_core.promise.result import PromiseResult
from receipts_core.promise.rules.decide import decide
from receipts_core.text.phrases import counted
from receipts_core.trace.events import RunStarted
from receipts_core.trace.tracer import Events, Tracer, stream

_EARLIER_READING = "earlier reading"


def revise(opening: RunStarted, case: Case, changes: Sequence[str] = ()) -> Events:
    """Decide the case again as a new run, which repeats all the evidence so that it can be verified alone."""
    case = case.model_copy(update={"run_id": opening.run_id})
    inputs = opening.inputs | opening_inputs(case.promise, case.senator, case.coverage, case.position_only)
    question = Question(case.run_id, case.promise, case.senator, case.senator.name, case.coverage, case.sample)

    async def stages(tracer: Tracer) -> PromiseResult:
        if changes:
            await tracer.begin("revision", f"Changes by {opening.reader}", parent=opening.parent_id)
            for change in changes:
                tracer.note(change)
            tracer.end("The answer is worked out again by the same rules.")
        await _restate(tracer, case)
        result = decide(case)
        await stage_notes.report_alignment(tracer, result)
        await stage_notes.report_scoring(tracer, result)
        await stage_notes.begin_review(tracer, result)
        if case.review:
            trace_proposal(tracer, case.review.reviewer, "review", case.review)
        stage_notes.end_review(tracer, result)
        return await explain(tracer, result)

    return stream(opening.model_copy(update={"inputs": inputs}), stages, question.failed)


async def _restate(tracer: Tracer, case: Case) -> None:
    def enter_all(*fields: Field) -> None:
        for exhibit in case.exhibits:
            for field in fields:
                if proposal := getattr(exhibit, field):
                    trace_proposal(tracer, exhibit.read_by or _EARLIER_READING, field, proposal, exhibit)

    await tracer.begin("interpretation", "The position", statement=case.promise.text)
    trace_proposal(tracer, _EARLIER_READING, "interpretation", case.interpretation)
    tracer.end("The position is unchanged.", goal=case.interpretation.goal)
    await tracer.begin("retrieval", "The evidence")
    for exhibit in case.exhibits:
        keep_exhibit(tracer, exhibit)
    tracer.end(f"{counted(len(case.exhibits), 'item')} from the record.", **search_outputs(case))
    await tracer.begin("relevance", "What is on the point")
    enter_all("relevance")
    stage_notes.report_evidence_gate(tracer, case)
    await stage_notes.report_gates(tracer, case)
    await tracer.begin("effect", "What each text would do")
    enter_all("effect", "second_effect")
    effects = {exhibit.text.item_id: exhibit.effect.direction for exhibit in case.exhibits if exhibit.effect}
    tracer.end(f"{counted(len(effects), 'item')} read.", effects=effects)
