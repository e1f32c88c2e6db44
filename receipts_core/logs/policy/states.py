"""Answers questions of the form "is it active", "is the time zone UTC" and "is password login refused"."""

import re
from collections.abc import Sequence

from receipts_core.logs.policy.check import Check
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.question import ASKS_FOR_REFUSAL, Question
from receipts_core.logs.policy.terms import stem, terms_in
from receipts_core.logs.policy.words import reports_completion, reports_failure, reports_refusal, reports_success
from receipts_core.logs.text import Line

_RUNNING = "active running up online started ready healthy available"
_OPPOSITES = (
    (_RUNNING, "inactive stopped down offline exited dead pending"),
    ("enabled on true yes", "disabled off false no"),
    ("open listening", "closed filtered"),
    ("private", "public"),
    ("green", "yellow red"),
    ("present installed", "absent missing"),
)


def read_state(question: Question, lines: Sequence[Line]) -> Outcome | None:
    if not (state := question.state):
        return None
    if "set to" in question.text and sum(bool(re.fullmatch(r"[\w/.+-]+", line.text)) for line in lines) > 1:
        return None  # A list of the choices does not say which is in force.
    others = question.terms - {stem(state)}
    alike, opposite = _synonyms_and_opposites(state)
    found: list[tuple[int, bool, int]] = []
    for line in lines:
        met = _shows_state(state, alike, opposite, line.text)
        if met is None and _gives_another_value(state, others, line.text, alone=len(lines) == 1):
            met = False
        if met is not None:
            found.append((len(terms_in(others, line.text)), not met, line.row))
    if not found:
        return None
    # The line most about the subject decides and, among equals, one that differs: every pod must be running.
    _, missed, row = max(found)
    return Outcome("value_missed" if missed else "value_met", row)


def read_absence(check: Check) -> Outcome | None:
    """Answers a question that asks that something not be so, from a refused attempt or a count of zero."""
    question, lines = check.question, check.output
    if check.step.purpose not in ("look", "check"):
        return None
    if ASKS_FOR_REFUSAL.search(question.text):
        said = [(refused, line.row) for line in lines if (refused := reports_refusal(line.text)) is not None]
        if len({refused for refused, _ in said}) != 1:
            return None
        return Outcome("value_met" if said[-1][0] else "value_missed", said[-1][1])
    searched = re.search(r"\b(?:grep|rg)(?: -[a-uw-z]+)* ['\"]?([^\s'\"-]\S*)", check.command.text)
    if searched and terms_in(question.terms, searched[1]) and len(lines) == 1 and lines[0].text.strip().isdigit():
        return Outcome("value_missed" if lines[0].text.strip(" 0") else "value_met", lines[0].row)
    return None


def _synonyms_and_opposites(state: str) -> tuple[list[str], list[str]]:
    for good, bad in ((good.split(), bad.split()) for good, bad in _OPPOSITES):
        if state in good + bad:
            # What is pending is not running, but it has not stopped either.
            return (good, bad) if state in good else ([w for w in bad if "pending" not in (w, state)] + [state], good)
    return [state], []


def _shows_state(state: str, alike: list[str], opposite: list[str], line: str) -> bool | None:
    """True if the line shows the state, False if it shows the opposite, and None if it shows neither."""
    text, word = line.lower(), re.escape(state)
    if re.search(rf"(?:\bnot? |(?<![\w.,/])0 |\bnon-?|\b(?:un|in|dis|de|not)){word}\b", text):
        return False
    if re.search(rf"{word}\"?\s*[:=?]\s*\"?(?:unknown|n/a)\b", text):
        return None
    # A pod listed as "0/1 Running" has started, but none of its containers is ready.
    some = re.search(r"(?<!\S)(\d+)/(\d+) +(?:running|ready)\b", text)
    if some and some[1] != some[2] and state in ("ready", "healthy", "available", "up"):
        return False
    if flag := re.search(rf"{word}\"?\s*[:=?]\s*\"?(?:(true|yes|on|1)|false|no|off|0)\b", text):
        return bool(flag[1])
    if re.fullmatch(r"[A-Z][A-Z %/()-]+", line) and len(line.split()) > 2:
        return None  # A table's heading.
    said = set(re.findall(r"(?<![\w/.-])[a-z]+(?![\w/-]|\"?[:=])", text))
    last = set(re.findall(r"(?:^|[:=])\W*([a-z]+)\W*$", text))
    common = {"on", "no", "up", "off", "yes", "true", "false"}
    said = (said - common) | last | ({"up"} & said)
    stated = state not in common and re.search(rf"(?<![\w-]){word}(?![\w-]|\"?[:=])", text)
    if not (stated or said & {*alike, *opposite} or re.search(rf"\b{word}\"?[:=]", text)):
        return False if state in _RUNNING.split() and reports_failure(line) else None
    if said & set(opposite) or reports_failure(re.sub(word, "", line, flags=re.I)):
        return False
    return True if stated or said & set(alike) else None


def _gives_another_value(state: str, others: frozenset[str], line: str, *, alone: bool) -> bool:
    """Whether the line gives the asked-for setting some other value. "OK" and numbers are not such values."""
    if status := re.match(r"(?i)[^:=]{0,60}\b(?:status|state)\"?\s*[:=]\s*\"?([a-z]+)", line):
        good = status[1].lower() in _RUNNING.split() or reports_success(line) or reports_completion(line)
        return not good and status[1].lower() not in ("true", "yes")
    found = re.fullmatch(r"\s*(?:(.{1,60}?)\s*[:=]\s*)?\"?([A-Za-z][\w/.@+-]*)\"?,?(?: \(.*\))?", line)
    if not found or found[2].lower() in ("ok", "passed", "pass", "true", "yes", "success", "done", "valid"):
        return False
    is_setting = not re.search(r"(?:able|ible|ing|ed)$", state)
    return is_setting and (bool(terms_in(others, found[1])) if found[1] else alone)
