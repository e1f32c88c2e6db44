"""The value that a question asks for, and how a measured one is to be compared with it."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from receipts_core.english.negation import NOT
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
_DENIES = re.compile(rf"(?i)(?:{NOT}|\bno longer)(?P<between>(?: [a-z]+){{0,3}}) \W?$")
_HELPING_VERB = r"(?:is|are|was|were|do|does|did|has|have|ca|could|should|must|will|wo)"
_OPENS_A_DESCRIPTION = re.compile(rf"(?i)\b(?:the|of|that|which|who) (?:{_HELPING_VERB} ?)?$")
_LEADS_TO_THE_VALUE = re.compile(
    rf"(?i)(?: (?:be|set|equal|exactly|kept|held|to|at|on|the|version|{'|'.join(_BEFORE.values())}))*"
)
_COUNT_OF = re.compile(r"(?i)\b(?:number|count|share|rate|percentage|proportion|total) of\b")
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
    r"|has|have|holds?|contains?|runs?|running|serves?|to|at|with|status|code|http|version|of|is at \w+)"
    r"\s+(?:[$€£]|[A-Z]{3} )?$",
    re.I,
)
_NUMBERS_A_THING = re.compile(
    r"(?i)(?:\b(?:port|node|build|job|run|issue|pr|step|python|java|page|row|line|batch) |#)$"
)
_AMOUNT = re.compile(rf"(?<![\w.:/!-])(?P<number>{NUMBER})(?:[ -]?(?P<unit>{UNIT}))?(?<!\dD)(?![\w/:-]|\.\w)")
_NONE = re.compile(r"\b(?:no|zero|free of|without(?: any)?) (?!longer|more than|\w+er than|less than)(?=#?[a-z])", re.I)
_SETTING = re.compile(r" ([A-Za-z][\w.-]*=[\w./-]+)$")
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
class LiteralValue:
    """A value that is not a number: a version, an address, a date, a hash or quoted words."""

    comparison: Comparison
    written: str
    shape: str


def values_asked(text: str) -> tuple[LiteralValue | None, tuple[Amount, ...]]:
    """The literal value that a question asks for, such as a version, or else its amounts. Never both."""
    if literal := _literal(text) or (not kinds_asked(text) and _words(_SETTING, text)):
        return literal, ()
    amounts = _range(text) or _amounts(text)
    return None if amounts else _words(_NAMED, text), amounts


def _words(pattern: re.Pattern[str], text: str) -> LiteralValue | None:
    found = pattern.search(text)
    return LiteralValue(_with_negation("=", text[: found.start(1)]), found[1], "words") if found else None


def _with_negation(comparison: Comparison, before: str) -> Comparison:
    """The comparison, reversed if "is not" or "no longer" comes before it. "Not above" is at most already."""
    own = any(re.search(rf"(?<!\w)(?=no|never)(?:{words}) \W?$", before, re.I) for words in _BEFORE.values())
    return _REVERSED[comparison] if not own and _denies_the_value(before) is not False else comparison


def _denies_the_value(before: str) -> bool | None:
    """Whether a "not" in the words before a value denies that value. None if there is no telling.

    It does in "is the latency not above 3", and does not in "is the number of files not copied below 3".
    """
    if not (found := _DENIES.search(before)):
        return False
    head, between = before[: found.start()], found["between"]
    if _OPENS_A_DESCRIPTION.search(head) or re.search(r" (?:is|are|was|were)\b", between):
        return False
    if _LEADS_TO_THE_VALUE.fullmatch(between) or re.search(rf"(?i)\b{_HELPING_VERB} ?$", head):
        return True
    # The question's own verb follows: "does it not go above", "it no longer returns".
    expects_verb = re.match(r"(?i)(?:do|does|did) ", head) or re.match(r" \w+s\b", between)
    if expects_verb and not re.match(r" (?:\w+(?:[^e]ed|ing)|found|sent|ready)\b", between):
        return True
    return False if _COUNT_OF.search(head) else None


def has_ambiguous_negation(text: str) -> bool:
    """Whether the question can be taken both ways, as "are the rows not matched under 10" can."""
    return any(_denies_the_value(text[: amount.start()]) is None for amount in _AMOUNT.finditer(text))


def _range(text: str) -> tuple[Amount, ...]:
    """The lower and upper bounds of "between 3 and 4 V" or "within 5% of 3.3 V"."""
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


def _literal(text: str) -> LiteralValue | None:
    """Quoted words, or else the last version, address, date or hash that is the value asked for and not the subject."""
    if quoted := _words(_QUOTED, text):
        return quoted
    found = [(match, shape) for shape, pattern in SHAPES.items() for match in pattern.finditer(text)]
    for match, shape in sorted(found, key=lambda pair: -pair[0].start()):
        before, after = text[: match.start()], text[match.end() :]
        comparison = _comparison(before, after) if shape in ("version", "date") else None
        stated = _STATES_VALUE.search(before) and not re.search(r"\b(?:of|(?:connects?|reach\w*) to) $", before)
        follows_name = shape == "version" and re.search(
            r"\b(?:reports?|runs?|running|shows?|serves?|is|on) \S+ $", before
        )
        ends = (
            not after
            and shape != "address"
            and re.search(r"(?i)\b(?:on|until|dated|is from) $|^(?:is|are|does) ", before)
        )
        is_value = (stated or follows_name or ends) and not _MAIN_VERB_FOLLOWS.match(after)
        if comparison or is_value or after.endswith(" installed"):
            return LiteralValue(_with_negation(comparison or "=", before), match[0], shape)
    return None


def _amounts(text: str) -> tuple[Amount, ...]:
    amounts = []
    for match in _AMOUNT.finditer(text):
        before, after = text[: match.start()], text[match.end() :]
        if (comparison := _comparison(before, after)) or _is_exact_value(match, before, after):
            comparison, nouns = _with_negation(comparison or "=", before), _nouns(after, 1 if match[0] == "0" else 3)
            amounts.append(Amount(comparison, number(match["number"]), match["unit"] or "", nouns, match[0]))
    # Beside a bound, a plain number is a condition: "under 250 ms at 120 requests a second".
    amounts = [amount for amount in amounts if amount.comparison != "="] or amounts[-1:]
    # In "no events older than 90 days" it is the events that are counted.
    if (none := _NONE.search(text)) and not any(amount.written in text[: none.end() + 2] for amount in amounts):
        return (Amount("=", Decimal(0), "", _nouns(text[none.end() :], 1), none[0].strip()),)
    return tuple(amounts)


def _is_exact_value(match: re.Match[str], before: str, after: str) -> bool:
    """Whether a number with no comparison is the value asked for, and not a year or part of a name ("port 443")."""
    if after.startswith(" of the ") or (not after and re.search(r"\b(?:shows|reports|returns) \w+ $", before)):
        return True
    is_year = re.fullmatch(r"(?:19|20)\d\d", match[0]) and not re.search(r"\b(?:is|all|has|exactly) $", before)
    # In "the export at 300 dpi is valid", the number is part of the subject.
    is_subject = _MAIN_VERB_FOLLOWS.match(after) and re.search(r"\b(?:with|at|of|to) $", before)
    counts = re.match(r" (?:[a-z-]+ )?[a-z]+s\b(?<!passes)(?<!succeeds)(?<! is)(?<!works)(?<! has)", after)
    ends = not after and re.match(r"(?i)(?:is|was|does|did) ", before) and not re.search(r"\b(?:on|for) ", before[-12:])
    stated = _STATES_VALUE.search(before) or counts or match["unit"] or ends
    return bool(stated) and not (is_year or is_subject or _NUMBERS_A_THING.search(before))


def _nouns(after: str, most: int) -> frozenset[str]:
    """The stems of what a number counts. "No broken links" takes just one, so that a count of all links is no match."""
    phrase = re.split(r"\b(?:of|in|on|for|at|and|or|from|to|with|per|is|are)\b", after)[0]
    return frozenset(map(stem, re.findall(r"[a-z]+", phrase.lower())[:most]))
