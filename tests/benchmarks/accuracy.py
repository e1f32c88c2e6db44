"""Scores the offline reader on the project's own labelled promises.

    python -m tests.benchmarks.accuracy tests/sets/fresh-b.jsonl [--misses] [--no-entries] [--titles-only]

RECEIPTS_HOME must hold the real record. A row names no senator, since its words are invented: it is put to one who
voted Yea and one who voted Nay, chosen by a hash, and nothing is saved.
"""

import argparse
import asyncio
import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

from receipts_core.disk.files import fingerprint
from receipts_core.matching.tuning import CONFIDENCE_FLOOR
from receipts_core.promise import pipeline
from receipts_core.promise.case import Promise
from receipts_core.promise.question import Question
from receipts_core.promise.result import PromiseResult
from receipts_core.record.guide.guide import Guide
from receipts_core.record.guide.search import GuideSearch
from receipts_core.record.senate.acts import member_of
from receipts_core.record.senate.procedure import classify
from receipts_core.trace.tracer import final
from receipts_core.workspace.readers.matching import library_of
from receipts_core.workspace.readers.promise_readers import promise_readers
from receipts_core.workspace.workspace import Workspace

_NO_SUMMARY = {"summary": None, "summaries": ()}


def voters(record, row):
    """A senator from each side, with the right reading. Leaders, and those who changed sides, have no one label."""
    votes = [record.rollcall(key) for key in row["rollcalls"]]

    def sides(bioguide):
        return {classify(vote).yea * {"Yea": 1, "Nay": -1}.get(vote.positions.get(bioguide), 0) for vote in votes} - {0}

    for position in ("Yea", "Nay"):
        voted_so = [record.senators[key] for key, cast in votes[0].positions.items() if cast == position]
        if steady := [s for s in voted_so if not s.leadership and len(sides(s.bioguide)) == 1]:
            chosen = min(steady, key=lambda senator: fingerprint(senator.bioguide + row["topic"]))
            yield chosen, "KEPT" if (position == "Yea") == (row["yea"] == "for") else "BROKE"


def library_for(workspace, rows, args):
    """Without their entries, the set's votes are as votes newer than the guide would be."""
    library, record = library_of(workspace, offline=True), workspace.record
    labelled = {key for row in rows for key in row["rollcalls"]} if args.no_entries else set()
    entries = [entry for entry in library.guide.entries if labelled.isdisjoint(entry.rollcalls)]
    if args.titles_only:
        whole, entries = record.measure, []
        record.measure = lambda key: (measure := whole(key)) and measure.model_copy(update=_NO_SUMMARY)
    return replace(library, guide=GuideSearch(Guide(entries), record, library.guide.vectors))


async def check(workspace, library, text, senator):
    question = Question("", Promise(text=text), member_of(senator), senator.name, "", sample=False)
    events = pipeline.check(question, library, promise_readers(workspace, offline=True))
    return PromiseResult.model_validate((await final(events)).result)


async def tally(workspace, library, rows, misses):
    counts = Counter()
    for row in rows:
        for senator, truth in voters(workspace.record, row):
            result = await check(workspace, library, row["text"], senator)
            cards = [card for card in result.evidence if any(vote.id in row["rollcalls"] for vote in card.rollcalls)]
            sure = [card for card in cards if card.weight and card.confidence >= CONFIDENCE_FLOOR]
            counts.update(
                {f"{senator.party}_checks": 1, f"{senator.party}_right": result.reading == truth},
                checks=1,
                found=any(vote.id in row["rollcalls"] for card in (*cards, *result.leads) for vote in card.rollcalls),
                right=result.reading == truth,
                wrong=result.reading in {"KEPT", "BROKE"} - {truth},
                sure_cards=len(sure),
                sure_cards_right=sum((card.alignment == "CONSISTENT") == (truth == "KEPT") for card in sure),
            )
            if misses and result.reading != truth:
                print(f"want {truth}, got {result.reading} ({result.state}): {row['text']}")
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("set", type=Path)
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--no-entries", action="store_true")
    parser.add_argument("--titles-only", action="store_true", help="no guide, and no summary is read")
    args = parser.parse_args()
    rows = [json.loads(line) for line in args.set.read_text(encoding="utf-8").splitlines()]
    with Workspace() as workspace:
        n = asyncio.run(tally(workspace, library_for(workspace, rows, args), rows, args.misses))
    print(
        f"checks_n={n['checks']}",
        *(f"{name}={100 * n[name] / n['checks']:.1f}" for name in ("found", "right", "wrong")),
        *(f"right_{p.lower()}s={100 * n[f'{p}_right'] / n[f'{p}_checks']:.1f}" for p in ("Democrat", "Republican")),
        f"readings_right={n['right']}/{n['right'] + n['wrong']}",
        f"sure_cards_right={n['sure_cards_right']}/{n['sure_cards']}",
    )


if __name__ == "__main__":
    main()
