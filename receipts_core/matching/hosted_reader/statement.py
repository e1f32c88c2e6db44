"""A model sorts and interprets the statement. Code keeps only what it can find in the user's words or the taxonomy."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from receipts_core.english.words import content_stems, stem, stems, words
from receipts_core.frozen import Frozen
from receipts_core.matching.amounts import amounts_in
from receipts_core.matching.proposals import Interpretation, Scope, Window
from receipts_core.matching.taxonomy import taxonomy
from receipts_core.matching.word_reader.interpretation import is_refusal
from receipts_core.providers.language_model import LanguageModel
from receipts_core.text.wording_guard import objection

# Small models report deadlines and conditions that are not there. Neither can be stated without one of these words.
_TIME = re.compile(
    r"\b(hour|day|week|month|year|term|session|congress|spring|summer|fall|autumn|winter|(19|20)\d\d)s?\b"
    r"|\b(by|before|until|within|today|tomorrow|immediately)\b",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"\b(if|unless|long as|provided|when|whenever|once|until|while|should|condition)\b", re.IGNORECASE
)


class ScopeAnswer(Frozen):
    reason: str
    kind: Literal["commitment", "position", "schedule", "credit_claim", "rhetoric"]
    relative_deadline: bool


class Deadline(Frozen):
    kind: Literal["days_after_pledge", "years_after_pledge_year", "calendar_year"]
    number: int = Field(ge=0, le=36_500)

    @property
    def window(self) -> Window | None:
        if self.kind == "calendar_year":
            return Window(year=self.number) if 1789 <= self.number <= 2200 else None
        return (
            Window(days=self.number) if self.kind == "days_after_pledge" else Window(years_ahead=min(self.number, 100))
        )


class InterpretationAnswer(Frozen):
    wording: str
    # A local server enforces the bound, without which a small model can repeat itself until its time is up.
    other_promises: list[str] = Field(max_length=8)
    subject: str
    stance: Literal["for", "against"]
    goal: str | None
    specific: bool
    act: Literal["vote", "introduce", "back", "support"]
    named: str | None
    deadline: Deadline | None
    precondition: str | None
    area: str | None
    topic: str | None


@dataclass(frozen=True)
class ModelStatementReader:
    model: LanguageModel

    @property
    def name(self) -> str:
        return self.model.name

    async def scope(self, statement: str) -> Scope:
        answer = await self.model.ask("promise_scope", {"statement": statement}, ScopeAnswer)
        reason = "" if objection(answer.reason, quoted=[statement]) else answer.reason
        deadline = answer.relative_deadline and bool(_TIME.search(statement))
        return Scope(kind=answer.kind, relative_deadline=deadline, reason=reason)

    async def interpret(self, statement: str) -> Interpretation:
        topics = defaultdict(list)
        for topic in taxonomy().topics:
            topics[topic.area].append(topic.name)
        data = {"topics": topics, "statement": statement}
        return grounded(await self.model.ask("promise_interpretation", data, InterpretationAnswer), statement)


def grounded(answer: InterpretationAnswer, statement: str) -> Interpretation:
    """The answer without anything that would search the record for words that the user never typed."""
    wording = next(iter(_verbatim([answer.wording], statement)), statement)
    typed = set(stems(statement))
    subject = answer.subject
    if not set(stems(subject)) <= typed:
        subject = " ".join(word for word in words(subject) if stem(word) in typed)
    topic = taxonomy().topic(answer.area, answer.topic) or taxonomy().topic_of(wording)
    goal = (answer.goal or "").strip()
    # A goal that shares no word with the statement is about something else.
    on_the_point = content_stems(goal) & typed and not objection(goal, quoted=[statement])
    return Interpretation(
        wording=wording,
        goal=goal if on_the_point else None,
        subject=subject if content_stems(subject) else wording,
        stance=answer.stance,
        specific=answer.specific,
        act=answer.act,
        named=next(iter(_verbatim([answer.named or ""], statement)), None),
        refrains=is_refusal(wording) and not answer.named,
        amounts=amounts_in(wording),
        window=answer.deadline.window if answer.deadline and _TIME.search(statement) else None,
        precondition=((answer.precondition or "").strip() or None) if _CONDITION.search(statement) else None,
        area=topic.area if topic else None,
        topic=topic.name if topic else None,
        other_promises=tuple(other for other in _verbatim(answer.other_promises, statement) if other not in wording),
    )


def _verbatim(pieces: Iterable[str], statement: str) -> list[str]:
    """Those of the pieces that are in the statement, as the user spelt them."""
    patterns = (r"\s+".join(map(re.escape, piece.strip(" .").split())) for piece in pieces)
    found = (re.search(pattern, statement, re.IGNORECASE) for pattern in patterns if pattern)
    return list(dict.fromkeys(match[0] for match in found if match))
