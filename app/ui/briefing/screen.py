"""Give a report or one claim, say what to check it against, and read the answer."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QButtonGroup, QCheckBox

from app.ui.briefing.inputs import DOCUMENTS, FileSlot, PasteBox, SourceList
from app.ui.promise.form import Statement
from app.ui.results.run_view import RunView
from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell
from app.ui.theme.look import scaled
from app.ui.theme.tokens import TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import STRETCH, add, boxed, column, field, row
from app.ui.widgets.states import Problem
from app.ui.widgets.surfaces import Card
from app.ui.widgets.text import Text
from receipts_core.trace.events import RunStarted
from receipts_core.trace.tracer import Events
from receipts_core.workspace.models import reader_mode
from receipts_core.workspace.workspace import Workspace

_SENT = "Each claim that your files do not settle is sent to Linkup as a search."
_NO_KEY = "Add a Linkup key in Settings to search the web as well."
_SWITCHED_OFF = "The network is switched off in Settings."


def _events(workspace: Workspace, asked: Path | str, sources: list[Path], one_claim: bool, **options: bool) -> Events:
    from receipts_core.briefing.documents import pasted, read_document
    from receipts_core.workspace.briefings import check_briefing, check_claim

    if one_claim:
        return check_claim(workspace, str(asked), sources, **options)
    report = read_document(asked) if isinstance(asked, Path) else pasted(asked, "the pasted report")
    return check_briefing(workspace, report, sources, **options)


class BriefingScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Briefings", "Do the sources say what this report says?")
        self.typed = PasteBox(tabChangesFocus=True, placeholderText="Paste the report")
        self.typed.setFixedHeight(scaled(96))
        self.file = FileSlot("Or drop it here: PDF, Word, Markdown, HTML or text", "report", DOCUMENTS)
        self.claim = Statement("Type any claim, true or false, and see what the referee makes of it")
        self.sources = SourceList()
        self.web, self._web_note = QCheckBox("Search the web too"), Text("", "small")
        self.offline = QCheckBox("Stay offline for this check: no model and no web search")
        self.problem = Problem()
        self._report_fields = boxed(column(field("Report", self.typed), self.file))
        self._claim_fields = boxed(column(field("Claim", self.claim)))
        self._whole, self._attack = Button("A whole report"), Button("Attack mode: one claim")
        self._modes = QButtonGroup(self)
        for mode in (self._whole, self._attack):
            mode.setCheckable(True)
            self._modes.addButton(mode)
        self.form = Card(
            row(self._whole, self._attack, STRETCH, gap=TIGHT),
            self._report_fields,
            self._claim_fields,
            field("Sources", self.sources),
            row(self.web, self._web_note),
            self.offline,
            self.problem,
            row(Button("Check", self.submit, "primary"), Button("Try the sample", self.try_sample, "quiet"), STRETCH),
        )
        self.view = RunView(shell, shows_refusals=False)
        self._back = Button("Check another", self._show_form, "quiet", "edit")
        self._again = Button("Run again", partial(self.submit, fresh=True), "quiet", "again")
        for tool in (self._again, self._back):
            self.tools.addWidget(tool)
            tool.hide()
        add(self.body, self.form, self.view)

        QShortcut("Ctrl+Return", self.form, self.submit)
        self._attack.toggled.connect(self._on_mode_changed)
        self.claim.submitted.connect(self.submit)
        self.typed.dropped.connect(self.open_files)
        self.file.changed.connect(lambda: self.typed.setVisible(not self.file.path))
        self.view.refused.connect(self._show_form)
        shell.settings_changed.connect(self._on_settings_changed)
        self._whole.setChecked(True)
        self._on_mode_changed()
        self._on_settings_changed()

    def shown(self) -> None:
        (self.claim if self._attack.isChecked() else self.typed).setFocus()

    def open_files(self, paths: list[Path]) -> None:
        """The first file is the report, unless there is one already. The rest are sources."""
        has_report = self._attack.isChecked() or self.file.path or self.typed.toPlainText().strip()
        if not has_report and paths[0].is_file():
            self.file.hold(paths[:1])
            paths = paths[1:]
        self.sources.add(paths)
        self._show_form()

    def ask_again(self, opening: RunStarted) -> None:
        if opening.job == "citations":
            self.shell.show_screen("citations")
            return
        (self._attack if opening.job == "claim" else self._whole).setChecked(True)
        self.claim.setPlainText(opening.question if opening.job == "claim" else "")
        self.file.hold([Path(report)] if (report := opening.inputs.get("report")) else [])
        self.sources.hold([Path(source) for source in opening.inputs.get("sources", [])])
        self._show_form()

    def submit(self, *, fresh: bool = False) -> None:
        attack = self._attack.isChecked()
        asked = self.claim.toPlainText().strip() if attack else self.file.path or self.typed.toPlainText().strip()
        if not asked:
            self.problem.say("Type the claim to check." if attack else "Paste the report, or drop its file.")
        elif not (self.sources.paths or self.web.isChecked()):
            self.problem.say("Add the sources to check it against.")
        else:
            options = {"web": self.web.isChecked(), "offline": self.offline.isChecked(), "fresh": fresh}
            self._start(partial(_events, self.workspace, asked, self.sources.paths, attack, **options))
            self._again.setVisible(self._has_model and not self.offline.isChecked())

    def try_sample(self) -> None:
        """Fills the form too, so that the sample's sources are there to attack."""
        from receipts_core.workspace import briefings

        self.sources.hold([briefings.SAMPLE_SOURCES])
        if self._attack.isChecked():
            self.claim.setPlainText(self.claim.toPlainText().strip() or briefings.SAMPLE_CLAIM)
            self.submit()
        else:
            self.file.hold([briefings.SAMPLE_REPORT])
            self._start(partial(briefings.check_sample, self.workspace))

    def _start(self, make_events: Callable[[], Events]) -> None:
        self.problem.say("")
        self.form.hide()
        self._back.show()
        self.view.start(make_events)

    def _show_form(self, problem: str = "") -> None:
        self.view.clear()
        self._again.hide()
        self._back.hide()
        self.problem.say(problem)
        self.form.show()
        self.shown()

    def _on_mode_changed(self) -> None:
        self._report_fields.setVisible(not self._attack.isChecked())
        self._claim_fields.setVisible(self._attack.isChecked())
        self.problem.say("")

    def _on_settings_changed(self) -> None:
        forbidden = self.workspace.settings.network_forbidden
        usable = bool(self.workspace.keys.get("LINKUP_API_KEY")) and not forbidden
        self.web.setChecked(usable and (self.web.isChecked() or not self.web.isEnabled()))
        self.web.setEnabled(usable)
        self._has_model = reader_mode(self.workspace).kind == "models"
        self.offline.setVisible(self._has_model)
        self.offline.setChecked(self._has_model and self.offline.isChecked())
        self._web_note.setText(_SENT if usable else _SWITCHED_OFF if forbidden else _NO_KEY)
