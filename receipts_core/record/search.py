"""The types for searching a record: which items to search, and the hits that come back."""

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Pool:
    """Which items are ranked together."""

    sponsor: str | None = None
    """A bioguide id for that senator's own bills that had no vote; None for every item that had one."""
    congresses: tuple[int, ...] = ()
    """The Congresses to search. Empty means all that are loaded."""
    any_sponsor: bool = False
    """Every senator's bills that had no vote, for a view of the whole Senate."""


@dataclass(frozen=True)
class Hit:
    item_id: str
    score: float
    """Higher is better: BM25 for keywords, cosine similarity for embeddings."""
    text_key: str
    """The same for items with the same text."""


class MeaningSearch(Protocol):
    """Embedding search, local or shared. It raises `ServiceError` rather than return nothing by mistake."""

    @property
    def name(self) -> str: ...

    async def search(self, query: str, pool: Pool, limit: int) -> list[Hit]: ...
