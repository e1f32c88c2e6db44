"""English words, reduced to what two texts can be compared by."""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

_WORD = re.compile(r"[^\W_]+")
_FUNCTION_WORDS = frozenset(
    "a an and are as at be by for from in into is it its of on or such that the this to under which with".split()  # noqa: SIM905
)
# The stemmer would make each of these the same as an unrelated word: housing and House, important and import.
_KEPT_APART = re.compile(
    r"(?P<housing>housing)|(?P<important>importan(?:t|ce))|(?P<community>communit(?:y|ies))|(?P<securities>securities)"
    r"|(?P<university>universit(?:y|ies))|(?P<publication>publications?)|(?P<organs>organs?)|(?P<generic>generics?)"
    r"|(?P<customs>customs)|(?P<internal>internal)|(?P<assistant>assistants?)"
)
# A stemmer holds state, so each thread has its own.
_stemmers = threading.local()


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    """The part that a word's forms share: "tax" for "Taxes" and "taxing"."""
    if kept_apart := _KEPT_APART.fullmatch(word.lower()):
        return kept_apart.lastgroup or word
    return snowball_stem(unaccented(word).lower())


def snowball_stem(word: str) -> str:
    """The Snowball stem of a lower-case word, with none of the exceptions that `stem` makes."""
    if not hasattr(_stemmers, "english"):
        _stemmers.english = Stemmer.Stemmer("english")
    return str(_stemmers.english.stemWord(word))


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def words(text: str) -> list[str]:
    # "U.S." is one word, and a possessive is the same word as its owner.
    return _WORD.findall(re.sub(r"(?<=\b[A-Z])\.(?=[A-Z]\b)|['’]s\b", "", text))


def stems(text: str) -> tuple[str, ...]:
    return tuple(map(stem, words(text)))


def content_stems(text: str) -> set[str]:
    return {stem(word) for word in words(text) if word.lower() not in _FUNCTION_WORDS}
