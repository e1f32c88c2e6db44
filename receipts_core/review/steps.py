"""Reading a trace step by step: what each step holds, which step lies behind a card, and where two runs part."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from receipts_core.review.revision import SIGN_OFF
from receipts_core.trace import events
from receipts_core.trace.chain import Step, Trace, canonical
from receipts_core.trace.events import Event, Json
from receipts_core.trace.log_sheet import describe

_KINDS = {
    "run_started": "The question",
    "stage_started": "What went in",
    "noted": "Reasoning",
    "source_kept": "Evidence kept",
    "proposed": "A proposed reading",
    "dropped": "Dropped",
    "model_called": "Model call",
    "narrated": "Explanation",
    "stage_finished": "What was decided",
    "run_finished": "The answer",
    "run_stopped": "Stopped",
}
# Already in the step's heading or its sentence.
_SHOWN = ("type", "stage", "text", "title", "decision", "headline", "outcome")
_GROUPS = ("inputs", "outputs", "data", "proposal", "content")


def kind_of(event: Event) -> str:
    return _KINDS[event.type]


def details(step: Step) -> Iterator[tuple[str, str]]:
    """Each named value in a step, as text."""
    for name, value in step.event.model_dump(mode="json").items():
        named = value if name in _GROUPS else {} if name in _SHOWN else {name: value}
        # A proposal is often one thing under its own name, which the step's sentence has already given.
        if name == "proposal" and len(named) == 1 and isinstance(inner := next(iter(named.values())), dict):
            named = inner
        for key, part in named.items():
            if part not in (None, "", [], {}):
                yield key.replace("_", " ").capitalize(), "\n".join(outline(part))


def outline(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        for name, part in value.items():
            key = name.replace("_", " ")
            lines = [] if part is None else list(outline(part))
            if len(lines) == 1:
                yield f"{key}: {lines[0]}"
            elif lines:
                yield from (f"{key}:", *(f"    {line}" for line in lines))
    elif isinstance(value, list):
        for part in value:
            yield from (("   " if place else "• ") + line for place, line in enumerate(outline(part)))
    else:
        yield value if isinstance(value, str) else json.dumps(value)


def step_behind(trace: Trace, ref: str) -> int:
    """The step that says most about a card (by its ref), a sentence (by its words) or a stage (by its name).

    "#12" is step 12 itself.
    """
    if numbered := [step.number for step in trace.steps if ref == f"#{step.number}"]:
        return numbered[0]
    about = [step for step in trace.steps if getattr(step.event, "ref", None) == ref]
    readings = [step for step in about if isinstance(step.event, events.Proposed | events.Dropped)]
    worded = [step for step in trace.steps if describe(step.event) == ref]
    staged = [step for step in trace.steps if getattr(step.event, "stage", None) == ref]
    return (readings or about or worded or staged or trace.steps)[-1].number


@dataclass(frozen=True)
class StagePair:
    title: str
    left: tuple[str, ...]
    right: tuple[str, ...]
    """The stage's lines in each run; empty where a run did not have the stage."""
    differs: bool


def compare(left: Trace, right: Trace) -> list[StagePair]:
    """Stage by stage. Times, costs, readers' names and the order in which answers came back are not differences."""
    ours, theirs = _stages(left), _stages(right)
    order = list(ours)
    place = 0
    for name in theirs:
        if name not in order:
            order.insert(place, name)
        place = order.index(name) + 1
    revised = "revision" in (left.opening.kind, right.opening.kind)
    pairs = []
    for name in order:
        one, other = ours.get(name, []), theirs.get(name, [])
        title = next((e.title for e in one + other if isinstance(e, events.StageStarted)), name.capitalize())
        # A revision lists its changes and skips what it does not redo. The differences show in the other stages.
        own_to_revision = name == "revision" or (revised and not (one and other) and name != SIGN_OFF)
        differs = not own_to_revision and _substance(one) != _substance(other)
        pairs.append(StagePair(title, tuple(_lines(one)), tuple(_lines(other)), differs))
    return pairs


def _stages(trace: Trace) -> dict[str, list[Event]]:
    stages: dict[str, list[Event]] = {}
    for step in trace.steps:
        name = getattr(step.event, "stage", "question" if step.number == 1 else "answer")
        stages.setdefault(name, []).append(step.event)
    return stages


def _lines(stage: list[Event]) -> Iterator[str]:
    for event in stage:
        if isinstance(event, events.RunStarted):
            asked = (event.question, event.subject)
            yield from filter(None, (*asked, event.record))
            yield from (f"{name}: {value}" for name, value in _leaves(event.inputs) if value and value not in asked)
        elif not isinstance(event, events.StageStarted | events.ModelCalled):
            yield describe(event)


def _leaves(values: Json) -> Iterator[tuple[str, object]]:
    for name, value in values.items():
        if isinstance(value, dict):
            yield from _leaves(value)
        elif name not in ("bioguide", "last"):  # The senator's full name is already shown.
            yield name.replace("_", " ").capitalize(), value


def _substance(stage: list[Event]) -> list[str]:
    """The evidence and the proposals or, in a stage that has none, what code made of them."""
    facts = [canonical(fact) for event in stage if (fact := _fact(event))]
    return sorted(facts or _lines(stage))


def _fact(event: Event) -> object:
    match event:
        case events.SourceKept():
            return event.ref, event.fingerprint
        case events.Proposed():
            return event.ref, event.proposal
        case events.Dropped():
            return event.ref
        case _:
            return None
