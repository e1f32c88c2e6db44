"""How a case is written into a trace as it is built, and read back out of one.

Each proposal is stored under the name of the field that it fills, in the case or in the exhibit that `ref` names.
"""

from typing import Any, Literal

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from receipts_core.errors import InputError
from receipts_core.matching.proposals import Effect, Interpretation, Relevance, Scope
from receipts_core.promise.case import Case, Exhibit, Promise, Review
from receipts_core.promise.wording import names, phrasing
from receipts_core.record.senate.acts import Member
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import Json, Proposed, SourceKept, StageFinished
from receipts_core.trace.tracer import Tracer

Field = Literal["scope", "interpretation", "relevance", "effect", "second_effect", "review"]
_KINDS_OF_STATEMENT = {
    "commitment": "a promise",
    "position": "a position",
    "schedule": "a schedule",
    "credit_claim": "a claim of credit",
    "rhetoric": "rhetoric",
}
_MATCHES = {"direct": "on the point", "partial": "partly on the point", "unrelated": "not on the point"}
_SEARCH = ("left_unread", "backed_unread", "by_words_alone")


def search_outputs(case: Case) -> Json:
    """The outputs that the retrieval stage must record for `case_of` to rebuild the case."""
    return case.model_dump(include=set(_SEARCH))


def opening_inputs(promise: Promise, senator: Member | None, coverage: str, position_only: bool = False) -> Json:
    inputs: Json = to_jsonable_python(
        {"promise": promise, "senator": senator, "coverage": coverage, "position_only": position_only}
    )
    return inputs


def keep_exhibit(tracer: Tracer, exhibit: Exhibit) -> None:
    text = exhibit.text
    facts = exhibit.model_dump(mode="json", exclude={"relevance", "effect", "second_effect"})
    tracer.keep(text.item_id, names.of_text(text), text.fingerprint, facts)


def trace_proposal(
    tracer: Tracer, reader: str, field: Field, proposal: BaseModel, exhibit: Exhibit | None = None
) -> None:
    ref, about = (exhibit.text.item_id, f"{names.of_text(exhibit.text)} ") if exhibit else (None, "")
    text = ("Second reading: " if field == "second_effect" else "") + about + _in_words(proposal)
    stored = {field: proposal.model_dump(mode="json")}
    tracer.emit(Proposed(stage=tracer.stage, ref=ref, reader=reader, text=text.strip(), proposal=stored))


def _in_words(proposal: BaseModel) -> str:
    match proposal:
        case Scope():
            return f"This is {_KINDS_OF_STATEMENT[proposal.kind]}: {proposal.reason}"
        case Interpretation(goal=None):
            return "It names no definite goal."
        case Interpretation():
            return f"The position is {'specific' if proposal.specific else 'broad'}: {proposal.goal}"
        case Relevance():
            return f"is {_MATCHES[proposal.match]}. {proposal.reason}"
        case Effect():
            return f"{phrasing.EFFECTS[proposal.direction]}. {proposal.reason}"
        case Review(judgement=None):
            return f"{proposal.reviewer} could not review this: {proposal.fault}"
        case Review(judgement=judgement) if judgement:
            failed = [phrasing.TESTS[test.name] for test in judgement.failed_tests]
            return (
                f"{proposal.reviewer} failed: {', '.join(failed)}."
                if failed
                else f"{proposal.reviewer} failed no test."
            )
    raise TypeError(proposal)


def case_of(trace: Trace) -> Case:
    """Rebuild the case from the trace's evidence and proposals, ignoring the stored result."""
    opening = trace.opening
    case: dict[str, Any] = {**opening.inputs, "run_id": opening.run_id, "sample": opening.sample}
    exhibits = {kept.ref: dict(kept.content) for kept in trace.events(SourceKept)}
    for proposed in trace.events(Proposed):
        (case if proposed.ref is None else exhibits.get(proposed.ref, {})).update(proposed.proposal)
    for finished in trace.events(StageFinished):
        if finished.stage == "retrieval":
            case |= {"left_unread": 0} | {key: finished.outputs[key] for key in _SEARCH if key in finished.outputs}
    if "left_unread" not in case:
        raise InputError("This run stopped before the record was searched, so it has no evidence to work from.")
    return Case.model_validate(case | {"exhibits": list(exhibits.values())})
