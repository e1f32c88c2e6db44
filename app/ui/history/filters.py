"""The search box and the filters above History's list."""

from collections.abc import Mapping
from datetime import date

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit

from app.ui.history.table import DESKS
from app.ui.theme.current import scaled
from app.ui.widgets.layout import SideBySide, add, row
from app.ui.widgets.text import set_tooltip
from receipts_core.store.history import Filter, Tab
from receipts_core.text.dates import parse_date

_ROOM_FOR_ONE_ROW = 800
# The stored states whose own names would mean nothing to a user.
_RESULTS = {
    "all_neutral": "No effect either way",
    "ambiguous_senator": "Senator unclear",
    "below_floor": "Nothing close enough",
    "date_required": "Date needed",
    "decided": "Answered",
    "gated": "Set aside",
    "house": "About the House",
    "no_matches": "Nothing found",
    "not_evaluable": "No definite goal",
    "outside_record": "Outside the record's dates",
    "procedural_switch": "Procedural vote",
    "ranked": "Evidence on both sides",
    "rate_limited": "Limit reached",
    "surveyed": "Whole Senate",
    "unknown_senator": "Senator not found",
    "unread": "Could not be read",
    "withheld_low_confidence": "Not enough to tell",
    "withheld_review": "Withheld for review",
}


class _Menu(QComboBox):
    def __init__(self, name: str, anything: str) -> None:
        super().__init__()
        self._anything = anything
        self._options: Mapping[str, str] | None = None
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(7)
        self.view().setMinimumWidth(scaled(220))
        self.offer({})

    def offer(self, options: Mapping[str, str]) -> None:
        """Replace the menu's options. The chosen one is kept, even when no run has it any more."""
        if options == self._options:
            return
        self._options, chosen = options, self.currentData()
        offered = dict([(None, self._anything), *options.items()])
        offered.setdefault(chosen, self.currentText())
        with QSignalBlocker(self):
            self.clear()
            for value, words in offered.items():
                self.addItem(words, value)
            self.setCurrentIndex(list(offered).index(chosen))


class Filters(SideBySide):
    changed = Signal()

    def __init__(self) -> None:
        layout = row(gap=6)
        super().__init__(layout, _ROOM_FOR_ONE_ROW)
        self.words = self._line("Search", "Search questions, answers and notes")
        self.desk, self.senator, self.state = (
            _Menu("Kind of check", "Any kind"),
            _Menu("Senator", "Any senator"),
            _Menu("Result", "Any result"),
        )
        self.desk.offer(DESKS)
        self.since, self.until = self._line("From date", "From"), self._line("To date", "To")
        for menu in (self.desk, self.senator, self.state):
            menu.currentIndexChanged.connect(self.changed)
        self.words.textChanged.connect(self.changed)
        for line in (self.since, self.until):
            set_tooltip(line, "A date, such as 2025-03-14")
            line.setMaximumWidth(scaled(104))
            line.editingFinished.connect(self.changed)
        add(layout, self.words, row(self.desk, self.senator, self.state, self.since, self.until, gap=6))
        layout.setStretchFactor(self.words, 1)

    @staticmethod
    def _line(name: str, hint: str) -> QLineEdit:
        line = QLineEdit(placeholderText=hint)
        line.setAccessibleName(name)
        return line

    def offer(self, senators: list[str], states: list[str]) -> None:
        self.senator.offer({name: name for name in senators})
        self.state.offer({state: _RESULTS.get(state, state.replace("_", " ").capitalize()) for state in states})

    def wanted(self, tab: Tab) -> Filter:
        return Filter(
            tab=tab,
            words=self.words.text(),
            desk=self.desk.currentData(),
            subject=self.senator.currentData(),
            state=self.state.currentData(),
            since=_day(self.since),
            until=_day(self.until),
        )

    def reset(self) -> None:
        for line in (self.since, self.until, self.words):
            line.clear()
        for menu in (self.desk, self.senator, self.state):
            menu.setCurrentIndex(0)
        self.changed.emit()


def _day(line: QLineEdit) -> date | None:
    return parse_date(line.text()) if line.text().strip() else None
