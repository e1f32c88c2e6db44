"""Citations mode, offline: how it scores with a set's real entries as the library, and how long a large check takes."""

import asyncio
import gzip
import json
import random
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from receipts_core.briefing.documents import pasted
from receipts_core.disk.home import Home
from receipts_core.trace.tracer import final
from receipts_core.workspace.checks.citations import check_citations
from receipts_core.workspace.workspace import Workspace
from tests.benchmarks.figure import SHARED, Figure
from tests.briefing.citations.retyping import STYLES, apa, bibtex

SETS = {"Walters and Wilder": ("walters-wilder.jsonl", open), "HALLMARK": ("hallmark-dev.jsonl.gz", gzip.open)}


def _outcomes(scratch, library, cited):
    (file := scratch / "library.bib").write_text("\n".join(map(bibtex, library)), "utf-8")
    listed = pasted("\n".join(f"[{number}] {entry}" for number, entry in enumerate(cited, start=1)))
    with Workspace(Home(scratch / "citations")) as workspace:
        result = asyncio.run(final(check_citations(workspace, listed, file))).result
    return [finding["outcome"] for finding in result["references"]]


def _accuracy(scratch):
    for name, (file, opener) in SETS.items():
        with opener(SHARED / "formats" / "citations" / file, "rb") as lines:
            rows = [json.loads(line) for line in lines]
        real = [row["fields"] for row in rows if row["label"] == "real"]
        for style in ("apa", "mla", "chicago"):
            outcomes = _outcomes(scratch, real, [STYLES[style](row["fields"]) for row in rows])
            matched = Counter(row["label"] for row, outcome in zip(rows, outcomes, strict=True) if outcome == "matches")
            missed = 100 * (1 - matched["real"] / len(real))
            yield Figure(f"{name}, {style}: real entries that do not match", missed, "%", 2)
            most = 60 if name == "HALLMARK" else 0
            yield Figure(f"{name}, {style}: false entries that match", matched["hallucinated"], "entries", most)


def _invented_works(count):
    chance = random.Random(1)
    vocabulary = ["".join(chance.choices("aeioubcdfglmnprst", k=chance.randint(3, 10))) for _ in range(5_000)]
    for _ in range(count):
        author, title = (" ".join(chance.choices(vocabulary, k=words)) for words in (2, 9))
        yield {"author": author.title(), "title": title.capitalize(), "year": str(chance.randint(1950, 2025))}


def measure(scratch: Path) -> Iterator[Figure]:
    if SHARED.is_dir():
        yield from _accuracy(scratch)
    seconds = []
    for works in (2_000, 20_000):
        library = list(_invented_works(works))
        started = time.process_time()
        outcomes = _outcomes(scratch, library, map(apa, library[: works // 10]))
        seconds.append(time.process_time() - started)
        assert set(outcomes) == {"matches"}
    yield Figure("2,000 references against a library of 20,000", seconds[1], "s")
    yield Figure("Citations: time for ten times the input", seconds[1] / seconds[0], "times", 12)
