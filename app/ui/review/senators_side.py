"""The counterargument, and the reply from the senator's office."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.ui.theme.tokens import TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.inputs import text_box
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.text import Text
from receipts_core.promise.case import Review
from receipts_core.review.editor.rating import Draft, Rating


class SenatorsSide(QWidget):
    changed = Signal()

    def __init__(self, ask_for_comment: Callable[[], None]) -> None:
        super().__init__()
        self._draft = ""
        self.counterargument = text_box("The best case against this result. It is published beside it.", 196)
        self.reply = text_box("If you asked and they answered", 52)
        self.counterargument.setAccessibleName("The counterargument")
        self.reply.setAccessibleName("Reply from the senator's office")
        self._offer = Button("Add a draft", lambda: self.counterargument.appendPlainText(self._draft), "link", "plus")
        self._is_draft = Text("A draft from the record: edit it", "small", wrap=False)
        heading = row(Text("The counterargument", "caption", wrap=False), STRETCH, self._is_draft, self._offer)
        ask = Button("Draft a request…", ask_for_comment, "link", "edit")
        asking = row(Text("Reply from the senator's office", "caption", wrap=False), STRETCH, ask)
        self.setLayout(column(column(heading, self.counterargument, gap=TIGHT), column(asking, self.reply, gap=TIGHT)))
        self._saved = self._typed
        self.counterargument.textChanged.connect(self._on_changed)
        self.reply.textChanged.connect(self.changed)
        self._on_changed()

    @property
    def _typed(self) -> tuple[str, str]:
        words = self.counterargument.toPlainText()
        return "" if words == self._draft else words, self.reply.toPlainText()

    @property
    def is_edited(self) -> bool:
        return self._typed != self._saved

    @property
    def unsigned(self) -> Draft:
        return Draft(counterargument=self._typed[0], reply=self._typed[1])

    def fill(self, earlier: Review | None, ratings: Sequence[Rating]) -> None:
        """Fill both boxes from the last unsigned draft, or else from the last review by a person."""
        unsigned = next((each.draft for each in reversed(ratings) if each.draft), Draft())
        # A model's words are not put in a person's mouth, where they would lose their mark.
        if unsigned == Draft() and earlier and earlier.judgement and earlier.by == "person":
            unsigned = Draft(counterargument=earlier.judgement.counterargument, reply=earlier.office_reply or "")
        self.counterargument.setPlainText(unsigned.counterargument)
        self.reply.setPlainText(unsigned.reply)
        self._saved = self._typed

    def offer(self, draft: str, *, write: bool) -> None:
        """Offer a draft counterargument. With `write` it goes in the box, unless the user has typed there."""
        untouched, self._draft = not self._typed[0], draft
        if untouched:
            self.counterargument.setPlainText(draft if write else "")
        self._on_changed()

    def _on_changed(self) -> None:
        words = self.counterargument.toPlainText()
        self._is_draft.setVisible(bool(words) and words == self._draft)
        self._offer.setVisible(self._draft not in words)
        self.changed.emit()
