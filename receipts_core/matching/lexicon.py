"""The word lists of resources/reader/lexicon.toml, inflected and indexed."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from receipts_core.bundled import RESOURCES
from receipts_core.english.words import stems, words

Tags = frozenset[str]
"""The names of the lists that a word or phrase is in, such as "verbs.reversing"."""
_LONGEST_PHRASE = 4


def _plural(word: str) -> str:
    if word.endswith(("s", "sh", "ch", "x", "z")):
        return word + "es"
    return word[:-1] + "ies" if word.endswith("y") and word[-2] not in "aeou" else word + "s"


def _verb_forms(verb: str) -> set[str]:
    """A few of these are not words ("limitted"), which does no harm."""
    roots = {verb.removesuffix("e"), verb + verb[-1]}
    return {verb, _plural(verb), verb + "ing", verb[:-1] + "ied", *(r + end for r in roots for end in ("ed", "ing"))}


class Lexicon:
    def __init__(self, lists: dict[str, dict[str, Any]]) -> None:
        tags: dict[tuple[str, ...], set[str]] = defaultdict(set)
        self.infinitives: set[str] = set()
        for name, listed in lists["verbs"].items():
            for verb, *particles in map(words, listed.split(",")):
                self.infinitives.add(verb)
                for form in _verb_forms(verb) | set(words(lists["irregular"].get(verb, ""))):
                    tags[form, *particles].add(f"verbs.{name}")
        for section in ("nouns", "empty", "grammar"):
            for name, listed in lists[section].items():
                for *modifiers, head in map(words, listed.split(",")):
                    for form in {head} if section == "grammar" else {head, _plural(head)}:
                        tags[*modifiers, form].add(f"{section}.{name}")
        self._tags = {phrase: frozenset(found) for phrase, found in tags.items()}
        groups = [tuple(listed.split(", ")) for listed in lists["synonyms"]["same"]]
        self._synonyms = {stems(word): group for group in groups for word in group}

    def tags(self, *phrase: str) -> Tags:
        """Of a word, or a phrase of several, in lower case."""
        return self._tags.get(phrase, frozenset())

    def phrase_length(self, lowered: Sequence[str]) -> int:
        """How many of these words, counted from the first, make one entry ("roll back")."""
        return next((n for n in range(min(_LONGEST_PHRASE, len(lowered)), 1, -1) if self.tags(*lowered[:n])), 1)

    def synonyms(self, word: str) -> tuple[str, ...]:
        return self._synonyms.get(stems(word), (word,))

    def synonym_groups(self, stemmed: tuple[str, ...]) -> Iterator[tuple[int, tuple[str, ...]]]:
        """The position of each word that has synonyms, alone or with its neighbour, and those synonyms."""
        for start in range(len(stemmed)):
            for phrase in (stemmed[start : start + 1], stemmed[start : start + 2]):
                if group := self._synonyms.get(phrase):
                    yield from ((start + n, group) for n in range(len(phrase)))

    def is_searchable(self, word: str) -> bool:
        """Whether the word can name a subject, as "ferry" can and "repeal" cannot."""
        return all(tag.startswith("nouns.") and tag != "nouns.reversing" for tag in self.tags(word.lower()))


@cache
def lexicon() -> Lexicon:
    return Lexicon(tomllib.loads((RESOURCES / "reader" / "lexicon.toml").read_text(encoding="utf-8")))
