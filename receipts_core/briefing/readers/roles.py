"""What the pipeline asks of a reader, and of a web search."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from receipts_core.briefing.claims import Claim
from receipts_core.briefing.documents import Document
from receipts_core.briefing.evidence import Passage, Proposal
from receipts_core.briefing.referee.ruling import Ruling, Verdict


@dataclass(frozen=True)
class Attempt:
    reader: str
    proposal: Proposal
    ruling: Ruling
    passages: Sequence[Passage]
    by_person: Verdict | None = None
    """The verdict that was asked for, if this is a person's correction."""


class Reader(Protocol):
    @property
    def name(self) -> str: ...

    async def plan(self, claim: Claim, earlier: Sequence[Attempt]) -> str:
        """What to search for."""

    async def propose(self, claim: Claim, passages: Sequence[Passage], earlier: Sequence[Attempt]) -> Proposal | None:
        """After the first try, None if, told why the earlier tries failed, it has nothing else to offer."""


class WebSearch(Protocol):
    async def __call__(self, query: str) -> Sequence[Document]: ...
