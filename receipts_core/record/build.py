"""Turning a pack into the tables that `Record` reads."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import count

from receipts_core.errors import InputError
from receipts_core.frozen import Frozen
from receipts_core.progress import Progress, silent
from receipts_core.record import index_text
from receipts_core.record.pack import Pack, damaged_pack
from receipts_core.record.senate.items import Item, build_items, item_id
from receipts_core.record.senate.models import Manifest, Measure, RollCall

FORMAT = 1

FIRST_UNVOTED = 1 << 28
"""Passages of items that had no vote are numbered from here, so that a search can skip either kind at no cost."""

_SCHEMA = f"""
PRAGMA journal_mode = OFF;
PRAGMA user_version = {FORMAT};
CREATE TABLE about (id TEXT, template INTEGER, manifest TEXT);
CREATE TABLE senators (id TEXT PRIMARY KEY, body TEXT);
CREATE TABLE measures (id TEXT PRIMARY KEY, body TEXT);
CREATE TABLE rollcalls (id TEXT PRIMARY KEY, item_id TEXT, congress INTEGER, date TEXT, body TEXT);
CREATE INDEX rollcalls_by_item ON rollcalls (item_id);
CREATE INDEX rollcalls_by_date ON rollcalls (congress, date);
CREATE TABLE service (bioguide TEXT PRIMARY KEY, first TEXT, last TEXT);
CREATE TABLE items (
    number INTEGER PRIMARY KEY, id TEXT UNIQUE, kind TEXT, congress INTEGER, voted INTEGER,
    title TEXT, short_titles TEXT, text_key TEXT
);
CREATE INDEX items_by_pool ON items (voted, congress);
CREATE TABLE backers (
    bioguide TEXT, congress INTEGER, item INTEGER, voted INTEGER, sponsor INTEGER,
    PRIMARY KEY (bioguide, congress, item)
) WITHOUT ROWID;
CREATE TABLE passages (number INTEGER PRIMARY KEY, item INTEGER);
CREATE INDEX passages_by_item ON passages (item);
CREATE TABLE embedded (passage INTEGER PRIMARY KEY, item INTEGER, key INTEGER, text TEXT);
CREATE INDEX embedded_keys ON embedded (item, key);
CREATE VIRTUAL TABLE words USING fts5 (titles, topics, summary, content='', tokenize='porter unicode61');
"""


def build(pack: Pack, db: sqlite3.Connection, progress: Progress = silent) -> None:
    """Fill an empty database. If this raises, the database is to be thrown away."""
    db.executescript(_SCHEMA)
    try:
        _Builder(db, progress).add(pack)
    except OverflowError as error:
        raise damaged_pack("it holds a number that is out of range") from error
    db.execute("INSERT INTO words (words) VALUES ('optimize')")
    db.commit()


class _Builder:
    def __init__(self, db: sqlite3.Connection, progress: Progress) -> None:
        self._db = db
        self._progress = progress
        self._digest = hashlib.sha256()
        self._passage_numbers = {True: count(1), False: count(FIRST_UNVOTED)}

    def add(self, pack: Pack) -> None:
        self._progress("Reading roll calls", 0, 0)
        senators = set()
        for senator in pack.senators:
            self._insert("senators", senator, senator.bioguide)
            senators.add(senator.bioguide)
        votes = self._add_votes(pack.rollcalls)
        if not senators or not votes:
            raise InputError("This record has no senators or no roll calls, so nothing could be checked against it.")
        items = build_items(self._add_measures(pack), votes, sample=pack.manifest.sample)
        for number, item in enumerate(items, start=1):
            self._add_item(number, item, senators)
        manifest = _with_actual_coverage(pack.manifest, votes)
        self._digest.update(manifest.model_dump_json(exclude_defaults=True).encode())
        about = [self._digest.hexdigest()[:16], index_text.VERSION, manifest.model_dump_json()]
        self._db.execute("INSERT INTO about VALUES (?, ?, ?)", about)

    def _insert(self, table: str, row: Frozen, key: str, *columns: object) -> None:
        body = row.model_dump_json(exclude_defaults=True)
        self._digest.update(body.encode())
        try:
            self._db.execute(f"INSERT INTO {table} VALUES (?, {'?, ' * len(columns)}?)", [key, *columns, body])
        except sqlite3.IntegrityError as error:
            raise damaged_pack(f"{key} is in it twice") from error

    def _add_votes(self, rollcalls: Iterable[RollCall]) -> list[RollCall]:
        votes = []
        service: dict[str, list[str]] = {}
        for vote in rollcalls:
            day = vote.date.isoformat()
            self._insert("rollcalls", vote, vote.id, item_id(vote), vote.congress, day)
            for bioguide in vote.positions:
                span = service.setdefault(bioguide, [day, day])
                span[:] = min(span[0], day), max(span[1], day)
            # The positions are most of a roll call's size, and search has no use for them.
            votes.append(vote.model_copy(update={"positions": {}}))
        self._db.executemany("INSERT INTO service VALUES (?, ?, ?)", [(who, *span) for who, span in service.items()])
        return votes

    def _add_measures(self, pack: Pack) -> Iterator[Measure]:
        for done, measure in enumerate(pack.measures, start=1):
            self._insert("measures", measure, measure.id)
            if done % 200 == 0 or done == pack.measure_count:
                self._progress("Loading bills", done, pack.measure_count)
            yield measure

    def _add_item(self, number: int, item: Item, senators: set[str]) -> None:
        voted = bool(item.rollcalls)
        self._db.execute(
            "INSERT INTO items VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [
                number,
                item.id,
                item.kind,
                item.congress,
                voted,
                item.title,
                json.dumps(item.short_titles),
                index_text.text_key(item),
            ],
        )
        backers = senators & {item.sponsor, *(backer.bioguide for backer in item.cosponsors if not backer.withdrawn)}
        self._db.executemany(
            "INSERT INTO backers VALUES (?, ?, ?, ?, ?)",
            [(who, item.congress, number, voted, who == item.sponsor) for who in backers],
        )
        for passage in index_text.passages(item):
            row = next(self._passage_numbers[voted])
            self._db.execute("INSERT INTO passages VALUES (?, ?)", [row, number])
            self._db.execute(
                "INSERT INTO words (rowid, titles, topics, summary) VALUES (?, ?, ?, ?)", [row, *passage[:3]]
            )
            if text := passage.embedded:
                key = int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], signed=True)
                self._db.execute("INSERT INTO embedded VALUES (?, ?, ?, ?)", [row, number, key, text])


def _with_actual_coverage(manifest: Manifest, votes: list[RollCall]) -> Manifest:
    """The manifest with its Congresses and dates taken from the actual roll calls, whatever it claimed."""
    days = [vote.date for vote in votes]
    congresses = tuple(sorted({vote.congress for vote in votes}))
    return manifest.model_copy(
        update={"congresses": congresses, "votes_from": min(days), "votes_through": max(days), "files": {}}
    )
