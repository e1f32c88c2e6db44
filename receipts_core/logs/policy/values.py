"""Finds the value in a step's output that the question asks about, and compares the two."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from receipts_core.logs.policy.asked_values import Amount, LiteralValue
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.quantities import COMPARE, NUMBER, SHAPES, UNIT, UNITS, converted, number
from receipts_core.logs.policy.question import Question
from receipts_core.logs.policy.terms import names_other_number, stem, terms_in, terms_of, tokens
from receipts_core.logs.policy.words import reports_failure
from receipts_core.logs.text import Line

_VALUE = re.compile(
    rf"(?<![\w.!#/-])(?<!\d[:,])(?<![a-z]:(?=\d{{4,5}} ))(?P<number>{NUMBER})(?: ?(?P<unit>{UNIT}))?(?![\w-]|[.,:]\d)"
)
_DURATION = re.compile(r"\b(?:(\d{1,3})h ?)?(\d{1,3})m ?(\d{1,2}(?:\.\d{1,9})?)s\b")
_NOT_A_RESULT = re.compile(
    r"(?:\b(?:limit|threshold|budget|target|expected|required|requires|needs?|wanted|allowed|goal|baseline|previous"
    r"|was|slo|quota|tolerance|out of|\d of)|[<>≤≥]=?)\W{0,3}(?:(?:of|is|size|value) )?$",
    re.I,
)
_AN_AIM = re.compile(r"(?i)\W*(target|expected|desired|required|allowed|baseline|previous)[ _]\w")
_FOOTER = re.compile(r"\(\d+ rows?\)|\d+ rows? in set|[\s|+=-]+$")
_NONE_FOUND = re.compile(r"\b[Nn]o (?=[a-z])")
_MEASURES = terms_of("duration time elapsed age size length total")
_ANY_MEASURE = _MEASURES | terms_of(
    "count number value result status http current level measured reading real took temperature"
)
_STATISTIC = re.compile(r"p\d{2,3}|min|max|mean|avg|median")


@dataclass(frozen=True)
class _Value:
    row: int
    value: Decimal
    unit: str
    label: str
    """The words just before it, or its column's heading."""
    noun: str
    """The words just after it."""
    line: str
    alone: bool
    """Whether it is the whole of its line."""


def measure(question: Question, lines: Sequence[Line], command: str | None = None) -> Outcome | None:
    """Whether the value in these lines is as asked, or None if they give none. With no command, any label will do."""
    if question.literal:
        return _compare_literal(question, question.literal, lines)
    lines = [line for line in lines if not names_other_number(question.subject, line.text)]
    for name in re.findall(r"\b[a-z]+ \d+\b", question.subject):
        # The 7 of "bolt 7" is part of a name.
        lines = [Line(row, re.sub(rf"(?i)\b{name}\b", name.replace(" ", "-"), text)) for row, text in lines]
    step_text = "\n".join([command or "", *(line.text for line in lines)])
    values = [
        x for x in _values(lines) if command is None or not _measures_something_else(question, x, command, step_text)
    ]
    outcomes = [_compare(question, amount, values) for amount in question.amounts]
    if missed := next((found for found in outcomes if found and found.status != "done"), None):
        return missed
    return None if None in outcomes or not outcomes else outcomes[-1]


def _in_seconds(found: re.Match[str]) -> str:
    return f"{int(found[1] or 0) * 3600 + int(found[2]) * 60 + Decimal(found[3])}s"


def _values(lines: Sequence[Line]) -> Iterator[_Value]:
    headings: list[str] = []
    for row, written in lines:
        if _FOOTER.match(written):
            continue
        text = _NONE_FOUND.sub("0 ", _DURATION.sub(_in_seconds, written))
        text = re.sub(r"(?i)(?<=[:=] )none$", "0", text)
        text = re.sub(r"^(?:< )?HTTP/[\d.]+", "HTTP status", text)
        matches = list(_VALUE.finditer(text))
        cells = list(re.finditer(r"[^\s|]+", text))
        if not matches:
            headings = [cell[0] for cell in cells]
        start = 0
        for match in matches:
            before, after = text[start : match.start()], text[match.end() :]
            start = match.end()
            if _NOT_A_RESULT.search(text[max(0, match.start() - 30) : match.start()]):
                continue
            column = sum(cell.end() <= match.start() for cell in cells)
            keyed = re.search(r"[:=]\W*$", before)
            tabular = not keyed and 0 <= len(headings) - len(cells) <= 1 and ("  " in text or "|" in text)
            label = headings[column] if tabular else re.split(r"[,;(|]|: (?=\w)", before.rstrip("(|$€£ "))[-1]
            if not tabular and (key := re.search(r"[^\s=]+=[\"']?$", label)):
                label = key[0]
            noun = re.match(r"(?:/\d+| of [\d,]+)?((?: [A-Za-z]+\b(?![:=])){0,3})", after)
            if re.search(r"[A-Za-z] $", before) and re.fullmatch(r"(?: [A-Za-z]+ -?[\d.,]+)+", after):
                noun = None  # In "epoch 3 loss 0.07" each word comes before its number.
            alone = len(matches) == 1 and not before.strip(" \t|\"'$€£") and not re.match(r" [A-Za-z]+(?: |$)", after)
            unit = match["unit"] or ""
            if noun and noun[1] and (not keyed or noun[1].split()[0].endswith("s")):
                # The word after a number is what it counts, and so no part of the next number's label.
                start += noun.start(1) + 1 + len(noun[1].split()[0])
            yield _Value(row, number(match["number"]), unit, label, noun[1] if noun else "", text, alone)


def _measures_something_else(question: Question, value: _Value, command: str, step_text: str) -> bool:
    """Whether the value is described by a word of its own, while one of the question's words is missing beside it.

    So "train accuracy" is not the validation accuracy, and "queue size" is not the memory used.
    """
    qualifiers = frozenset(term for term in question.terms if re.fullmatch(r"avail|p\d{2,3}", term))
    if qualifiers - terms_in(qualifiers, step_text.replace("(", "")):
        return True
    if (aim := _AN_AIM.match(value.label)) and not terms_in(question.terms, aim[1]):
        return True
    if question.verbs and question.asks_about_an_event and not terms_in(question.verbs, value.line):
        return bool(terms_in(question.verbs, step_text))
    if not (value.alone or re.search(r"\w", f"{value.label}{value.noun}") or terms_in(question.terms, value.line)):
        return True
    if any(terms_in(amount.nouns, f"{value.noun} {value.label}") for amount in question.amounts):
        return False
    asked = frozenset(word for word in question.noun_phrase if word.isalpha()) - question.verbs - _ANY_MEASURE
    # A key such as "f1=" is qualified by the word that opens its line, and one as general as "time=" by the whole line.
    opening = found[1] if (found := re.match(r"([a-z]+) \w+=", value.line)) else ""
    is_general = "=" in value.label and frozenset() < terms_of(value.label) <= _ANY_MEASURE
    own = _own_terms(question, value.line.replace("_", " ") if is_general else f"{opening} {value.label or value.noun}")
    return bool(own and asked - terms_in(asked, f"{command} {value.line} {value.label}"))


def _own_terms(question: Question, label: str) -> frozenset[str]:
    """The stems of a label's words that say what is measured and are not in the question."""
    said = (word for word in re.findall(r"[\w./-]+", label) if word.isalnum() and not word.endswith("ed"))
    own = frozenset(t for t in terms_of(" ".join(said)) - _ANY_MEASURE if t[2:] and t[0].isalpha() and t not in UNITS)
    return own - terms_in(own, question.text)


def _score(question: Question, amount: Amount, value: _Value, is_only_value: bool) -> float:
    """How surely this is the value that was asked about. Zero rules it out."""
    label, nouns = {stem(word) for word in tokens(value.label)}, amount.nouns - {"the"}
    statistics = {term for term in question.terms if _STATISTIC.fullmatch(term)}
    counted = terms_in(nouns, f"{value.noun} {value.unit}")
    if amount.unit and value.unit:
        is_comparable = converted(value.value, value.unit, amount.unit) is not None
    else:
        # "120 modules" is no size, and "270 KB" is no count of rows.
        is_comparable = not (value.noun.endswith("s") if amount.unit else value.unit and nouns and not counted)
    if not is_comparable or (statistics and any(map(_STATISTIC.fullmatch, label)) and not statistics & label):
        return 0
    named = len(terms_in(question.terms, value.label)) + len(terms_in(question.terms - nouns, value.noun))
    is_status = "status" in label and amount.comparison == "=" and 100 <= amount.value < 600 and not nouns
    signs = named + bool(amount.unit and value.unit) + value.alone + is_status
    score = 3 * len(counted or terms_in(nouns, value.label)) + 4 * len(statistics & label) + 2 * signs
    is_count = bool(nouns) and not amount.unit and label == {"count"}
    score = score or is_count or (is_only_value and not value.noun and (not amount.unit or bool(label & _MEASURES)))
    return score and score + len(terms_in(question.terms, value.line)) / 10 + ("total" in value.line.lower()) / 2


def _in_asked_unit(amount: Amount, value: _Value) -> Decimal | None:
    """The value in the question's unit, or None if it cannot be."""
    if not amount.unit:
        return value.value
    unit = value.unit or next((word for word in tokens(value.label)[-1:] if word in UNITS), "")
    if unit:
        return converted(value.value, unit, amount.unit)
    dimension = UNITS[amount.unit.lower()][0]
    if dimension == "share" and value.value > 100:
        return None
    if dimension == "share" and 0 < value.value < 1 < amount.value:
        return value.value * 100
    # Tools print a bare size in bytes and a bare time in seconds. One on the question's own scale could be either.
    if amount.unit == "ms" and value.value % 1 and value.value < 10:
        return value.value * 1000
    if dimension == "bytes" and value.value > amount.value * 100:
        return converted(value.value, "b", amount.unit)
    return value.value


def _compare(question: Question, amount: Amount, values: Sequence[_Value]) -> Outcome | None:
    scores = [(_score(question, amount, value, len(values) == 1), value) for value in values]
    best = max((score for score, _ in scores), default=0)
    # An offset that must be within a bound may miss it on either side.
    either_way = amount.comparison == "<=" and f"within {amount.written}" in question.text
    found = [(value, _in_asked_unit(amount, value)) for score, value in scores if best and score == best]
    compare = COMPARE[amount.comparison]
    outcomes = [(value.row, compare(abs(x) if either_way else x, amount.value)) for value, x in found if x is not None]
    if not outcomes:
        return None
    (row, met), (value, measured) = outcomes[-1], found[-1]
    # Of a setting that is itself a limit, "has a maximum of 12" may mean exactly 12.
    limit = re.search(r"\bhas a (max|min)\w* of", question.text)
    if met and limit and limit[1] in value.label.lower() and measured != amount.value:
        return Outcome("unclear", row)
    if amount.value == 0 or re.search(r"\b(?:every|each|all)\b(?! \d)", question.text):
        row, met = next((outcome for outcome in outcomes if not outcome[1]), outcomes[-1])
    elif (row, not met) in outcomes:
        return Outcome("unclear", row)
    return Outcome("value_met" if met else "value_missed", row)


def _compare_literal(question: Question, literal: LiteralValue, lines: Sequence[Line]) -> Outcome | None:
    if literal.shape == "words":
        whole = re.compile(rf"(?<![\w-])(?<!not ){re.escape(literal.written)}(?![\w-]|\.\w)", re.I)
        held = [line for line in lines if whole.search(line.text)]
        if not held and (len(lines) != 1 or lines[0].text.strip().isdigit()):
            return None
        line = (held or lines)[-1]
        # An error may repeat the very name that it could not find.
        if reports_failure(whole.sub("", line.text)):
            return None
        return Outcome("value_met" if bool(held) == (literal.comparison == "=") else "value_missed", line.row)
    pattern = SHAPES[literal.shape]
    if literal.shape == "version" and literal.written.count(".") == 1:
        pattern = re.compile(r"(?<![\d.])\d+\.\d+")
    found = [
        (len(terms_in(question.terms, line.text)), line.row, match[0])
        for line in lines
        for match in pattern.finditer(line.text)
        if not _NOT_A_RESULT.search(line.text[: match.start()][-30:])
    ]
    best = max((score for score, _, _ in found), default=0)
    # A name may have several addresses, and the one asked for need only be among them.
    outcomes = [
        (_meets(literal, text), row) for score, row, text in found if score == best or literal.shape == "address"
    ]
    if not outcomes:
        return None
    met, row = min(outcomes) if literal.comparison == "!=" else max(outcomes)
    if met and literal.shape != "address" and any(not other and at != row for other, at in outcomes):
        return Outcome("unclear", row)
    return Outcome("value_met" if met else "value_missed", row)


def _meets(literal: LiteralValue, found: str) -> bool:
    if literal.comparison in ("=", "!="):
        abridged = literal.shape == "hash" and (found.startswith(literal.written) or literal.written.startswith(found))
        return (abridged or found == literal.written) == (literal.comparison == "=")
    measured, bound = ([int(part[:20]) for part in re.findall(r"\d+", text)] for text in (found, literal.written))
    return COMPARE[literal.comparison](measured, bound)
