"""The pages of a promise's review, and the evidence that stands beside them."""

import datetime as dt
from collections.abc import Iterator, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from app.ui.promise.evidence import EvidenceCard
from app.ui.widgets.buttons import Button
from app.ui.widgets.inputs import Options, date_line, writing_box
from app.ui.widgets.jobs import Gradual
from app.ui.widgets.layout import STRETCH, add, boxed, column, field, row
from app.ui.widgets.page import Pane
from app.ui.widgets.surfaces import Notice
from app.ui.widgets.text import Text
from receipts_core.dates import parse_date
from receipts_core.promise.case import Promise, Review
from receipts_core.promise.judgement import ReviewTest, TestName
from receipts_core.promise.result import Card, PromiseResult
from receipts_core.promise.review.judge import QUESTIONS
from receipts_core.promise.wording.phrasing import TESTS

_BY_CODE = {True: "Code found no fault.", False: "Code found a fault.", None: "Code cannot settle this."}


class Evidence(Pane):
    def show_cards(self, cards: Sequence[Card]) -> None:
        shelf = column(Text("The evidence for this step" if cards else "No other act was found.", "caption"))
        sheet = boxed(column(shelf, STRETCH))
        self.hold(sheet)

        def build() -> Iterator[None]:
            for card in cards:
                view = EvidenceCard(card, None, lambda ref: [])
                shelf.addWidget(view)
                yield from view.build()

        Gradual(sheet, build())


class SourcePage(Pane):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.date = date_line()
        self.said_at = QLineEdit(placeholderText="A link, or where and to whom")
        self.reply = writing_box("If you asked and they answered", 84)
        self._standing = Notice("")
        form = column(
            Text("When and where did the senator say it?", "headline"),
            field("Date of the promise", self.date, "Acts before this day do not count."),
            field("Source", self.said_at),
            field("Reply from the senator's office", self.reply),
            self._standing,
            STRETCH,
        )
        self.hold(boxed(form))
        self.setFocusProxy(self.date)
        for line in (self.date, self.said_at):
            line.textChanged.connect(self.changed)

    @property
    def day(self) -> dt.date | None:
        return parse_date(self.date.text()) if self.date.text().strip() else None

    def fill(self, promise: Promise, earlier: Review | None) -> None:
        self.date.setText(promise.date.isoformat() if promise.date else "")
        self.said_at.setText(promise.said_at or "")
        self.reply.setPlainText((earlier and earlier.office_reply) or "")

    def show_result(self, result: PromiseResult) -> None:
        self._standing.words.setText(result.headline)


class TestPage(Pane):
    changed = Signal()

    def __init__(self, name: TestName) -> None:
        super().__init__()
        self._name = name
        self.title = (
            TESTS[name].partition(" ")[0] if name == "counterargument" else TESTS[name].removesuffix(" weighed")
        )
        self._by_code = Notice("")
        self.passed = Options("Your answer", {True: "Yes, it passes", False: "No, it fails"}, across=True)
        self.note = QLineEdit(placeholderText="Needed if it fails")
        self.above = column(Text(QUESTIONS[name], "headline"), self._by_code)
        self.hold(boxed(column(self.above, self.passed, field("Note", self.note), STRETCH)))
        self.setFocusProxy(self.passed)
        self.passed.changed.connect(self.changed)
        self.note.textChanged.connect(self.changed)

    @property
    def answer(self) -> ReviewTest:
        return ReviewTest(name=self._name, passed=self.passed.value, note=self.note.text().strip())

    def show_result(self, result: PromiseResult, *, forget_answer: bool) -> None:
        check = next((check for check in result.checks if check.name == self._name), None)
        self._by_code.words.setText(f"{_BY_CODE[check.passed]} {check.note}" if check else result.headline)
        if forget_answer:
            self.passed.choose(None)


class CounterargumentPage(TestPage):
    def __init__(self) -> None:
        super().__init__("counterargument")
        self._draft = ""
        self._by_code.hide()
        self.words = writing_box("The best that can be said for the senator. It is published with the verdict.", 132)
        self._offer = Button(
            "Add a draft from the record", lambda: self.words.appendPlainText(self._draft), "link", "plus"
        )
        add(self.above, field("The counterargument", self.words), row(self._offer, STRETCH))
        self.setFocusProxy(self.words)
        self.words.textChanged.connect(self.changed)

    def fill(self, earlier: Review | None) -> None:
        self.words.setPlainText(earlier.judgement.counterargument if earlier and earlier.judgement else "")

    def show_result(self, result: PromiseResult, *, forget_answer: bool, draft: str = "") -> None:
        super().show_result(result, forget_answer=forget_answer)
        self._draft = draft
        self._offer.setEnabled(bool(self._draft))
