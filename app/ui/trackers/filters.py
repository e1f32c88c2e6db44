"""The meters, the search and the menus that narrow a tracker's rows."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from app.ui.trackers.meter import Meter
from app.ui.widgets.inputs import dropdown
from app.ui.widgets.layout import SideBySide, column, row
from receipts_core.promise.tracker.lines import TrackerLine, findings_meter, ratings_meter

_ROOM_FOR_ONE_ROW = 560


class Filters(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.findings, self.ratings = Meter("What the record shows"), Meter("Editors' ratings")
        self.words = QLineEdit(placeholderText="Search the promises", clearButtonEnabled=True)
        self.words.setAccessibleName("Search")
        self.senator, self.flagged = dropdown(), QCheckBox()
        self.senator.setAccessibleName("Senator")
        self.senator.setMinimumContentsLength(16)
        meters, choices = row(gap=24), row(self.words, self.senator, self.flagged)
        meters.addWidget(self.findings, 1)
        meters.addWidget(self.ratings, 1)
        choices.setStretch(0, 1)
        self.setLayout(column(SideBySide(meters, _ROOM_FOR_ONE_ROW), SideBySide(choices, _ROOM_FOR_ONE_ROW)))
        menus = (self.senator.currentIndexChanged, self.flagged.toggled, self.words.textChanged)
        for signal in (*menus, self.findings.chosen_changed, self.ratings.chosen_changed):
            signal.connect(self.changed)

    def offer(self, lines: Sequence[TrackerLine]) -> None:
        self.findings.show_shares(findings_meter(lines))
        self.ratings.show_shares(ratings_meter(lines))
        flagged = sum(bool(line.flag) for line in lines)
        senators = ["Any senator", *sorted({line.senator for line in lines if line.answered})]
        with QSignalBlocker(self):
            self.flagged.setText(f"Only the {flagged:,} to look at")
            self.flagged.setVisible(flagged > 0)
            self.flagged.setChecked(flagged > 0 and self.flagged.isChecked())
            if senators != [self.senator.itemText(place) for place in range(self.senator.count())]:
                chosen = self.senator.currentText()
                self.senator.clear()
                self.senator.addItems(senators)
                self.senator.setCurrentText(chosen)
            self.senator.setVisible(len(senators) > 2)

    def wanted(self, lines: Sequence[TrackerLine]) -> list[TrackerLine]:
        words, flagged = self.words.text().casefold().split(), self.flagged.isChecked()
        senator = self.senator.currentText() if self.senator.currentIndex() > 0 else None
        return [
            line
            for line in lines
            if self.findings.chosen in (None, line.finding)
            and self.ratings.chosen in (None, line.rating)
            and senator in (None, line.senator)
            and (line.flag or not flagged)
            and all(word in f"{line.senator} {line.row.text} {line.sentence}".casefold() for word in words)
        ]

    def reset(self) -> None:
        with QSignalBlocker(self):
            self.words.clear()
            self.flagged.setChecked(False)
            self.senator.setCurrentIndex(0)
            self.findings.choose(None)
            self.ratings.choose(None)
        self.changed.emit()
