"""Finding the official words that an entry's `passage` points to."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from receipts_core.record.guide.entry import Entry
from receipts_core.record.senate.items import Item

_SECTION = re.compile(r"\(?Sec\. ?(\d+[A-Za-z]?)\)?", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\bSec)(?<!\bNo)(?<!\b[ei]\.[ge])(?<!\bRes)(?<!\bCon)[.;]\s+(?=[A-Z(])")


class Passage(NamedTuple):
    paragraph: str
    quote: str
    """The sentence of it that was pointed to."""
    section: str | None = None


def sentences_of(paragraph: str) -> list[str]:
    """Split a paragraph into sentences, each an exact substring of it."""
    starts = [0, *(end.end() for end in _SENTENCE_END.finditer(paragraph)), len(paragraph)]
    return [paragraph[start:end].strip() for start, end in pairwise(starts)]


@lru_cache(maxsize=64)
def paragraphs_of(summary: str) -> tuple[str, ...]:
    return tuple(paragraph.strip() for paragraph in summary.split("\n") if paragraph.strip())


class _Summary:
    """A summary prepared for repeated look-ups. A big bill's has a hundred entries looked up at every search."""

    def __init__(self, summary: str) -> None:
        self.paragraphs = paragraphs_of(summary)
        self._lowered = [paragraph.lower() for paragraph in self.paragraphs]
        openings = ((_SECTION.match(paragraph), paragraph) for paragraph in reversed(self.paragraphs))
        self.sections = {opening[1].lower(): paragraph for opening, paragraph in openings if opening}

    def containing(self, words: str) -> Iterator[str]:
        longest = max(re.findall(r"\w+", words.lower()), key=len, default="")
        return (paragraph for paragraph, low in zip(self.paragraphs, self._lowered, strict=True) if longest in low)


_summary = lru_cache(maxsize=64)(_Summary)


@lru_cache(maxsize=2048)
def _pointer_pattern(pointer: str) -> re.Pattern[str]:
    """A pattern that matches these words with any punctuation or spacing, in which sources differ."""
    return re.compile(r"\b" + r"\W+".join(re.findall(r"\w+", pointer)) + r"\b", re.IGNORECASE)


def passage_of(entry: Entry, item: Item) -> Passage | None:
    """The passage that the entry points to. Failing that, a whole text gets its title and a provision gets None."""
    votes = [vote for vote in item.rollcalls if vote.id in entry.rollcalls]
    titles = [item.title, item.official_title]
    of_votes = [words for vote in votes for words in (vote.description, vote.title) if words not in titles]
    headings = [*of_votes, *titles] if entry.old_title else [*titles, *of_votes]
    if entry.passage.lower() != "title":
        pointer, summary = _pointer_pattern(entry.passage), _summary(item.summary or "")
        section = _SECTION.fullmatch(entry.passage)
        # A section is cited in other sections too, and only its own paragraph opens with the number.
        opened = summary.sections.get(section[1].lower()) if section else None
        for place in chain(filter(None, [opened]), summary.containing(entry.passage), filter(None, headings)):
            if found := pointer.search(place):
                return Passage(place, _sentence_at(place, found), section_of(place, summary.paragraphs))
    if entry.kind == "provision" and entry.passage.lower() != "title":
        return None
    return next((Passage(heading, heading) for heading in headings if heading), None)


def _sentence_at(paragraph: str, found: re.Match[str]) -> str:
    return next((sentence for sentence in sentences_of(paragraph) if found[0] in sentence), paragraph)


def section_of(paragraph: str, summary: tuple[str, ...]) -> str | None:
    """The section that the paragraph is in, as "Sec. 12". The search back stops at a heading in capitals."""
    if paragraph not in summary:
        return None
    for earlier in reversed(summary[: summary.index(paragraph) + 1]):
        if opening := _SECTION.match(earlier):
            return f"Sec. {opening[1]}"
        if earlier.isupper():
            break
    return None
