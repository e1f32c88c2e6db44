"""What can happen in a run, on any desk.

Stored runs hold these as JSON, so a field is never renamed or removed, and a new one has a default.
"""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from receipts_core.frozen import Frozen
from receipts_core.trace.signature import Signature
from receipts_core.trace.stamp import Stamp

Json = dict[str, Any]
DeskName = Literal["promise", "briefing", "log", "vote_claim"]
SIDE_KINDS = ("follow_up", "rating", "attachment")
"""Kinds of run that are attached to a check without answering its question."""


class RunStarted(Frozen):
    type: Literal["run_started"] = "run_started"
    run_id: str
    desk: DeskName
    kind: str = "check"
    """The job within the desk ("check", "claim", "citations"), or "revision" or one of `SIDE_KINDS` of the parent."""
    parent_id: str | None = None
    parent_hash: str = ""
    """In a revision, the parent run's last hash, so that neither run can be swapped for another."""
    revised_kind: str | None = None
    """In a revision, the `kind` of the original."""
    question: str
    """What the user asked, in their words."""
    subject: str = ""
    """Whom or what it was asked of: a senator, a report, a log."""
    inputs: Json = {}
    record: str = ""
    """The name of the record that was consulted."""
    reader: str = "offline"
    """What interpreted the text: "offline", "scripted", model ids, or a reviewer's name."""
    sample: bool = False
    """The material is invented, and every screen and export must say so."""
    stamp: Stamp = Stamp()

    @property
    def job(self) -> str:
        """The kind of check. For a revision, that of the original."""
        return self.revised_kind or self.kind


class StageStarted(Frozen):
    type: Literal["stage_started"] = "stage_started"
    stage: str
    title: str
    inputs: Json = {}


class Noted(Frozen):
    """One line of reasoning."""

    type: Literal["noted"] = "noted"
    stage: str
    text: str
    ref: str | None = None
    """The item, claim or source that it is about. Cards jump to their steps by this."""
    data: Json = {}


class SourceKept(Frozen):
    """The run's own copy of evidence, so that it reads the same after the record changes."""

    type: Literal["source_kept"] = "source_kept"
    stage: str
    ref: str
    label: str
    fingerprint: str
    content: Json


class Proposed(Frozen):
    """What a reader said, before code checked it. Verification recomputes the answer from these."""

    type: Literal["proposed"] = "proposed"
    stage: str
    ref: str | None = None
    reader: str
    text: str
    """The proposal in a sentence."""
    proposal: Json


class Dropped(Frozen):
    type: Literal["dropped"] = "dropped"
    stage: str
    ref: str
    label: str
    reason: str


class ModelCalled(Frozen):
    type: Literal["model_called"] = "model_called"
    stage: str
    ref: str | None = None
    role: str
    provider: str
    model: str
    prompt_version: str
    system: str
    prompt: str
    reply: str
    """The reply exactly as received, even when it could not be used."""
    parsed: Json | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    seconds: float
    error: str | None = None
    replayed: bool = False
    """Answered from the replay cache, at no cost."""


class Narrated(Frozen):
    """One sentence of an explanation or an answer, which has passed the wording guard."""

    type: Literal["narrated"] = "narrated"
    stage: str
    text: str
    refs: tuple[str, ...] = ()


class StageFinished(Frozen):
    type: Literal["stage_finished"] = "stage_finished"
    stage: str
    decision: str
    outputs: Json = {}


class RunFinished(Frozen):
    type: Literal["run_finished"] = "run_finished"
    state: str
    outcome: str
    """The answer in a word or two, for lists."""
    headline: str
    awaits_review: bool = False
    result: Json
    """The desk's whole result, as `--json` prints it."""
    signature: Signature | None = None
    """A person's signature over the whole run, added as the run is saved."""


class RunStopped(Frozen):
    """The run ended without an answer."""

    type: Literal["run_stopped"] = "run_stopped"
    reason: Literal["cancelled", "interrupted"]


Event = (
    RunStarted
    | StageStarted
    | Noted
    | SourceKept
    | Proposed
    | Dropped
    | ModelCalled
    | Narrated
    | StageFinished
    | RunFinished
    | RunStopped
)


@cache
def _adapter() -> TypeAdapter[Event]:
    return TypeAdapter(Annotated[Event, Field(discriminator="type")])


def parse_event(payload: Json) -> Event:
    return _adapter().validate_python(payload)
