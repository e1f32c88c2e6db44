"""Invented texts for the offline reader."""

from receipts_core.matching.proposals import Text
from receipts_core.matching.word_reader.reader import read


def amendment(purpose):
    return Text(item_id="samdt1-119", kind="amendment", label="S.Amdt. 1", title=purpose)


def bill(*passages, title="Harbor Act"):
    return Text(item_id="s1-119", kind="measure", label="S. 1", title=title, passages=passages)


def disapproval(name, *passages):
    title = f'A joint resolution disapproving the rule submitted by the Harbor Board relating to "{name}".'
    lead = f"This joint resolution nullifies the rule titled {name} and published on May 1, 2024."
    return bill(*([" ".join([lead, *passages])] if passages else []), title=title)


def direction(promise, text):
    return effect(promise, text).direction


def relevance(promise, text):
    return read(promise, text)[0]


def effect(promise, text):
    return read(promise, text)[1]
