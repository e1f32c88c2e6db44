"""The terms in resources/glossary.toml."""

import re
import tomllib
from functools import cache
from typing import NamedTuple

from receipts_core.bundled import RESOURCES


class Term(NamedTuple):
    names: list[str]
    means: str


@cache
def glossary() -> list[Term]:
    entries = tomllib.loads((RESOURCES / "glossary.toml").read_text(encoding="utf-8"))["terms"]
    return [Term(**entry) for entry in entries]


def spaced(text: str) -> str:
    """Lower-case words with one space around each, so that `in` matches whole words only."""
    return " " + " ".join(re.findall(r"[^\W_]+", text.lower())) + " "


def terms_in(text: str) -> list[Term]:
    words = spaced(text)
    return [term for term in glossary() if any(spaced(name) in words for name in term.names)]


def term_called(name: str) -> Term | None:
    said = {spaced(name), spaced(name.removesuffix("s"))}
    return next((term for term in glossary() if said & set(map(spaced, term.names))), None)
