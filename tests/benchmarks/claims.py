"""Scores the briefing desk, offline, on the project's own labelled claims.

    python -m tests.benchmarks.claims tests/briefing/sets/mixed.txt [--misses]

RECEIPTS_HOME must hold the local models. A set is blocks parted by a blank line, after a first line that describes it.
Each block is a source and then its claims: "+" before one that it bears out, and "-" before one that it does not.
"""

import argparse
import asyncio
from pathlib import Path

from receipts_core.briefing import pipeline
from receipts_core.briefing.documents import pasted
from receipts_core.briefing.evaluation import evaluate
from receipts_core.briefing.readers.local_model import LocalModel
from receipts_core.briefing.readers.offline import OfflineReader
from receipts_core.briefing.result import read_result
from receipts_core.briefing.similarity import EmbeddedSimilarity
from receipts_core.disk.home import Home
from receipts_core.trace.events import RunStarted
from receipts_core.trace.tracer import final

MARKS = ("+ ", "- ")


def labelled(path):
    """Each claim, with its source and whether the source bears it out."""
    for block in path.read_text(encoding="utf-8").strip().split("\n\n")[1:]:
        lines = block.split("\n")
        source = "\n".join(line for line in lines if not line.startswith(MARKS))
        yield from ((line[2:], source, line[0] == "+") for line in lines if line.startswith(MARKS))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("set", type=Path)
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()
    home = Home.default()
    similarity = EmbeddedSimilarity(home.search_model)
    reader, verdicts = OfflineReader(LocalModel(home.reader), similarity), []
    for claim, source, is_true in labelled(args.set):
        opening = RunStarted(run_id="benchmark", desk="briefing", kind="claim", question=claim)
        events = pipeline.check(opening, pasted(claim), [pasted(source, "Source")], reader, None, similarity)
        result = read_result(asyncio.run(final(events)).result)
        verdicts.append((is_true, result.verdict))
        if args.misses and is_true != (result.verdict == "verified"):
            print(f"{'+' if is_true else '-'} {claim}\n  {result.reason}")
    print(*evaluate(verdicts).sentences, sep="\n")


if __name__ == "__main__":
    main()
