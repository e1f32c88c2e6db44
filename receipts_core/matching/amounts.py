"""Sums and percentages, so that "$35" in a promise can be looked for in a text."""

import re
from collections.abc import Iterable
from decimal import Decimal

_SCALES = {"thousand": 10**3, "k": 10**3, "million": 10**6, "billion": 10**9, "bn": 10**9, "trillion": 10**12}
_NUMBER = r"(\d[\d,]{0,20}(?:\.\d{1,6})?)(?: ?(thousand|million|billion|trillion|bn|k)\b)?"
_UNIT = r"(?:%|percent\b|per cent\b|dollars?\b|(?:hour|day|week|month|year)s?\b)"
AMOUNT = re.compile(
    rf"\$ ?{_NUMBER}|\b{_NUMBER}[ -]?{_UNIT}|(?<=\bage )\d+|(?<=\bto )\d{{1,3}}\b(?![,.]\d)", re.IGNORECASE
)


def amounts_in(text: str) -> tuple[str, ...]:
    return tuple(found[0].rstrip(",") for found in AMOUNT.finditer(text))


def _values(text: str) -> set[Decimal]:
    found = re.findall(_NUMBER, text.lower())
    return {Decimal(digits.replace(",", "")) * _SCALES.get(scale, 1) for digits, scale in found}


def lacking(amounts: Iterable[str], text: Iterable[str]) -> list[str]:
    """The amounts whose figure is nowhere in the text."""
    if not (wanted := list(amounts)):
        return []
    # A section number or a day of the month is not an amount.
    present = _values(" ".join(amount for span in text for amount in amounts_in(span)))
    return [amount for amount in wanted if not _values(amount) <= present]
