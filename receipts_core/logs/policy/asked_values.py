"""The value that a question asks for, and how a measured one is to be compared with it."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from receipts_core.logs.policy.quantities import NUMBER, SHAPES, UNIT, converted, number
from receipts_core.logs.policy.terms import kinds_asked, stem

Comparison = Literal["=", "!=", "<", "<=", ">", ">="]
_BEFORE: dict[Comparison, str] = {
    "<=": r"at most|(?:no|not) (?:more|greater|higher|larger|longer|later|bigger|older|slower) than|within|up to"
    r"|(?:not|never) exceeds?|at or (?:below|under)|on or before|max(?:imum)? of|<=|≤"
    r"|fits? (?:in|into|on|onto)",
    ">=": r"at least|(?:no|not) (?:less|fewer|lower|smaller|earlier|shorter) than|at or (?:above|over)|on or after"
    r"|reach(?:es|ed)?|meets?|min(?:imum)? of|>=|≥",
    "<": r"under|below|(?:less|fewer|lower|smaller|shorter|faster|earlier) than|before|<",
    ">": r"over|above|(?:more|greater|higher|larger|longer|bigger|later|newer) than|exceeds?|after|beyond|past|>",
}
_AFTER: dict[Comparison, str] = {
    "<=": r"or (?:less|fewer|lower|below|under|smaller|earlier)",
    ">=": r"or (?:more|higher|above|over|greater|later|newer|better)",
}
_REVERSED: dict[Comparison, Comparison] = {"=": "!=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_DENIES = re.compile(
    r"(?:(?:\b(?:is|are|was|were|does|do|did) not|n['’]t|\bnever|\bno longer)(?: [a-z]+){0,3}) \W?$", re.I
)
_MAIN_VERB_FOLLOWS = re.compile(r"(?: \S+){0,2} (?:is|are|was|were|has|have|can|pass(?:es)?|succeeds?|works?)\b")
_RANGE = re.compile(
    rf"between (?P<low>{NUMBER})(?: ?{UNIT})? and (?P<high>{NUMBER})(?: ?(?P<unit>{UNIT}))?"
    rf"|within (?P<slack>{NUMBER})(?: ?(?P<slack_unit>{UNIT}))? of (?P<aim>{NUMBER})(?: ?(?P<aim_unit>{UNIT}))?"
)
# A name that no ordinary word could be taken for: an address, a path, an identifier.
_NAMED = re.compile(
    r"\b(?:includes?|contains?|lists?|mentions?|uses?|(?:redirects?|resolves?|points?|belongs?|links?) to|member of)"
    r" (?:the )?(/?[A-Za-z]\w*[_./@:-][\w./@:-]*[\w/])"
)
_STATES_VALUE = re.compile(
    r"\b(?:is|are|was|were|be|equals?|reports?|returns?|returned|shows?|reads?|totals?|gives?|prints?|says|exactly|all"
    r"|has|have|holds?|contains?|runs?|running|serves?|to|at|with"
    r"|status|code|http|version|of|is at \w+)\s+(?:[$€£]|[A-Z]{3} )?$",
    re.I,
)
_LABELS_A_THING = re.compile(
    r"(?:\b(?:port|node|build|job|run|issue|pr|step|python|java|page|row|line|batch) |#)$", re.I
)
_AMOUNT = re.compile(rf"(?<![\w.:/!-])(?P<number>{NUMBER})(?:[ -]?(?P<unit>{UNIT}))?(?<!\dD)(?![\w/:-]|\.\w)")
_NONE = re.compile(r"\b(?:no|zero|free of|without(?: any)?) (?!longer|more than|\w+er than|less than)(?=#?[a-z])", re.I)
_QUOTED = re.compile(r"\b(?:is|says|shows|prints|returns|reports|contains|reads|to) [\"“'`]([^\"”'`]+)[\"”'`]")


@dataclass(frozen=True)
class Amount:
    comparison: Comparison
    value: Decimal
    unit: str
    nouns: frozenset[str]
    """What is counted: the words that follow the number."""
    written: str


@dataclass(frozen=True)
class Wanted:
    """A version, an address, a date or quoted words."""

    comparison: Comparison
    text: str
    shape: str


def values_asked(text: str) -> tuple[Wanted | None, tuple[Amount, ...]]:
    """The text that a question asks for, such as a version, or else its amounts. Never both."""
    wanted = _wanted(text)
    if not wanted and (setting := re.search(r"(?<= )[A-Za-z][\w.-]*=[\w./-]+$", text)) and not kinds_asked(text):
        wanted = Wanted(_as_asked("=", text[: setting.start()]), setting[0], "words")
    amounts = () if wanted else _range(text) or _amounts(text)
    if not (wanted or amounts) and (named := _NAMED.search(text)):
        wanted = Wanted(_as_asked("=", text[: named.start(1)]), named[1], "words")
    return wanted, amounts


def _as_asked(comparison: Comparison, before: str) -> Comparison:
    """The comparison, reversed if "is not" or "no longer" comes before it. "Does not exceed" is one in itself."""
    own = any(re.search(rf"(?<!\w)(?=no|never)(?:{words}) \W?$", before, re.I) for words in _BEFORE.values())
    return _REVERSED[comparison] if _DENIES.search(before) and not own else comparison


def _range(text: str) -> tuple[Amount, ...]:
    if not (found := _RANGE.search(text)):
        return ()
    if found["low"]:
        low, high, unit = number(found["low"]), number(found["high"]), found["unit"] or ""
    else:
        aim, slack, own = number(found["aim"]), number(found["slack"]), found["slack_unit"] or ""
        unit = found["aim_unit"] or own.replace("%", "")
        if own == "%" != unit:
            slack *= abs(aim) / 100
        elif own:
            slack = converted(slack, own, unit) or slack
        low, high = aim - slack, aim + slack
    nouns = _nouns(text[found.end() :], 3)
    return Amount(">=", low, unit, nouns, found[0]), Amount("<=", high, unit, nouns, found[0])


def _comparison(before: str, after: str) -> Comparison | None:
    for comparison, words in _BEFORE.items():
        if re.search(rf"(?<!\w)(?:{words}) ?(?:the |an? |version |[$€£])?$", before, re.I):
            return comparison
    return next((sign for sign, words in _AFTER.items() if re.match(rf"(?: \w+)? {words}\b", after)), None)


def _wanted(text: str) -> Wanted | None:
    if quoted := _QUOTED.search(text):
        return Wanted(_as_asked("=", text[: quoted.start(1)]), quoted[1], "words")
    found = [(match, shape) for shape, pattern in SHAPES.items() for match in pattern.finditer(text)]
    for match, shape in sorted(found, key=lambda pair: -pair[0].start()):
        before, after = text[: match.start()], text[match.end() :]
        comparison = _comparison(before, after) if shape in ("version", "date") else None
        named_first = shape == "version" and re.search(
            r"\b(?:reports?|runs?|running|shows?|serves?|is|on) \S+ $", before
        )
        stated = _STATES_VALUE.search(before) and not re.search(r"\b(?:of|(?:connects?|reach\w*) to) $", before)
        ends = (
            not after
            and shape != "address"
            and re.search(r"\b(?:on|until|dated|is from) $|^(?:is|are|does) ", before, re.I)
        )
        is_subject = _MAIN_VERB_FOLLOWS.match(after)
        if comparison or ((named_first or stated or ends) and not is_subject) or after.endswith(" installed"):
            return Wanted(_as_asked(comparison or "=", before), match[0], shape)
    return None


def _amounts(text: str) -> tuple[Amount, ...]:
    amounts = []
    for match in _AMOUNT.finditer(text):
        before, after = text[: match.start()], text[match.end() :]
        comparison = _comparison(before, after)
        counted = re.match(r" (?:[a-z-]+ )?[a-z]+s\b(?<!passes)(?<!succeeds)(?<! is)(?<!works)(?<! has)", after)
        closes = (
            not after
            and re.match(r"(?:is|was|does|did) ", text, re.I)
            and not re.search(r"\b(?:on|for) ", before[-12:])
        )
        year = re.fullmatch(r"(?:19|20)\d\d", match[0]) and not re.search(r"\b(?:is|all|has|exactly) $", before)
        stated = _STATES_VALUE.search(before) or counted or match["unit"] or closes
        # In "the export at 300 dpi is valid", the number is part of the subject.
        is_subject = _MAIN_VERB_FOLLOWS.match(after) and re.search(r"\b(?:with|at|of|to) $", before)
        outright = after.startswith(" of the ") or (
            not after and re.search(r"\b(?:shows|reports|returns) \w+ $", before)
        )
        if comparison or outright or (stated and not year and not is_subject and not _LABELS_A_THING.search(before)):
            amounts.append(
                Amount(
                    _as_asked(comparison or "=", before),
                    number(match["number"]),
                    match["unit"] or "",
                    _nouns(after, 1 if match[0] == "0" else 3),
                    match[0],
                )
            )
    # Beside a bound, a plain number is a condition: "under 250 ms at 120 requests a second".
    amounts = [amount for amount in amounts if amount.comparison != "="] or amounts[-1:]
    # In "no events older than 90 days" it is the events that are counted.
    if (none := _NONE.search(text)) and not any(amount.written in text[: none.end() + 2] for amount in amounts):
        return (Amount("=", Decimal(0), "", _nouns(text[none.end() :], 1), none[0].strip()),)
    return tuple(amounts)


def _nouns(after: str, most: int) -> frozenset[str]:
    """The stems of what a number counts. "No broken links" takes just one, so that a count of all links is no match."""
    phrase = re.split(r"\b(?:of|in|on|for|at|and|or|from|to|with|per|is|are)\b", after)[0]
    return frozenset(map(stem, re.findall(r"[a-z]+", phrase.lower())[:most]))
