"""The roles that a reader of statements and texts can fill.

A reader that fails raises `ServiceError`. One that merely cannot tell says so in its proposal.
"""

from typing import Protocol

from receipts_core.matching.proposals import Effect, Interpretation, Relevance, Scope, Text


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
