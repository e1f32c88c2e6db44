"""A finished run, as the widgets that show it are given it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from receipts_core.trace.events import Event, RunFinished, RunStarted
from receipts_core.workspace.workspace import Workspace

E = TypeVar("E")


@dataclass(frozen=True)
class Run:
    workspace: Workspace
    """Where it is saved. A demonstration has a workspace of its own."""
    opening: RunStarted
    ending: RunFinished
    events: Sequence[Event]

    @property
    def id(self) -> str:
        return self.opening.run_id

    def of(self, kind: type[E]) -> Iterator[E]:
        return (event for event in self.events if isinstance(event, kind))
