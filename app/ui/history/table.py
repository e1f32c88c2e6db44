"""History's list. It holds a page of runs, and asks for the next as the user scrolls."""

from PySide6.QtCore import QModelIndex, Signal

from app.ui.widgets.grid import Index, Rows, Table
from app.ui.widgets.times import when
from receipts_core.store.history import HistoryEntry
from receipts_core.store.run_rows import RUNNING

DESKS = {"promise": "Promises", "vote_claim": "Vote claims", "briefing": "Briefings", "log": "Logs"}
_COLUMNS = {"Question": 0, "About": 175, "Result": 230, "When": 125}
_ROOT = QModelIndex()


def outcome_of(entry: HistoryEntry) -> str:
    outcome = "Still running" if entry.state == RUNNING else entry.outcome
    # The marks come first, since a narrow column cuts off the end.
    unmatched = entry.origin == "imported" and entry.desk not in ("briefing", "log")
    marks = [entry.origin == "unverified" and "Not verified", unmatched and "Not confirmed", entry.sample and "Sample"]
    return "".join(f"{mark} · " for mark in marks if mark) + outcome


class Entries(Rows):
    more_wanted = Signal()

    def __init__(self) -> None:
        super().__init__(list(_COLUMNS))
        self.entries: list[HistoryEntry] = []
        self.total = 0

    def replace(self, entries: list[HistoryEntry], total: int) -> None:
        self.beginResetModel()
        self.entries, self.total = entries, total
        self.endResetModel()

    def extend(self, entries: list[HistoryEntry]) -> None:
        # A run that was saved meanwhile pushes the others down a place.
        listed = {entry.id for entry in self.entries}
        if not (new := [entry for entry in entries if entry.id not in listed]):
            self.total = len(self.entries)
            return
        self.beginInsertRows(_ROOT, len(self.entries), len(self.entries) + len(new) - 1)
        self.entries += new
        self.endInsertRows()

    def set_note(self, run_id: str, note: str) -> None:
        self.entries = [entry._replace(note=note) if entry.id == run_id else entry for entry in self.entries]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def canFetchMore(self, parent: Index) -> bool:
        return len(self.entries) < self.total

    def fetchMore(self, parent: Index) -> None:
        self.more_wanted.emit()

    def cells(self, row: int) -> tuple[str, ...]:
        entry = self.entries[row]
        return entry.question, entry.subject or DESKS[entry.desk], outcome_of(entry), when(entry.started_at)


class RunTable(Table):
    def __init__(self) -> None:
        self.rows = Entries()
        super().__init__("Saved runs", _COLUMNS, self.rows)

    @property
    def chosen(self) -> list[HistoryEntry]:
        return [self.rows.entries[row] for row in self.chosen_rows()]

    def show_entries(self, entries: list[HistoryEntry], total: int) -> None:
        """Replace the rows and keep the selection. If the selected runs are gone, select the row in their place."""
        ids, place = {entry.id for entry in self.chosen}, self.currentIndex().row()
        self.rows.replace(entries, total)
        self.choose_rows([row for row, entry in enumerate(entries) if entry.id in ids], place)
