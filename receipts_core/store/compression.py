"""Compressed storage of finished runs: one row for a run's steps, and each source text once for all runs.

A run's first step stays in `steps`, where a restore can compare it without unpacking anything.
"""

import json
import re
import zlib
from typing import Any

from sqlite_utils import Database

from receipts_core.disk.files import fingerprint
from receipts_core.errors import StorageError
from receipts_core.trace.chain import Step, Trace, canonical, digest

_JSON_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"')
# Marks where a source text was taken out. JSON never holds a raw control character.
_GAP = "\0"
# A shorter text takes less room, compressed, than the fingerprint that would stand for it.
_SHORTEST_SOURCE = 160
# These runs are a few steps long, and lists read their results with SQL.
_READ_BY_LISTS = ("rating", "attachment")


def read_steps(db: Database, run_id: str) -> list[Step]:
    rows = db.execute("SELECT number, at, event, hash FROM steps WHERE run_id = ? ORDER BY number", [run_id])
    steps = [Step(number, at, json.loads(event), stored) for number, at, event, stored in rows]
    # Queried second, so that a run which finishes between the two queries is still read in full.
    finished = db.execute("SELECT sources, steps FROM finished_runs WHERE run_id = ?", [run_id]).fetchone()
    if finished is None:
        return steps
    try:
        del steps[1:]
        for number, at, event, stored in _unpacked(db, *finished):
            steps.append(Step(number, at, event, stored or digest(steps[-1].hash, number, at, event)))
    except (zlib.error, ValueError, TypeError, IndexError) as error:
        raise StorageError(f"The saved run {run_id} is damaged; delete it for good, then restore a backup.") from error
    return steps


def _unpacked(db: Database, sources: str, packed: bytes) -> Any:
    rows = db.execute("SELECT text FROM json_each(?) LEFT JOIN sources ON fingerprint = value ORDER BY key", [sources])
    texts = [zlib.decompress(text).decode() for (text,) in rows.fetchall()]
    parts = zlib.decompress(packed).decode().split(_GAP)
    parts[1::2] = [texts[int(place)] for place in parts[1::2]]
    return json.loads("".join(parts))


def compress_run(db: Database, run_id: str) -> None:
    steps = read_steps(db, run_id)
    if steps[0].payload.get("kind") in _READ_BY_LISTS:
        return
    kept = canonical([step.payload for step in steps if step.payload.get("type") == "source_kept"])
    sources = {text: fingerprint(text) for text in _JSON_STRING.findall(kept) if len(text) >= _SHORTEST_SOURCE}
    gaps = {text: f"{_GAP}{place}{_GAP}" for place, text in enumerate(sources)}
    # Hashes do not compress, so an intact chain stores only its last. The rest are recomputed on reading.
    whole = Trace(steps).first_break() is None
    later = [[s.number, s.at, s.payload, None if whole and s is not steps[-1] else s.hash] for s in steps[1:]]
    packed = _JSON_STRING.sub(lambda found: gaps.get(found[0], found[0]), canonical(later))
    db.execute("DELETE FROM steps WHERE run_id = ? AND number > 1", [run_id])
    # Writing over a copy that differs keeps one damaged source from spoiling every later run that uses it.
    db.conn.executemany(
        "INSERT INTO sources VALUES (?, ?) ON CONFLICT DO UPDATE SET text = excluded.text WHERE text != excluded.text",
        [(key, zlib.compress(text.encode())) for text, key in sources.items()],
    )
    db.execute(
        "INSERT INTO finished_runs VALUES (?, json_extract(?, '$.result.verdict'), ?, ?)",
        [run_id, canonical(steps[-1].payload), canonical(list(sources.values())), zlib.compress(packed.encode())],
    )


def drop_unused_sources(db: Database) -> None:
    db.execute("DELETE FROM sources WHERE fingerprint NOT IN (SELECT value FROM finished_runs, json_each(sources))")
