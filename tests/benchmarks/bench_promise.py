"""A warm check on the real record, saved as usual, beside the bare passes of the model that it needed."""

import asyncio
import json
import statistics
import time

from receipts_core.disk.home import Home
from receipts_core.matching.local_reader.reader import LocalReader
from receipts_core.matching.word_reader import goals, legislation, reader, tokens
from receipts_core.trace.events import SourceKept
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.readers.matching import guide_of, offline_reader
from receipts_core.workspace.records import import_record
from receipts_core.workspace.workspace import Workspace
from tests.benchmarks.figure import SHARED, Figure
from tests.benchmarks.models import borrow_models


def _since(started):
    return 1000 * (time.perf_counter() - started)


async def _check(workspace, text, senator):
    """Milliseconds to the first card, to the answer, and for the same passes of the model alone."""
    # Warm means that the record and models are open, not that this promise or these bills were read before.
    for remembered in (goals.goals_in, legislation.legislation, tokens.tokenise, reader._compare):
        remembered.cache_clear()
    if vectors := guide_of(workspace).vectors:
        vectors.of.cache_clear()
    local = offline_reader(workspace)
    answers = local.model._answers if isinstance(local, LocalReader) else {}
    answers.clear()
    first, started = None, time.perf_counter()
    async for event in check_promise(workspace, text, senator, offline=True):
        first = first or (_since(started) if isinstance(event, SourceKept) else None)
    whole, started = _since(started), time.perf_counter()
    for question in answers:
        local.model._encoder.logits([question])
    return first or whole, whole, _since(started)


def _figures(workspace, rows, models):
    asyncio.run(_check(workspace, "I will raise the minimum wage", rows[0]["senator"]))
    first, whole, bare = zip(
        *(asyncio.run(_check(workspace, row["text"], row["senator"])) for row in rows), strict=True
    )
    yield Figure(f"First cards ({models}), 95th percentile", statistics.quantiles(first, n=20)[-1], "ms", 150)
    yield Figure(f"The answer ({models}), median", statistics.median(whole), "ms")
    yield Figure(f"The answer ({models}), 95th percentile", statistics.quantiles(whole, n=20)[-1], "ms", 700)
    if models != "no models":
        yield Figure("A check against its bare model passes", sum(whole) / sum(bare), "times", 1.5)


def measure(scratch):
    lines = [(SHARED / "sets" / f"{name}.jsonl").read_text(encoding="utf-8") for name in ("promises", "positions")]
    rows = list({row["text"]: row for row in map(json.loads, "".join(lines).splitlines())}.values())
    with Workspace(Home(scratch / "promise")) as workspace:
        import_record(workspace, SHARED / "record")
        yield from _figures(workspace, rows, "no models")
        yield from _figures(workspace, rows, borrow_models(workspace))
        started = time.perf_counter()
        asyncio.run(_check(workspace, "A B " * 500, rows[0]["senator"]))
        yield Figure("A promise of “A B ” repeated to the limit", _since(started) / 1000, "s", 10)
