"""The training data as the model is shown it. Every promise in it is invented and model-labelled."""

import csv
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from receipts_core.disk.files import fingerprint
from receipts_core.matching.local_reader import inputs
from receipts_core.matching.local_reader.model import BREADTHS, FORMS, KINDS, SIDES
from receipts_core.record.database import Record
from receipts_core.record.guide.entry import Entry
from receipts_core.record.guide.guide import bundled_entries
from receipts_core.record.guide.passage import paragraphs_of

HERE = Path(__file__).parent
UNLABELLED = -100
_OFFICIAL_SHARE, _NAY_SHARE = 0.3, 0.08
_SEEN_AGAIN = 6
# The published model has only ever read pairs, and takes longer to learn to sort a statement alone.
_STATEMENT_REPEATS = 3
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


class Examples(NamedTuple):
    first: list[Example]
    second: list[Example]
    """Harder pairs, with a share of the first pass again so that it is not forgotten."""
    calibration: list[Example]
    """Never trained on: a share of all the promises, and more of those on the texts left out."""


def promises(folder: str = "first-pass") -> Iterator[Promise]:
    for file in sorted((HERE / folder).glob("*.txt")):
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


def _pair(promise: Promise, record: Record, entry: Entry | None, chance: random.Random, second_pass: bool) -> Example:
    """The first pass never shows an entry's other names, so that the model learns to read its sides."""
    label, roll = promise.label, chance.random()
    if " to be " in promise.about:
        text = inputs.nominee_side(promise.about)
    elif (entry is None or roll < _OFFICIAL_SHARE) and (official := _official(record, promise.about, entry, chance)):
        text = official
    elif roll > 1 - _NAY_SHARE:
        text, label = inputs.nay_side(entry), _FLIPPED[label]
    else:
        text = inputs.yea_side(entry) + (inputs.also_called(entry, promise.text) if second_pass else "")
    return Example((text, promise.text), (SIDES.index(label), UNLABELLED, UNLABELLED, UNLABELLED))


def _statements(folder: str) -> list[Example]:
    def labelled(row: dict[str, str]) -> Example:
        heads = zip((KINDS, BREADTHS, FORMS), (row["kind"], row["breadth"], row["form"]), strict=True)
        labels = (names.index(name) if name in names else UNLABELLED for names, name in heads)
        return Example((row["statement"],), (UNLABELLED, *labels))

    with (HERE / folder / "statements.tsv").open(encoding="utf-8") as file:
        return [labelled(row) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]


def examples(record: Record) -> Examples:
    entries, unseen = {entry.id: entry for entry in bundled_entries(False)}, left_out()
    first_chance, second_chance = random.Random(0), random.Random(1)
    found = Examples([], [], [])
    for folder in ("first-pass", "second-pass"):
        for promise in promises(folder):
            entry, newer = entries.get(promise.about), promise.about.partition("#")[0] in unseen
            example = _pair(promise, record, entry, second_chance, second_pass=True)
            if _one_in(4 if newer else 24, promise.text):
                found.calibration.append(example)
            elif not newer and folder == "second-pass":
                found.second.append(example)
            elif not newer:
                found.first.append(_pair(promise, record, entry, first_chance, second_pass=False))
                found.second.extend([example] * _one_in(_SEEN_AGAIN, f"again {promise.text}"))
                if promise.label != "other" and _one_in(23, promise.text):
                    found.first.append(Example((promise.text,), (UNLABELLED, KINDS.index("policy"), *[UNLABELLED] * 2)))
        for example in _statements(folder):
            if _one_in(8, example.texts[0]):
                found.calibration.append(example)
            else:
                found.first.extend([example] * (folder == "first-pass"))
                found.second.extend([example] * _STATEMENT_REPEATS)
    return found
