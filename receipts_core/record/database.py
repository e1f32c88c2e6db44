"""A loaded record, read-only and safe to share between threads."""

import json
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from receipts_core.disk.sqlite import Connections, storage_errors
from receipts_core.errors import InputError
from receipts_core.record import tuning
from receipts_core.record.build import FIRST_UNVOTED
from receipts_core.record.pack import Pack
from receipts_core.record.search import Hit, MeaningSearch, Pool
from receipts_core.record.senate.items import Item, Kind, base_id, build_items
from receipts_core.record.senate.models import Manifest, Measure, RollCall, Senator
from receipts_core.record.senate.roster import Roster

_BM25 = f"bm25(words, {tuning.TITLE_WEIGHT}, {tuning.TOPIC_WEIGHT}, {tuning.SUMMARY_WEIGHT})"


class Counts(NamedTuple):
    senators: int
    rollcalls: int
    measures: int


class Titles(NamedTuple):
    item_id: str
    kind: Kind
    title: str
    short_titles: tuple[str, ...]


class Record:
    meaning: MeaningSearch | None = None
    """The embedding search. None until the record has been indexed."""

    def __init__(self, connect: Callable[[], sqlite3.Connection], path: Path) -> None:
        self._connections = Connections(connect)
        self._path = path
        self._titles: dict[Pool, list[Titles]] = {}
        self._masks: dict[Pool, bytes] = {}
        [(content, manifest)] = self._rows("SELECT id, manifest FROM about")
        self.id: str = content
        """A fingerprint of the content."""
        self.manifest = Manifest.model_validate_json(manifest)

    def close(self) -> None:
        self._connections.close()

    def _each(self, sql: str, values: Sequence[object] = ()) -> Iterator[Any]:
        with storage_errors(self._path):
            yield from self._connections.get().execute(sql, values)

    def _rows(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        with storage_errors(self._path):
            return self._connections.get().execute(sql, values).fetchall()

    @cached_property
    def senators(self) -> dict[str, Senator]:
        return {key: Senator.model_validate_json(body) for key, body in self._rows("SELECT id, body FROM senators")}

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.senators.values())

    @cached_property
    def counts(self) -> Counts:
        return Counts(*(self._rows(f"SELECT count(*) FROM {table}")[0][0] for table in Counts._fields))

    def service(self, bioguide: str) -> tuple[date, date] | None:
        """The dates of the first and last roll calls held while the senator was in office."""
        rows = self._rows("SELECT first, last FROM service WHERE bioguide = ?", [bioguide])
        return (date.fromisoformat(rows[0][0]), date.fromisoformat(rows[0][1])) if rows else None

    def congress_dates(self, congresses: Sequence[int] = ()) -> tuple[date, date]:
        """The dates of the first and last roll calls of these Congresses. At least one must be loaded."""
        days = [day for congress in congresses or self._spans for day in self._spans.get(congress, ())]
        return min(days), max(days)

    @cached_property
    def _spans(self) -> dict[int, list[date]]:
        rows = self._rows("SELECT congress, min(date), max(date) FROM rollcalls GROUP BY congress")
        return {congress: [date.fromisoformat(day) for day in days] for congress, *days in rows}

    def _votes(self, clause: str, *values: object) -> Iterator[RollCall]:
        return (
            RollCall.model_validate_json(body) for (body,) in self._each(f"SELECT body FROM rollcalls {clause}", values)
        )

    def rollcall(self, rollcall_id: str) -> RollCall:
        for vote in self.rollcalls_by_id([rollcall_id]):
            return vote
        raise InputError(f"The record has no roll call {rollcall_id}.")

    def rollcalls(self) -> Iterator[RollCall]:
        return self._votes("ORDER BY rowid")

    def rollcalls_by_id(self, rollcall_ids: Iterable[str]) -> list[RollCall]:
        return [vote for rollcall_id in rollcall_ids for vote in self._votes("WHERE id = ?", rollcall_id)]

    def items_by_rollcall(self) -> dict[str, str]:
        return dict(self._rows("SELECT id, item_id FROM rollcalls WHERE item_id IS NOT NULL"))

    def rollcalls_of_no_item(self) -> list[RollCall]:
        return list(self._votes("WHERE item_id IS NULL"))

    def latest_rollcalls(self, limit: int) -> list[RollCall]:
        return list(self._votes("ORDER BY congress DESC, date DESC, rowid DESC LIMIT ?", limit))

    def measure(self, measure_id: str) -> Measure | None:
        rows = self._rows("SELECT body FROM measures WHERE id = ?", [measure_id])
        return Measure.model_validate_json(rows[0][0]) if rows else None

    def item(self, item_id: str) -> Item:
        for item in self.items([item_id]):
            return item
        raise InputError(f"The record has no bill, amendment or nomination {item_id}.")

    def items(self, item_ids: Iterable[str]) -> list[Item]:
        """The items with these ids, in order, skipping unknown ones. A provision's id gives its bill."""
        found: list[Item] = []
        for item_id in item_ids:
            found += [item for item in self.texts(item_id) if item.id == item_id.partition("#")[0]]
        return found

    def texts(self, item_id: str) -> list[Item]:
        """This item and any other text that was voted on under the same number, oldest first."""
        number = base_id(item_id)
        votes = self._votes("WHERE item_id = ?", number)
        measure = self.measure(number)
        return list(build_items([measure] if measure else [], votes, sample=self.manifest.sample))

    def sponsored(self, bioguide: str) -> list[str]:
        """The ids of the measures that this senator introduced."""
        sql = "SELECT id FROM backers JOIN items ON number = item WHERE bioguide = ? AND sponsor"
        return list(dict.fromkeys(item_id.partition("@")[0] for (item_id,) in self._rows(sql, [bioguide])))

    def as_pack(self) -> Pack:
        measures = (Measure.model_validate_json(body) for (body,) in self._each("SELECT body FROM measures"))
        return Pack(self.manifest, self.senators.values(), self.rollcalls(), measures, self.counts.measures)

    def titles(self, pool: Pool) -> list[Titles]:
        if pool not in self._titles:
            members, values = _pool_query(pool)
            sql = f"SELECT id, kind, title, short_titles FROM items WHERE number IN ({members}) ORDER BY number"
            rows = self._rows(sql, values)
            self._titles[pool] = [
                Titles(key, kind, title, () if short == "[]" else tuple(json.loads(short)))
                for key, kind, title, short in rows
            ]
        return self._titles[pool]

    def keyword_search(self, terms: Sequence[str], pool: Pool, limit: int, *, every: bool = False) -> list[Hit]:
        """Items with any of these words or phrases (or `every` one), each scored as its best passage."""
        if not (query := keyword_query(terms, every=every)):
            return []
        first = FIRST_UNVOTED if pool.sponsor or pool.any_sponsor else 0
        where = f"rowid >= {first} AND rowid < {first + FIRST_UNVOTED}"
        values: list[object] = []
        if pool.sponsor or (pool.congresses and not set(pool.congresses) >= set(self.manifest.congresses)):
            # Only the passages that pass this test are scored, which is where the time goes.
            where += f" AND substr(?, rowid - {first} + 1, 1) = x'01'"
            values = [self._mask(pool)]
        best = self._rows(
            f"""WITH found AS MATERIALIZED (SELECT rowid, -{_BM25} AS score FROM words WHERE words MATCH ? AND {where})
            SELECT item, max(score) FROM found JOIN passages ON number = found.rowid
            GROUP BY item ORDER BY 2 DESC, item LIMIT ?""",
            [query, *values, limit],
        )
        return self.hits(best)

    def _mask(self, pool: Pool) -> bytes:
        """A byte for each passage of the pool's kind, which is 1 if the passage is in the pool."""
        if pool not in self._masks:
            members, values = _pool_query(pool)
            rows = self._rows(f"SELECT number % {FIRST_UNVOTED} FROM passages WHERE item IN ({members})", values)
            mask = bytearray(max(rows, default=[0])[0] + 1)
            for (place,) in rows:
                mask[place] = 1
            self._masks[pool] = bytes(mask)
        return self._masks[pool]

    def hits(self, scores: Iterable[tuple[int, float]]) -> list[Hit]:
        """Turn pairs of item number and score into hits."""
        sql = "SELECT id, text_key FROM items WHERE number = ?"
        return [Hit(key, score, text_key) for number, score in scores for key, text_key in self._rows(sql, [number])]

    def pool_numbers(self, pool: Pool) -> list[int]:
        return [number for (number,) in self._rows(*_pool_query(pool))]

    def embedded_keys(self) -> list[tuple[int, int]]:
        """For each passage that is searched by meaning, its item's number and a fingerprint of its text."""
        return self._rows("SELECT item, key FROM embedded")

    def embedded_texts(self) -> dict[int, str]:
        """The text to embed, by its fingerprint."""
        return dict(self._rows("SELECT key, text FROM embedded"))


def keyword_query(terms: Sequence[str], *, every: bool = False) -> str:
    """An FTS5 query for the terms, each quoted so that nothing typed is taken for an operator."""
    phrases = dict.fromkeys(" ".join(re.findall(r"[^\W_]+", term.lower())) for term in terms)
    return (" AND " if every else " OR ").join(f'"{phrase}"' for phrase in phrases if phrase)


def _pool_query(pool: Pool) -> tuple[str, list[object]]:
    """A query for the numbers of the pool's items."""
    congresses = f" AND congress IN ({', '.join('?' * len(pool.congresses))})" if pool.congresses else ""
    if pool.sponsor:
        return f"SELECT item FROM backers WHERE bioguide = ? AND NOT voted{congresses}", [
            pool.sponsor,
            *pool.congresses,
        ]
    return f"SELECT number FROM items WHERE voted = ?{congresses}", [not pool.any_sponsor, *pool.congresses]
