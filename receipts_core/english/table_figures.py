"""Figures as tables print them: bare in a cell, with their scale and currency in a note above."""

import re

from receipts_core.english.number_words import SCALES
from receipts_core.english.numbers import find_quantities
from receipts_core.english.units import CURRENCIES, CURRENCY_SIGNS

_SCALE_NOTE = re.compile(
    r"\bin (thousand|million|billion)s\b(?! of (?!dollars|euros|pounds|U))"
    r"|(?<=\()(thousand|million|billion|['’]?000)s?(?=\))"
    r"|(?<![\d.])[$€£] ?(m|bn|million|billion|['’]?000)s?\b",
    re.IGNORECASE,
)
_CURRENCY_NOTE = re.compile(
    rf"{'|'.join(map(re.escape, CURRENCY_SIGNS))}|\b(?:{'|'.join(sorted(CURRENCIES))}|euros|pounds|dollars)\b"
)
_LONG_NUMBER = re.compile(r"(?<![\w.])(?!(?:19|20)\d\d\b(?!\.\d))(?=[\d.]{3})\d{1,15}(?:\.\d{1,6})?")
_BARE_FIGURE = re.compile(r"(?!(?:19|20)\d\d(?:\[\w+\])?$)[-−+($€£¥ ]{0,4}\d[\d,.]*[ %)]{0,3}(?:[kmb]n?)?(?:\[\w+\])?")


def is_bare_figure(text: str) -> bool:
    """Whether a table's cell holds an amount and nothing else. A year is not one."""
    return bool(_BARE_FIGURE.fullmatch(text))


def table_scale(text: str) -> int | None:
    """The scale that a line such as "(in millions)" gives to the figures below it."""
    note = _SCALE_NOTE.search(text)
    return SCALES.get((note[1] or note[2] or note[3]).lower(), 1000) if note else None


def table_currency(text: str) -> str:
    """The currency that a line such as "(£ in millions)" gives to the figures below it."""
    written = _CURRENCY_NOTE.search(text) if table_scale(text) else None
    return CURRENCY_SIGNS.get(written[0]) or find_quantities(f"1 {written[0]}")[0].unit if written else ""


def value_terms(text: str) -> set[str]:
    """A search term for each long number: its first three digits, so that "$271.4 million" finds "271,385"."""
    return {f"{float(digits):.2e}"[:4] for digits in _LONG_NUMBER.findall(text.replace(",", ""))}
