"""Dates and periods inside a sentence, as precise as the sentence makes them."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from receipts_core.english.months import MONTHS, SHORT_MONTHS, month_number
from receipts_core.english.number_words import ORDINALS
from receipts_core.english.sentences import Span

Relation = Literal["in", "before", "after", "by"]

_NAMES = (*MONTHS, *SHORT_MONTHS)
_MONTH = rf"(?P<month>{'|'.join((*_NAMES, *map(str.upper, _NAMES)))})\b"
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?(?![\w%]|[.,:]\d)"
_YYYY = r"(?:1[0-9]|20|21)\d\d"
_YEAR = rf"(?P<year>{_YYYY})(?!\d|\.\d|,\d{{3}})"
_OF_YEAR = rf"(?:\.?\s*,?\s*(?:of\s+)?(?:(?i:fiscal)\s+(?:year\s+)?|FY\s?)?{_YEAR})"
# A figure in the range of years is an amount when one of these comes next.
_NOT_AN_AMOUNT = (
    r"(?!\s*(?:%|(?:percent|million|billion|people|staff|employees|workers|jobs|stores|units|customers|users|shares"
    r"|tons|tonnes|miles|km|feet|metres|meters|acres|dollars|euros|pounds|students|homes|patients|cases)\b))"
)
_FORMS = [
    re.compile(rf"(?<![\w$€£¥]){form}")
    for form in (
        rf"{_YEAR}[-/](?P<month>0\d|1[0-2])[-/](?P<day>[0-3]\d)(?!\d)(?:T[\d:.+Z-]+)?",
        rf"(?P<either>[0-3]?\d)[/.-](?P<other>[0-3]?\d)[/.-]{_YEAR}",
        rf"(?<![.,]){_DAY}[\s-]+(?:of\s+)?{_MONTH}(?!\.?\s+\d\d?\b(?!:))(?:-(?=\d{{4}}))?{_OF_YEAR}?",
        rf"{_MONTH}\.?\s+(?:the\s+)?{_DAY}{_OF_YEAR}?",
        rf"{_MONTH}{_OF_YEAR}",
        rf"(?P<part>[QH][1-4])\b{_OF_YEAR}?",
        rf"(?P<part>(?i:(?:first|second|third|fourth|final|[1-4](?:st|nd|rd|th))[\s-]+(?:quarter|half)))\b{_OF_YEAR}?",
        r"(?P<decade>(?:1\d|20)\d0)['’]?s\b",
        r"FY\s?'?(?P<short>\d\d)\b",
        rf"(?<!\d[.,])(?<![$€£¥] )(?:FY\s?)?{_YEAR}(?:\s?[-–/]\s?(?P<until>\d\d)\b(?![-/]\d))?(?!\w){_NOT_AN_AMOUNT}",
        # A month's name alone may be a person's, and "May" may open a question.
        rf"(?:(?<=[a-z,] )|(?<=^In )|(?<=^By )|(?<=-)){_MONTH}(?! [A-Z])",
    )
]
_ANY_MONTH = re.compile(rf"\b{_MONTH}|\b{_YYYY}-(0\d|1[0-2])-")
_YEARS_AFTER_A_NAME = re.compile(rf"[A-Z][a-z]+ (\([^()]{{0,20}}({_YYYY}) ?(?:[-–—]|to) ?[^()]{{0,20}}({_YYYY})\))")
# A war or a term of office is seldom as long as this, in years.
_SHORTEST_LIFE = 25
_LIFE = re.compile(r"\b(?:born|birth|died?|death|dead|lived|passed away|killed)", re.IGNORECASE)
_RELATION = re.compile(
    r"\b(?:(?P<before>before|prior to|earlier than)|(?P<after>after|later than)|(?P<by>by))\s+(?:the\s+)?(?:year\s+)?$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class WrittenDate:
    span: Span
    year: int | None = None
    month: int | None = None
    day: int | None = None
    part: str | None = None
    """"Q3" or "H1"."""
    decade: int | None = None
    either_order: bool = False
    """Written as 03/04/2024, so that day and month cannot be told apart."""
    relation: Relation = "in"
    since: bool = False
    """It follows the word "since"."""
    birth_or_death: bool = False
    """Its sentence tells of a birth or a death, or it stands in brackets."""

    @property
    def fields(self) -> tuple[object, ...]:
        return (self.year, self.month, self.day, self.part, self.decade, self.either_order)

    def agrees_with(self, stated: "WrittenDate") -> bool:
        """Whether a source that gives `stated` supports this date."""
        same_relation = self.relation == stated.relation or (self.relation, stated.relation) == ("by", "in")
        if same_relation and self._includes(stated):
            return True
        if self.relation == "in" or stated.relation not in ("in", self.relation):
            return False
        order = self._order(stated)
        return order == (1 if self.relation == "after" else -1)

    def excludes(self, stated: "WrittenDate") -> bool:
        """Whether one event cannot have both dates."""
        order = self._order(stated)
        if stated.relation != "in" or not order:
            return False
        return self.relation == "in" or order == (-1 if self.relation == "after" else 1)

    def precedes(self, other: "WrittenDate") -> bool:
        return self._order(other) == 1 or (self.year == other.year and (self.part or "Z") < (other.part or ""))

    def _includes(self, stated: "WrittenDate") -> bool:
        if self.decade:
            return self.decade in (stated.decade, stated.year and stated.year // 10 * 10)
        if self.day and self.either_order != stated.either_order:
            return False
        pairs = zip(self.fields[:4], stated.fields[:4], strict=True)
        return all(mine in (None, theirs) for mine, theirs in pairs)

    def _order(self, stated: "WrittenDate") -> int:
        """1 if `stated` is later, -1 if it is earlier, 0 if it overlaps or there is no telling."""
        depth = 1 if self.either_order or stated.either_order else 3
        for mine, theirs in list(zip(self.fields, stated.fields, strict=True))[self.year is None : depth]:
            if not isinstance(mine, int) or not isinstance(theirs, int):
                break
            if mine != theirs:
                return 1 if theirs > mine else -1
        return 0


def month_terms(text: str) -> set[str]:
    """A search term for each month named, which is the same for "October", "Oct." and "2019-10-06"."""
    return {f"month {month_number(name) if name else int(number)}" for name, number in _ANY_MONTH.findall(text)}


def lifespans(text: str) -> list[Span]:
    """Where a name is followed by the years of a birth and a death: "Ida Marsh (1921–1988)"."""
    found = _YEARS_AFTER_A_NAME.finditer(text)
    return [Span(*years.span(1)) for years in found if int(years[3]) - int(years[2]) >= _SHORTEST_LIFE]


def find_dates(text: str) -> list[WrittenDate]:
    """Every date in a sentence, in order. A span of years such as "2019-20" gives two."""
    found: list[WrittenDate] = []
    for form in _FORMS:
        for match in form.finditer(text):
            if not any(match.start() < when.span.end and when.span.start < match.end() for when in found):
                found += _dates(match)
    return sorted(found, key=lambda when: when.span)


def _dates(match: re.Match[str]) -> list[WrittenDate]:
    parts = {name: value for name, value in match.groupdict().items() if value}
    number = {name: int(value) for name, value in parts.items() if value.isdigit()}
    relation = _RELATION.search(match.string[max(0, match.start() - 30) : match.start()])
    when = WrittenDate(
        Span(*match.span()),
        year=2000 + number["short"] if "short" in number else number.get("year"),
        month=number.get("month") or (month_number(parts["month"]) if "month" in parts else None),
        day=number.get("day"),
        part=_quarter_or_half(parts["part"].lower()) if "part" in parts else None,
        decade=number.get("decade"),
        relation=next((name for name in ("before", "after", "by") if relation and relation[name]), "in"),
        since=match.string[: match.start()][-6:].lower() == "since ",
        birth_or_death=bool(_LIFE.search(match.string) or re.search(r"\([^)]*$", match.string[: match.start()][-60:])),
    )
    if "either" in number:
        first, second = number["either"], number["other"]
        month, day = (second, first) if first > 12 else (first, second)
        return [replace(when, month=month, day=day, either_order=day <= 12 and day != month)]
    if "until" in number:
        return [when, replace(when, year=number["year"] // 100 * 100 + number["until"])]
    return [when]


def _quarter_or_half(words: str) -> str:
    if len(words) == 2:
        return words.upper()
    place = re.split(r"[\s-]", words)[0]
    return f"{'H' if words.endswith('half') else 'Q'}{4 if place == 'final' else ORDINALS.get(place, place[0])}"
