"""Rewrites the turns of speech in resources/reader/idioms.toml into the operators that the reader's grammar knows."""

import re
import tomllib
from functools import cache

from receipts_core.bundled import RESOURCES

_SLOTS = {
    "{object}": r"((?:[^\s,;]+ ){0,8}?(?!(?:the|an?|our|for|of|to|on|in|with) )[^\s,;]+ )",
    "{link}": r"(?:for|from|and|or|to|in|on|at|by|of|with|who|that)\b",
    "{end}": r"(?= *$|[,.;]| (?:for|from|and|or|to|in|on|at|by|so|because|of|again|where|nationwide|forever)\b)",
}


@cache
def _idioms(section: str) -> list[tuple[re.Pattern[str], str]]:
    listed = tomllib.loads((RESOURCES / "reader" / "idioms.toml").read_text(encoding="utf-8"))
    return [
        (re.compile(re.sub(r"\{[a-z]+}", lambda slot: _SLOTS[slot[0]], pattern), re.IGNORECASE), plain)
        for pattern, plain in (*listed[section], *listed["shared"])
    ]


def _rewritten(sentence: str, section: str) -> str:
    for pattern, plain in _idioms(section):
        sentence = pattern.sub(plain, sentence)
    return " ".join(sentence.split())


def plain_legislation(sentence: str) -> str:
    return _rewritten(sentence, "legislation")


def plain_promise(clause: str) -> str:
    return _rewritten(clause, "promises")
