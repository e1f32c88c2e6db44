"""The word lists in resources/briefing/lexicon.toml, by stem."""

import tomllib
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from receipts_core.bundled import RESOURCES
from receipts_core.english.words import snowball_stem

Stems = frozenset[str]


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "briefing" / "lexicon.toml").read_text(encoding="utf-8"))


@cache
def _base_forms() -> dict[str, str]:
    entries = (entry.split() for entry in f"{_lists()['verb_forms']},{_lists()['forms']}".split(","))
    return {form: base for base, *forms in entries for form in forms}


@cache
def function_words() -> frozenset[str]:
    return frozenset(_lists()["function"].split())


@cache
def past_forms() -> frozenset[str]:
    return frozenset(form for entry in _lists()["verb_forms"].split(",") for form in entry.split()[1:])


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """The same for "Café" and "cafes", "bought" and "buying", "organise" and "organize"."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    plain = "".join(letter for letter in letters if letter.isalnum())
    plain = _base_forms().get(plain, plain)
    if len(plain) > 5:
        plain = plain.replace("iz", "is").replace("our", "or").replace("yz", "ys")
    return snowball_stem(plain)


@dataclass(frozen=True)
class Lexicon:
    light: Stems
    symmetric: Stems
    once: Stems
    measures: Stems
    whole: Stems
    sections: Stems
    narrowing: Stems
    column_words: Stems
    negative: Stems
    comparing: Stems
    corporate: Stems
    titles: Stems
    known: Stems
    places: dict[str, Stems]
    synonyms: dict[str, Stems]
    opposites: dict[str, Stems]
    rivals: dict[str, Stems]

    @property
    def rises(self) -> Stems:
        return self.alike(stem("rise"))

    @property
    def movements(self) -> Stems:
        return self.rises | self.alike(stem("fall"))

    def alike(self, word: str) -> Stems:
        return self.synonyms.get(word) or frozenset([word])


def _stems(words: str) -> Stems:
    return frozenset(map(stem, words.split()))


def _exclusions(lines: list[str]) -> dict[str, Stems]:
    """From "a b | c | d", that a and b each exclude c and d."""
    excluded: dict[str, Stems] = defaultdict(frozenset)
    for line in lines:
        sides = [_stems(side) for side in line.split("|")]
        for side in sides:
            for word in side:
                excluded[word] |= frozenset().union(*sides) - side
    return dict(excluded)


@cache
def lexicon() -> Lexicon:
    lists = _lists()
    opposed, rival = lists["opposites"].strip().split("\n"), lists["rivals"].strip().split("\n")
    measures = lists["measures"].strip().replace("\n", " | ")
    rivals = _exclusions([*opposed, *rival, measures])
    groups = [*lists["synonyms"].replace("\n", ",").split(","), *"|".join([*opposed, *rival, measures]).split("|")]
    synonyms: dict[str, Stems] = defaultdict(frozenset)
    for group in map(_stems, groups):
        for word in group:
            synonyms[word] |= group
    light = _stems(lists["light"])
    return Lexicon(
        light=light,
        symmetric=_stems(lists["symmetric"]),
        once=_stems(lists["once"]),
        measures=_stems(measures.replace("|", " ")),
        whole=_stems(lists["whole"]),
        narrowing=_stems(lists["narrowing"]),
        column_words=_stems(lists["column_words"]),
        negative=_stems(lists["negative"]),
        sections=_stems(lists["sections"]),
        comparing=_stems(f"{lists['comparing']} {opposed[0].replace('|', ' ')}"),
        titles=_stems(lists["titles"]),
        corporate=_stems(lists["corporate"]),
        places={word: group for group in map(_stems, lists["places"].split(",")) for word in group},
        known=light.union(synonyms, _stems(lists["narrowing"])),
        synonyms=dict(synonyms),
        # A word with two senses may be listed both with and against another. Then they are not at odds.
        opposites={word: others - synonyms[word] for word, others in _exclusions(opposed).items()},
        rivals={word: others - synonyms[word] for word, others in rivals.items()},
    )
