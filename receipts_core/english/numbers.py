"""Numbers inside a sentence, each with its scale, unit, currency and bound."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise
from typing import Literal

from receipts_core.english.sentences import Span

# A claim may round to its last digit, by at most this share: $1.2bn for $1,234m, but not $1bn for $1.4bn.
_ROUNDING = Decimal("0.05")
# How far "about" and "nearly" may stretch, as a share of the figure.
_APPROXIMATION = Decimal("0.1")

Bound = Literal["exactly", "about", "nearly", "more", "at_least", "less", "at_most", "up_to"]

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PLACES = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth "
    "sixteenth seventeenth eighteenth nineteenth twentieth"
)
_CARDINALS = {word: n for n, word in enumerate(_SMALL.split())} | {w: 10 * n for n, w in enumerate(_TENS.split(), 2)}
_ORDINALS = {word: n for n, word in enumerate(_PLACES.split(), 1)} | {"debut": 1, "inaugural": 1}
_FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_SCALES = {"dozen": 12, "hundred": 100, "lakh": 10**5, "crore": 10**7} | {
    name: 10**power
    for power, names in {
        3: "thousand k",
        6: "million mn mln mm m",
        9: "billion bn bln b",
        12: "trillion tn trn",
    }.items()
    for name in names.split()
}
_SIGNS = {"$": "USD", "US$": "USD", "A$": "AUD", "C$": "CAD", "HK$": "HKD", "NZ$": "NZD", "S$": "SGD", "R$": "BRL"}
_SIGNS |= {"€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR", "Rs": "INR", "RMB": "CNY"}
CURRENCIES = frozenset(_SIGNS.values()) | {"CHF", "SEK", "NOK", "DKK", "KRW", "MXN", "ZAR"}
# How a unit is written, the unit that it is kept in, and how many of those it makes.
_UNITS: list[tuple[str, str, str]] = [
    (r"percentage[\s-]+points?|pp|ppts?", "points", "1"),
    (r"basis[\s-]+points?|bps?", "points", "0.01"),
    (r"%|per\s?cent|pct", "percent", "1"),
    (r"canadian\s+dollars?", "CAD", "1"),
    (r"australian\s+dollars?", "AUD", "1"),
    (r"(?:u\.?s\.?\s+)?dollars?", "USD", "1"),
    (r"cents?", "USD", "0.01"),
    (r"euros?|€", "EUR", "1"),
    (r"pounds?(?:\s+sterling)?", "GBP", "1"),
    (r"yen", "JPY", "1"),
    (r"yuan", "CNY", "1"),
    (r"rupees?", "INR", "1"),
    *((code, code, "1") for code in sorted(CURRENCIES)),
    (r"km/h|kph", "km/h", "1"),
    (r"mph|miles\s+(?:per|an)\s+hour", "mph", "1"),
    (r"(?:square|sq\.?)[\s-]*(?:kilomet(?:re|er)s?|km)|km[2²]", "km2", "1"),
    (r"(?:square|sq\.?)[\s-]*(?:met(?:re|er)s?|m)|m[2²]", "m2", "1"),
    (r"(?:square|sq\.?)[\s-]*(?:feet|foot|ft)", "ft2", "1"),
    (r"kilomet(?:re|er)s?|km", "m", "1000"),
    (r"met(?:re|er)s?|m", "m", "1"),
    (r"centimet(?:re|er)s?|cm", "m", "0.01"),
    (r"miles?|mi", "miles", "1"),
    (r"feet|foot|ft", "feet", "1"),
    (r"kilograms?|kilos?|kg", "kg", "1"),
    (r"grams?|g", "kg", "0.001"),
    (r"milligrams?|mg", "kg", "0.000001"),
    (r"(?:metric\s+)?ton(?:ne)?s?", "kg", "1000"),
    (r"lbs?", "lb", "1"),
    *((rf"{p}{s}|{name}watts?{hours}", f"w{s[1:]}", str(10**power))
      for s, hours in (("wh", r"[\s-]hours?"), ("w", ""))
      for p, name, power in (("k", "kilo", 3), ("m", "mega", 6), ("g", "giga", 9), ("t", "tera", 12))),
    *((rf"{unit}s?", unit, "1") for unit in ("second", "minute", "hour", "day", "week", "month", "year", "acre")),
    (r"decades?", "year", "10"),
    (r"°\s?c|degrees\s+celsius", "celsius", "1"),
    (r"°\s?f|degrees\s+fahrenheit", "fahrenheit", "1"),
]  # fmt: skip
_BOUNDS: dict[Bound, str] = {
    "at_most": r"at most|(?:no|not) more than|a maximum of",
    "at_least": r"at least|(?:no|not) (?:less|fewer) than|a minimum of",
    "more": r"(?:more|greater|higher|larger|longer) than|(?<!took )over|above|exceed(?:s|ed|ing)?|in excess of|>",
    "less": r"(?:less|fewer|lower|smaller) than|under|below|<",
    "up_to": r"(?<!went )(?<!rose )up to|as (?:many|much) as",
    "nearly": r"nearly|almost|close to",
    "about": r"about|around|approximately|approx\.|roughly|some|an estimated|circa|~",
}

_WORD = rf"(?:{_TENS.replace(' ', '|')})(?:[\s-](?:{'|'.join(_SMALL.split()[1:10])}))?|{_SMALL.replace(' ', '|')}"
_NUMBER = re.compile(
    rf"""(?<![\w.])(?<!\d,(?=\d{{3}}\b))(?-i:(?<![A-Z]-))(?P<minus>(?<![\w%)])(?<![\d%]\ )[-−](?=[\d$€£]))?
    (?:(?P<sign>(?-i:{"|".join(map(re.escape, [*_SIGNS, *sorted(CURRENCIES)]))}))\.?\s?(?P<bracket>\()?)?
    (?:(?:(?P<times>\d{{1,3}}(?:\.\d{{1,12}})?)\s?[×x]\s?)?(?P<base>10|2)(?P<power>⁻?[⁰¹²³⁴-⁹]{{1,2}}|\^-?\d\d?)
      |(?P<digits>\d{{1,3}}(?:[,\u00a0\u202f\u2009]\d{{3}}){{1,7}}(?!\d)(?:\.\d{{1,12}})?|\d{{1,24}}(?:\.\d{{1,12}})?
                 |\.\d{{1,12}})(?P<th>st|nd|rd|th)?(?(bracket)\)?)
      |(?P<share>(?:a|one|two|three|four)[\s-](?:{"|".join(_FRACTIONS)})s?|(?<!a\ )half)(?=\s+of\b)
      |(?P<words>{_WORD}|a(?=\s+(?:dozen|hundred|thousand|million|billion|decade)\b)
                 |(?<=for\ )a(?=\s+(?:day|week|month|year)\b))\b
      |(?P<place>{"|".join(_ORDINALS)})\b)
    (?P<plus>\+)?
    (?:(?:[\s-]*(?P<scale>{"|".join(name for name in _SCALES if len(name) > 1 and name != "mm")})
        |(?(sign)\s?)(?P<letter>mm|[kmb]))\b)?
    (?:[\s-]*(?:{"|".join(f"(?P<u{n}>{written})" for n, (written, _, _) in enumerate(_UNITS))}))?(?!\w)""",
    re.IGNORECASE | re.VERBOSE,
)
_BOUND = re.compile(
    rf"(?<!\w)(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _BOUNDS.items())})\s*$".replace(" ", r"\s"),
    re.IGNORECASE,
)
_SCALE_NOTE = re.compile(
    r"\bin (thousand|million|billion)s\b(?! of (?!dollars|euros|pounds|U))"
    r"|(?<=\()(thousand|million|billion|['’]?000)s?(?=\))"
    r"|(?<![\d.])[$€£] ?(m|bn|million|billion|['’]?000)s?\b",
    re.IGNORECASE,
)
_CURRENCY_NOTE = re.compile(
    rf"{'|'.join(map(re.escape, _SIGNS))}|\b(?:{'|'.join(sorted(CURRENCIES))}|euros|pounds|dollars)\b"
)
_LONG_NUMBER = re.compile(r"(?<![\w.])(?!(?:19|20)\d\d\b(?!\.\d))(?=[\d.]{3})\d{1,15}(?:\.\d{1,6})?")
_BARE_FIGURE = re.compile(r"(?!(?:19|20)\d\d(?:\[\w+\])?$)[-−+($€£¥ ]{0,4}\d[\d,.]*[ %)]{0,3}(?:[kmb]n?)?(?:\[\w+\])?")
_POWERS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-", "^")
_OR_MORE = re.compile(r"\s+or\s+(?:(?P<at_least>more)|(?P<at_most>less|fewer))\b")
_RANGE = re.compile(r"\s*(?:[-–—]|to|and|or)\s*")
# "One of the", "no one" and "at first" hold no number, and "the three months ended…" is a period.
_IDIOM = re.compile(
    r"\b(?:(?:no|the|only|any|which|this|that) one|one(?= of\b| another\b|-time|-off)|at first|24/7"
    r"|\w+(?=[\s-](?:month|week)s?\s+(?:periods?\s+)?end(?:ed|ing)))\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Quantity:
    span: Span
    value: Decimal
    step: Decimal
    """What one more in the last written digit is worth: 100 million for "$1.2bn"."""
    unit: str = ""
    """A currency's code, a unit, "place" for an ordinal, or nothing for a count."""
    scale: int = 1
    bound: Bound = "exactly"
    ends_range: bool = False

    def scaled(self, scale: int) -> "Quantity":
        return replace(self, value=self.value * scale, step=self.step * scale, scale=scale)

    def follows_from(self, stated: "Quantity") -> bool:
        """Whether a source that gives `stated` bears this figure out. Units are the caller's business."""
        mine, theirs = self.value, stated.value
        if self.bound in ("more", "at_least"):
            reached = self.bound == "at_least" or stated.bound == "more"
            return stated.bound in ("exactly", "about", "more", "at_least") and (
                theirs > mine or (theirs == mine and reached)
            )
        if self.bound in ("less", "at_most"):
            reached = self.bound == "at_most" or stated.bound in ("less", "nearly")
            return stated.bound not in ("more", "at_least") and (theirs < mine or (theirs == mine and reached))
        if self.bound == "up_to":
            return mine == theirs and stated.bound in ("exactly", "up_to", "at_most")
        if self.bound == "nearly":
            return (mine == theirs and stated.bound in ("nearly", "about")) or (
                stated.bound == "exactly" and 0 < mine - theirs <= self._leeway
            )
        if self.bound == "about":
            return stated.bound not in ("up_to", "at_most", "less") and abs(mine - theirs) <= self._leeway
        return stated.bound in ("exactly", "about", "more", "at_least") and self._rounds(theirs)

    def excludes(self, stated: "Quantity") -> bool:
        """Whether both cannot be true, however kindly each is read."""
        (low, high), (stated_low, stated_high) = self._reach, stated._reach
        if self.ends_range or stated.ends_range:
            return False
        return not self.follows_from(stated) and (high <= stated_low or stated_high <= low)

    def _rounds(self, exact: Decimal) -> bool:
        gap = abs(self.value - exact)
        return not gap or (gap <= self.step / 2 and gap <= abs(self.value) * _ROUNDING)

    @property
    def _leeway(self) -> Decimal:
        """ "About 400" allows more than "about 403" does."""
        last_digit = Decimal(10) ** int(self.value.normalize().as_tuple().exponent)
        return min(last_digit, abs(self.value) * _APPROXIMATION)

    @property
    def _reach(self) -> tuple[Decimal, Decimal]:
        margin = self.step / 2 if self.bound == "exactly" else max(self.step, 2 * self._leeway)
        low = Decimal("-Infinity") if self.bound in ("less", "at_most", "up_to") else self.value - margin
        high = Decimal("Infinity") if self.bound in ("more", "at_least") else self.value + margin
        return (self.value if self.bound in ("more", "at_least") else low), (self.value if low.is_infinite() else high)


def find_quantities(text: str) -> list[Quantity]:
    """Dates should have been blanked out of `text`."""
    text = _IDIOM.sub(lambda idiom: " " * len(idiom[0]), text)
    found = [_read(match) for match in _NUMBER.finditer(text)]
    for index, (first, second) in enumerate(pairwise(found)):
        # In "$5 to $7 million" and "10-12%", the first figure shares what follows the second.
        if _RANGE.fullmatch(text, first.span.end, second.span.start) and first.unit in ("", second.unit):
            shares_scale = first.scale == 1 and first.value * second.scale <= second.value
            found[index] = replace(first.scaled(second.scale) if shares_scale else first, unit=second.unit)
            dashed = second.unit and not re.search("[a-z]", text[first.span.end : second.span.start])
            if dashed or text[: first.span.start][-8:].lower() == "between ":
                found[index : index + 2] = (replace(end, ends_range=True) for end in found[index : index + 2])
    return found


def _read(match: re.Match[str]) -> Quantity:
    value, step = _value(match)
    scale = _SCALES[name.lower()] if (name := match["scale"] or match["letter"]) else 1
    unit, worth = next(((u, Decimal(w)) for n, (_, u, w) in enumerate(_UNITS) if match[f"u{n}"]), ("", Decimal(1)))
    end = match.end()
    if match["place"] or match["th"]:
        unit, worth, scale, end = "place", Decimal(1), 1, match.end("place" if match["place"] else "th")
    elif match["share"]:
        unit = "percent"
    elif match["sign"] and unit not in CURRENCIES:
        unit, worth = _SIGNS.get(match["sign"], match["sign"]), Decimal(1)
    start = match.start()
    before = _BOUND.search(match.string, max(0, start - 30), start)
    qualifier = before or _OR_MORE.match(match.string, end)
    bound: Bound = next((name for name in _BOUNDS if qualifier and qualifier.lastgroup == name), "exactly")
    # "Over eight weeks" more often means during them than for longer.
    if before and before[0].strip().lower() == "over" and unit in ("hour", "day", "week", "month", "year"):
        bound = "at_least"
    return Quantity(
        Span(before.start() if before else start, end),
        (-value if match["minus"] else value) * scale * worth,
        step * scale * worth,
        unit,
        scale,
        "at_least" if match["plus"] else bound,
    )


def _value(match: re.Match[str]) -> tuple[Decimal, Decimal]:
    if match["power"]:
        factor, worth = Decimal(match["times"] or 1), Decimal(match["base"]) ** int(match["power"].translate(_POWERS))
        return factor * worth, Decimal(10) ** int(factor.as_tuple().exponent) * worth
    if match["digits"]:
        value = Decimal(re.sub(r"[^\d.]", "", match["digits"]))
        return value, Decimal(10) ** int(value.as_tuple().exponent)
    words = re.split(r"[\s-]", (match["share"] or match["words"] or match["place"]).casefold())
    if match["share"]:
        parts = _FRACTIONS.get(words[-1].removesuffix("s"), 1)
        return Decimal(100 * _CARDINALS.get(words[0], 1)) / parts, Decimal(2)
    return Decimal(sum(_CARDINALS.get(word, _ORDINALS.get(word, 1)) for word in words)), Decimal(1)


def written(quantity: Quantity) -> str:
    """As a newspaper would print it: "$1,234.5 million", "12.5%"."""
    scale = {10**3: " thousand", 10**6: " million", 10**9: " billion", 10**12: " trillion"}.get(quantity.scale, "")
    value = quantity.value / quantity.scale if scale else quantity.value
    digits = f"{abs(value):,.{2 if abs(value) >= 1 else 4}f}".rstrip("0").rstrip(".")
    sign = next((sign for sign, code in _SIGNS.items() if code == quantity.unit), "")
    unit = {"percent": "%", "points": " percentage points", "": ""}.get(quantity.unit, f" {quantity.unit}")
    return f"{'-' * (value < 0)}{sign}{digits}{scale}{'' if sign else unit}"


def is_bare_figure(text: str) -> bool:
    """Whether a table's cell holds an amount and nothing else. A year is not one."""
    return bool(_BARE_FIGURE.fullmatch(text))


def table_scale(text: str) -> int | None:
    """The scale that a line such as "(in millions)" gives to the figures below it."""
    note = _SCALE_NOTE.search(text)
    return _SCALES.get((note[1] or note[2] or note[3]).lower(), 1000) if note else None


def table_currency(text: str) -> str:
    """The currency that a line such as "(£ in millions)" gives to the figures below it."""
    written = _CURRENCY_NOTE.search(text) if table_scale(text) else None
    return _SIGNS.get(written[0]) or find_quantities(f"1 {written[0]}")[0].unit if written else ""


def value_terms(text: str) -> set[str]:
    """Search terms that "271,385" in a table shares with "$271.4 million": the first three digits, rounded."""
    return {f"{float(digits):.2e}"[:4] for digits in _LONG_NUMBER.findall(text.replace(",", ""))}
