"""The folded sections under a promise's evidence: the numbers and the seven tests."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from app.ui.theme.tokens import GAP, ROOM, TIGHT
from app.ui.widgets.layout import column, notes, row
from app.ui.widgets.surfaces import Card, Icon, divider
from app.ui.widgets.text import Text
from receipts_core.matching.tuning import CONFIDENCE_FLOOR
from receipts_core.promise.result import PromiseResult
from receipts_core.promise.wording import names
from receipts_core.promise.wording.phrasing import OUTCOMES, TESTS

_SIGNS = {True: ("check", "good"), False: ("cross", "bad"), None: ("question", "muted")}


def _figure(number: float | None) -> str:
    return "none" if number is None else f"{number:.2f}"


def _table(result: PromiseResult) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(ROOM)
    grid.setVerticalSpacing(TIGHT + 2)
    grid.setColumnStretch(0, 1)
    for place, name in enumerate(("Item", "Match", "Confidence", "Weight")):
        grid.addWidget(Text(name, "note_name", wrap=False), 0, place)
    for line, card in enumerate(result.evidence, start=1):
        figures = map(_figure, (card.relevance.strength, card.confidence, card.weight))
        grid.addWidget(Text(names.of_card(card), "note"), line, 0)
        for place, words in enumerate(figures, start=1):
            grid.addWidget(Text(words, "note", wrap=False), line, place, Qt.AlignmentFlag.AlignTop)
    return grid


def numbers(result: PromiseResult) -> Card:
    overall = {
        "Strength of the evidence": result.band or "none",
        "Confidence in the finding": f"{_figure(result.confidence)} (under {CONFIDENCE_FLOOR} is withheld)",
        "Weight for the position": _figure(result.weight_for),
        "Weight against it": _figure(result.weight_against),
        "Related items left unread": str(result.left_unread),
    }
    return Card(notes(overall), divider(), _table(result))


def seven_tests(result: PromiseResult) -> Card:
    testers = [("Checked by Receipts", result.checks, "")]
    if result.review and (judgement := result.review.judgement):
        testers.insert(0, (f"Judged by {result.review.reviewer}", judgement.tests, judgement.critique))
    card = Card(gap=GAP)
    for tester, tests, critique in testers:
        card.body.addWidget(Text(tester, "caption"))
        for test in tests:
            sign = Icon(*_SIGNS[test.passed])
            note = Text(names.added_to(test.note, result.evidence), "small") if test.note else None
            line = row(sign, column(Text(f"{TESTS[test.name]}: {OUTCOMES[test.passed]}"), note, gap=1))
            line.setAlignment(sign, Qt.AlignmentFlag.AlignTop)
            card.body.addLayout(line)
        if critique:
            card.body.addWidget(Text(critique, "muted"))
    return card
