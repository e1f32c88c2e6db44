"""Searching the guide by keyword and by meaning. It is small enough to index in memory."""

import sqlite3
import threading
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from receipts_core.record.database import Record, keyword_query
from receipts_core.record.guide.entry import Entry
from receipts_core.record.guide.guide import Guide, is_about_item
from receipts_core.record.senate.items import base_id

if TYPE_CHECKING:
    from receipts_core.providers.local_models.embeddings import Vectors
    from receipts_core.record.embeddings.text_vectors import TextVectors

Scores = dict[str, float]
"""A score for each entry's id."""


class GuideSearch:
    """Searches the guide entries whose roll calls are in this record."""

    def __init__(self, guide: Guide, record: Record, vectors: "TextVectors | None" = None) -> None:
        self.guide, self.vectors = guide, vectors
        items = record.items_by_rollcall()
        self.item_of = {
            entry.id: items[rollcall]
            for entry in guide.entries.values()
            for rollcall in entry.rollcalls
            if rollcall in items and is_about_item(entry, items[rollcall])
        }
        """The id of each entry's item."""
        self.entries = [guide.entries[key] for key in self.item_of]
        self._by_item: dict[str, list[Entry]] = {}
        for entry in self.entries:
            self._by_item.setdefault(self.item_of[entry.id], []).append(entry)
        self._lock = threading.Lock()

    def of(self, item_id: str) -> list[Entry]:
        """The entries on every text that had this item's number."""
        return self._by_item.get(base_id(item_id), [])

    def prepare(self) -> None:
        """Build the indexes now, so that the first search does not wait for them."""
        self.by_keyword(["vote"])
        self.by_meaning("vote")

    def by_keyword(self, terms: Sequence[str]) -> Scores:
        """BM25 scores of the entries that have any of these words or phrases."""
        if not (query := keyword_query(terms)):
            return {}
        with self._lock:
            rows = self._words.execute("SELECT rowid, -bm25(words, 2, 1) FROM words WHERE words MATCH ?", [query])
            return {self.entries[number].id: score for number, score in rows}

    def by_meaning(self, query: str) -> Scores:
        """Each entry's cosine similarity to the query. Empty without the search model."""
        if self.vectors is None or not self.entries:
            return {}
        with self._lock:
            return dict(zip(self.item_of, (self._matrix @ self.vectors.of(query)).tolist(), strict=True))

    @cached_property
    def _words(self) -> sqlite3.Connection:
        db = sqlite3.connect(":memory:", check_same_thread=False)
        db.execute("CREATE VIRTUAL TABLE words USING fts5(heading, body, tokenize = 'porter unicode61')")
        rows = (
            (number, ". ".join((entry.topic, *entry.names)), ". ".join((entry.yea, entry.nay, *entry.keywords)))
            for number, entry in enumerate(self.entries)
        )
        db.executemany("INSERT INTO words (rowid, heading, body) VALUES (?, ?, ?)", rows)
        return db

    @cached_property
    def _matrix(self) -> "Vectors":
        assert self.vectors is not None
        return self.vectors.averages([_texts_to_embed(entry) for entry in self.entries])


def _texts_to_embed(entry: Entry) -> tuple[str, ...]:
    """The texts whose vectors are averaged for an entry. Both sides are in, so a promise on either side finds it."""
    return f"{entry.topic}: {entry.yea}", entry.nay, ", ".join((entry.topic, *entry.names, *entry.keywords))
