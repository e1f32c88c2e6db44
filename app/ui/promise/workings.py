"""The third level of a result: the numbers and the seven tests."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from app.ui.theme.tokens import GAP, ROOM, TIGHT
from app.ui.widgets.layout import column, row
from app.ui.widgets.surfaces import Card, Icon, rule
from app.ui.widgets.text import Text
from receipts_core.promise import tuning
from receipts_core.promise.result import PromiseResult
from receipts_core.promise.wording import TESTS

_OUTCOMES = {True: ("passed", "check", "good"), False: ("failed", "cross", "bad"), None: ("open", "question", "muted")}


def _figure(number: float | None) -> str:
    return "none" if number is None else f"{number:.2f}"


def _table(rows: list[tuple[str, ...]], *, headed: bool) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(ROOM)
    grid.setVerticalSpacing(TIGHT + 2)
    grid.setColumnStretch(0 if headed else 1, 1)
    for line, cells in enumerate(rows):
        for place, words in enumerate(cells):
            naming = line == 0 if headed else place == 0
            cell = Text(words, "muted" if naming else "body", wrap=place == (0 if headed else 1))
            cell.setAlignment(Qt.AlignmentFlag.AlignTop)
            grid.addWidget(cell, line, place)
    return grid


def numbers(result: PromiseResult) -> Card:
    overall: list[tuple[str, ...]] = [
        ("Goal, as read", result.goal or "none"),
        ("Band", result.band or "none"),
        ("Confidence in the reading", f"{_figure(result.confidence)} (under {tuning.CONFIDENCE_FLOOR} is withheld)"),
        ("Weight for the goal", _figure(result.weight_for)),
        ("Weight against it", _figure(result.weight_against)),
        ("Related items left unread", str(result.left_unread)),
    ]
    each: list[tuple[str, ...]] = [("Item", "Match", "Confidence", "Weight")]
    each += [
        (c.label, _figure(c.relevance.strength), _figure(c.confidence), _figure(c.weight)) for c in result.evidence
    ]
    return Card(_table(overall, headed=False), rule(), _table(each, headed=True))


def seven_tests(result: PromiseResult) -> Card:
    testers = [("Run by code", result.checks, "")]
    if result.review and (judgement := result.review.judgement):
        testers.insert(0, (f"Judged by {result.review.reviewer}", judgement.tests, judgement.critique))
    card = Card(gap=GAP)
    for tester, tests, critique in testers:
        card.body.addWidget(Text(tester, "caption"))
        for test in tests:
            outcome, icon, ink = _OUTCOMES[test.passed]
            sign, note = Icon(icon, ink), Text(test.note, "small") if test.note else None
            line = row(sign, column(Text(f"{TESTS[test.name]}: {outcome}"), note, gap=1))
            line.setAlignment(sign, Qt.AlignmentFlag.AlignTop)
            card.body.addLayout(line)
        if critique:
            card.body.addWidget(Text(critique, "muted"))
    return card
