"""Measured values against what the question asks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from receipts_core.logs.policy.asked_values import Amount, Wanted
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.quantities import COMPARE, NUMBER, SHAPES, UNIT, UNITS, converted, number
from receipts_core.logs.policy.question import Question
from receipts_core.logs.policy.terms import names_sibling, shared, stem, terms_of, tokens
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
    line: str
    alone: bool


def measure(question: Question, lines: Sequence[Line], command: str | None = None) -> Outcome | None:
    """None where the lines give no value that answers the question. With no command, any label will do."""
    if question.wanted:
        return _compare_text(question, question.wanted, lines)
    lines = [line for line in lines if not names_sibling(question.about, line.text)]
    for name in re.findall(r"\b[a-z]+ \d+\b", question.about):
        # The 7 of "bolt 7" is no reading.
        lines = [Line(row, re.sub(rf"(?i)\b{name}\b", name.replace(" ", "-"), text)) for row, text in lines]
    values = list(_values(lines))
    if command is not None:
        seen = "\n".join([command, *(line.text for line in lines)])
        values = [value for value in values if not _measures_another(question, value, command, seen)]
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


def _measures_another(question: Question, value: _Value, command: str, seen: str) -> bool:
    """Whether its label has a word of its own where the question has one that nothing beside the value gives.

    So "train accuracy" is not the validation accuracy, and "queue size" is not the memory used.
    """
    nouns = frozenset(noun for amount in question.amounts for noun in amount.nouns)
    asked = frozenset(word for word in question.topic if word.isalpha()) - question.verbs - _ANY_MEASURE
    for kind, name in re.findall(r"(\w+) ([A-Za-z-]*\d\S*)", question.about):
        # "Pump P3" is named well enough by "P3".
        asked -= terms_of(kind) if name in command or value.line.lstrip().startswith(name) else frozenset()
    missing = asked - shared(asked, f"{command} {value.line} {value.label}")
    # A heading or a command that names the thing covers the lines under it, but not one line of a list of things.
    opening = found[1] if (found := re.match(r"([a-z]+) \w+=", value.line)) else ""
    label = " ".join(
        word
        for word in re.findall(r"[\w./-]+", f"{opening} {value.label or value.noun}")
        if word.isalnum() and not word.endswith("ed")
    )
    own = (
        frozenset(term for term in terms_of(label) if term[2:] and term[0].isalpha() and term not in UNITS)
        - _ANY_MEASURE
    )
    own -= shared(own, question.text)
    qualifiers = frozenset(term for term in question.terms if term == "avail" or re.fullmatch(r"p\d{2,3}", term))
    if qualifiers - shared(qualifiers, f"{seen} {value.label}".replace("(", "")):
        return True
    if question.verbs and question.asks_about_an_event and not shared(question.verbs, value.line):
        return bool(shared(question.verbs, seen))
    if not (value.alone or re.search(r"\w", f"{value.label}{value.noun}") or shared(question.terms, value.line)):
        return True
    return bool(own and missing and not shared(nouns, f"{value.noun} {value.label}"))


def _fit(question: Question, amount: Amount, value: _Value, only: bool) -> float:
    """How surely this is the value that was asked about. Zero rules it out."""
    label = {stem(word) for word in tokens(value.label)}
    statistics = {term for term in question.terms if _STATISTIC.fullmatch(term)}
    if statistics and any(map(_STATISTIC.fullmatch, label)) and not statistics & label:
        return 0
    both_units = bool(amount.unit and value.unit)
    if both_units and converted(value.value, value.unit, amount.unit) is None:
        return 0
    nouns = amount.nouns - {"the"}
    counted = len(shared(nouns, f"{value.noun} {value.unit}")) or len(shared(nouns, value.label))
    if value.unit and nouns and not amount.unit and not shared(nouns, f"{value.noun} {value.unit}"):
        return 0
    if amount.unit and not value.unit and value.noun.endswith("s") and not value.alone:
        return 0
    named = len(shared(question.terms, value.label)) + len(shared(question.terms - nouns, value.noun))
    is_status = "status" in label and amount.comparison == "=" and 100 <= amount.value < 600 and not nouns
    fit = 3 * counted + 2 * named + 4 * len(statistics & label) + 2 * (both_units + value.alone + is_status)
    if not fit and nouns and not amount.unit and label == {"count"}:
        fit = 1
    if not fit and only and not value.noun and (not amount.unit or label & _MEASURES):
        fit = 1
    return fit and fit + len(shared(question.terms, value.line)) / 10 + ("total" in value.line.lower()) / 2


def _in_asked_unit(amount: Amount, value: _Value) -> Decimal | None:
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
    fits = [(_fit(question, amount, value, len(values) == 1), value) for value in values]
    best = max((fit for fit, _ in fits), default=0)
    # An offset that must be within a bound may miss it on either side.
    either_way = amount.comparison == "<=" and f"within {amount.written}" in question.text
    outcomes = [
        (value.row, COMPARE[amount.comparison](abs(measured) if either_way else measured, amount.value))
        for fit, value in fits
        if best and fit == best and (measured := _in_asked_unit(amount, value)) is not None
    ]
    if not outcomes:
        return None
    row, met = outcomes[-1]
    if met and (limit := re.search(r"\bhas a (max|min)\w* of", question.text)):
        # Of a setting that is itself a limit, "has a maximum of 12" may mean exactly 12.
        settings = (value for _, value in fits if value.row == row and limit[1] in value.label.lower())
        if any(_in_asked_unit(amount, value) != amount.value for value in settings):
            return Outcome("unclear", row)
    if amount.value == 0 or re.search(r"\b(?:every|each|all)\b(?! \d)", question.text):
        row, met = next((outcome for outcome in outcomes if not outcome[1]), outcomes[-1])
    elif (row, not met) in outcomes:
        return Outcome("unclear", row)
    return Outcome("value_met" if met else "value_missed", row)


def _compare_text(question: Question, wanted: Wanted, lines: Sequence[Line]) -> Outcome | None:
    if wanted.shape == "words":
        whole = re.compile(rf"(?<![\w-])(?<!not ){re.escape(wanted.text)}(?![\w-]|\.\w)", re.I)
        held = [line for line in lines if whole.search(line.text)]
        if not held and (len(lines) != 1 or lines[0].text.strip().isdigit()):
            return None
        line = (held or lines)[-1]
        # An error may repeat the very name that it could not find.
        if reports_failure(whole.sub("", line.text)):
            return None
        return Outcome("value_met" if bool(held) == (wanted.comparison == "=") else "value_missed", line.row)
    pattern = SHAPES[wanted.shape]
    if wanted.shape == "version" and wanted.text.count(".") == 1:
        pattern = re.compile(r"(?<![\d.])\d+\.\d+")
    found = [
        (len(shared(question.terms, line.text)), line.row, match[0])
        for line in lines
        for match in pattern.finditer(line.text)
        if not _NOT_A_RESULT.search(line.text[: match.start()][-30:])
    ]
    best = max((fit for fit, _, _ in found), default=0)
    # A name may have several addresses, and the one asked for need only be among them.
    outcomes = [(_meets(wanted, text), row) for fit, row, text in found if fit == best or wanted.shape == "address"]
    if not outcomes:
        return None
    met, row = min(outcomes) if wanted.comparison == "!=" else max(outcomes)
    if met and wanted.shape != "address" and any(not other and at != row for other, at in outcomes):
        return Outcome("unclear", row)
    return Outcome("value_met" if met else "value_missed", row)


def _meets(wanted: Wanted, found: str) -> bool:
    if wanted.comparison in ("=", "!="):
        abridged = wanted.shape == "hash" and (found.startswith(wanted.text) or wanted.text.startswith(found))
        return (abridged or found == wanted.text) == (wanted.comparison == "=")
    measured, bound = ([int(part[:20]) for part in re.findall(r"\d+", text)] for text in (found, wanted.text))
    return COMPARE[wanted.comparison](measured, bound)
