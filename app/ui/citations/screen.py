"""Give a reference list, say what to compare it with, and read the answer."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from app.ui.results.desk import Desk
from app.ui.results.run import Run
from app.ui.shell.window import Shell
from app.ui.theme.tokens import TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.file_inputs import FileSlot, TextOrFile
from app.ui.widgets.layout import STRETCH, column, field, row
from app.ui.widgets.surfaces import Card
from app.ui.widgets.text import Text
from receipts_core.briefing.citations.result import CitationsResult
from receipts_core.trace.tracer import Events
from receipts_core.workspace.workspace import Workspace

_FILES = "References (*.bib *.ris *.json *.txt *.md *.docx *.pdf *.html);;All files (*)"
_SENT = "Each reference that your library does not settle is sent to them. Nothing else is."
_SWITCHED_OFF = "The network is switched off in Settings."


def _events(
    workspace: Workspace, listed: Path | str, library: Path | None, online: bool, *, offline: bool, fresh: bool
) -> Events:
    """Start a check of the list. `fresh` is ignored, since catalogue replies are never saved."""
    del fresh
    from receipts_core.briefing.documents import pasted, read_document
    from receipts_core.workspace.checks.citations import check_citations

    document = read_document(listed) if isinstance(listed, Path) else pasted(listed)
    return check_citations(workspace, document, library, online=online and not offline)


class CitationsScreen(Desk):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Citations", "Do these references exist, and are their details right?")
        paste, drop = (
            "Paste a reference list in any style, BibTeX or RIS",
            "Or drop the list, or a report that ends with one",
        )
        self.listed = TextOrFile("reference list", paste, drop, _FILES)
        self.library = FileSlot("Drop your library: BibTeX, RIS, CSL-JSON or a plain list", "library", _FILES)
        self.online, self._online_note = QCheckBox("Look them up in Crossref and OpenAlex"), Text("", "small")
        self._check = Button("Check", self.submit, "primary")
        form = Card(
            field("References", self.listed),
            field("Compare with", self.library),
            column(self.online, self._online_note, gap=TIGHT // 2),
            self.problem,
            row(self._check, Button("Try the sample", self.try_sample, icon="play"), STRETCH),
        )
        self.lay_out(form)
        self.listed.typed.dropped.connect(self.listed.file.set_files)
        shell.settings_changed.connect(self._on_settings_changed)
        self._on_settings_changed()

    def first_field(self) -> QWidget:
        return self._check if self.listed.file.path else self.listed.typed

    def open_files(self, paths: list[Path]) -> None:
        """Take the first file as the list and the second as the library. If the form has a list, take a library."""
        has_list = self.view.isHidden() and self.listed.given
        for slot, path in zip([self.library] if has_list else [self.listed.file, self.library], paths, strict=False):
            slot.set_files([path])
        self.show_form()

    def fill(self, run: Run | None) -> None:
        """Put a run's references in the form, or empty it. The library is kept, since it serves many lists."""
        findings = CitationsResult.model_validate(run.ending.result).references if run else ()
        self.listed.give("\n\n".join(finding.text for finding in findings))

    def submit(self, *, offline: bool = False, fresh: bool = False) -> None:
        if listed := self.listed.given:
            question = partial(_events, self.workspace, listed, self.library.path, self.online.isChecked())
            self.begin(question, offline=offline, fresh=fresh)
        else:
            self.problem.say("Paste the references, or drop a file that holds them.")
            self.listed.typed.setFocus()

    def try_sample(self) -> None:
        from receipts_core.workspace.checks.citations import SAMPLE_LIBRARY, SAMPLE_LIST

        self.begin(partial(_events, self.workspace, SAMPLE_LIST, SAMPLE_LIBRARY, False))

    def _on_settings_changed(self) -> None:
        allowed = not self.workspace.settings.network_forbidden
        self.online.setEnabled(allowed)
        self.online.setChecked(allowed and self.online.isChecked())
        self._online_note.setText(_SENT if allowed else _SWITCHED_OFF)
