"""Search by meaning, on this machine. NumPy and the model are loaded by the first search."""

import asyncio
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from receipts_core.record import index_text
from receipts_core.record.database import Record
from receipts_core.record.embeddings.label import read_label
from receipts_core.record.search import Hit, Pool

if TYPE_CHECKING:
    from receipts_core.record.embeddings.vectors import Index


class LocalSearch:
    name = "local embeddings"

    def __init__(self, record: Record, vectors: Path, model: Path) -> None:
        self._parts = (record, vectors, model)
        self._index: Index | None = None
        self._loading = threading.Lock()

    async def search(self, query: str, pool: Pool, limit: int) -> list[Hit]:
        return await asyncio.to_thread(self._search, query, pool, limit)

    def _search(self, query: str, pool: Pool, limit: int) -> list[Hit]:
        with self._loading:
            if self._index is None:
                from receipts_core.record.embeddings.vectors import Index

                self._index = Index(*self._parts)
        return self._index.search(index_text.render(query), pool, limit)


def local_search(record: Record, vectors: Path, model: Path) -> LocalSearch | None:
    label = read_label(vectors)
    return LocalSearch(record, vectors, model) if label and label.record == record.id and model.is_dir() else None
