"""A model reads one text against the goal. It is never told the senator, the party, a vote or a tally."""

import re
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from receipts_core.frozen import Frozen
from receipts_core.matching.proposals import Direction, Effect, Interpretation, Relevance, Text
from receipts_core.providers.language_model import LanguageModel
from receipts_core.text.wording_guard import objection
from receipts_core.trace.events import Json

Movement = Literal["closer", "further", "unchanged", "cannot_tell"]
DIRECTIONS: dict[Movement, Direction] = {
    "closer": "ADVANCE",
    "further": "HINDER",
    "unchanged": "NEUTRAL",
    "cannot_tell": "NOT_EVALUATED",
}


class RelevanceAnswer(Frozen):
    reason: str
    match: Literal["direct", "partial", "unrelated"]
    strength: float = Field(ge=0, le=1)
    doubt: Literal["general_direction", "outdated_vehicle", "ambiguous"] | None
    main_subject: bool


class EffectAnswer(Frozen):
    # The order is the method. A model that is asked whether a text "supports" an opposition often answers backwards,
    # so it first describes two worlds, and only then compares them.
    world_wanted: str
    quote: str | None
    world_after_text: str
    movement: Movement
    confidence: float = Field(ge=0, le=1)


def _shown(goal: Interpretation, text: Text) -> Json:
    entry = text.entry
    fields = {"kind", "label", "passages", "provision", "section"}
    if not (entry and entry.old_title and text.passages):
        fields |= {"title", "official_title", "short_titles"}
    # Not the promise's own wording, which can name the speaker or the party.
    shown: Json = {
        "goal": goal.goal,
        "named_in_promise": goal.named,
        "text": text.model_dump(include=fields, exclude_defaults=True),
    }
    if entry:
        shown["guide"] = {"topic": entry.topic, "for": entry.yea, "against": entry.nay, "known_as": entry.names}
    return shown


def as_written(quote: str | None, spans: tuple[str, ...]) -> str | None:
    """The record's own spelling of a quote that differs only in case, spacing or the curl of its quotation marks."""
    if not quote or not (parts := quote.strip(' ."“”').split()):
        return None
    if any(quote in span for span in spans):
        return quote
    pattern = r"\s+".join(re.sub("['’]", "['’]", re.sub('["“”]', '["“”]', re.escape(part))) for part in parts)
    return next((found[0] for span in spans if (found := re.search(pattern, span, re.IGNORECASE))), quote)


def _reason(reason: str, goal: Interpretation, text: Text) -> str:
    return "" if objection(reason, quoted=(goal.wording, *text.spans)) else reason.strip()


@dataclass(frozen=True)
class ModelItemReader:
    model: LanguageModel

    @property
    def name(self) -> str:
        return self.model.name

    async def relevance(self, goal: Interpretation, text: Text) -> Relevance:
        answer = await self.model.ask("promise_relevance", _shown(goal, text), RelevanceAnswer, ref=text.item_id)
        return Relevance(**answer.model_dump() | {"reason": _reason(answer.reason, goal, text)})

    async def effect(self, goal: Interpretation, text: Text, critique: str | None = None) -> Effect:
        data = _shown(goal, text) | ({"critique": critique} if critique else {})
        answer = await self.model.ask("promise_effect", data, EffectAnswer, ref=text.item_id)
        return Effect(
            direction=DIRECTIONS[answer.movement],
            confidence=None if answer.movement == "cannot_tell" else answer.confidence,
            quote=as_written(answer.quote, text.spans),
            reason=_reason(answer.world_after_text, goal, text),
        )
