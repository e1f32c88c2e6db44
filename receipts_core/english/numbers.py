"""Finding the numbers in a sentence, each with its scale, unit, currency and bound."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from receipts_core.english.number_words import BOUNDS, CARDINAL, CARDINALS, FRACTIONS, ORDINALS, SCALES, Bound
from receipts_core.english.quantity import Quantity
from receipts_core.english.sentences import Span
from receipts_core.english.units import CURRENCIES, CURRENCY_SIGNS, UNITS

_RANKS = ORDINALS | {"debut": 1, "inaugural": 1}
# A fraction is a share in "a third of voters" and "fell by a third", but not in "by a third party". In "half a
# million" and "a fifth of a percent" it is part of an amount.
_SHARE = rf"(?:(?:a|one|two|three|four)[\s-](?:{'|'.join(FRACTIONS)})s?|(?<!a\ )half)"
_NUMBER = re.compile(
    rf"""(?<![\w.])(?<!\d,(?=\d{{3}}\b))(?-i:(?<![A-Z]-))(?P<minus>(?<![\w%)])(?<![\d%]\ )[-−](?=[\d$€£]))?
    (?:(?P<sign>(?-i:{"|".join(map(re.escape, [*CURRENCY_SIGNS, *sorted(CURRENCIES)]))}))\.?\s?(?P<bracket>\()?)?
    (?:(?:(?P<times>\d{{1,3}}(?:\.\d{{1,12}})?)\s?[×x]\s?)?(?P<base>10|2)(?P<power>⁻?[⁰¹²³⁴-⁹]{{1,2}}|\^-?\d\d?)
      |(?P<digits>\d{{1,3}}(?:[,\u00a0\u202f\u2009]\d{{3}}){{1,7}}(?!\d)(?:\.\d{{1,12}})?|\d{{1,24}}(?:\.\d{{1,12}})?
                 |\.\d{{1,12}})(?P<th>st|nd|rd|th)?(?(bracket)\)?)
      |(?P<part>{_SHARE})(?:\s+of)?\s+(?:a|one)(?=\s+(?:dozen|[mb]illion|trillion|per\s?cent))
      |(?P<share>{_SHARE}(?=\s+of\b)|(?<=by\ ){_SHARE}(?=[,.;]|$|\s+(?:in|since|to|over|from|between|last)\b))
      |(?P<words>{CARDINAL}|a(?=\s+(?:dozen|hundred|thousand|million|billion|decade)\b)
                 |(?<=for\ )a(?=\s+(?:day|week|month|year)\b))\b
      |(?P<place>{"|".join(_RANKS)})\b)
    (?P<plus>\+)?
    (?:(?:[\s-]*(?P<scale>{"|".join(name for name in SCALES if len(name) > 1 and name != "mm")})
        |(?(sign)\s?)(?P<letter>mm|[kmb]))\b)?
    (?:[\s-]*(?:{"|".join(f"(?P<u{n}>{written})" for n, (written, _, _) in enumerate(UNITS))}))?(?!\w)""",
    re.IGNORECASE | re.VERBOSE,
)
_BOUND = re.compile(
    rf"(?<!\w)(?:{'|'.join(f'(?P<{name}>{words})' for name, words in BOUNDS.items())})\s*$".replace(" ", r"\s"),
    re.IGNORECASE,
)
_POWERS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-", "^")
_OR_MORE = re.compile(r"\s+or\s+(?:(?P<at_least>more)|(?P<at_most>less|fewer))\b")
_RANGE = re.compile(r"\s*(?:[-–—]|to|and|or)\s*")
# "One of the", "no one" and "at first" hold no number, and "the three months ended…" is a period.
_IDIOM = re.compile(
    r"\b(?:(?:no|the|only|any|which|this|that) one|one(?= of\b| another\b|-time|-off)|at first|24/7"
    r"|\w+(?=[\s-](?:month|week)s?\s+(?:periods?\s+)?end(?:ed|ing)))\b",
    re.IGNORECASE,
)


def find_quantities(text: str) -> list[Quantity]:
    """Every amount in the text, in order. Replace its dates with spaces first, or their digits are read as amounts."""
    text = _IDIOM.sub(lambda idiom: " " * len(idiom[0]), text)
    found = [_quantity(match) for match in _NUMBER.finditer(text)]
    for index, (first, second) in enumerate(pairwise(found)):
        # In "$5 to $7 million" and "10-12%", the first figure shares what follows the second.
        if _RANGE.fullmatch(text, first.span.end, second.span.start) and first.unit in ("", second.unit):
            shares_scale = first.scale == 1 and first.value * second.scale <= second.value
            found[index] = replace(first.scaled(second.scale) if shares_scale else first, unit=second.unit)
            dashed = second.unit and not re.search("[a-z]", text[first.span.end : second.span.start])
            if dashed or text[: first.span.start][-8:].lower() == "between ":
                found[index : index + 2] = (replace(end, ends_range=True) for end in found[index : index + 2])
    return found


def _quantity(match: re.Match[str]) -> Quantity:
    value, step = _value(match)
    scale = SCALES[name.lower()] if (name := match["scale"] or match["letter"]) else 1
    unit, worth = next(((u, Decimal(w)) for n, (_, u, w) in enumerate(UNITS) if match[f"u{n}"]), ("", Decimal(1)))
    end = match.end()
    if match["place"] or match["th"]:
        unit, worth, scale, end = "place", Decimal(1), 1, match.end("place" if match["place"] else "th")
    elif match["share"]:
        unit = "percent"
    elif match["sign"] and unit not in CURRENCIES:
        unit, worth = CURRENCY_SIGNS.get(match["sign"], match["sign"]), Decimal(1)
    start = match.start()
    before = _BOUND.search(match.string, max(0, start - 30), start)
    qualifier = before or _OR_MORE.match(match.string, end)
    bound: Bound = next((name for name in BOUNDS if qualifier and qualifier.lastgroup == name), "exactly")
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
    """The number before any scale or unit is applied, and what one more in its last digit is worth."""
    if match["power"]:
        factor, worth = Decimal(match["times"] or 1), Decimal(match["base"]) ** int(match["power"].translate(_POWERS))
        return factor * worth, Decimal(10) ** int(factor.as_tuple().exponent) * worth
    if match["digits"]:
        value = Decimal(re.sub(r"[^\d.]", "", match["digits"]))
        return value, Decimal(10) ** int(value.as_tuple().exponent)
    words = re.split(r"[\s-]", (match["part"] or match["share"] or match["words"] or match["place"]).casefold())
    if match["part"] or match["share"]:
        whole, parts = 100 if match["share"] else 1, FRACTIONS.get(words[-1].removesuffix("s"), 1)
        return Decimal(whole * CARDINALS.get(words[0], 1)) / parts, Decimal(2 * whole) / 100
    return Decimal(sum(CARDINALS.get(word, _RANKS.get(word, 1)) for word in words)), Decimal(1)
