"""The Record screen: what is loaded, and a way into every bill, vote and senator."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QWidget

from app.ui.record.loading import Loading
from app.ui.record.pages import open_destination
from app.ui.record.topic import SenatorOnTopic
from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell
from app.ui.widgets.buttons import Button
from app.ui.widgets.grid import Destination, Grid, Line
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import add, boxed, column
from app.ui.widgets.section import Section
from app.ui.widgets.short_names import outcome, short_title
from app.ui.widgets.text import Text, shortened
from app.ui.widgets.times import day_of
from receipts_core.record.database import Record
from receipts_core.record.lookup import browse
from receipts_core.record.lookup.senators import is_known, matching_senators
from receipts_core.record.senate.items import Item
from receipts_core.record.senate.models import RollCall
from receipts_core.record.senate.states import state_name
from receipts_core.store.missing_senators import missing_senators

_TYPING_PAUSE_MS = 180


def _found(record: Record, found: Item | RollCall) -> Line:
    if isinstance(found, RollCall):
        cells = (f"Roll call {found.number}", short_title(browse.subject_of(record, found)), found.date, outcome(found))
        return Line(cells, Destination("vote", found.id))
    last = found.rollcalls[-1] if found.rollcalls else None
    day, result = (last.date, outcome(last)) if last else (found.introduced, "No roll call")
    return Line((found.label, short_title(browse.title_of(record, found)), day, result), Destination("item", found.id))


def _search(record: Record, typed: str) -> tuple[list[Line], list[Line]]:
    senators = [
        Line(
            (who.name, state_name(who.state), who.party, *(record.service(who.bioguide) or (None, None))),
            Destination("senator", who.bioguide),
        )
        for who in matching_senators(record, typed)
    ]
    return [_found(record, found) for found in browse.find(record, typed)], senators


class _Group(QWidget):
    """A table under a heading, shown only while it has lines."""

    def __init__(self, grid: Grid, note: str = "") -> None:
        super().__init__()
        self.grid, self.heading = grid, Text(grid.accessibleName(), "heading")
        self.setLayout(column(self.heading, Text(note, "muted") if note else None, grid))
        self.hide()

    def show_lines(self, lines: list[Line]) -> None:
        self.grid.show_lines(lines)
        self.setVisible(bool(lines))


class RecordScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Record", "The Senate votes and bills that promises are checked against.")
        add(self.tools, Button("Vote guide", lambda: shell.show_screen("guide"), "quiet", "book"))
        self.loading = Loading(shell)
        self.query = QLineEdit(placeholderText="Search by words, a number (H.R. 815, vote 618), a senator or a state")
        self.query.setAccessibleName("Search the record")
        self.query.setClearButtonEnabled(True)
        self.nothing = Text("", "muted")
        self.nothing.hide()
        self.found = _Group(
            Grid("Bills and votes", {"Number": 150, "Subject": 0, "Date": 115, "Result": 225}, self._go)
        )
        people = {"Senator": 0, "State": 160, "Party": 130, "First roll call": 130, "Last roll call": 130}
        self.senators = _Group(Grid("Senators", people, self._go, most=8))
        self.missing = _Group(
            Grid("Asked for and missing", {"Name": 0, "Times asked": 130, "Last asked": 130}, self._go, most=5),
            "Nobody in the loaded record has these names. They may have served in a Congress that is not loaded.",
        )
        self.on_topic = Section("A senator's votes on a topic", lambda: SenatorOnTopic(shell))
        add(
            self.body,
            self.loading,
            self.on_topic,
            boxed(column(self.query, self.nothing)),
            self.found,
            self.senators,
            self.missing,
        )

        self.searching, self._listing = Job(self), Job(self)
        self.searching.failed.connect(self.nothing.say)
        self._typing_pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing_pause.timeout.connect(self._look_up)
        self.query.textChanged.connect(lambda: self._typing_pause.start())
        QShortcut(QKeySequence.StandardKey.Find, self, self.query.setFocus)
        self.query.returnPressed.connect(self._look_up)
        shell.record_changed.connect(self._look_up)
        shell.record_changed.connect(self._list_missing)
        self._look_up()

    def shown(self) -> None:
        self.query.setFocus()
        self._list_missing()

    def _list_missing(self) -> None:
        self._listing.start(lambda _: self._missing(), self.missing.show_lines)

    def download(self) -> None:
        self.loading.download()

    def open_files(self, paths: list[Path]) -> None:
        self.loading.import_from(paths[0])

    def _missing(self) -> list[Line]:
        record = self.workspace.record
        return [
            Line((asked.name, asked.times_asked, day_of(asked.last_asked)))
            for asked in missing_senators(self.workspace.database)
            if not is_known(record, asked.name)
        ]

    def _look_up(self) -> None:
        self._typing_pause.stop()
        typed = self.query.text().strip()
        self.searching.start(lambda _: _search(self.workspace.record, typed), lambda found: self._show(typed, *found))

    def _show(self, typed: str, found: list[Line], senators: list[Line]) -> None:
        best = f"The first {len(found)} matches" if len(found) == browse.MOST_FOUND else "Bills and votes"
        self.found.heading.setText(best if typed else "Latest roll calls")
        self.found.show_lines(found)
        self.senators.show_lines(senators)
        # A name that was typed is more likely the senator than a word in a bill.
        self.body.removeWidget(self.senators)
        self.body.insertWidget(self.body.indexOf(self.found) + (not typed), self.senators)
        none = f"Nothing in the record matches “{shortened(typed, 80)}”. Try other words, or a bill's number."
        self.nothing.say("" if found or senators else none)

    def _go(self, place: Destination) -> None:
        open_destination(self.shell, place)
