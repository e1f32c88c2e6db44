"""The dialog in which a person corrects, adds or withdraws one entry, with the official words beside it."""

import re
from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QLineEdit, QVBoxLayout

from app.ui.pickers.quote import QuotePicker
from app.ui.shell.dialog import SignedDialog
from app.ui.shell.window import Shell
from app.ui.theme.tokens import GAP, ROOM, TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.inputs import RadioGroup, text_box
from app.ui.widgets.layout import STRETCH, SideBySide, add, boxed, column, field, row
from app.ui.widgets.section import Section
from app.ui.widgets.short_names import motion_name, short_title
from app.ui.widgets.text import Text, shortened
from app.ui.widgets.times import short_date
from receipts_core.record.lookup.browse import title_of
from receipts_core.workspace.own_guide import own_entries
from receipts_core.workspace.own_guide.forms import EntryForm

_KINDS = {"text": "One subject", "package": "A package", "provision": "One provision"}
_POINTER = "Select words in the text, or type a section's number or “title”."
_SIDES = "Word each side so that its own supporters would accept it."
_WORDS_IN_A_POINTER, _ROOM_FOR_TWO_COLUMNS = 12, 720
_LONGEST_NAME = 80


def _parts(words: str) -> list[str]:
    """Split a list at its semicolons. Commas would not do, since a bill's name can hold one."""
    return [part for part in words.split(";") if part.strip()]


class EntryDialog(SignedDialog):
    """`load` is called on another thread. `check_again` is offered once the change is saved."""

    least_footer_width = 720

    def __init__(
        self, shell: Shell, load: Callable[[], EntryForm], check_again: Callable[[], object] | None = None
    ) -> None:
        super().__init__(shell, "", "An entry of the vote guide", 1040, 660)
        self._form: EntryForm | None = None
        self._check_again, self._source = check_again, ""
        self._about, self.picker = Text("Loading…", "muted"), QuotePicker()
        self.topic, self.passage, self.names, self.keywords, self.president = (QLineEdit() for _ in range(5))
        self.yea, self.nay = text_box("ending the tariffs on steel", 80), text_box("keeping the tariffs", 80)
        self.kind = RadioGroup("It is about", _KINDS, across=True)
        self.old_title = QCheckBox("The record's title or summary is of an earlier text")
        self.votes: dict[str, QCheckBox] = {}
        self._votes = column(Text("The votes that were on this text", "caption"), gap=TIGHT)
        self._more = boxed(self._further_fields())
        fields = column(
            field("Topic", self.topic),
            field("A vote for the text was for", self.yea),
            field("A vote against it was for", self.nay, _SIDES),
            field("The official words that bear this out", self.passage, _POINTER),
            self.kind,
            Section("Names, keywords and votes", lambda: self._more),
            STRETCH,
        )
        columns = row(self.picker, fields, gap=ROOM)
        columns.setStretch(0, 1)
        columns.setStretch(1, 1)
        add(self.body, self._about, SideBySide(columns, _ROOM_FOR_TWO_COLUMNS))
        self.body.setStretch(1, 1)
        self._withdraw = Button("Withdraw it", self._on_withdraw, "danger")
        self._revert = Button("Take back my change", self._on_revert)
        add(self.footer, self._revert, self._withdraw, Button("Save entry", self._on_save, "primary"))
        self._withdraw.hide()
        self._revert.hide()

        def load_with_title() -> tuple[EntryForm, str]:
            form = load()
            return form, title_of(shell.workspace.record, form.item)

        self.job.start(lambda _: load_with_title(), lambda loaded: self._on_loaded(*loaded))

    def _further_fields(self) -> QVBoxLayout:
        return column(
            field("Names that this very text goes by", self.names, "The best known first, separated by semicolons."),
            field("Everyday words for the subject", self.keywords, "Separated by commas."),
            field("The president whose rule or order it is aimed at", self.president),
            self.old_title,
            self._votes,
            gap=GAP,
        )

    def _on_loaded(self, form: EntryForm, title: str) -> None:
        entry, saved = form.entry, form.saved
        named = "" if title == form.item.label else f" ({shortened(short_title(title), _LONGEST_NAME)})"
        about = f"{form.item.label}{named}: {saved.byline if saved else 'a new entry'}."
        self._about.setText(f"{about} A change applies to new checks; saved ones stay as they are.")
        for line, words in (
            (self.topic, entry.topic),
            (self.passage, entry.passage),
            (self.names, "; ".join(entry.names)),
            (self.keywords, ", ".join(entry.keywords)),
            (self.president, entry.president or ""),
        ):
            line.setText(words)
            line.setCursorPosition(0)
        self.yea.setPlainText(entry.yea)
        self.nay.setPlainText(entry.nay)
        self.kind.choose(entry.kind)
        self.old_title.setChecked(entry.old_title)
        for vote in form.votes:
            words = f"{short_date(vote.date)}: {motion_name(vote)} ({vote.id})"
            self.votes[vote.id] = QCheckBox(words)
            self.votes[vote.id].setChecked(vote.id in entry.rollcalls)
            self._votes.addWidget(self.votes[vote.id])
        self._source = form.official_words
        self.picker.show_source(self._source, saved.passage.quote if saved and saved.passage else None)
        self.picker.view.selectionChanged.connect(self._on_selected)
        self._withdraw.setVisible(bool(saved and not entry.withdrawn))
        self._revert.setVisible(bool(saved and saved.origin != "built_in"))
        self._form, self._as_loaded = form, self._fields(form)
        self.topic.setFocus()

    def _on_selected(self) -> None:
        """Copy the selection's first few whole words, from one paragraph, into the official-words field."""
        start, words = self.picker.selection
        # The words that Find selects are only being looked at.
        if not words or (self.isActiveWindow() and not self.picker.view.hasFocus()):
            return
        end = start + len(words)
        before = re.split(r"\W", self._source[max(0, start - 40) : start])[-1]
        after = re.split(r"\W", self._source[end : end + 40])[0]
        self.passage.setText(" ".join(f"{before}{words}{after}".splitlines()[0].split()[:_WORDS_IN_A_POINTER]))

    def _fields(self, form: EntryForm) -> dict[str, object]:
        # A colleague's entry may have roll calls that are newer than this record.
        unlisted = [vote for vote in form.entry.rollcalls if vote not in self.votes]
        return {
            "rollcalls": [*(vote for vote, box in self.votes.items() if box.isChecked()), *unlisted],
            "topic": self.topic.text(),
            "yea": self.yea.toPlainText(),
            "nay": self.nay.toPlainText(),
            "passage": self.passage.text().strip() or "title",
            "kind": self.kind.value,
            "names": _parts(self.names.text()),
            "keywords": _parts(self.keywords.text().replace(",", ";")),
            "president": self.president.text().strip() or None,
            "old_title": self.old_title.isChecked(),
        }

    def has_unsaved_work(self) -> bool:
        return bool(self._form and self._fields(self._form) != self._as_loaded)

    def _on_save(self) -> None:
        if form := self._form:
            fields = self._fields(form)
            self._write(
                lambda name: own_entries.save_entry(self.workspace, name, form.entry.id, fields), "Entry saved."
            )

    def _on_withdraw(self) -> None:
        if form := self._form:
            self._write(
                lambda name: own_entries.withdraw_entry(self.workspace, name, form.entry.id), "Entry withdrawn."
            )

    def _on_revert(self) -> None:
        if form := self._form:
            self._write(lambda _: own_entries.revert_entry(self.workspace, form.entry.id), "Your change is taken back.")

    def _write(self, write: Callable[[str], object], done: str) -> None:
        def saved(_: object) -> None:
            self.shell.guide_changed.emit()
            self.accept()
            self.shell.toast(f"{done} It applies to new checks.", "Check again", self._check_again)

        self._start(write, saved)
