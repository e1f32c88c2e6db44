"""A question for the promise desk, as it stands in the form."""

from dataclasses import dataclass
from typing import Self

from receipts_core.trace.events import RunStarted


@dataclass(frozen=True)
class Ask:
    text: str
    senator: str = ""
    date: str = ""
    said_at: str = ""

    @classmethod
    def of(cls, opening: RunStarted) -> Self:
        promise = opening.inputs.get("promise", {})
        return cls(opening.question, opening.subject, promise.get("date") or "", promise.get("said_at") or "")
