"""A trace as a list of facts, each with the step that it comes from. An answer may use nothing else."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from receipts_core.follow_up import tuning
from receipts_core.text.wording_guard import objection
from receipts_core.trace import events
from receipts_core.trace.chain import Step, Trace
from receipts_core.trace.events import Json
from receipts_core.trace.log_sheet import describe

Topic = Literal[
    "step",
    "result",
    "deciding",
    "cause",
    "left_out",
    "searched",
    "reader",
    "review",
    "weight",
    "tally",
    "next",
    "lead",
    "guide",
]

_VERDICTS = {"KEPT": ("acted for",), "BROKE": ("acted against",)}
_REVIEW_STAGES = ("review", "sign_off")


@dataclass(frozen=True)
class Fact:
    text: str
    step: int
    topic: Topic = "step"
    ref: str | None = None
    """The item, claim or source that it is about."""
    verdicts: tuple[str, ...] = ()
    """The verdicts that a sentence resting on this fact may repeat."""
    final: bool = False
    """Whether it comes from the result, and not from an earlier step."""
    proposed: bool = False


@dataclass
class Facts:
    all: list[Fact] = field(default_factory=list)
    names: dict[str, list[str]] = field(default_factory=dict)
    """What a user might call each ref."""
    people: dict[str, str] = field(default_factory=dict)
    """The ref of each senator in a view of the whole Senate, by name."""
    quoted: list[str] = field(default_factory=list)
    """The words of the user and of the sources, to which the guard does not apply."""
    subject: str = ""
    withheld: bool = False

    def on(self, *topics: Topic) -> list[Fact]:
        return [fact for topic in topics for fact in self.all if fact.topic == topic]

    def about(self, ref: str) -> list[Fact]:
        return [fact for fact in self.all if fact.ref == ref]

    def add(self, text: object, step: int, topic: Topic = "step", ref: str | None = None, **more: Any) -> None:
        if words := " ".join(str(text or "").split()):
            cut = words if len(words) <= tuning.LONGEST_FACT else words[: tuning.LONGEST_FACT] + "…"
            self.all.append(Fact(cut, step, topic, ref, **more))

    def name(self, ref: str, *names: object) -> None:
        self.names.setdefault(ref, []).extend(name for name in names if isinstance(name, str) and name)


def facts_of(trace: Trace, ending: events.RunFinished) -> Facts:
    opening, result, last = trace.opening, ending.result, trace.steps[-1].number
    facts = Facts(quoted=[opening.question, *_quotes(result)], subject=opening.subject)
    facts.withheld = ending.state != "decided"
    verdicts = (ending.outcome.lower(), *_VERDICTS.get(str(result.get("verdict")), ()))
    facts.add(f"{ending.outcome}: {ending.headline}", last, "result", verdicts=verdicts)
    for caveat in result.get("caveats") or ():
        facts.add(caveat, last, "result")
    facts.add(result.get("next_step"), last, "next")
    facts.add(result.get("coverage"), last, "searched")
    if opening.desk in ("promise", "vote_claim"):
        facts.add(f"The record consulted was: {opening.record}.", 1, "searched")
    facts.add(f"Read by: {opening.reader}. That reading is only a proposal, and fixed rules decide.", 1, "reader")
    facts.add(f"The question was: “{opening.question}”" + (f" ({opening.subject})" if opening.subject else ""), 1)
    for step in trace.steps[1:-1]:
        _add_step(facts, step)
    if counterargument := result.get("counterargument"):
        facts.add(f"The counterargument: {counterargument}", last, "review", final=True)
    return facts


def _add_step(facts: Facts, step: Step) -> None:
    event, text = step.event, describe(step.event)
    stage = getattr(event, "stage", "")
    topic: Topic = "review" if stage in _REVIEW_STAGES else "weight" if stage == "scoring" else "step"
    match event:
        case events.SourceKept():
            facts.name(event.ref, event.label, _nested_get(event.content, "text", "title"))
        case events.Dropped():
            facts.name(event.ref, event.label)
            facts.add(text, step.number, "left_out", event.ref)
        case events.Proposed() if not objection(text, quoted=facts.quoted):
            said = text if topic == "review" or text.startswith("Proposed") else f"Proposed: {text}"
            facts.add(said, step.number, topic, event.ref, proposed=True)
        case events.Noted():
            facts.add(text, step.number, "left_out" if stage == "gates" and event.ref else topic, event.ref)
        case events.StageFinished() if topic == "review":
            facts.add(text, step.number, topic, final=True)
        case events.StageFinished():
            facts.add(text, step.number, "searched" if stage in ("retrieval", "search", "sources") else topic)
        case events.ModelCalled() if event.error:
            facts.add(text, step.number, "reader")


def _nested_get(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _quotes(value: object, quoting: bool = False) -> Iterator[str]:
    """Every title, claim and quote in a result, however deep."""
    if isinstance(value, str) and quoting:
        yield value
    elif isinstance(value, list):
        for part in value:
            yield from _quotes(part, quoting)
    elif isinstance(value, dict):
        fields: Json = value
        for name, part in fields.items():
            if name != "explanation":
                yield from _quotes(part, name in ("title", "text", "quote", "passage", "cause"))
