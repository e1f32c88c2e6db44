"""The editor's rating, headline and summary."""

from collections.abc import Sequence
from typing import TypedDict

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QLineEdit, QRadioButton, QSizePolicy, QWidget

from app.ui.theme.current import scaled
from app.ui.theme.tokens import TIGHT
from app.ui.widgets.inputs import text_box
from app.ui.widgets.layout import column, field
from app.ui.widgets.text import Text, set_tooltip
from receipts_core.review.editor.rating import LONGEST_HEADLINE, LONGEST_SUMMARY, MEANINGS, NOT_RATED, Rating
from receipts_core.text.user_input import check_length

_ACROSS = 3


class Words(TypedDict):
    value: str
    headline: str
    summary: str


class RatingForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._group, self._grid = QButtonGroup(self), QGridLayout()
        self._grid.setVerticalSpacing(0)
        self.headline = QLineEdit(maxLength=LONGEST_HEADLINE)
        self.summary = text_box("In your own words. It opens the story.")
        self.summary.setMinimumHeight(scaled(64))
        self.summary.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        rating = column(Text("Your rating, shown apart from the computed verdict", "caption"), self._grid, gap=TIGHT)
        summary = field("Summary", self.summary)
        summary.setStretchFactor(self.summary, 1)
        parts = column(rating, field("Headline", self.headline), summary)
        parts.setStretchFactor(summary, 1)
        self.setLayout(parts)
        self._saved = self.words
        self._group.buttonToggled.connect(lambda: self.changed.emit())
        self.headline.textChanged.connect(self.changed)
        self.summary.textChanged.connect(self.changed)

    def fill(self, scale: Sequence[str], last: Rating | None) -> None:
        for place, value in enumerate(scale):
            button = QRadioButton(value)
            button.setChecked(value == (last.value if last else NOT_RATED))
            set_tooltip(button, MEANINGS[value])
            self._group.addButton(button)
            self._grid.addWidget(button, *divmod(place, _ACROSS))
        if last:
            self.headline.setText(last.headline)
            self.headline.setCursorPosition(0)
            self.summary.setPlainText(last.summary)
        self._saved = self.words

    def suggest(self, headline: str) -> None:
        """Show, as a placeholder, the headline that is printed if the editor writes none."""
        self.headline.setPlaceholderText(headline)

    @property
    def words(self) -> Words:
        chosen = self._group.checkedButton()
        value = chosen.text() if chosen else NOT_RATED
        return Words(value=value, headline=self.headline.text().strip(), summary=self.summary.toPlainText().strip())

    @property
    def is_edited(self) -> bool:
        return self.words != self._saved

    def check(self) -> None:
        check_length("summary", self.words["summary"], LONGEST_SUMMARY)
