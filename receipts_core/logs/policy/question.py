"""What a question asks: of what, and by which test or value."""

import re
from dataclasses import dataclass
from decimal import Decimal
from itertools import dropwhile, takewhile
from typing import Literal

from receipts_core.logs.policy.quantities import NUMBER, SHAPES, UNIT, converted, number
from receipts_core.logs.policy.terms import is_empty, kinds_asked, stem, terms_of

Comparison = Literal["=", "!=", "<", "<=", ">", ">="]

_LEAD = re.compile(
    r"^\W*(?:please )?(?:(?:can|could) you )?(?:(?:report|check|confirm|verify|say|tell me|see|show|make sure|ensure"
    r"|determine|find out|state)(?: (?:whether|that|if))? )?",
    re.I,
)
_WHEN = re.compile(r",? (?:after|following|since|once|now that) (?:the|my|our|this|that|your|we|I|\w+ing)\b.*", re.I)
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
_AMOUNT = re.compile(rf"(?<![\w.:/!-])(?P<number>{NUMBER})(?:[ -]?(?P<unit>{UNIT}))?(?![\w/:-]|\.\w)")
_NONE = re.compile(r"\b(?:no|zero|free of|without(?: any)?) (?!longer|more than|\w+er than|less than)(?=#?[a-z])", re.I)
_SMALL_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_SPELLED = re.compile(rf"\b(all|than|least|most|exactly|has|have|under|over) ({'|'.join(_SMALL_NUMBERS)})\b")
_QUOTED = re.compile(r"\b(?:is|says|shows|prints|returns|reports|contains|reads|to) [\"“'`]([^\"”'`]+)[\"”'`]")
_PLACE = r"(?: (?:on|in|for|at|as|from|across|by|to|again|now|yet)\b.*)?$"
_STATE = re.compile(
    rf"\b(?:is|are|was|were|be|reports?|shows?|returns?|uses|points to|resolves to)(?: (?:now|still|all|set to|in|as"
    rf"|owned by|marked|state|status))* (?!(?:the|an?)\b)(\S+){_PLACE}",
    re.I,
)
_STATE_LAST = re.compile(rf"^(?:is|are|was|were) (?:the |all )?\S.*? (\S+?){_PLACE}", re.I)
_BARRED = re.compile(
    r"\b(?:block(?:s|ed)|reject(?:s|ed)?|refuse[sd]?|den(?:y|ies|ied)|unreachable|cannot|can['’]t|can no longer"
    r"|(?:not|no longer) (?:\w+ly )?(?:reachable|accessible|allowed))\b",
    re.I,
)
_NEGATED = re.compile(rf"\b(?:not|never|no longer)\b|n['’]t\b|{_BARRED.pattern}", re.I)
_PLAIN_VERB = re.compile(r"\b(?:is|are|was|were|has|have|holds?|contains?|pass(?:es|ed)?|succe\w+|works?)\b", re.I)
_SUCCEEDS = re.compile(r"pass|succe|ok|work|done|finish|complet|clean|fine|good|valid$|fail|broken", re.I)
_FOR_FAILURE = re.compile(
    r"^(?:are|is|were|was) there any\b|\b(?:fails?|crash(?:es)?)(?:$| (?:on|in|with\w*|for|before)\b)"
    r"|\b(?:fail(?:ed|ing)|broken)$",
    re.I,
)
_FOR_A_CHECK = re.compile(r"\b(?:check|verif\w+|valid\w*|match\w*|health\w*|probe)\b", re.I)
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
    verbs: frozenset[str]
    """In "does the solver converge", converge. Empty where the verb is as plain as "is" or "passes"."""
    negated: bool

    @property
    def barred(self) -> bool:
        """Whether it asks that something be refused."""
        return self.negated and bool(_BARRED.search(self.text))

    @property
    def asks_for_failure(self) -> bool:
        """To "did the tests fail?", both "done" and "failed" could be taken either way."""
        return not (self.asks_value or self.negated) and bool(_FOR_FAILURE.search(self.text))

    @property
    def asks_for_a_check(self) -> bool:
        return bool(self.kinds - {"build"}) or bool(_FOR_A_CHECK.search(self.text))

    @property
    def subject(self) -> frozenset[str]:
        """In "the restore drill of the backup succeeds" it is the drill that must succeed, and not the backup."""
        words = dropwhile(is_empty, self.text.lower().split())
        return terms_of(" ".join(takewhile(lambda word: not is_empty(word), words)))

    @property
    def asks_value(self) -> bool:
        return bool(self.amounts or self.wanted)

    @property
    def about_job(self) -> bool:
        """Whether it asks how a run as a whole came out."""
        plain = self.kinds <= {"build"} and not self.asks_value and not self.state
        return plain and (not self.terms or (bool(_JOB.search(self.text)) and self.verbs <= {"build", "compil"}))


def clauses(asked: str) -> list[str]:
    """Two questions in one, as in "do the tests and the linter pass". Tests that pass were built, so that is one."""
    for joint in re.finditer(r",? and (?:that |whether )?", asked):
        left, right = asked[: joint.start()], asked[joint.end() :]
        ours, theirs = kinds_asked(left) - {"build"}, kinds_asked(right) - {"build"}
        if (ours and theirs and not ours & theirs) or (_PLAIN_VERB.search(left) and _has_own_subject(right)):
            return [left, *clauses(right)]
    return [asked]


def parse_question(asked: str) -> Question:
    text = _WHEN.sub("", _LEAD.sub("", " ".join(asked.split()))).rstrip("?.! ")
    text = _SPELLED.sub(lambda found: f"{found[1]} {_SMALL_NUMBERS.index(found[2]) + 1}", text)
    text = re.sub(r"\b(is|are) empty\b", r"\1 0", text)
    wanted = _wanted(text)
    if not wanted and (setting := re.search(r"(?<= )[A-Za-z][\w.-]*=[\w./-]+$", text)) and not kinds_asked(text):
        wanted = Wanted(_as_asked("=", text[: setting.start()]), setting[0], "words")
    amounts = () if wanted else _range(text) or _amounts(text)
    if not (wanted or amounts) and (named := _NAMED.search(text)):
        wanted = Wanted(_as_asked("=", text[: named.start(1)]), named[1], "words")
    about = text.replace(wanted.text, " ") if wanted else text
    for amount in amounts:
        about = re.sub(rf"(?<![\w.-]){re.escape(amount.written)}(?!\w)", " ", about)
    state = None if wanted or amounts else _state(text)
    kinds = kinds_asked(text)
    if state == "green" and (kinds or _JOB.search(text)):
        state = None
    negated = not (wanted or amounts) and bool(_NEGATED.search(text))
    return Question(text, terms_of(about) - {"test", "build"}, kinds, amounts, wanted, state, _verbs(text), negated)


def _has_own_subject(clause: str) -> bool:
    """Unlike "and is valid" or "and it works", which go on about the same thing."""
    verb = _PLAIN_VERB.search(clause)
    return verb is not None and bool(terms_of(clause[: verb.start()]) or (len(terms_of(clause)) > 1 and "?" in clause))


def _verbs(text: str) -> frozenset[str]:
    """A verb comes after its subject's noun, and before a small word, a number or nothing."""
    if _PLAIN_VERB.search(text):
        return frozenset()
    words = text.lower().split()
    found = [
        word
        for before, word, after in zip(words, words[1:], [*words[2:], ""], strict=False)
        if word.isalpha()
        and not is_empty(word)
        and (not is_empty(before) or before in ("can", "still", "now"))
        and not before.isdigit()
        and (not after or is_empty(after) or after[0].isdigit() or after.endswith("ly"))
    ]
    return frozenset(map(stem, [word for word in found if word.endswith(("s", "ed"))] or found))


def _as_asked(comparison: Comparison, before: str) -> Comparison:
    """Turned round by "is not" or "no longer", unless that is part of the comparison, as in "does not exceed"."""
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
        if comparison or (stated and not year and not is_subject and not _LABELS_A_THING.search(before)):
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
    """In "no broken links" only the first word will do: a count of links is not a count of broken ones."""
    phrase = re.split(r"\b(?:of|in|on|for|at|and|or|from|to|with|per|is|are)\b", after)[0]
    return frozenset(map(stem, re.findall(r"[a-z]+", phrase.lower())[:most]))


def _state(text: str) -> str | None:
    found = (
        re.search(r"\b(?:set to|owned by|points? to) (?!the )(\S+)", text)
        or re.search(r"\b(?:is|are) (?:now |still )?([a-z]+ing) [a-z]+s\b", text)
        or _STATE_LAST.match(text)
        or _STATE.search(text)
    )
    return found[1].lower() if found and not _SUCCEEDS.match(found[1]) else None
