"""Outside evidence: adding it, and showing what is kept."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from app.ui.shell.dialog import SignedDialog, confirm
from app.ui.shell.window import Shell
from app.ui.theme.tokens import GAP
from app.ui.widgets.buttons import Button, Link
from app.ui.widgets.files import DropZone, choose_destination
from app.ui.widgets.inputs import text_box
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, Flow, Part, add, field
from app.ui.widgets.text import Text, dot_separated, set_tooltip, shortened
from receipts_core.record.senate import wire
from receipts_core.review.editor.outside import LONGEST_TITLE, OutsideEvidence
from receipts_core.review.export.page import site_of
from receipts_core.workspace.saved import editing

_LONGEST_QUOTE = 400


class AttachDialog(SignedDialog):
    def __init__(self, shell: Shell, run_id: str) -> None:
        super().__init__(shell, run_id, "Add outside evidence", 640, 500)
        self.file: Path | None = None
        self.source = QLineEdit(maxLength=LONGEST_TITLE, placeholderText="Who published or said it, and when")
        self.link, self.quote = QLineEdit(placeholderText="https://"), text_box("Word for word", 84)
        self.drop = DropZone("A file, such as a budget estimate or a letter")
        self.drop.chosen.connect(self._on_chosen)
        self.is_reply = QCheckBox("This is the reply from the senator's office")
        about = "Give a link, a quotation or a file. It is cited in the story, and never changes the computed verdict."
        add(self.body, Text(about, "muted"), field("Source", self.source), field("Link", self.link))
        add(self.body, field("Quotation", self.quote), self.drop, self.is_reply, STRETCH)
        add(self.footer, Button("Add", self._add, "primary"))
        self.source.setFocus()

    def _on_chosen(self, paths: list[Path]) -> None:
        if paths:
            self.file = paths[0]
            self.drop.prompt.setText(f"{self.file.name} will be kept with this check, and sent in its receipts.")

    def _add(self) -> None:
        attach = partial(
            editing.attach,
            self.workspace,
            self.run_id,
            title=self.source.text(),
            url=self.link.text(),
            quote=self.quote.toPlainText(),
            file=self.file,
            is_reply=self.is_reply.isChecked(),
        )
        self.save_addition(attach, "Outside evidence added.")


def describe(evidence: OutsideEvidence) -> Iterator[Part]:
    yield Text(evidence.title, "strong")
    if evidence.quote:
        yield Text(shortened(evidence.quote, _LONGEST_QUOTE), "quote")
    reply = "Reply from the senator's office" if evidence.is_reply else None
    added = f"Added by {evidence.editor}, {wire.date(evidence.day)}"
    facts = Text(dot_separated(reply, evidence.file_name, added, f"SHA-256 {evidence.fingerprint[:12]}"), "small")
    set_tooltip(facts, f"SHA-256 of {evidence.fingerprinted}: {evidence.fingerprint}")
    yield facts


class OutsideActions(QWidget):
    """The buttons under outside evidence. A file can be saved but not opened: a stranger may have sent it."""

    def __init__(self, shell: Shell, evidence: OutsideEvidence) -> None:
        super().__init__()
        self._shell, self._evidence, self._job = shell, evidence, Job(self)
        self._job.failed.connect(shell.toast)
        question = f"Remove “{shortened(evidence.title, 120)}” for good? Receipts that were already sent keep it."
        link = Link(site_of(evidence.url), evidence.url) if evidence.url else None
        save = Button("Save the file…", self._choose, "link", "download") if evidence.file_name else None
        remove = Button("Remove…", partial(confirm, self, question, "Remove", self._remove), "link", "trash")
        self.setLayout(Flow(link, save, remove, gap=GAP))

    def _choose(self) -> None:
        name = Path((self._evidence.file_name or "").replace("\\", "/")).name
        choose_destination(self, "Save the file", name, self.save)

    def save(self, path: Path) -> None:
        self._job.start(
            lambda _: editing.save_file(self._shell.workspace, self._evidence.run_id, path),
            lambda written: self._shell.toast(written.saved),
        )

    def _remove(self) -> None:
        shell = self._shell
        self._job.start(
            lambda _: editing.detach(shell.workspace, self._evidence.run_id), lambda _: shell.runs_changed.emit()
        )
