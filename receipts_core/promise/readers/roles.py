"""The roles that a reader can fill. Offline, model and scripted readers are interchangeable.

A reader that fails raises `ServiceError`. One that merely cannot tell says so in its proposal.
"""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Protocol

from receipts_core.matching.proposals import Interpretation
from receipts_core.matching.roles import ItemReader, Named, StatementReader
from receipts_core.promise.judgement import Judgement, Sentence
from receipts_core.promise.result import PromiseResult
from receipts_core.promise.tuning import RULES_VERSION
from receipts_core.trace.stamp import Stamp


class Judge(Named, Protocol):
    async def judge(self, goal: Interpretation, result: PromiseResult) -> Judgement: ...


class Narrator(Named, Protocol):
    def narrate(self, result: PromiseResult) -> AsyncIterator[Sentence]: ...


@dataclass(frozen=True)
class Readers:
    statement: StatementReader
    items: ItemReader
    cross_check: ItemReader | None = None
    judge: Judge | None = None
    narrator: Narrator | None = None
    """Without one, or if it fails, the explanation is written from a template."""
    leads: ItemReader | None = None
    """Gives the likely direction of the leads on a statement that cannot be tested. It should cost nothing."""
    by_words_alone: bool = False
    """Neither the reading model nor a hosted model is available, so the word reader is used."""

    @property
    def _filled(self) -> list[Named]:
        return [role for role in (self.statement, self.items, self.cross_check, self.judge, self.narrator) if role]

    @property
    def name(self) -> str:
        return ", ".join(dict.fromkeys(role.name for role in self._filled))

    def stamp(self, record_id: str) -> Stamp:
        return Stamp.of(RULES_VERSION, *self._filled, record=record_id)
