"""Presidents' terms as dates. The record does not say who made a nomination, so that is worked out from its date."""

import datetime as dt

from receipts_core.matching.names import TERMS_OF_OFFICE
from receipts_core.vote_claims.claim import Period

_TERMS = sorted((first, last, name) for name, terms in TERMS_OF_OFFICE.items() for first, last in terms)
PRESIDENT = "|".join(TERMS_OF_OFFICE)
"""A pattern for any president's surname."""


def _term(first: int, last: int) -> Period:
    return Period(start=dt.date(first, 1, 20), end=dt.date(last, 1, 19))


def term_of(surname: str, day: dt.date) -> Period:
    """That president's latest term to have begun by this day. For an unknown name, a period with no limits."""
    terms = [_term(first, last) for first, last, name in _TERMS if name == surname.title()]
    begun = [term for term in terms if term.start <= day] or terms[:1]
    return begun[-1] if begun else Period()


def president_on(day: dt.date) -> str | None:
    return next((name for first, last, name in _TERMS if day in _term(first, last)), None)
