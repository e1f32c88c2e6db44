"""The seven tests of a promise's review, one line each."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QRadioButton, QWidget

from app.ui.theme.tokens import GAP, TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.surfaces import divider
from app.ui.widgets.text import Text, restyle, set_tooltip
from receipts_core.promise.judgement import ReviewTest, TestName
from receipts_core.promise.result import PromiseResult
from receipts_core.promise.review.person_review import QUESTIONS
from receipts_core.promise.rules.review_tests import TEST_NAMES
from receipts_core.promise.wording import names
from receipts_core.promise.wording.phrasing import TESTS


class TestLine(QWidget):
    changed = Signal()

    def __init__(self, name: TestName) -> None:
        super().__init__()
        self._name, self.failed_by_code = name, False
        self._question, self._by_code = Text(QUESTIONS[name], "note"), Text("", "small")
        self.yes, self.no, self._group = QRadioButton("Yes"), QRadioButton("No"), QButtonGroup(self)
        for button in (self.yes, self.no):
            button.setAccessibleName(f"{TESTS[name]}: {button.text()}")
            button.setAccessibleDescription(QUESTIONS[name])
            self._group.addButton(button)
        self.note = QLineEdit(placeholderText="Why it fails")
        self.note.setAccessibleName(f"Why it fails “{TESTS[name]}”")
        line = row(column(self._question, self._by_code, gap=0), self.yes, self.no)
        line.setStretch(0, 1)
        for button in (self.yes, self.no):
            line.setAlignment(button, Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(divider(), line, self.note, gap=TIGHT))
        self.note.hide()
        self._by_code.hide()
        self.no.toggled.connect(self.note.setVisible)
        self._group.buttonToggled.connect(lambda: self.changed.emit())
        self.note.textChanged.connect(self.changed)

    @property
    def answer(self) -> ReviewTest:
        passed = True if self.yes.isChecked() else False if self.no.isChecked() else None
        return ReviewTest(name=self._name, passed=passed, note=self.note.text().strip() if passed is False else "")

    def show_check(self, check: ReviewTest | None) -> None:
        """Show the automatic check's note under the question, unless that check passed."""
        self.failed_by_code = check is not None and check.passed is False
        doubt = check.note if check and not check.passed and self._name != "counterargument" else ""
        self._by_code.say(doubt)
        restyle(self._by_code, tone="caution" if self.failed_by_code else None)
        set_tooltip(self._question, check.note if check else "")

    def forget(self) -> None:
        self._group.setExclusive(False)
        for button in (self.yes, self.no):
            button.setChecked(False)
        self._group.setExclusive(True)


class SevenTests(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.lines = {name: TestLine(name) for name in TEST_NAMES}
        self._all = Button("Yes to all", self._pass_unflagged, "link", "check")
        heading = row(Text("The seven tests", "caption", wrap=False), STRETCH, self._all, gap=GAP)
        self.setLayout(column(heading, *self.lines.values(), gap=TIGHT))
        for line in self.lines.values():
            line.changed.connect(self.changed)

    @property
    def answers(self) -> list[ReviewTest]:
        return [line.answer for line in self.lines.values()]

    def show_result(self, result: PromiseResult, *, forget: bool) -> None:
        checks = {
            check.name: check.model_copy(update={"note": names.added_to(check.note, result.evidence)})
            for check in result.checks
        }
        for name, line in self.lines.items():
            line.show_check(checks.get(name))
            if forget:
                line.forget()
        failed_by_code = any(line.failed_by_code for line in self.lines.values())
        self._all.setText("Yes to all but the flagged" if failed_by_code else "Yes to all")

    def _pass_unflagged(self) -> None:
        """Answer Yes to each open test, except those that the automatic check failed."""
        for line in self.lines.values():
            if line.answer.passed is None and not line.failed_by_code:
                line.yes.setChecked(True)
