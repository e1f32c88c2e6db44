"""The dialogs in which a person corrects a promise's evidence, or adds an item that the search missed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListWidgetItem

from app.ui.pickers.quote import QuotePicker
from app.ui.shell.dialog import Dialog, RevisionDialog
from app.ui.shell.window import Shell
from app.ui.theme.current import scaled
from app.ui.theme.tokens import ROOM
from app.ui.widgets.buttons import Button
from app.ui.widgets.inputs import RadioGroup, single_line_list, text_box
from app.ui.widgets.layout import STRETCH, add, boxed, column, field, row
from app.ui.widgets.short_names import short_title
from app.ui.widgets.text import Text, shortened
from receipts_core.matching.proposals import Direction
from receipts_core.promise.case import Case, Exhibit
from receipts_core.promise.review.corrections import MATCHES, ItemCorrection, can_be_lifted
from receipts_core.promise.wording import phrasing
from receipts_core.workspace.saved import promise_reviews
from receipts_core.workspace.saved.promise_reviews import Material

_DIRECTIONS: dict[Direction, str] = {
    "ADVANCE": "Support the position",
    "HINDER": "Run counter to it",
    "NEUTRAL": "Neither",
    "NOT_EVALUATED": "I cannot tell",
}
_ID = Qt.ItemDataRole.UserRole


class ReadingDialog(RevisionDialog):
    """Asks which side one text is on. Like a model, the person is not shown how the senator voted."""

    def __init__(self, shell: Shell, run_id: str, item_id: str) -> None:
        super().__init__(shell, run_id, "Read this item yourself", 980, 640)
        self._item_id = item_id
        self._about, self.picker = Text("Loading…", "muted"), QuotePicker()
        self.match = RadioGroup("How close is it to the promise?", MATCHES)
        self.direction = RadioGroup("If it took effect, it would", _DIRECTIONS)
        self.lift = QCheckBox("Count the vote: my quote is the provision")
        self._gated = boxed(
            column(self.lift, Text("Needed if the card says that the bill is set aside.", "small"), gap=0)
        )
        self._gated.hide()
        self.reason = text_box("Kept with the revision")
        self.match.changed.connect(lambda: self.direction.setEnabled(self.match.value != "unrelated"))
        side = boxed(column(self.match, self.direction, self._gated, field("Your reason", self.reason)))
        side.setFixedWidth(scaled(320))
        add(self.body, self._about, row(self.picker, side, gap=ROOM))
        self.body.setStretch(1, 1)
        add(self.footer, Button("Save revision", self._save, "primary"))
        self.job.start(lambda _: self._load(), self._on_loaded)

    def _load(self) -> tuple[Case, Material]:
        case = promise_reviews.saved_case(self.workspace, self.run_id)
        return case, promise_reviews.material_for(self.workspace, case, self._item_id)

    def _on_loaded(self, loaded: tuple[Case, Material]) -> None:
        case, material = loaded
        exhibit = material.exhibit
        voids = f" Saving voids the review by {case.review.reviewer}." if case.review else ""
        goal = shortened(case.interpretation.goal or "", 300).rstrip(".")
        self._about.setText(f"{phrasing.heading_of(exhibit.text)}. The position: {goal}.{voids}")
        quote = exhibit.provision or (exhibit.effect.quote if exhibit.effect else None)
        self.picker.show_source(material.text, quote or exhibit.text.key_words)
        self.match.choose(exhibit.relevance.match if exhibit.relevance else None)
        self.direction.choose(exhibit.effect.direction if exhibit.effect else None)
        self._gated.setVisible(can_be_lifted(exhibit))
        self.lift.setChecked(bool(exhibit.provision))

    def _save(self) -> None:
        match, direction = self.match.value, self.direction.value
        if match is None or (direction is None and match != "unrelated"):
            self.problem.say("Say how close it is to the promise, and what it would do.")
            return
        reading = ItemCorrection(
            item_id=self._item_id,
            match=match,
            direction=direction or "NOT_EVALUATED",
            quote=self.picker.selection[1],
            reason=self.reason.toPlainText(),
            lifts_gate=self.lift.isChecked(),
        )
        self.save(lambda name: promise_reviews.read_item(self.workspace, self.run_id, name, reading))


def _line(exhibit: Exhibit) -> str:
    """A line of the list: the card's heading and its year, since bill numbers start again in each Congress."""
    text = exhibit.text
    name = phrasing.heading_of(text)
    year = f" ({exhibit.votes[-1].date.year})" if exhibit.votes else " (no vote)"
    what = text.entry.yea if text.entry else text.key_words or short_title(text.title)
    repeats = what.lower().strip(". ") in name.lower()
    return " ".join((f"{name}{year}" if repeats else f"{name}{year}: {what}").split())


class FindItemDialog(Dialog):
    """Searches the record for a missed item. It first lists what the check dropped, where one often is."""

    def __init__(self, shell: Shell, run_id: str) -> None:
        super().__init__(shell, "Add an item that was missed", 900, 560)
        self._run_id = run_id
        self.words = QLineEdit(placeholderText="A subject in everyday or official words, or a number such as S. 5")
        self.words.setAccessibleName("Search the record")
        self.words.returnPressed.connect(self._search)
        self._status = Text("", "small")
        self.found = single_line_list("Items")
        self.found.itemActivated.connect(self._read)
        add(self.body, row(self.words, Button("Search", self._search, icon="search")), self._status, self.found)
        add(
            self.footer,
            STRETCH,
            Button("Cancel", self.reject, "quiet"),
            Button("Read this item…", self._read, "primary"),
        )
        self.job.start(lambda _: promise_reviews.not_counted(self.workspace, run_id), self._on_dropped)

    def _on_dropped(self, dropped: list[Exhibit]) -> None:
        self._list(dropped)
        self._status.setText(
            "The leads, then whatever else was not counted."
            if dropped
            else "Type a subject or a number, and press Return."
        )

    def _search(self) -> None:
        words, workspace = self.words.text(), self.workspace
        self.problem.say("")
        self.job.start(
            lambda _: promise_reviews.search_record(
                workspace, promise_reviews.saved_case(workspace, self._run_id), words
            ),
            self._on_found,
        )

    def _on_found(self, found: list[Exhibit]) -> None:
        self._list(found)
        nothing = "Nothing that had a vote, or that the senator backed, matches. Try other words."
        self._status.setText("Items that had a vote, then the senator's own bills." if found else nothing)

    def _list(self, exhibits: list[Exhibit]) -> None:
        self.found.clear()
        for exhibit in exhibits:
            line = QListWidgetItem(_line(exhibit), self.found)
            line.setData(_ID, exhibit.text.item_id)
        self.found.setCurrentRow(0)

    def _read(self) -> None:
        if line := self.found.currentItem():
            item_id = line.data(_ID)
            self.accept()
            ReadingDialog(self.shell, self._run_id, item_id).open()
