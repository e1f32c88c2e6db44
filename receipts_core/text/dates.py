"""Dates as people type them, and as Receipts prints them."""

import re
from contextlib import suppress
from datetime import date, datetime

from dateutil import parser

from receipts_core.english.months import MONTHS
from receipts_core.errors import InputError

_YEAR_FIRST = re.compile(r"\d{4}[-/. ]?\d")
# Six digits, bare or with hyphens, are as often year first as day first.
_SHORT_YEAR_FIRST = re.compile(r"\d\d(-?)\d\d\1\d\d(?!\d)")
_YEAR = re.compile(r"(?<!\d)(?:1[789]|2[01])\d\d(?!\d)")
_DASH = re.compile("[\u2010-\u2015\u2212]")
_LONGEST = 60
# Two defaults that differ in every field show whether the text left one out.
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 2))


def parse_date(text: str, *, day_first: bool | None = None) -> date:
    """Parse a date with a day, month and year. An ambiguous 03/04/2024 is refused unless `day_first` is given."""
    text = _DASH.sub("-", text.strip())
    orders = [False] if _YEAR_FIRST.match(text) else [False, True] if day_first is None else [day_first]
    found = {_read(text, order) for order in orders}
    if day_first is None and _SHORT_YEAR_FIRST.match(text):
        with suppress(InputError):
            found.add(_read(text, False, year_first=True))
    readings = sorted(found)
    if len(readings) > 1:
        raise InputError(
            f"The date “{text}” could be {in_words(readings[0])} or {in_words(readings[-1])}; write it as YYYY-MM-DD."
        )
    return readings[0]


def optional_date(given: date | str | None) -> date | None:
    """The date in an argument that may be a date already, text to parse, blank or missing."""
    if isinstance(given, str):
        return parse_date(given) if given.strip() else None
    return given


def _read(text: str, day_first: bool, *, year_first: bool = False) -> date:
    unreadable = InputError(f"Cannot read “{text[:_LONGEST]}” as a day, month and year; write it as YYYY-MM-DD.")
    if len(text) > _LONGEST:
        raise unreadable
    try:
        first, second = (
            parser.parse(text, default=default, dayfirst=day_first, yearfirst=year_first, ignoretz=True).date()
            for default in _DEFAULTS
        )
    except (ValueError, ArithmeticError) as error:
        raise unreadable from error
    # dateutil takes "January 3-5, 2023" for a day in 2005, and the end of a span of dates for a time.
    if first != second or not 1789 <= first.year <= 2200 or _YEAR.findall(text) not in ([], [str(first.year)]):
        raise unreadable
    return first


def in_words(day: date) -> str:
    return f"{MONTHS[day.month - 1]} {day.day}, {day.year}"
