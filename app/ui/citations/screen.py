"""Give a reference list, say what to compare it with, and read the answer."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QCheckBox

from app.ui.briefing.inputs import FileSlot, PasteBox
from app.ui.results.run_view import RunView
from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell
from app.ui.theme.look import scaled
from app.ui.theme.tokens import TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import STRETCH, add, column, field, row
from app.ui.widgets.states import Problem
from app.ui.widgets.surfaces import Card
from app.ui.widgets.text import Text
from receipts_core.trace.tracer import Events
from receipts_core.workspace.workspace import Workspace

_FILES = "References (*.bib *.ris *.json *.txt *.md *.docx *.pdf *.html);;All files (*)"
_SENT = "Each reference that your library does not settle is sent to them. Nothing else is."
_SWITCHED_OFF = "The network is switched off in Settings."


def _events(workspace: Workspace, listed: Path | str, library: Path | None, online: bool) -> Events:
    from receipts_core.briefing.documents import pasted, read_document
    from receipts_core.workspace.citations import check_citations

    document = read_document(listed) if isinstance(listed, Path) else pasted(listed)
    return check_citations(workspace, document, library, online=online)


def _sample_events(workspace: Workspace) -> Events:
    from receipts_core.workspace.citations import check_sample

    return check_sample(workspace)


class CitationsScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Citations", "Do these references exist, and are their details right?")
        self.typed = PasteBox(
            tabChangesFocus=True, placeholderText="Paste a reference list in any style, BibTeX or RIS"
        )
        self.typed.setFixedHeight(scaled(130))
        self.listed = FileSlot("Or drop the list, or a report that ends with one", "reference list", _FILES)
        self.library = FileSlot("Drop your library: BibTeX, RIS, CSL-JSON or a plain list", "library", _FILES)
        self.online, self._online_note = QCheckBox("Look them up online, in Crossref and OpenAlex"), Text("", "small")
        self.problem = Problem()
        buttons = row(
            Button("Check references", self.submit, "primary"),
            Button("Try the sample", self.try_sample, "quiet"),
            STRETCH,
        )
        self.form = Card(
            field("References", self.typed),
            self.listed,
            field("Compare with", self.library),
            column(self.online, self._online_note, gap=TIGHT // 2),
            self.problem,
            buttons,
        )
        self.view = RunView(shell, shows_refusals=False)
        self._back = Button("Back to the list", self._show_form, "quiet", "edit")
        self.tools.addWidget(self._back)
        self._back.hide()
        add(self.body, self.form, self.view)

        QShortcut("Ctrl+Return", self.form, self.submit)
        self.typed.dropped.connect(self.listed.hold)
        self.listed.changed.connect(lambda: self.typed.setVisible(not self.listed.path))
        self.view.refused.connect(self._show_form)
        shell.settings_changed.connect(self._on_settings_changed)
        self._on_settings_changed()

    def shown(self) -> None:
        self.typed.setFocus()

    def open_files(self, paths: list[Path]) -> None:
        """With a list already given, a further file is the library."""
        has_list = self.form.isVisibleTo(self) and (self.listed.path or self.typed.toPlainText().strip())
        for slot, path in zip([self.library] if has_list else [self.listed, self.library], paths, strict=False):
            slot.hold([path])
        self._show_form()

    def submit(self) -> None:
        if listed := self.listed.path or self.typed.toPlainText().strip():
            self._start(partial(_events, self.workspace, listed, self.library.path, self.online.isChecked()))
        else:
            self.problem.say("Paste the references, or drop a file that holds them.")
            self.typed.setFocus()

    def try_sample(self) -> None:
        self._start(partial(_sample_events, self.workspace))

    def _start(self, make_events: Callable[[], Events]) -> None:
        self.form.hide()
        self._back.show()
        self.view.start(make_events)

    def _show_form(self, problem: str = "") -> None:
        self.view.clear()
        self._back.hide()
        self.problem.say(problem)
        self.form.show()

    def _on_settings_changed(self) -> None:
        allowed = not self.workspace.settings.network_forbidden
        self.online.setEnabled(allowed)
        self.online.setChecked(allowed and self.online.isChecked())
        self._online_note.setText(_SENT if allowed else _SWITCHED_OFF)
