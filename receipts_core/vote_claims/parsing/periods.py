"""The period in a claim: "in 2025", "last year", "since March 2024", "in the 118th Congress"."""

import datetime as dt
import re
from collections.abc import Sequence

from dateutil.relativedelta import relativedelta

from receipts_core.english.months import MONTH, month_number
from receipts_core.english.number_words import NUMBER, ORDINALS, value_of
from receipts_core.errors import InputError
from receipts_core.record.senate.congresses import congress_on, first_day
from receipts_core.record.senate.models import Term
from receipts_core.text.dates import parse_date
from receipts_core.vote_claims.claim import Period
from receipts_core.vote_claims.presidents import PRESIDENT, term_of

_MONTH = rf"(?i:{MONTH})"
_YEAR = r"(?:19|20)\d\d\b"
_DAY = (
    rf"(?:{_YEAR}-\d\d-\d\d|\d\d?/\d\d?/{_YEAR}|\d\d? {_MONTH},? {_YEAR}"
    rf"|{_MONTH} \d\d?(?:st|nd|rd|th)?\b(?:,? {_YEAR})?)"
)
_RELATIVE = r"(?:this|last|the (?:current|previous|last)) (?:year|month|week|congress|session)"
_ANY_YEAR = rf"(?:{_YEAR}|this year|last year)"
_PART_OF_A_YEAR = rf"the ({'|'.join(ORDINALS)}|last) (half|quarter|({NUMBER}) months) of ({_ANY_YEAR})"
_CONGRESS = r"(?:the )?(\d{2,3})(?:st|nd|rd|th) congress"
_IN_MONTH = rf"({_MONTH})(?:,? (?:of )?({_ANY_YEAR}))?"
_LENGTHS = {
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
    "decade": relativedelta(years=10),
}
_RECENT = rf"the (?:past|last) (?:({NUMBER}) )?({'|'.join(_LENGTHS)})s?"
_NAMED_TIME = rf"(?:{_DAY}|{_PART_OF_A_YEAR}|{_CONGRESS}|{_RELATIVE}|{_IN_MONTH}\b|{_YEAR})"
_HIS_OR_HER = r"(?:his|her|their|my)"
_CAREER = (
    r"since (?:s?he |they )?(?:first )?(?:(?:taking|took|entering|entered) office"
    r"|(?:joining|joined|entering|entered|(?:coming|came|getting|got) to|arriv\w+ in) (?:the senate|washington)"
    r"|(?:being|was) (?:elected|sworn in|appointed)|becoming a senator)"
    rf"|(?:in|over|during|throughout) {_HIS_OR_HER} (?:entire |whole )?(?:(?:senate )?career|(?:time|{NUMBER} years) in"
    r" (?:the senate|office|washington))"
)
_FIRST_YEAR = rf"(?:in|during) {_HIS_OR_HER} first year(?: in (?:office|the senate))?"
_TERM = rf"(?:(?:in|during) )?(?:this|{_HIS_OR_HER} current) term"
_PRESIDENCY = (
    rf"(?:under|during(?: the)?) (?:president )?({PRESIDENT})(?:'s)?"
    r"(?: (?:second term|administration|presidency|years)|(?=[,.]|$))"
    rf"|since (?:president )?({PRESIDENT}) (?:took|returned to) (?:office|the white house)"
)
_RANGE = (
    rf"(?:(?:from|between|in|during) )?(?P<first>{_NAMED_TIME})"
    rf"(?: (?:to|and|through|until) | ?[-–] ?)(?P<last>{_NAMED_TIME})"
)
PERIOD = re.compile(
    rf"(?<!\w)(?:(?:so far|back|earlier|just) )?(?P<words>{_CAREER}|{_FIRST_YEAR}|{_TERM}|{_PRESIDENCY}"
    rf"|(?=from|between|in|during){_RANGE}|(?:in|over|during|for) {_RECENT}\b(?! of)"
    rf"|(?:in|during|since|before|after|on|throughout) (?:the (?:start|beginning) of |early |late )?{_NAMED_TIME}"
    rf"|(?=this|last){_RELATIVE}|(?:last|this(?: past)?) {_MONTH}(?!\w)|{NUMBER} years ago)(?!'s)(?: alone| so far)?",
    re.IGNORECASE,
)
"""Matches the period in a sentence. A year with no preposition is left alone: it belongs to "the 2024 NDAA"."""


def parse_period(typed: str, today: dt.date, terms: Sequence[Term] = ()) -> Period | None:
    """The dates that the words mean, or None. `today` is the day of the claim, and `terms` are the senator's."""
    try:
        return _period(" ".join(typed.lower().split()), today, terms)
    except (InputError, ValueError, OverflowError):
        return None


def _period(words: str, today: dt.date, terms: Sequence[Term]) -> Period | None:
    begun = [term.start for term in terms if term.start <= today] or [dt.date.min]
    if re.fullmatch(_CAREER, words):
        return Period(start=min(begun), end=today)
    if re.fullmatch(_FIRST_YEAR, words):
        return _span(min(begun), years=1)
    if re.fullmatch(_TERM, words):
        return Period(start=max(begun), end=today)
    if found := re.fullmatch(_PRESIDENCY, words, re.IGNORECASE):
        return term_of(found[1] or found[2], today)
    if found := re.fullmatch(rf"(?:\w+ )?{_RECENT}", words):
        many, unit = int(value_of(found[1] or "1")), found[2]
        return Period(start=today - many * _LENGTHS[unit], end=today)
    if found := re.fullmatch(rf"({NUMBER}) years ago", words):
        return _named_time(str(today.year - int(value_of(found[1]))), today)
    if not re.fullmatch(_DAY, words) and (found := re.fullmatch(_RANGE, words)):
        last = _named_time(found["last"], today)
        # In "from March to June 2025", the first month takes its year from the second.
        first = last and _named_time(found["first"], last.end)
        return Period(start=first.start, end=last.end) if first and last and first.start <= last.end else None
    opening = re.match(
        r"(?:(in|during|since|from|before|after|until|on|throughout) )?(the \w+ing of |the start of )?", words
    )
    point = _named_time(re.sub("^(early|late) ", "", words[opening.end() if opening else 0 :]), today)
    match point and opening and opening[1]:
        case "since" | "from" if point:
            return Period(start=point.start)
        case "before" if point:
            return Period(end=point.start - dt.timedelta(days=1))
        case "after" if point:
            return Period(start=point.end + dt.timedelta(days=1))
        case "until" if point:
            return Period(end=point.end)
    return point


def _span(start: dt.date, years: int = 0, months: int = 0) -> Period:
    return Period(start=start, end=start + relativedelta(years=years, months=months, days=-1))


def _year(words: str, today: dt.date) -> int:
    return int(words) if words.isdigit() else today.year - words.startswith("last")


def _named_time(words: str, today: dt.date) -> Period | None:
    """The first and last day of a year, a month, a Congress or the like."""
    if re.fullmatch(_YEAR, words):
        return _span(dt.date(int(words), 1, 1), years=1)
    if re.fullmatch(_DAY, words):
        dated = re.search(_YEAR, words)
        day = parse_date(words if dated else f"{words} {today.year}", day_first=False)
        day -= relativedelta(years=not dated and day > today)
        return Period(start=day, end=day)
    if found := re.fullmatch(_CONGRESS, words):
        return _span(first_day(int(found[1])), years=2)
    if found := re.fullmatch(_PART_OF_A_YEAR, words):
        months = int(value_of(found[3])) if found[3] else {"half": 6, "quarter": 3}[found[2]]
        skipped = 12 - months if found[1] == "last" else months * (ORDINALS[found[1]] - 1)
        return _span(dt.date(_year(found[4], today), 1 + skipped, 1), months=months)
    if found := re.fullmatch(rf"(?:last |this |this past )?{_IN_MONTH}", words):
        month = month_number(found[1])
        passed = month < today.month or (month == today.month and not words.startswith("last"))
        return _span(dt.date(_year(found[2], today) if found[2] else today.year - (not passed), month, 1), months=1)
    return _relative(words, today) if re.fullmatch(_RELATIVE, words) else None


def _relative(words: str, today: dt.date) -> Period:
    back = int("last" in words or "previous" in words)
    match words.split()[-1]:
        case "congress":
            return _span(first_day(congress_on(today) - back), years=2)
        case "month":
            return _span(today.replace(day=1) - relativedelta(months=back), months=1)
        case "week":
            monday = today - dt.timedelta(days=today.weekday(), weeks=back)
            return Period(start=monday, end=monday + dt.timedelta(days=6))
    return _span(dt.date(today.year - back, 1, 1), years=1)
