"""The figure in a claim: "five times", "at least a dozen", "nearly 40%", "one in three"."""

import re

from receipts_core.english.number_words import BOUNDS, FRACTIONS, NUMBER, value_of
from receipts_core.vote_claims.claim import Bound, Figure

_BOUNDS: dict[Bound, str] = {
    "at_least": f"{BOUNDS['at_least']}|upwards? of",
    "at_most": f"{BOUNDS['at_most']}|up to",
    "more_than": f"(?:well )?(?:{BOUNDS['more']})|better than|north of",
    "fewer_than": f"{BOUNDS['less']}|south of",
    "about": f"{BOUNDS['about']}|{BOUNDS['nearly']}|just under|just over|virtually|barely|as many as",
}
_REPEATEDLY = "repeatedly|again and again|over and over|time and (?:time )?again|time after time"
_SEVERAL = "multiple|several|numerous"
# Words that stand for a figure without giving one.
_VAGUE = {
    r"once": Figure(value=1),
    r"twice": Figure(value=2),
    r"thrice": Figure(value=3),
    r"dozens": Figure(value=24, bound="at_least"),
    r"hundreds": Figure(value=200, bound="at_least"),
    f"{_REPEATEDLY}|{_SEVERAL}": Figure(value=2, bound="at_least"),
    r"always|every(?: single)?(?: one)?|all": Figure(value=100, unit="percent"),
    r"most|a majority": Figure(value=50, unit="percent", bound="more_than"),
    r"the most": Figure(value=1, unit="rank"),
}

HEDGE = rf"(?:(?:{'|'.join(_BOUNDS.values())}|exactly|just|only|a (?:whopping|staggering|full|total of)) )?"
"""A pattern for the words that may come before a figure, or for none."""
# In "half a dozen" and "nine and a half", the fraction is part of another number.
_FRACTION = (
    rf"(?:(?:a|{NUMBER})[- ])?(?<!and a )(?:{'|'.join(FRACTIONS)})s?\b"
    r"(?![- ](?:(?:of )?an?[- ])?(?:dozen|hundred|thousand|percent|per cent))"
)
_RATIO = rf"{NUMBER}(?: times?| votes?)? (?:out of|in|of)(?: every)? {NUMBER}"
SHARE = rf"{HEDGE}(?:{NUMBER} ?(?:%|percent\b|per cent\b|pct\b)|{_RATIO}|{_FRACTION})(?: or more)?"
"""A pattern for a share as it stands in a sentence."""
MANY = rf"{NUMBER}(?:\+| or more)?|dozens|hundreds"
"""A pattern for a count, exact or not."""
TIMES = (
    rf"(?:\bnot once,? (?:not twice,? )?but |\bon )?\b(?P<figure>{HEDGE}(?:{MANY}|{_SEVERAL}))(?: of)?"
    r"(?: (?:separate|different|straight|consecutive))? (?:times?|occasions)\b(?: in a row| over)?"
    rf"|(?:\bnot once,? but )?\b(?P<word>{HEDGE}(?:twice|thrice|(?<!not )(?<!never )(?<!n't )once(?! again|-)"
    rf"|{_REPEATEDLY}))\b"
    rf"|(?<=cast )(?P<cast>{HEDGE}{NUMBER})(?= (?:separate )?(?:no |yes )?votes\b)"
)
"""A pattern for how often something was done: "five times", "twice", "cast three votes"."""


def times_in(words: str) -> str:
    """The words for how many times something was done. A number is preferred to "again and again"."""
    found = [each["figure"] or each["word"] or each["cast"] for each in re.finditer(TIMES, words, re.IGNORECASE)]
    return next((each for each in found if re.search(NUMBER, each, re.IGNORECASE)), found[0] if found else "")


def parse_figure(typed: str) -> Figure | None:
    """The value of words such as "at least five". None if they are not a figure."""
    words = re.sub(r" (?:of )?(?:the )?(?:times?|votes?|bills?)$", "", " ".join(typed.lower().split()))
    bound: Bound = "exact"
    if (rest := re.sub(r" or more$|\+$", "", words)) != words:
        words, bound = rest, "at_least"
    for name, pattern in _BOUNDS.items():
        if hedge := re.match(rf"(?:{pattern}) ", words):
            words, bound = words[hedge.end() :], name
            break
    figure = _unhedged(re.sub(rf"^{HEDGE}", "", words))
    return figure.model_copy(update={"bound": bound}) if figure and bound != "exact" else figure


def _unhedged(words: str) -> Figure | None:
    if vague := next((figure for pattern, figure in _VAGUE.items() if re.fullmatch(pattern, words)), None):
        return vague
    if share := re.fullmatch(rf"({NUMBER}) ?(?:%|percent|per cent|pct)", words):
        return Figure(value=value_of(share[1]), unit="percent", step=10 ** -len(share[1].partition(".")[2]))
    if re.fullmatch(_RATIO, words):
        part, whole = (value_of(number) for number in re.findall(NUMBER, words))
        # "One in five" is a share. "212 of 659" gives the count itself.
        is_share = 0 < whole <= 10 or whole in (20, 100)
        return Figure(value=100 * part / whole, unit="percent", bound="about") if is_share else Figure(value=part)
    if re.fullmatch(_FRACTION, words):
        *many, unit = re.split("[- ]", words)
        part = value_of(" ".join(many) or "a")
        return Figure(value=100 * part / FRACTIONS[unit.removesuffix("s")], unit="percent", bound="about")
    return Figure(value=value_of(words)) if re.fullmatch(NUMBER, words) else None
