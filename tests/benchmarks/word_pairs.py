"""Labelled pairs of a promise and a text, from material that no scored set shares."""

import gzip
import json
from pathlib import Path
from runpy import run_path
from typing import NamedTuple

from receipts_core.matching.proposals import Text
from receipts_core.matching.subject import mismatch
from receipts_core.matching.word_reader.interpretation import as_typed
from receipts_core.workspace.readers.matching import library_of
from tests.benchmarks.figure import SHARED

TRAINING = Path(__file__).resolve().parents[2] / "packaging" / "training"
_DIRECTIONS = {"advances": "ADVANCE", "hinders": "HINDER", "other": None}


class Pair(NamedTuple):
    promise: str
    text: Text
    direction: str | None
    """None if the text is on another subject."""


def _views(promise, candidate, direction):
    """The text as it is read with its guide entry, without it, and by its titles alone."""
    goal = as_typed(promise)
    if mismatch(goal, candidate, named=False):
        return []
    text = candidate.text_for(goal)
    views = [text]
    if candidate.has_the_summary:
        unguided = text.model_copy(update={"entry": None, "key_words": None})
        views += [unguided, unguided.model_copy(update={"passages": ()})]
    return [Pair(promise, view, direction) for view in dict.fromkeys(views)]


def pairs(workspace):
    """The reading model's training pairs, the guide's own two sides, and senators' headlines with their bills."""
    library, promises = library_of(workspace, offline=True), run_path(str(TRAINING / "examples.py"))["promises"]
    entries = library.guide.entries
    guided = {c.entry.id: c for e in entries for c in library.candidates(library.guide.item_of[e.id]) if c.entry}
    for about, label, promise in (*promises("first-pass"), *promises("second-pass")):
        if " to be " in about:
            yield Pair(
                promise, Text(item_id="pn1-119", kind="nomination", label="PN1", title=about), _DIRECTIONS[label]
            )
        else:
            yield from _views(promise, guided.get(about) or library.candidate(about), _DIRECTIONS[label])
    for candidate in guided.values():
        for side, direction in ((candidate.entry.yea, "ADVANCE"), (candidate.entry.nay, "HINDER")):
            yield from _views(f"I support {side}.", candidate, direction)[1:]
    with gzip.open(SHARED / "sets" / "headline-bills.jsonl.gz", "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            titles = {"title": row["title"], "official_title": row["official_title"]}
            passages = tuple(filter(None, (row["summary"] or "").splitlines()))
            text = Text(item_id=row["measure_id"], kind="measure", label="", passages=passages, **titles)
            if not row["in_positions"]:
                yield Pair(f"I will {row['goal'][0].lower()}{row['goal'][1:]}.", text, "ADVANCE")
