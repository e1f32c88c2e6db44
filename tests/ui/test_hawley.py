"""On the real record: from typing a promise to a signed PDF, by mouse and keyboard alone, counting each action."""

import re

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit

from receipts_core.store.history import Filter, History
from receipts_core.workspace.saved.verification import verify_runs
from tests.review.scenes import REVIEWER
from tests.review.test_exports import as_read

MOST_ACTIONS = 12
PATIENCE = 60_000
THE_VOTE = (
    "Sen. Josh Hawley, R-Mo., voted for H.R. 1, the One Big Beautiful Bill Act, which passed 51-50 on July 1, 2025,"
    " with the vice president breaking the tie."
)


class Editor:
    """Every click, every key that types nothing, and every scroll is an action."""

    def __init__(self, qtbot):
        self.qtbot, self.actions = qtbot, []

    def type(self, window, words):
        self.qtbot.keyClicks(window.focusWidget(), words)

    def key(self, window, key):
        self.actions.append(key.name)
        self.qtbot.keyClick(window.focusWidget(), key)

    def click(self, widget):
        self.qtbot.waitUntil(lambda: widget.isVisible() and widget.isEnabled(), timeout=PATIENCE)
        QApplication.processEvents()
        self.actions += ["scroll"] * widget.visibleRegion().isEmpty() + [widget.accessibleName() or widget.text()]
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=QPoint(8, widget.height() // 2))

    def press(self, window, opening_words):
        def named():
            buttons = window.findChildren(QAbstractButton)
            return [each for each in buttons if each.isVisible() and each.text().startswith(opening_words)]

        self.qtbot.waitUntil(lambda: bool(named()), timeout=PATIENCE)
        self.click(named()[0])


def test_hawley_on_medicaid_takes_at_most_twelve_actions(qtbot, real, window, dialog, tmp_path):
    editor = Editor(qtbot)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    for words in ("I will not cut Medicaid", "Hawley", "May 12, 2025"):
        editor.type(window, words)
        editor.key(window, Qt.Key.Key_Tab)
    editor.type(window, "A paraphrase, typed for a test")
    editor.key(window, Qt.Key.Key_Return)
    editor.press(window, ("Review this now", "Review and rate this"))

    page = dialog(window)
    draft = page.side.counterargument.toPlainText()
    editor.press(page, "Yes to all")
    for line in page.tests.lines.values():
        if line.answer.passed is None:
            editor.click(line.yes)
    editor.press(page, "Broken")
    editor.click(page.form.headline)
    editor.type(page, "A headline typed for a test")
    editor.click(page.name)
    editor.type(page, REVIEWER)
    editor.press(page, "Sign and save as PDF")

    qtbot.waitUntil(lambda: window.findChild(QFileDialog) is not None, timeout=PATIENCE)
    name = window.findChild(QFileDialog).findChild(QLineEdit, "fileNameEdit")
    assert name.text() == "josh-hawley-i-will-not-cut-medicaid.pdf"
    editor.press(window.findChild(QFileDialog), "&Save")
    qtbot.waitUntil((saved := tmp_path / "josh-hawley-i-will-not-cut-medicaid.pdf").exists, timeout=PATIENCE)

    assert len(editor.actions) <= MOST_ACTIONS, editor.actions
    assert draft.startswith("Hawley can point to S. 2279")
    read = as_read(saved)
    for words in (THE_VOTE, draft, "A headline typed for a test", f"Broken Rated by {REVIEWER}", "with key"):
        assert words in read
    assert (read.count("with key"), "Not reviewed" in read, "Record screen" in read) == (1, False, False)
    assert re.search(r"Supporting H\.R\. 1 meant, among other things, [^.]+\. \[model-written\]", read)
    (entry,) = History(real.database).find(Filter())
    assert verify_runs(real, real.runs.family(entry.id)).passed
