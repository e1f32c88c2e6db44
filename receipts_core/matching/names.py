"""The countries and presidents of resources/reader/names.toml."""

import tomllib

from receipts_core.bundled import RESOURCES
from receipts_core.matching.taxonomy import taxonomy

_NAMES = tomllib.loads((RESOURCES / "reader" / "names.toml").read_text(encoding="utf-8"))

TERMS_OF_OFFICE: dict[str, list[list[int]]] = _NAMES["presidents"]
"""The first and last year of each term, by surname."""


def countries() -> list[list[str]]:
    """For each country, every name and adjective that points to it."""
    return [
        [spelling for name in country.split(", ") for spelling in taxonomy().names_of(name)]
        for country in _NAMES["countries"]
    ]


def out_of_office(word: str, year: int) -> bool:
    """The word names a president, who did not serve in that year."""
    terms = TERMS_OF_OFFICE.get(word.capitalize())
    return terms is not None and not any(first <= year <= last for first, last in terms)
