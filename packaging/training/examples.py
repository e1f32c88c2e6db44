"""The training data as the model is shown it. Every promise in it is invented and model-labelled."""

import csv
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from receipts_core.files import fingerprint
from receipts_core.matching.local_reader import inputs
from receipts_core.matching.local_reader.model import BREADTHS, FORMS, KINDS, SIDES
from receipts_core.record.database import Record
from receipts_core.record.guide.entry import Entry
from receipts_core.record.guide.guide import bundled_entries
from receipts_core.record.guide.passage import paragraphs_of

HERE = Path(__file__).parent
UNLABELLED = -100
_LABELS = {"+": "advances", "-": "hinders", "0": "other"}
_FLIPPED = {"advances": "hinders", "hinders": "advances", "other": "other"}


class Promise(NamedTuple):
    about: str
    """The id of a guide entry or of a bill that had no vote, or else the description of an invented nomination."""
    label: str
    text: str


class Example(NamedTuple):
    texts: tuple[str, ...]
    labels: tuple[int, int, int, int]
    """For the side, kind, breadth and form heads."""
    view: str


def promises(pattern: str = "*.txt") -> Iterator[Promise]:
    for file in sorted((HERE / "promises").glob(pattern)):
        about = ""
        for mark, _, text in (line.partition(" ") for line in file.read_text(encoding="utf-8").splitlines()):
            if mark == "#":
                about = text.strip()
            elif mark:
                yield Promise(about, _LABELS[mark], text.strip())


def left_out() -> set[str]:
    """A fifth of the voted texts, which stand for votes newer than the guide. Copies of a text go together."""
    entries = bundled_entries(False)
    packages = {entry.id.partition("#")[0] for entry in entries if entry.kind != "text"}
    topics = {entry.id.partition("#")[0]: entry.topic for entry in reversed(entries)}
    return {item for item, topic in topics.items() if item not in packages and _one_in(5, topic)}


def _one_in(count: int, words: str) -> bool:
    return int(fingerprint(words), 16) % count == 0


def _official(record: Record, about: str, entry: Entry | None, chance: random.Random) -> str | None:
    if entry and (entry.kind == "provision" or entry.old_title or "#" in entry.id):
        return None
    item = record.item(about)
    # A disapproval's title seldom says which way its rule cut, so a label could not be learnt from it.
    summarised = item.summary and (chance.random() < 0.6 or "disapprov" in item.title.lower())
    return inputs.official_side(
        item.title, item.official_title, paragraphs_of(item.summary or "") if summarised else ()
    )


def _pair(promise: Promise, record: Record, entry: Entry | None, chance: random.Random, official: float) -> Example:
    label, roll = promise.label, chance.random()
    if " to be " in promise.about:
        view, text = "nominee", inputs.nominee_side(promise.about)
    elif (entry is None or roll < official) and (text := _official(record, promise.about, entry, chance)):
        view = "official"
    elif roll > 0.92:
        view, text, label = "nay", inputs.nay_side(entry), _FLIPPED[label]
    else:
        view, text = "yea", inputs.yea_side(entry)
    return Example((text, promise.text), (SIDES.index(label), UNLABELLED, UNLABELLED, UNLABELLED), view)


def _statements() -> Iterator[Example]:
    with (HERE / "statements.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            heads = zip((KINDS, BREADTHS, FORMS), (row["kind"], row["breadth"], row["form"]), strict=True)
            labels = (names.index(name) if name in names else UNLABELLED for names, name in heads)
            yield Example((row["statement"],), (UNLABELLED, *labels), "statement")


def examples(record: Record) -> tuple[list[Example], list[Example]]:
    """Those to train on, and those to calibrate on: a share of the promises, and of those on the texts left out."""
    chance, entries, unseen = random.Random(0), {entry.id: entry for entry in bundled_entries(False)}, left_out()
    training, calibration = [], []
    for promise in promises():
        entry = entries.get(promise.about)
        if promise.about.partition("#")[0] in unseen:
            if _one_in(4, promise.text):
                calibration.append(_pair(promise, record, entry, chance, official=0.5))
        else:
            example = _pair(promise, record, entry, chance, official=0.3)
            (calibration if _one_in(24, promise.text) else training).append(example)
            if promise.label != "other" and _one_in(23, promise.text):
                policy = (UNLABELLED, KINDS.index("policy"), UNLABELLED, UNLABELLED)
                training.append(Example((promise.text,), policy, "statement"))
    for example in _statements():
        (calibration if _one_in(8, example.texts[0]) else training).append(example)
    return training, calibration
