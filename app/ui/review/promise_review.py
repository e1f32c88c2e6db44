"""The review of a promise on one page: the tests, the senator's side, the rating, and the evidence beside them."""

import datetime as dt
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from app.ui.review.evidence_dialogs import ReadingDialog
from app.ui.review.rating_form import RatingForm
from app.ui.review.senators_side import SenatorsSide
from app.ui.review.seven_tests import SevenTests
from app.ui.review.sharing import RequestDialog, choose_export
from app.ui.review.story_evidence import StoryEvidence
from app.ui.shell.dialog import RevisionDialog
from app.ui.shell.window import Shell
from app.ui.theme.current import scaled
from app.ui.theme.tokens import ROOM, TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.inputs import date_field
from app.ui.widgets.layout import STRETCH, SideBySide, add, boxed, column, field, row
from app.ui.widgets.page import Pane
from app.ui.widgets.text import Text, shortened
from receipts_core.errors import InputError
from receipts_core.promise.case import Case, Review
from receipts_core.promise.judgement import Judgement
from receipts_core.promise.result import PromiseResult
from receipts_core.promise.review import drafts, person_review
from receipts_core.promise.review.narrative import narrative
from receipts_core.review.editor.rating import ACCUSATIONS, PROMISE_SCALE, Draft, Rating
from receipts_core.review.export.page import Page
from receipts_core.review.export.story import COMPUTED
from receipts_core.text.dates import parse_date
from receipts_core.workspace.saved import editing, promise_reviews, reviews

_LEAST_HEIGHT, _ROOM_FOR_THREE_COLUMNS = 300, 900
_SIGNING = {"BROKE": "Signing publishes the verdict Broke under your name.", "KEPT": "Signing marks this as reviewed."}
_NO_VERDICT = "Signing marks this as reviewed. Receipts still computes no verdict."


def _what_counts(result: PromiseResult) -> object:
    return result.reading, {(card.item_id, card.alignment, card.governing_rollcall) for card in result.evidence}


class PromiseReview(RevisionDialog):
    least_footer_width = 1000

    def __init__(self, shell: Shell, run_id: str) -> None:
        super().__init__(shell, run_id, "Review this result", 1240, 700)
        self._saved: Case | None = None
        self._page: Page | None = None
        self._result: PromiseResult | None = None
        self.date, self.said_at = date_field(), QLineEdit(placeholderText="A link, or where and to whom")
        self.date.setFixedWidth(scaled(120))
        self.tests, self.side, self.form = SevenTests(), SenatorsSide(self._ask_for_comment), RatingForm()
        self.evidence = StoryEvidence(shell, lambda: self.run_id, self._correcting)
        self._about, self._computed, self._needed = Text("Loading…", "muted"), Text("", "note"), Text("", "small")
        self._lay_out()
        self._keep = Button("Save without signing", self._save_unsigned)
        self._reject = Button("Reject", self._sign, "danger")
        self._signature = Button("Sign", self._sign)
        self._publish = Button("Sign and save as PDF…", partial(self._sign, ".pdf"), "primary")
        self.who.insertWidget(2, self._needed, 100)
        add(self.footer, self._keep, self._reject, self._signature, self._publish)
        for line in (self.date, self.said_at):
            line.textChanged.connect(self._on_source_changed)
        for part in (self.tests, self.side, self.form, self.evidence):
            part.changed.connect(self._refresh)
        self._refresh()
        self._load()

    def _lay_out(self) -> None:
        source = row(field("Promised on", self.date), field("Source", self.said_at))
        panes = [Pane(), Pane()]
        for each in panes:
            each.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        tests = column(source, self._computed, self.tests, STRETCH)
        tests.setContentsMargins(0, 0, TIGHT, 0)
        panes[0].set_content(boxed(tests))
        words = column(self.side, self.form)
        words.setStretch(1, 1)
        panes[1].set_content(boxed(words))
        columns = row(*panes, self.evidence, gap=ROOM)
        for place, pane in enumerate((*panes, self.evidence)):
            pane.setMinimumHeight(scaled(_LEAST_HEIGHT))
            columns.setStretch(place, 1)
        add(self.body, self._about, SideBySide(columns, _ROOM_FOR_THREE_COLUMNS))
        self.body.setStretch(1, 1)

    def _load(self) -> None:
        def read() -> tuple[Case, Page, Review | None]:
            workspace, run_id = self.workspace, self.run_id
            case = promise_reviews.saved_case(workspace, run_id)
            return case, reviews.page_of(workspace, run_id), promise_reviews.earlier_review(workspace, run_id)

        self.job.start(lambda _: read(), lambda loaded: self._on_loaded(*loaded))

    def _on_loaded(self, case: Case, page: Page, earlier: Review | None) -> None:
        if self._saved is None:
            self._about.setText(f"{case.senator.name}: “{shortened(case.promise.text, 240)}”")
            self.date.setText(case.promise.date.isoformat() if case.promise.date else "")
            self.said_at.setText(case.promise.said_at or "")
            self.said_at.setCursorPosition(0)
            self.side.fill(earlier, page.ratings)
            self.form.fill(PROMISE_SCALE, page.edit)
            self.evidence.outside = page.outside
            self.date.setFocus()
        self._saved, self._page = case, page
        self._on_source_changed()

    @property
    def _day(self) -> dt.date | None:
        return parse_date(self.date.text()) if self.date.text().strip() else None

    def _case(self) -> Case:
        if self._saved is None:
            raise InputError("Loading…")
        return person_review.with_source(self._saved, self._day, self.said_at.text()).case

    def _on_source_changed(self) -> None:
        try:
            case = self._case()
        except InputError:
            self._refresh()
            return
        before, result = self._result, person_review.unreviewed(case)
        self._result = result
        self._computed.setText(f"{COMPUTED}: {result.label}. {result.headline}")
        # The date decides which acts count, and an answer given on other evidence is no answer.
        self.tests.show_result(result, forget=before is not None and _what_counts(before) != _what_counts(result))
        if (
            (before is None or (before.evidence, before.leads) != (result.evidence, result.leads))
            and self._page
            and (told := narrative(result, case))
        ):
            self.side.offer(
                drafts.counterargument(case, result), write=result.reading != "KEPT" and result.weight_against > 0
            )
            self.form.suggest(told.headline)
            self.evidence.show_story(told, self.evidence.outside, self._page.edit)
        self._refresh()

    def _judgement(self) -> Judgement:
        return Judgement(tests=self.tests.answers, counterargument=self.side.counterargument.toPlainText())

    def _refresh(self) -> None:
        judgement, accusing = self._judgement(), self.form.words["value"] in ACCUSATIONS
        try:
            case = self._case()
            self.form.check()
            needed = person_review.still_needed(case, judgement, rated_broken=accusing)
            can_keep = not accusing and (self._source_changed(case) or self._rating_changed() or self.side.is_edited)
        except InputError as error:
            needed, can_keep = str(error), False
        rejects = person_review.rejects(judgement)
        signing = _SIGNING.get(self._result.reading, _NO_VERDICT) if self._result else ""
        self._needed.setText(needed or ("Rejecting withholds the verdict." if rejects else signing))
        self._keep.setVisible(can_keep)
        for button, rejecting in ((self._reject, True), (self._signature, False), (self._publish, False)):
            button.setVisible(rejecting == rejects)
            button.setEnabled(not needed)

    def _source_changed(self, case: Case) -> bool:
        return self._saved is not None and case.promise != self._saved.promise

    def _rating_changed(self) -> bool:
        return self.form.is_edited or self.evidence.is_edited

    def has_unsaved_work(self) -> bool:
        return (
            self.side.is_edited or self._rating_changed() or any(each.passed is not None for each in self.tests.answers)
        )

    def _correcting(self, ref: str) -> list[QWidget]:
        def correct() -> None:
            dialog = ReadingDialog(self.shell, self.run_id, ref)
            dialog.revised.connect(self._on_corrected)
            dialog.open()

        return [Button("Correct…", correct, "link", "edit")]

    def _on_corrected(self, run_id: str) -> None:
        self.run_id = run_id
        self._load()

    def _ask_for_comment(self) -> None:
        if self._result and self._saved:
            case = self._saved.model_copy(update={"promise": self._result.promise})
            letter = drafts.request_for_comment(case, self._result, self.name.text(), self.evidence.in_story)
            RequestDialog(self.shell, letter).open()

    def _rating(self, *, signing: bool) -> partial[Rating] | None:
        """A function that saves the rating, or None if there is none to save. Signing saves an earlier one again."""
        if not (self._rating_changed() or (self._page and self._page.edit) or (self.side.is_edited and not signing)):
            return None
        draft = Draft() if signing else self.side.unsigned
        return partial(editing.rate, self.workspace, **self.form.words, evidence=self.evidence.refs, draft=draft)

    def _save_unsigned(self) -> None:
        day, said_at, rate = self._day, self.said_at.text(), self._rating(signing=False)
        if self._source_changed(self._case()):
            self.save(lambda name: promise_reviews.set_source(self.workspace, self.run_id, name, day, said_at), rate)
        elif rate:
            self.save_addition(partial(rate, self.run_id), "Saved. The review is not signed.")

    def _sign(self, suffix: str | None = None) -> None:
        judgement = self._judgement()
        sign = partial(
            promise_reviews.sign_off,
            self.workspace,
            self.run_id,
            judgement=judgement,
            date=self._day,
            said_at=self.said_at.text(),
            office_reply=self.side.reply.toPlainText(),
        )
        export = partial(choose_export, self.shell, self.workspace, suffix=suffix) if suffix else None
        self.save(sign, None if person_review.rejects(judgement) else self._rating(signing=True), then=export)
