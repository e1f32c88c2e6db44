"""A person's correction or sign-off is a new run under their name. The run that it revises is never altered."""

from receipts_core.errors import InputError
from receipts_core.review.report import SignOff
from receipts_core.text.user_input import person_name
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import ModelCalled, Noted, RunFinished, RunStarted, StageFinished, StageStarted
from receipts_core.trace.tracer import Events, new_run_id

SIGN_OFF = "sign_off"


def answer_of(trace: Trace) -> RunFinished:
    """The run's final event. Raises `InputError` if the run has no answer."""
    if trace.ending is None or trace.ending.result.get("error"):
        raise InputError("This run has no answer; run the check again.")
    return trace.ending


def revision_of(trace: Trace, reviewer: str, rules: int) -> RunStarted:
    """The opening event of a revision of this run, stamped with today's `rules` version."""
    answer_of(trace)
    name, stamp = person_name(reviewer, "a revision says who made it"), trace.opening.stamp.with_rules(rules)
    return trace.opening.model_copy(
        update={**trace.as_parent(), "run_id": new_run_id(), "kind": "revision", "reader": name, "stamp": stamp}
    )


async def sign_off_events(opening: RunStarted, trace: Trace, *, passed: bool, note: str) -> Events:
    """A revision that repeats the run and adds a person's sign-off. A later correction drops the sign-off."""
    ending = answer_of(trace)
    if not passed and not note.strip():
        raise InputError("Say why you reject this result.")
    sign_off = SignOff(reviewer=opening.reader, passed=passed, note=note.strip())
    decision = f"{'Signed' if passed else 'Rejected'} by {opening.reader}."
    yield opening
    for step in trace.steps[1:-1]:
        # A model call belongs to the run that paid for it.
        if not isinstance(step.event, ModelCalled) and getattr(step.event, "stage", None) != SIGN_OFF:
            yield step.event
    yield StageStarted(stage=SIGN_OFF, title="Sign-off")
    yield Noted(stage=SIGN_OFF, text=sign_off.note or decision, data=sign_off.model_dump())
    yield StageFinished(stage=SIGN_OFF, decision=decision)
    yield ending.model_copy(update={"awaits_review": not passed, "result": ending.result | {"run_id": opening.run_id}})


def sign_off_of(trace: Trace) -> SignOff | None:
    return next((SignOff.model_validate(note.data) for note in trace.events(Noted) if note.stage == SIGN_OFF), None)
