"""The roles that a reader can fill. Offline, model and scripted readers are interchangeable.

A reader that fails raises `ServiceError`. One that merely cannot tell says so in its proposal.
"""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Protocol

from receipts_core.promise.proposals import Effect, Interpretation, Judgement, Relevance, Scope, Sentence, Text
from receipts_core.promise.result import PromiseResult


class Named(Protocol):
    @property
    def name(self) -> str: ...


class StatementReader(Named, Protocol):
    async def scope(self, statement: str) -> Scope: ...

    async def interpret(self, statement: str) -> Interpretation: ...


class ItemReader(Named, Protocol):
    """Called for several items at once; a reader bounds its own concurrency."""

    async def relevance(self, goal: Interpretation, text: Text) -> Relevance: ...

    async def effect(self, goal: Interpretation, text: Text, critique: str | None = None) -> Effect: ...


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
    """Without one, or if it fails, the template explanation stands."""

    @property
    def name(self) -> str:
        roles = (self.statement, self.items, self.cross_check, self.judge, self.narrator)
        return ", ".join(dict.fromkeys(role.name for role in roles if role))
