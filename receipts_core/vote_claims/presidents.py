"""The presidents whom claims mention. The record does not say who made a nomination, so its date has to."""

import datetime as dt

from receipts_core.vote_claims.claim import Period

_TERMS = [
    ("Clinton", 1993, 2001),
    ("Bush", 2001, 2009),
    ("Obama", 2009, 2017),
    ("Trump", 2017, 2021),
    ("Biden", 2021, 2025),
    ("Trump", 2025, 2029),
]
PRESIDENT = "|".join(dict.fromkeys(name for name, _, _ in _TERMS))
"""A pattern for any of their surnames."""


def _term(first: int, last: int) -> Period:
    return Period(start=dt.date(first, 1, 20), end=dt.date(last, 1, 19))


def term_of(surname: str, day: dt.date) -> Period:
    """That president's latest term to have begun by this day. Any dates at all for a name that is not listed."""
    terms = [_term(first, last) for name, first, last in _TERMS if name == surname.title()]
    begun = [term for term in terms if term.start <= day] or terms[:1]
    return begun[-1] if begun else Period()


def president_on(day: dt.date) -> str | None:
    return next((name for name, first, last in _TERMS if day in _term(first, last)), None)
