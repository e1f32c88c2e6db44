"""A run of any desk, told stage by stage: what went in, what became of each item and why, and what was decided."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from receipts_core.review.steps import outline
from receipts_core.text.dates import in_words
from receipts_core.text.phrases import capitalized, counted
from receipts_core.trace import events
from receipts_core.trace.chain import Step, Trace
from receipts_core.trace.events import Json
from receipts_core.trace.log_sheet import describe

Fate = Literal["Found", "Stays in", "Set aside", "Dropped", ""]

_CODE = re.compile(r"[A-Z_]{4,}|[a-z]+(?:_[a-z]+)+")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_DIGEST = re.compile(r"[0-9a-f]{64}")
_IN_WORDS = {
    "local embeddings": "The one on this computer",
    "KEPT": "The acts go for the position",
    "BROKE": "The acts go against the position",
    "MIXED": "The acts go both ways",
    "NONE": "The acts settle nothing",
}
_CALLED = {
    "meaning": "Search model",
    "statement": "The words checked",
    "goal": "The position",
    "keywords": "Words searched for",
    "reading": "The finding to review",
    "named": "Named in it",
    "since": "Acts count from",
    "until": "Acts count until",
    "parent": "Revises run",
}


@dataclass
class Outcome:
    """What one stage did with one bill, claim or source."""

    ref: str
    name: str
    step: int
    """The last step about it, or the stage's first."""
    fate: Fate = ""
    reasons: list[str] = field(default_factory=list)
    quote: str = ""


@dataclass(frozen=True)
class Stage:
    title: str
    steps: Sequence[Step]
    decision: str = ""
    went_in: Sequence[tuple[str, str]] = ()
    notes: Sequence[str] = ()
    """What was said of no one item."""
    outcomes: Sequence[Outcome] = ()
    """What was dropped or set aside comes first."""

    @property
    def numbered(self) -> bool:
        """It is one of the desk's stages, and not the question or the answer."""
        return isinstance(self.steps[0].event, events.StageStarted)


def stages_of(trace: Trace) -> list[Stage]:
    """The question, each stage, and the answer if the run has ended."""
    groups: list[list[Step]] = []
    for step in trace.steps:
        if not groups or isinstance(step.event, events.StageStarted | events.RunFinished | events.RunStopped):
            groups.append([])
        groups[-1].append(step)
    builder = _StageBuilder(trace)
    return [builder.stage(group) for group in groups]


class _StageBuilder:
    def __init__(self, trace: Trace) -> None:
        self._labels = {dropped.ref: dropped.label for dropped in trace.events(events.Dropped)}
        self._labels |= {kept.ref: kept.label for kept in trace.events(events.SourceKept)}
        self._names = {kept.ref: _name(kept) for kept in trace.events(events.SourceKept)}
        self._still_in: list[str] = []

    def stage(self, steps: Sequence[Step]) -> Stage:
        match first := steps[0].event:
            case events.RunStarted():
                return Stage("The question", steps, first.question, list(_asked(first)))
            case events.StageStarted():
                ending = next((step.event for step in steps if isinstance(step.event, events.StageFinished)), None)
                said = (step.event for step in steps[1:] if not getattr(step.event, "ref", None))
                return Stage(
                    title=first.title,
                    steps=steps,
                    decision=ending.decision if ending else "The run stopped during this stage.",
                    went_in=list(self._went_in(first.inputs)),
                    notes=[describe(event) for event in said if event is not ending],
                    outcomes=self._outcomes(steps, first.inputs, ending.outputs if ending else {}),
                )
        caveats = first.result.get("caveats") if isinstance(first, events.RunFinished) else None
        return Stage(
            "The answer", steps, describe(first), notes=list(map(str, caveats)) if isinstance(caveats, list) else []
        )

    def _refs(self, value: object) -> list[str]:
        """The items that a list or a table names, if it names nothing else."""
        named = list(value) if isinstance(value, list | dict) else []
        return named if all(isinstance(each, str) and each in self._labels for each in named) else []

    def _went_in(self, inputs: Json) -> Iterator[tuple[str, str]]:
        for key, value in inputs.items():
            if refs := self._refs(value):
                yield "From the stage before", counted(len(refs), "item")
            elif key != "state" and (words := _IN_WORDS.get(str(value)) or _plain(value)):
                yield _CALLED.get(key, key.replace("_", " ").capitalize()), words

    def _outcomes(self, steps: Sequence[Step], inputs: Json, outputs: Json) -> list[Outcome]:
        outcomes: dict[str, Outcome] = {}

        def about(ref: str) -> Outcome:
            return outcomes.setdefault(ref, Outcome(ref, self._names.get(ref, ""), steps[0].number))

        for step in steps:
            if ref := getattr(step.event, "ref", None):
                _add(about(ref), step, self._labels.get(ref, ""))
        for ref in self._refs(inputs.get("weights")) if isinstance(inputs.get("weights"), dict) else ():
            # Older runs have no step that explains a weight.
            about(ref).reasons = about(ref).reasons or [f"It weighs {inputs['weights'][ref]}."]
        self._still_in = self._refs(outputs.get("kept")) or self._still_in
        # What passes a filter has no step of its own.
        for ref in self._still_in if {"kept", "gates"} & outputs.keys() else ():
            outcome = about(ref)
            outcome.fate, outcome.name = outcome.fate or "Stays in", outcome.name or self._labels[ref]
        return sorted(outcomes.values(), key=lambda outcome: outcome.fate not in ("Set aside", "Dropped"))


def _add(outcome: Outcome, step: Step, label: str) -> None:
    outcome.step = step.number
    match event := step.event:
        case events.SourceKept():
            outcome.fate = "Found" if outcome.name else ""
            outcome.reasons += [] if outcome.name else [f"Kept a copy of {event.label}."]
            return
        case events.Dropped():
            outcome.fate, outcome.name = "Dropped", outcome.name or event.label
            outcome.reasons.append(capitalized(event.reason))
            return
        case events.Noted() if event.data.get("gate"):
            outcome.fate = "Set aside"
        case events.Proposed():
            outcome.quote = _find("quote", event.proposal) or outcome.quote
    # The item's name already stands above its sentences.
    sentence = describe(event)
    if label and outcome.name:
        sentence = sentence.removeprefix(f"{label} is set aside. ").removeprefix(f"{label}: ")
        sentence = f"It {sentence.removeprefix(f'{label} ')}" if sentence.startswith(f"{label} ") else sentence
    outcome.reasons.append(sentence)


def _asked(opening: events.RunStarted) -> Iterator[tuple[str, str]]:
    readers = "; ".join(f"{name} ({version})" for name, version in opening.stamp.readers.items())
    revised = opening.kind == "revision"
    facts = {
        "About": opening.subject,
        "Said on": _plain(_find("date", opening.inputs)),
        "Said at": _find("said_at", opening.inputs),
        "Checked against": opening.record,
        "Coverage": _find("coverage", opening.inputs),
        "Read by": readers or ("" if revised else opening.reader),
        "Revised by": opening.reader if revised else "",
        "Rules": f"Version {opening.stamp.rules}",
    }
    return ((name, words) for name, words in facts.items() if words)


def _name(kept: events.SourceKept) -> str:
    """Empty for a copy with no title: it is one of the things kept about a claim, and its label does not name that."""
    title, name = _find("title", kept.content), _find("name", kept.content)
    # The provisions of one bill share its title, and are told apart by the vote guide's topic.
    if topic := _find("topic", kept.content) or _find("section", kept.content):
        return kept.label if topic in kept.label else name if topic in name else f"{name or kept.label}: {topic}"
    # In older runs the label is a number alone.
    return (kept.label if kept.label.endswith(")") else f"{kept.label}: {title}") if title else ""


def _find(key: str, values: Json) -> str:
    """The text under this key, at the top or in a table within."""
    if isinstance(found := values.get(key), str):
        return found
    return next(filter(None, (_find(key, value) for value in values.values() if isinstance(value, dict))), "")


def _plain(value: object) -> str:
    match value:
        case bool():
            return "Yes" if value else "No"
        case str() if _CODE.fullmatch(value):
            return value.replace("_", " ").capitalize()
        case str() if _DAY.fullmatch(value):
            with suppress(ValueError):
                return in_words(date.fromisoformat(value))
            return value
        case str():
            return value[:16] if _DIGEST.fullmatch(value) else value
        case list():
            return ", ".join(map(_plain, value))
    return "" if value is None else "\n".join(outline(value))
