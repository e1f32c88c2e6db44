"""The terms in resources/glossary.toml."""

import tomllib
from functools import cache
from typing import NamedTuple

from receipts_core.bundled import RESOURCES
from receipts_core.text.phrases import padded_words


class Term(NamedTuple):
    names: list[str]
    means: str


@cache
def glossary() -> list[Term]:
    entries = tomllib.loads((RESOURCES / "glossary.toml").read_text(encoding="utf-8"))["terms"]
    return [Term(**entry) for entry in entries]


def terms_in(text: str) -> list[Term]:
    words = padded_words(text)
    return [term for term in glossary() if any(padded_words(name) in words for name in term.names)]


def term_called(name: str) -> Term | None:
    said = {padded_words(name), padded_words(name.removesuffix("s"))}
    return next((term for term in glossary() if said & set(map(padded_words, term.names))), None)
