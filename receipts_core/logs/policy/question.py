"""What a question asks: of what, and by which test or value."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from receipts_core.logs.policy.quantities import NUMBER, SHAPES, UNIT, number
from receipts_core.logs.policy.terms import kinds_in, stem, terms_of

Comparison = Literal["=", "<", "<=", ">", ">="]

_LEAD = re.compile(
    r"^\W*(?:please )?(?:(?:can|could) you )?(?:(?:report|check|confirm|verify|say|tell me|see|show|make sure|ensure"
    r"|determine|find out|state)(?: (?:whether|that|if))? )?",
    re.I,
)
_WHEN = re.compile(r",? (?:after|following|since|once|now that) (?:the|my|our|this|that|your|we|I|\w+ing)\b.*", re.I)
_BEFORE: dict[Comparison, str] = {
    "<=": r"at most|(?:no|not) (?:more|greater|higher|larger|longer|later|bigger|older|slower) than|within|up to"
    r"|(?:not|never) exceeds?|at or (?:below|under)|on or before|max(?:imum)? of|<=|≤",
    ">=": r"at least|(?:no|not) (?:less|fewer|lower|smaller|earlier|shorter) than|at or (?:above|over)|on or after"
    r"|reach(?:es|ed)?|meets?|min(?:imum)? of|>=|≥",
    "<": r"under|below|(?:less|fewer|lower|smaller|shorter|faster|earlier) than|before|<",
    ">": r"over|above|(?:more|greater|higher|larger|longer|bigger|later|newer) than|exceeds?|after|beyond|past|>",
}
_AFTER: dict[Comparison, str] = {
    "<=": r"or (?:less|fewer|lower|below|under|smaller|earlier)",
    ">=": r"or (?:more|higher|above|over|greater|later|newer|better)",
}
_STATES_VALUE = re.compile(
    r"\b(?:is|are|was|were|be|equals?|reports?|returns?|returned|shows?|reads?|totals?|gives?|prints?|says|exactly|all"
    r"|has|have|holds?|contains?|runs?|running|serves?|to|at|with|status|code|http|version|of)\s+(?:[$€£]|[A-Z]{3} )?$",
    re.I,
)
_LABELS_A_THING = re.compile(
    r"(?:\b(?:port|node|build|job|run|issue|pr|step|python|java|page|row|line|batch) |#)$", re.I
)
_AMOUNT = re.compile(rf"(?<![\w.:/!-])(?P<number>{NUMBER})(?:[ -]?(?P<unit>{UNIT}))?(?![\w/:-]|\.\w)")
_NONE = re.compile(r"\b(?:no|zero|free of|without(?: any)?) (?!longer|more than|\w+er than|less than)(?=[a-z])", re.I)
_SMALL_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_SPELLED = re.compile(rf"\b(all|than|least|most|exactly|has|have|under|over) ({'|'.join(_SMALL_NUMBERS)})\b")
_QUOTED = re.compile(r"\b(?:is|says|shows|prints|returns|reports|contains|reads|to) [\"“'`]([^\"”'`]+)[\"”'`]")
_PLACE = r"(?: (?:on|in|for|at|as|from|across|by|again|now|yet)\b.*)?$"
_STATE = re.compile(
    rf"\b(?:is|are|was|were|be|reports?|shows?|returns?|uses|points to|resolves to)(?: (?:now|still|all|set to|in|as"
    rf"|owned by|marked|state|status))* (?!(?:the|an?)\b)(\S+){_PLACE}",
    re.I,
)
_STATE_LAST = re.compile(rf"^(?:is|are|was|were) (?:the |all )?\S.*? (\S+?){_PLACE}", re.I)
_NEGATED = re.compile(r"\b(?:not|cannot|never|no longer|blocked|rejected|refused|denied|unreachable)\b|n['’]t\b", re.I)
_SUCCEEDS = re.compile(r"pass|succe|green|ok|work|done|finish|complet|clean|fine|good|valid$|fail|broken", re.I)
_JOB = re.compile(r"\b(?:ci|job|pipeline|workflow|build|builds|run|it|everything|checks)\b", re.I)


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


@dataclass(frozen=True)
class Question:
    text: str
    terms: frozenset[str]
    """The words that say what it is about."""
    kinds: frozenset[str]
    """The kinds of check that it names: tests, build, lint..."""
    amounts: tuple[Amount, ...]
    wanted: Wanted | None
    state: str | None
    """In "is the unit active", active."""
    negated: bool

    @property
    def asks_value(self) -> bool:
        return bool(self.amounts or self.wanted)

    @property
    def about_job(self) -> bool:
        """Whether it asks how a run as a whole came out."""
        plain = self.kinds <= {"build"} and not self.asks_value and not self.state
        return plain and (not self.terms or bool(_JOB.search(self.text)))


def parse_question(asked: str) -> Question:
    text = _WHEN.sub("", _LEAD.sub("", " ".join(asked.split()))).rstrip("?.! ")
    text = _SPELLED.sub(lambda found: f"{found[1]} {_SMALL_NUMBERS.index(found[2]) + 1}", text)
    wanted = _wanted(text)
    amounts = () if wanted else _amounts(text)
    about = text.replace(wanted.text, " ") if wanted else text
    for amount in amounts:
        about = re.sub(rf"(?<![\w.-]){re.escape(amount.written)}(?!\w)", " ", about)
    state = None if wanted or amounts else _state(text)
    kinds = kinds_in(text)
    negated = not (wanted or amounts) and bool(_NEGATED.search(text))
    return Question(text, terms_of(about) - {"test", "build"}, kinds, amounts, wanted, state, negated)


def _comparison(before: str, after: str) -> Comparison | None:
    for comparison, words in _BEFORE.items():
        if re.search(rf"(?<!\w)(?:{words}) ?(?:the |an? |version |[$€£])?$", before, re.I):
            return comparison
    return next((sign for sign, words in _AFTER.items() if re.match(rf"(?: \w+)? {words}\b", after)), None)


def _wanted(text: str) -> Wanted | None:
    if quoted := _QUOTED.search(text):
        return Wanted("=", quoted[1], "words")
    found = [(match, shape) for shape, pattern in SHAPES.items() for match in pattern.finditer(text)]
    for match, shape in sorted(found, key=lambda pair: -pair[0].start()):
        before, after = text[: match.start()], text[match.end() :]
        comparison = _comparison(before, after) if shape in ("version", "date") else None
        named_first = shape == "version" and re.search(
            r"\b(?:reports?|runs?|running|shows?|serves?|is|on) \S+ $", before
        )
        stated = _STATES_VALUE.search(before) and not re.search(r"\b(?:of|(?:connects?|reach\w*) to) $", before)
        ends = not after and shape != "address" and re.search(r"\b(?:on|until|dated) $|^(?:is|are|does) ", before, re.I)
        if comparison or named_first or stated or ends or after.endswith(" installed"):
            return Wanted(comparison or "=", match[0], shape)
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
        if comparison or (stated and not year and not _LABELS_A_THING.search(before)):
            amounts.append(
                Amount(
                    comparison or "=",
                    number(match["number"]),
                    match["unit"] or "",
                    _nouns(after, 1 if match[0] == "0" else 3),
                    match[0],
                )
            )
    # Beside a bound, a plain number is a condition: "under 250 ms at 120 requests a second".
    amounts = [amount for amount in amounts if amount.comparison != "="] or amounts[-1:]
    if not amounts and (none := _NONE.search(text)):
        return (Amount("=", Decimal(0), "", _nouns(text[none.end() :], 1), none[0].strip()),)
    return tuple(amounts)


def _nouns(after: str, most: int) -> frozenset[str]:
    """In "no broken links" only the first word will do: a count of links is not a count of broken ones."""
    phrase = re.split(r"\b(?:of|in|on|for|at|and|or|from|to|with|per|is|are)\b", after)[0]
    return frozenset(map(stem, re.findall(r"[a-z]+", phrase.lower())[:most]))


def _state(text: str) -> str | None:
    found = (
        re.search(r"\b(?:set to|owned by|points? to) (?!the )(\S+)", text)
        or _STATE_LAST.match(text)
        or _STATE.search(text)
    )
    return found[1].lower() if found and not _SUCCEEDS.match(found[1]) else None
