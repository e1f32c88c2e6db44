"""The chosen run's headline and the user's note on it, under History's list."""

from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QLineEdit

from app.ui.history.table import outcome_of
from app.ui.theme.tokens import GAP
from app.ui.widgets.layout import Flow, add, row
from app.ui.widgets.surfaces import Card
from app.ui.widgets.text import Text, dot_separated, shortened
from receipts_core.errors import ReceiptsError
from receipts_core.store.history import LONGEST_NOTE, History, HistoryEntry

_PAUSE_MS = 500


class Details(Card):
    note_saved = Signal(str, str)
    failed = Signal(str)

    def __init__(self, history: Callable[[], History], actions: Flow) -> None:
        super().__init__(margin=GAP + 4)
        self._history = history
        self._entry: HistoryEntry | None = None
        self._headline, self._about = Text(), Text("", "small")
        self.note = QLineEdit(placeholderText="Add a note. It stays on this computer.", maxLength=LONGEST_NOTE)
        self.note.setAccessibleName("Note")
        self._typing_pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._typing_pause.timeout.connect(self.save_note)
        self.note.textEdited.connect(lambda: self._typing_pause.start())
        self.note.editingFinished.connect(self.save_note)
        add(self.body, self._headline, row(self._about), self.note, actions)

    def show_entries(self, entries: list[HistoryEntry]) -> None:
        self.save_note()
        entry = entries[0] if len(entries) == 1 else None
        # A list that is refreshed while the user types must not take the words from under them.
        if entry and not (self._entry and self._entry.id == entry.id and self.note.hasFocus()):
            self.note.setText(entry.note)
        self._entry = entry
        self.note.setVisible(entry is not None)
        self._headline.setText(
            shortened(entry.headline or outcome_of(entry), 260) if entry else f"{len(entries):,} runs"
        )
        self._about.say(_about(entry) if entry else "")

    def save_note(self) -> None:
        if not (self._entry and self.note.isModified()):
            return
        try:
            self._history().set_note(self._entry.id, self.note.text())
        except ReceiptsError as error:
            self.failed.emit(str(error))
            return
        self.note.setModified(False)
        self.note_saved.emit(self._entry.id, self.note.text())


def _about(entry: HistoryEntry) -> str:
    reader = f"Revised by {entry.reader}" if entry.latest_id != entry.id else f"Read by: {entry.reader}"
    origin = {
        "matched": "From a receipt that agrees with the record",
        "imported": "From a receipt that was shown to agree only with itself",
        "unverified": "From a receipt that failed verification",
    }.get(entry.origin)
    return dot_separated(f"Run {entry.latest_id}", shortened(reader, 120), origin)
