"""Numbers as they are spelt out, and the words that make one a limit or an estimate."""

import re
from decimal import Decimal
from typing import Literal

Bound = Literal["exactly", "about", "nearly", "more", "at_least", "less", "at_most", "up_to"]

_UNITS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_TEENS = ["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_UNDER_TWENTY = ["zero", *_UNITS, *_TEENS]
_FIRST_TWENTY = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth "
    "sixteenth seventeenth eighteenth nineteenth twentieth"
)
_THOUSANDS = {3: "thousand k", 6: "million mn mln mm m", 9: "billion bn bln b", 12: "trillion tn trn"}

CARDINALS = {word: n for n, word in enumerate(_UNDER_TWENTY)} | {word: 10 * n for n, word in enumerate(_TENS, start=2)}
ORDINALS = {word: n for n, word in enumerate(_FIRST_TWENTY.split(), start=1)}
FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "tenth": 10}
"""Into how many parts each divides the whole."""
SCALES = {"dozen": 12, "hundred": 100, "lakh": 10**5, "crore": 10**7} | {
    name: 10**power for power, names in _THOUSANDS.items() for name in names.split()
}
"""What each multiplies the number before it by."""
BOUNDS: dict[Bound, str] = {
    "at_most": r"at most|(?:no|not) more than|a maximum of",
    "at_least": r"at least|(?:no|not) (?:less|fewer) than|a minimum of",
    "more": r"(?:more|greater|higher|larger|longer|older) than|(?<!took )over|above|exceed(?:s|ed|ing)?|in excess of|>",
    "less": r"(?:less|fewer|lower|smaller|shorter|younger) than|under|below|<",
    "up_to": r"(?<!went )(?<!rose )up to|as (?:many|much) as",
    "nearly": r"nearly|almost|close to",
    "about": r"about|around|approximately|approx\.|roughly|some|an estimated|circa|~",
}
"""A pattern for the words that may stand before a number, by what they make of it."""

CARDINAL = rf"(?:(?:{'|'.join(_TENS)})(?:[\s-](?:{'|'.join(_UNITS)}))?|{'|'.join(_UNDER_TWENTY)})\b"
"""A pattern for "zero" to "ninety-nine"."""
_SCALE = r"(?:dozen|hundred|thousand)\b"
_SCALED = rf"(?:(?:half )?a|{CARDINAL}) {_SCALE}(?:(?<=hundred)(?: and)? {CARDINAL})?"
NUMBER = rf"(?:\d[\d,]{{0,24}}(?:\.\d{{1,12}})?(?<!,)|{_SCALED}|{CARDINAL})"
"""A pattern for a number with no unit: "1,200", "twenty-one", "half a dozen", "two hundred and ten"."""


def value_of(number: str) -> Decimal:
    """The value of words that match `NUMBER`. A bare "a" or "hundred", and "2.5 million", are read too."""
    words = re.split(r"[\s-]+", number.casefold())
    value = Decimal(1 if words[0] in SCALES or words[0] == "a" else 0)
    for word in words:
        if word in SCALES:
            value *= SCALES[word]
        elif word == "half":
            value += Decimal("0.5")
        elif word not in ("a", "and"):
            value += CARDINALS[word] if word in CARDINALS else Decimal(word.replace(",", ""))
    return value
