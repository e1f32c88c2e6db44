"""One follow-up question: a run of its own, which reads its parent's trace and changes nothing in it."""

from collections.abc import Sequence

from receipts_core.errors import InputError
from receipts_core.follow_up import tuning
from receipts_core.follow_up.desk_facts import all_facts
from receipts_core.follow_up.model import RefusedError, answer_with
from receipts_core.follow_up.offline import answer_offline, defined
from receipts_core.follow_up.result import NOT_IN_TRACE, AnswerSentence, FollowUp, State
from receipts_core.providers.language_model import LanguageModel
from receipts_core.text.user_input import required_text
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import RunStarted
from receipts_core.trace.result import Failure
from receipts_core.trace.stamp import Stamp
from receipts_core.trace.tracer import Events, Tracer, new_run_id, stream

KIND = "follow_up"
OFFLINE = "offline"


def follow_up(parent: Trace, question: str, model: LanguageModel | None, earlier: Sequence[FollowUp] = ()) -> Events:
    """Start a run that answers a question about `parent`. Unusable input raises `InputError` at once."""
    question = " ".join(required_text("question", question, tuning.LONGEST_QUESTION).split())
    asked_of, ending = parent.opening, parent.ending
    if ending is None:
        raise InputError("That run has no answer to ask about: it is still going, or it was stopped.")
    # A definition comes from the glossary, which is exact and costs nothing.
    model = None if defined(question) else model
    opening = RunStarted(
        run_id=new_run_id(),
        desk=asked_of.desk,
        kind=KIND,
        parent_id=asked_of.run_id,
        parent_hash=parent.steps[-1].hash,
        question=question,
        subject=asked_of.subject,
        record=asked_of.record,
        reader=model.name if model else OFFLINE,
        sample=asked_of.sample,
        stamp=Stamp.of(asked_of.stamp.rules, model or OFFLINE, record=asked_of.stamp.record),
    )

    def result(state: State, headline: str, **more: object) -> FollowUp:
        known = opening.model_dump(include={"run_id", "parent_id", "question", "sample"})
        return FollowUp.model_validate(
            known | {"state": state, "headline": headline, "answered_by": opening.reader} | more
        )

    async def work(tracer: Tracer) -> FollowUp:
        await tracer.begin("answer", "Answering from the trace", steps=len(parent.steps))
        facts = all_facts(parent, ending)
        said: list[AnswerSentence] | None = None
        fallback = {}
        if model:
            try:
                said = await answer_with(model, question, facts, earlier)
            except RefusedError as why:
                note = f"The model's answer was not used, because {why}. This one is taken straight from the trace."
                tracer.note(note)
                fallback = {"note": note, "answered_by": OFFLINE}
        said = answer_offline(question, facts) if said is None else said
        for sentence in said:
            tracer.narrate(sentence.text)
        steps = sorted({step for sentence in said for step in sentence.steps})
        tracer.end("The answer rests on the trace and the glossary alone." if said else NOT_IN_TRACE, steps=steps)
        if not said:
            return result("not_in_trace", NOT_IN_TRACE, **fallback)
        return result("answered", " ".join(sentence.text for sentence in said), sentences=said, **fallback)

    def failed(failure: Failure) -> FollowUp:
        return result(failure.state, failure.cause, error=failure)

    return stream(opening, work, failed)
