"""The word lists of resources/reader/lexicon.toml, inflected and indexed."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from receipts_core.bundled import RESOURCES
from receipts_core.english.words import stems, words

Phrase = tuple[str, ...]
_LONGEST_PHRASE = 4


def _entries(listed: str) -> list[Phrase]:
    return [tuple(words(entry)) for entry in listed.split(",")]


def _plural(word: str) -> str:
    if word.endswith(("s", "sh", "ch", "x", "z")):
        return word + "es"
    return word[:-1] + "ies" if word.endswith("y") and word[-2] not in "aeou" else word + "s"


def _verb_forms(verb: str) -> set[str]:
    """A few of these are not words ("limitted"), which does no harm."""
    roots = {verb.removesuffix("e"), verb + verb[-1]}
    return {verb, _plural(verb), verb + "ing", verb[:-1] + "ied", *(r + end for r in roots for end in ("ed", "ing"))}


def is_verb(tags: frozenset[str]) -> bool:
    return any(tag.startswith("verbs.") for tag in tags)


def is_noun(tags: frozenset[str]) -> bool:
    return any(tag.startswith("nouns.") for tag in tags)


class Lexicon:
    """Each phrase has tags, named for the lists that it is in: "verbs.reversing", "words.vague"."""

    def __init__(self, lists: dict[str, dict[str, Any]]) -> None:
        tags: dict[Phrase, set[str]] = defaultdict(set)
        for name, listed in lists["verbs"].items():
            for verb, *particles in _entries(listed):
                for form in _verb_forms(verb) | set(words(lists["irregular"].get(verb, ""))):
                    tags[form, *particles].add(f"verbs.{name}")
        for section in ("nouns", "words"):
            for name, listed in lists[section].items():
                countable = section == "nouns" or name in (
                    "transparent",
                    "vague",
                    "attributions",
                    "bystanders",
                    "bodies",
                )
                for *modifiers, head in _entries(listed):
                    for form in {head, _plural(head)} if countable else {head}:
                        tags[*modifiers, form].add(f"{section}.{name}")
        self._tags = {phrase: frozenset(found) for phrase, found in tags.items()}
        self._infinitives = {verb for listed in lists["verbs"].values() for verb, *_ in _entries(listed)}
        groups = [tuple(entry.strip() for entry in listed.split(",")) for listed in lists["synonyms"]["same"]]
        self._synonyms = {stems(word): group for group in groups for word in group}
        self._first_words = {phrase[0] for phrase in self._synonyms}

    def tags(self, word: str) -> frozenset[str]:
        return self._tags.get((word.lower(),), frozenset())

    def is_infinitive(self, word: str) -> bool:
        return word in self._infinitives

    def phrase_at(self, lowered: Sequence[str], start: int) -> tuple[int, frozenset[str]]:
        """The length and the tags of the longest entry that begins here."""
        for length in range(min(_LONGEST_PHRASE, len(lowered) - start), 0, -1):
            if tags := self._tags.get(tuple(lowered[start : start + length])):
                return length, tags
        return 1, frozenset()

    def synonyms(self, word: str) -> tuple[str, ...]:
        return self._synonyms.get(stems(word), (word,))

    def synonym_spans(self, stemmed: Sequence[str]) -> Iterator[tuple[range, str]]:
        """Where a word or phrase with synonyms stands, and the name of its group."""
        for start in (n for n, word in enumerate(stemmed) if word in self._first_words):
            for end in (start + 1, start + 2):
                if end <= len(stemmed) and (group := self._synonyms.get(tuple(stemmed[start:end]))):
                    yield range(start, end), group[0]

    def is_searchable(self, word: str) -> bool:
        """It says something of the subject, and not only of what is done to it."""
        tags = self.tags(word) - {"words.bystanders", "words.bodies"}
        return not any(tag.startswith(("words.", "verbs.")) or tag == "nouns.reversing" for tag in tags)


@cache
def lexicon() -> Lexicon:
    return Lexicon(tomllib.loads((RESOURCES / "reader" / "lexicon.toml").read_text(encoding="utf-8")))
