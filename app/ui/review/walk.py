"""The person as judge of a promise: the source, the seven tests with the evidence beside each, and the signature."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget

from app.ui.review.dialog import RevisionDialog, confirm
from app.ui.review.walk_pages import CounterargumentPage, Evidence, SourcePage, TestPage
from app.ui.theme.icons import icon
from app.ui.theme.look import scaled
from app.ui.theme.tokens import ROOM
from app.ui.widgets.buttons import Button
from app.ui.widgets.inputs import line_list
from app.ui.widgets.layout import SideBySide, add, column, row
from app.ui.widgets.text import Text, shortened
from receipts_core.errors import InputError
from receipts_core.promise.case import Case, Review
from receipts_core.promise.judgement import Judgement
from receipts_core.promise.result import PromiseResult
from receipts_core.promise.review import drafts, judge
from receipts_core.promise.rules.checks import TEST_NAMES
from receipts_core.promise.wording.phrasing import TESTS
from receipts_core.workspace import promise_reviews

if TYPE_CHECKING:
    from app.ui.shell.window import Shell

_LEAST_HEIGHT, _ROOM_FOR_TWO_PANES = 200, 620
_SIGNS = {True: ("check", "good"), False: ("cross", "bad"), None: ("dash", "faint")}
_READY = {"BROKE": "Signing publishes BROKE under your name.", "KEPT": "Signing marks this as reviewed by you."}


def _what_counts(result: PromiseResult) -> object:
    return result.reading, {(card.item_id, card.alignment, card.governing_rollcall) for card in result.evidence}


class WalkDialog(RevisionDialog):
    def __init__(self, shell: "Shell", run_id: str) -> None:
        super().__init__(shell, run_id, "Review this result", 1200, 680)
        self._saved: Case | None = None
        self._result: PromiseResult | None = None
        self.source, self.last = SourcePage(), CounterargumentPage()
        self.tests = [*(TestPage(name) for name in TEST_NAMES[:-1]), self.last]
        self._about, self._needed, self._evidence = Text("Loading…", "muted"), Text("", "small"), Evidence()

        self.steps = line_list("Steps of the review")
        self.steps.setFixedWidth(scaled(190))
        self.steps.addItems(["Source and date", *(page.title for page in self.tests)])
        self._pages = QStackedWidget()
        for page in (self.source, *self.tests):
            self._pages.addWidget(page)
        self._next = Button("Next", lambda: self._move(1), icon="right")
        middle = column(self._pages, row(self._needed, self._next))
        panes = row(middle, self._evidence, gap=ROOM)
        panes.setStretchFactor(middle, 1)
        panes.setStretchFactor(self._evidence, 1)
        for pane in (self._pages, self._evidence):
            pane.setMinimumHeight(scaled(_LEAST_HEIGHT))
        add(self.body, self._about, row(self.steps, SideBySide(panes, _ROOM_FOR_TWO_PANES), gap=ROOM))
        self.body.setStretch(1, 1)
        self._keep = Button("Save source and date only", self._save_source)
        self._reject = Button("Reject", self._sign, "danger")
        self._signature = Button("Sign", self._sign, "primary")
        add(self.foot, self._keep, self._reject, self._signature)

        self.steps.setCurrentRow(0)
        self.steps.currentRowChanged.connect(self._on_step)
        self.source.changed.connect(self._on_source_changed)
        for page in self.tests:
            page.changed.connect(self._refresh)
        for keys, by in (("Ctrl+Return", 1), ("Ctrl+PgDown", 1), ("Ctrl+PgUp", -1)):
            QShortcut(QKeySequence(keys), self, partial(self._move, by))
        self._refresh()
        self.job.start(lambda _: self._load(), self._on_loaded)

    def _load(self) -> tuple[Case, Review | None]:
        saved = promise_reviews.saved_case(self.workspace, self.run_id)
        return saved, promise_reviews.earlier_review(self.workspace, self.run_id)

    def _on_loaded(self, loaded: tuple[Case, Review | None]) -> None:
        self._saved, earlier = loaded
        self._about.setText(f"{self._saved.senator.name}: “{shortened(self._saved.promise.text, 240)}”")
        self.source.fill(self._saved.promise, earlier)
        self.last.fill(earlier)
        self._on_source_changed()
        self._on_step(self.steps.currentRow())
        self.source.setFocus()

    def _case(self) -> Case:
        if self._saved is None:
            raise InputError("Loading…")
        return judge.with_source(self._saved, self.source.day, self.source.said_at.text()).case

    def _on_source_changed(self) -> None:
        try:
            result = judge.unreviewed(self._case())
        except InputError:
            self._refresh()
            return
        before, self._result = self._result, result
        # The date decides which acts count, and an answer given on other evidence is no answer.
        stale = before is not None and _what_counts(before) != _what_counts(result)
        self.source.show_result(result)
        for page in self.tests:
            page.show_result(result, forget_answer=stale)
        self.last.show_result(result, forget_answer=False, draft=drafts.counterargument(self._case(), result))
        if stale:
            self._on_step(self.steps.currentRow())
        self._refresh()

    def _judgement(self) -> Judgement:
        return Judgement(tests=[page.answer for page in self.tests], counterargument=self.last.words.toPlainText())

    def _refresh(self) -> None:
        judgement, sourced, changed = self._judgement(), False, False
        try:
            case = self._case()
            needed = judge.still_needed(case, judgement)
            sourced = bool(case.promise.date and case.promise.said_at)
            changed = self._saved is not None and case.promise != self._saved.promise
        except InputError as error:
            needed = str(error)
        rejects = judge.rejects(judgement)
        ready = "Rejecting withholds the verdict." if rejects else self._result and _READY.get(self._result.reading)
        self._needed.setText(needed or ready or "")
        self._signature.setEnabled(not needed and not rejects)
        self._reject.setEnabled(not needed and rejects)
        self._keep.setVisible(changed)
        for place, passed in enumerate([sourced or None, *(test.passed for test in judgement.tests)]):
            line = self.steps.item(place)
            line.setIcon(icon(*_SIGNS[passed]))
            state = {True: "done", False: "failed", None: "not answered"}[passed]
            line.setData(Qt.ItemDataRole.AccessibleDescriptionRole, state)

    def _on_step(self, place: int) -> None:
        self._pages.setCurrentIndex(place)
        self._next.setVisible(place < len(self.tests))
        if self._result:
            name = TEST_NAMES[place - 1] if place > 0 else None
            self._evidence.show_cards(self._result.evidence)
            self._evidence.setAccessibleName(f"Evidence for {TESTS[name]}" if name else "Evidence")

    def _move(self, by: int) -> None:
        self.steps.setCurrentRow(min(max(0, self.steps.currentRow() + by), len(self.tests)))
        [self.source, *self.tests][self.steps.currentRow()].setFocus()

    def _save_source(self) -> None:
        day, said_at = self.source.day, self.source.said_at.text()
        self.save(lambda name: promise_reviews.set_source(self.workspace, self.run_id, name, day, said_at))

    def _sign(self) -> None:
        sign = partial(
            promise_reviews.sign_off,
            self.workspace,
            self.run_id,
            judgement=self._judgement(),
            date=self.source.day,
            said_at=self.source.said_at.text(),
            office_reply=self.source.reply.toPlainText(),
        )
        self.save(sign)

    def reject(self) -> None:
        """One stray Escape must not cost a review that is half done."""
        if not self.last.words.document().isModified() and all(page.answer.passed is None for page in self.tests):
            super().reject()
            return
        confirm(self, "Leave this review? Your answers have not been saved.", "Leave", super().reject)
