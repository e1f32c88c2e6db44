"""The one template for the text that is indexed and the text that is searched for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from receipts_core.disk.files import fingerprint
from receipts_core.record import tuning
from receipts_core.record.senate.items import Item

VERSION = 1
"""Raise it with any change to the text below: an index made with another version is not used."""

_SENTENCE_END = re.compile(r"(?<=[.;:])\s+|\n+")
_FILLER = re.compile(
    r"^(an? (original )?(bill|act|(joint |concurrent )?resolution)) |,? and for other purposes\.?$", re.I
)
_YEAR = re.compile(r"\b(of )?(19|20)\d\d\b")
_OPENING = re.compile(r"\bthis (bill|act|(joint |concurrent )?resolution)\b")


class IndexedPassage(NamedTuple):
    titles: str
    topics: str
    summary: str
    embedded: str | None
    """What the embedding model reads, if this passage is searched by meaning too."""


def render(*parts: str | None) -> str:
    """The text to embed, for a query or a passage alike."""
    cleaned = (_FILLER.sub("", " ".join(part.split())).rstrip(". ") for part in parts if part)
    return ". ".join(dict.fromkeys(part for part in cleaned if part))


def passages(item: Item) -> Iterator[IndexedPassage]:
    opening, *rest = list(_split(item.summary or "")) or [""]
    heading = render(item.title, item.official_title, *item.short_titles)
    yield IndexedPassage(
        heading, item.policy_area or "", opening, render(item.title, item.official_title, opening) or None
    )
    most = tuning.EMBEDDED_PASSAGES_VOTED if item.rollcalls else tuning.EMBEDDED_PASSAGES_UNVOTED
    for number, text in enumerate(rest, start=2):
        yield IndexedPassage(item.title, "", text, render(text) if number <= most else None)
    if item.subjects:
        yield IndexedPassage("", "; ".join(item.subjects), "", None)


def _split(summary: str) -> Iterator[str]:
    """Split a summary into passages of about `PASSAGE_WORDS`, at sentence ends where possible."""
    size = tuning.PASSAGE_WORDS
    held: list[str] = []
    for sentence in _SENTENCE_END.split(summary):
        words = sentence.split()
        if len(held) >= size // 2 and len(held) + len(words) > size:
            yield " ".join(held)
            held = []
        held += words
        while len(held) > 2 * size:
            yield " ".join(held[:size])
            held = held[size:]
    if held:
        yield " ".join(held)


def text_key(item: Item) -> str:
    """A key that is equal for items with the same text, such as a bill and its reintroduction."""
    summary = _plain(item.summary or "")
    if opening := _OPENING.search(summary, 0, 400):
        summary = summary[opening.end() :]
    else:
        summary = summary.removeprefix(_plain(item.title))
    title = _plain(render(item.title))
    if len(summary.split()) >= tuning.SAME_TEXT_WORDS:
        return fingerprint(summary.strip())[:16]
    # Many unrelated amendments give one of these as their whole purpose.
    stock = re.match(r"in the nature of a substitute|to improve the bill|of a perfecting nature|no statement of", title)
    return fingerprint(item.id if item.kind == "nomination" or stock or not title else title)[:16]


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", _YEAR.sub("", text.lower())))
