"""Sums and percentages, so that "$35" in a promise can be looked for in a text."""

import re
from collections.abc import Iterable
from decimal import Decimal

from receipts_core.english.number_words import value_of

_NUMBER = r"(\d[\d,]{0,20}(?:\.\d{1,6})?)(?: ?(thousand|million|billion|trillion|bn|k)\b)?"
_UNIT = r"(?:%|percent\b|per cent\b|dollars?\b|(?:hour|day|week|month|year)s?\b)"
AMOUNT = re.compile(
    rf"\$ ?{_NUMBER}|\b{_NUMBER}[ -]?{_UNIT}|(?<=\bage )\d+|(?<=\bto )\d{{1,3}}\b(?![,.]\d)", re.IGNORECASE
)


def amounts_in(text: str) -> tuple[str, ...]:
    return tuple(found[0].rstrip(",") for found in AMOUNT.finditer(text))


def _values(text: str) -> set[Decimal]:
    return {value_of(f"{digits} {scale}".strip()) for digits, scale in re.findall(_NUMBER, text.lower())}


def lacking(amounts: Iterable[str], text: Iterable[str]) -> list[str]:
    """The amounts whose figure is nowhere in the text."""
    if not (wanted := list(amounts)):
        return []
    # A section number or a day of the month is not an amount.
    present = _values(" ".join(amount for span in text for amount in amounts_in(span)))
    return [amount for amount in wanted if not _values(amount) <= present]
