"""Rewrites the turns of speech in resources/reader/idioms.toml into plain verbs."""

import re
import tomllib
from functools import cache
from typing import Literal

from receipts_core.bundled import RESOURCES
from receipts_core.english.negation import CONTRACTED_NOT

_SLOTS = {
    "{not}": CONTRACTED_NOT,
    "{object}": r"((?:[^\s,;]+ ){0,8}?(?!(?:the|an?|our|for|of|to|on|in|with) )[^\s,;]+ )",
    "{link}": r"(?:for|from|and|or|to|in|on|at|by|of|with|who|that)\b",
    "{end}": r"(?= *$|[,.;]| (?:for|from|and|or|to|in|on|at|by|so|because|of|again|where|nationwide|forever)\b)",
}


@cache
def idioms(section: str) -> list[tuple[re.Pattern[str], str]]:
    listed = tomllib.loads((RESOURCES / "reader" / "idioms.toml").read_text(encoding="utf-8"))
    return [
        (re.compile(re.sub(r"\{[a-z]+}", lambda slot: _SLOTS[slot[0]], pattern), re.IGNORECASE), plain)
        for pattern, plain in (*listed[section], *listed["shared"])
    ]


def rewritten(sentence: str, section: Literal["promises", "legislation"]) -> str:
    for pattern, plain in idioms(section):
        sentence = pattern.sub(plain, sentence)
    return " ".join(sentence.split())
