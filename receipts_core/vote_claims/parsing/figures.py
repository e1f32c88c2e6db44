"""The figure in a claim: "five times", "at least a dozen", "nearly 40%", "one in three"."""

import re

from receipts_core.english.numbers import find_quantities
from receipts_core.vote_claims.claim import Bound, Figure

_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "tenth": 10}
_BOUNDS: dict[Bound, str] = {
    "at_least": "at least|no fewer than|no less than|upwards? of",
    "at_most": "at most|no more than|up to",
    "more_than": "(?:well )?(?:more than|over|above)|better than|in excess of",
    "fewer_than": "fewer than|less than|under|below",
    "about": "about|around|roughly|nearly|almost|approximately|close to|some|just under|just over|virtually|barely",
}
# Words that stand for a figure without giving one.
_VAGUE = {
    r"once": Figure(value=1),
    r"twice": Figure(value=2),
    r"thrice": Figure(value=3),
    r"dozens": Figure(value=24, bound="at_least"),
    r"hundreds": Figure(value=200, bound="at_least"),
    r"repeatedly|again and again|over and over|time and (?:time )?again|time after time|multiple|several|numerous": (
        Figure(value=2, bound="at_least")
    ),
    r"always|every(?: single)?(?: one)?|all": Figure(value=100, unit="percent"),
    r"most|a majority": Figure(value=50, unit="percent", bound="more_than"),
    r"the most": Figure(value=1, unit="rank"),
}

_WORD = (
    "(?:twen|thir|for|fif|six|seven|eigh|nine)"
    "(?:teen|ty)|fourteen|zero|one|two|three|four|five|six|seven|eight|nine|ten"
    "|eleven|twelve"
)
_MANY = "(?:dozen|hundred|thousand)"
NUMBER = rf"(?:\d[\d,]*(?:\.\d+)?(?<!,)|(?:(?:half )?a {_MANY}|(?:{_WORD})(?:[- ](?:{_WORD}))?(?: {_MANY})?)\b)"
HEDGE = rf"(?:(?:{'|'.join(_BOUNDS.values())}|exactly|just|only|a (?:whopping|staggering|full|total of)) )?"
_FRACTION = rf"(?:(?:an?|{NUMBER})[- ])?(?:{'|'.join(_PARTS)})s?\b"
_RATIO = rf"{NUMBER}(?: times?| votes?)? (?:out of|in|of)(?: every)? {NUMBER}"
SHARE = rf"{HEDGE}(?:{NUMBER} ?(?:%|percent\b|per cent\b|pct\b)|{_RATIO}|{_FRACTION})(?: or more)?"
"""A pattern for a share as it stands in a sentence."""
MANY = rf"{NUMBER}(?:\+| or more)?|dozens|hundreds"
TIMES = (
    rf"(?:\bnot once,? (?:not twice,? )?but |\bon )?\b(?P<figure>{HEDGE}(?:{MANY}|multiple|several|numerous))(?: of)?"
    r"(?: (?:separate|different|straight|consecutive))? (?:times?|occasions)\b(?: in a row| over)?"
    rf"|(?:\bnot once,? but )?\b(?P<word>{HEDGE}(?:twice|thrice|(?<!not )(?<!never )(?<!n't )once(?! again)|repeatedly"
    r"|again and again|over and over|time and (?:time )?again|time after time))\b"
    rf"|(?<=cast )(?P<cast>{HEDGE}{NUMBER})(?= (?:separate )?(?:no |yes )?votes\b)"
)


def times_in(words: str) -> str:
    """The words for how many times something was done. A number is preferred to "again and again"."""
    found = [each["figure"] or each["word"] or each["cast"] for each in re.finditer(TIMES, words, re.IGNORECASE)]
    return next((each for each in found if re.search(NUMBER, each, re.IGNORECASE)), found[0] if found else "")


def number_in(words: str) -> float:
    """The value of words that match NUMBER."""
    if not (found := find_quantities(words.removeprefix("half "))):
        raise ValueError(words)
    return float(found[0].value) / (2 if words.startswith("half ") else 1)


def parse_figure(typed: str) -> Figure | None:
    words = re.sub(r" (?:of )?(?:the )?(?:times?|votes?|bills?)$", "", " ".join(typed.lower().split()))
    bound: Bound = "exact"
    if (rest := re.sub(r" or more$|\+$", "", words)) != words:
        words, bound = rest, "at_least"
    for name, pattern in _BOUNDS.items():
        if hedge := re.match(rf"(?:{pattern}) ", words):
            words, bound = words[hedge.end() :], name
            break
    try:
        figure = _unhedged(re.sub(rf"^{HEDGE}", "", words))
    except ValueError:
        return None
    return figure.model_copy(update={"bound": bound}) if figure and bound != "exact" else figure


def _unhedged(words: str) -> Figure | None:
    if vague := next((figure for pattern, figure in _VAGUE.items() if re.fullmatch(pattern, words)), None):
        return vague
    if share := re.fullmatch(rf"({NUMBER}) ?(?:%|percent|per cent|pct)", words):
        return Figure(value=number_in(share[1]), unit="percent", step=10 ** -len(share[1].partition(".")[2]))
    if re.fullmatch(_RATIO, words):
        part, whole = (number_in(number) for number in re.findall(NUMBER, words))
        # "One in five" is a share. "212 of 659" gives the count itself.
        is_share = 0 < whole <= 10 or whole in (20, 100)
        return Figure(value=100 * part / whole, unit="percent", bound="about") if is_share else Figure(value=part)
    if re.fullmatch(_FRACTION, words):
        *many, unit = re.split("[- ]", words)
        part = number_in(" ".join(many)) if many and many[0] not in ("a", "an") else 1
        return Figure(value=100 * part / _PARTS[unit.removesuffix("s")], unit="percent", bound="about")
    return Figure(value=number_in(words)) if re.fullmatch(NUMBER, words) else None
