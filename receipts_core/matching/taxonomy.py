"""Topics under the Library of Congress's policy areas, with their everyday and official vocabulary.

The taxonomy holds words. It never holds the direction of a bill.
"""

import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from receipts_core.bundled import RESOURCES
from receipts_core.english.words import stem, stems, words


@dataclass(frozen=True)
class Topic:
    area: str
    name: str
    related: tuple[str, ...]
    """Keywords that help a search, and are not synonyms."""


@dataclass(frozen=True, eq=False)
class Concept:
    """One thing, by all its names."""

    names: tuple[str, ...]
    topic: Topic


@dataclass(frozen=True)
class Mention:
    concept: Concept
    start: int
    end: int
    """In words."""


class Taxonomy:
    def __init__(self, topics: Sequence[Topic], concepts: Sequence[Concept]) -> None:
        self.topics = topics
        self._phrases: dict[tuple[str, ...], Concept] = {}
        self._acronyms: dict[str, Concept] = {}
        for concept in concepts:
            for name in concept.names:
                # An acronym must be in capitals, or ICE would be ice and WHO would be who.
                if name.isupper() and len(parts := words(name)) == 1:
                    self._acronyms.setdefault(parts[0], concept)
                else:
                    self._phrases.setdefault(stems(name), concept)
        self._beginnings = {phrase[:n] for phrase in self._phrases for n in range(1, len(phrase) + 1)}
        related = (word for topic in topics for keyword in topic.related for word in stems(keyword))
        self._vocabulary = {*related, *(word for phrase in self._phrases for word in phrase)}

    def topic(self, area: str | None, name: str | None) -> Topic | None:
        return next((topic for topic in self.topics if (topic.area, topic.name) == (area, name)), None)

    def mentions(self, text: Sequence[str]) -> Iterator[Mention]:
        """Every name of a concept in a list of words, overlapping ones included, the longest first at each place."""
        stemmed = tuple(map(stem, text))
        for start, word in enumerate(text):
            end = start
            while end < len(text) and stemmed[start : end + 1] in self._beginnings:
                end += 1
            for stop in range(end, start, -1):
                if concept := self._phrases.get(stemmed[start:stop]):
                    yield Mention(concept, start, stop)
            if concept := self._acronyms.get(word) or self._acronyms.get(word.removesuffix("s")):
                yield Mention(concept, start, start + 1)

    def longest_mentions(self, text: Sequence[str]) -> list[Mention]:
        return longest(self.mentions(text))

    def names_of(self, name: str) -> tuple[str, ...]:
        """The name itself, and then every other that the taxonomy has for the same thing."""
        split = words(name)
        whole = (each.concept for each in self.mentions(split) if (each.start, each.end) == (0, len(split)))
        return (name, *(other for concept in whole for other in concept.names))

    def knows(self, word: str) -> bool:
        """The word is in some name or keyword, so it is likely to be a word of policy and not of rhetoric."""
        return stem(word) in self._vocabulary

    def is_acronym(self, word: str) -> bool:
        return word in self._acronyms

    def topic_of(self, text: str) -> Topic | None:
        """The topic whose names take up the most of the text."""
        letters: Counter[Topic] = Counter()
        split = words(text)
        for mention in self.longest_mentions(split):
            letters[mention.concept.topic] += len(" ".join(split[mention.start : mention.end]))
        return letters.most_common(1)[0][0] if letters else None


def longest(mentions: Iterable[Mention]) -> list[Mention]:
    """Those that do not overlap, a longer name taking precedence."""
    taken: set[int] = set()
    chosen = []
    for mention in sorted(mentions, key=lambda mention: mention.start - mention.end):
        if taken.isdisjoint(places := range(mention.start, mention.end)):
            taken.update(places)
            chosen.append(mention)
    return sorted(chosen, key=lambda mention: mention.start)


@cache
def taxonomy() -> Taxonomy:
    topics, concepts = [], []
    for path in sorted((RESOURCES / "taxonomy").glob("*.toml")):
        area = tomllib.loads(path.read_text(encoding="utf-8"))
        for entry in area["topics"]:
            topic = Topic(area["area"], entry["name"], tuple(entry.get("related", ())))
            topics.append(topic)
            concepts += [Concept(tuple(names), topic) for names in entry["same"]]
    return Taxonomy(topics, concepts)
