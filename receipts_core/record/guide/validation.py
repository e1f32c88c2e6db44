"""Validating a guide entry against the record and against the other entries on its roll calls."""

import re
from collections.abc import Iterable

from receipts_core.record.database import Record
from receipts_core.record.guide.entry import Entry
from receipts_core.record.guide.guide import Guide, is_about_item
from receipts_core.record.guide.passage import Passage, passage_of
from receipts_core.record.senate.items import Item, item_id
from receipts_core.text.phrases import padded_words

# The search gives such ids to sections and to newer votes, which have no entry.
_RESERVED = re.compile(r"paragraph-\d+|from-\d{4}-\d\d-\d\d")
_WORDS_IN_AN_ID = 3


def item_of(record: Record, rollcall_ids: Iterable[str]) -> Item | None:
    """The text as it was at the last of these roll calls, with all of them that were on its number."""
    votes = record.rollcalls_by_id(rollcall_ids)
    texts = record.texts(item_id(votes[0]) or "") if votes else []
    held = [(text, vote) for text in texts for vote in text.rollcalls if vote in votes]
    return held[-1][0].model_copy(update={"rollcalls": tuple(vote for _, vote in held)}) if held else None


def exact_passage(entry: Entry, item: Item) -> Passage | None:
    """The entry's passage, only if its exact words are there. Unlike `passage_of`, it never falls back to the title."""
    passage, pointer = passage_of(entry, item), padded_words(entry.passage)
    is_there = passage and (pointer == " title " or (pointer.strip() and pointer in padded_words(passage.paragraph)))
    return passage if is_there else None


def is_outside_record(entry: Entry, record: Record) -> bool:
    """Whether none of the entry's roll calls is in this real record. A later record may have them."""
    return not record.manifest.sample and not record.rollcalls_by_id(entry.rollcalls)


def fault_of(entry: Entry, record: Record, guide: Guide) -> str | None:
    """Why the entry may not join the guide, or None."""
    votes, item = record.rollcalls_by_id(entry.rollcalls), item_of(record, entry.rollcalls)
    if item is None:
        return f"the loaded record has no bill, amendment or nomination for roll call {entry.rollcalls[0]}"
    if entry.withdrawn:
        return conflict_of(entry, guide)
    if stray := next((vote for vote in votes if vote not in item.rollcalls), None):
        return f"roll call {stray.id} was not on {item.label}"
    if not is_about_item(entry, item.id) or _RESERVED.fullmatch(entry.id.rpartition("#")[2]):
        return f"its id must be {item.id.partition('@')[0]}, or that with “#” and a word or two"
    others = (other for rollcall in entry.rollcalls for other in guide.on(rollcall) if other.id != entry.id)
    if same := next((other for other in others if padded_words(other.yea) == padded_words(entry.yea)), None):
        return f"{same.id} says the same already"
    if padded_words(entry.yea) == padded_words(entry.nay):
        return "it says the same of a Yea and a Nay"
    if entry.kind == "provision" and padded_words(entry.passage) == " title ":
        return "a provision must point to its section or to words of the summary, not to the title"
    if not exact_passage(entry, item):
        return f"“{entry.passage}” is not in the titles or summary of {item.label}"
    return conflict_of(entry, guide)


def conflict_of(entry: Entry, guide: Guide) -> str | None:
    """Why this change would leave a roll call with provisions but no entry on its whole text, or None."""
    earlier = guide.entries.get(entry.id)
    for rollcall in (*entry.rollcalls, *(earlier.rollcalls if earlier else ())):
        after = [other for other in guide.on(rollcall) if other.id != entry.id]
        after += [entry] if rollcall in entry.rollcalls and not entry.withdrawn else []
        if after == [entry] and entry.kind == "provision":
            return f"roll call {rollcall} needs an entry on its whole text before one on a provision"
        if after and all(other.kind == "provision" for other in after):
            return f"provisions such as {after[0].id} need an entry on the whole text of roll call {rollcall}"
    return None


def new_id(item: Item, topic: str, kind: str, taken: Iterable[str]) -> str:
    """An unused id: the item's own for its first entry, and after that with "#" and words from the topic."""
    number, taken = item.id.partition("@")[0], set(taken)
    if kind != "provision" and number not in taken:
        return number
    named = f"{number}#{'-'.join(re.findall(r'[a-z]+', topic.lower())[:_WORDS_IN_AN_ID]) or 'part'}"
    ids = (named, *(f"{named}-no{count}" for count in range(2, len(taken) + 3)))
    return next(each for each in ids if each not in taken)
