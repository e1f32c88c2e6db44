"""A warm check on the real record, saved as usual, beside a bare FTS5 query for the same words."""

import asyncio
import json
import sqlite3
import statistics
import time
from contextlib import closing

from receipts_core.english.words import words
from receipts_core.home import Home
from receipts_core.matching.word_reader import goals, legislation, tokens
from receipts_core.trace.tracer import final
from receipts_core.workspace.promises import check_promise
from receipts_core.workspace.records import import_record, index_record
from receipts_core.workspace.workspace import Workspace
from tests.benchmarks.figure import SHARED, Figure


def _timed(work):
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def _check_times(workspace, rows):
    def check(row):
        # Warm means that the record is open, not that this promise or these bills were read before.
        for remembered in (goals.goal_of, legislation.legislation, tokens.tokenise):
            remembered.cache_clear()
        return _timed(lambda: asyncio.run(final(check_promise(workspace, row["text"], row["senator"], offline=True))))

    check(rows[-1])
    return [check(row) for row in rows]


def _query_times(workspace, rows):
    [path] = workspace.home.records.glob("*.db")
    sql = "SELECT rowid FROM words WHERE words MATCH ? ORDER BY rank LIMIT 10"
    queries = [" OR ".join(f'"{word}"' for word in words(row["text"])) for row in rows]
    with closing(sqlite3.connect(path)) as db:
        return [_timed(lambda query=query: db.execute(sql, [query]).fetchall()) for query in queries]


def measure(scratch):
    rows = [json.loads(line) for line in (SHARED / "sets" / "promises.jsonl").read_text(encoding="utf-8").splitlines()]
    with Workspace(Home(scratch / "promise")) as workspace:
        import_record(workspace, SHARED / "record")
        by_keyword = _check_times(workspace, rows)
        index_record(workspace)
        fused, bare = _check_times(workspace, rows), _query_times(workspace, rows)
    for name, times in (("keywords alone", by_keyword), ("keywords and embeddings", fused)):
        yield Figure(f"Warm check, {name}, 95th percentile", statistics.quantiles(times, n=20)[-1], "ms", 150)
    yield Figure("Warm check, keywords and embeddings, median", statistics.median(fused), "ms")
    yield Figure("Bare FTS5 query of the promise's words, median", statistics.median(bare), "ms")
    yield Figure("A check against a bare query", statistics.median(fused) / statistics.median(bare), "times")
