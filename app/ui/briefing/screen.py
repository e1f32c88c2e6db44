"""Give a report or one claim, say what to check it against, and read the answer."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from app.ui.results.desk import Desk
from app.ui.results.run import Run
from app.ui.shell.window import Shell
from app.ui.theme.tokens import TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.file_inputs import FileList, TextOrFile
from app.ui.widgets.inputs import StatementBox, tabs
from app.ui.widgets.layout import STRETCH, boxed, column, field, row
from app.ui.widgets.surfaces import Card
from app.ui.widgets.text import Text
from receipts_core.trace.tracer import Events
from receipts_core.workspace.readers.hosted_models import reader_mode
from receipts_core.workspace.workspace import Workspace

_DOCUMENTS = "Documents (*.pdf *.docx *.xlsx *.csv *.tsv *.md *.markdown *.html *.htm *.txt);;All files (*)"
_SENT = "Each claim that your files do not settle is sent to Linkup as a search."
_NO_KEY = "Add a Linkup key in Settings to search the web as well."
_SWITCHED_OFF = "The network is switched off in Settings."


@dataclass(frozen=True)
class _Question:
    workspace: Workspace
    asked: Path | str
    sources: list[Path]
    one_claim: bool
    web: bool
    stays_offline: bool

    def __call__(self, *, offline: bool, fresh: bool) -> Events:
        from receipts_core.briefing.documents import pasted, read_document
        from receipts_core.workspace.checks.briefings import check_briefing, check_claim

        asked, options = self.asked, {"web": self.web, "offline": offline or self.stays_offline, "fresh": fresh}
        if self.one_claim:
            return check_claim(self.workspace, str(asked), self.sources, **options)
        report = read_document(asked) if isinstance(asked, Path) else pasted(asked, "the pasted report")
        return check_briefing(self.workspace, report, self.sources, **options)


class BriefingScreen(Desk):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Briefings", "Do the sources say what this report says?")
        self.modes = tabs("What to check", ("A whole report", "One claim"))
        drop = "Or drop it here: PDF, Word, Markdown, HTML or text"
        self.report = TextOrFile("report", "Paste the report", drop, _DOCUMENTS)
        self.claim = StatementBox("Type a claim to check against your sources")
        self.sources = FileList("Drop the sources: files, or a folder of them", _DOCUMENTS)
        self.web, self._web_note = QCheckBox("Search the web too"), Text("", "small")
        self.offline = QCheckBox("Stay offline: no model and no web search")
        self._report_field, self._claim_field = boxed(field("Report", self.report)), boxed(field("Claim", self.claim))
        self._check = Button("Check", self.submit, "primary")
        form = Card(
            self._report_field,
            self._claim_field,
            field("Sources", self.sources),
            column(self.web, self._web_note, gap=TIGHT // 2),
            self.offline,
            self.problem,
            row(self._check, Button("Try the sample", self.try_sample, icon="play"), STRETCH),
        )
        labels = Button("Label saved claims", lambda: shell.show_screen("labels"), "link", "chart")
        self.lay_out(boxed(column(row(self.modes, STRETCH, labels), form)))

        self.modes.currentChanged.connect(self._on_mode_changed)
        self.claim.submitted.connect(self.submit)
        self.report.typed.dropped.connect(self.open_files)
        shell.settings_changed.connect(self._on_settings_changed)
        self._on_mode_changed()
        self._on_settings_changed()

    @property
    def _one_claim(self) -> bool:
        return self.modes.currentIndex() == 1

    def first_field(self) -> QWidget:
        return self.claim if self._one_claim else self._check if self.report.file.path else self.report.typed

    def open_files(self, paths: list[Path]) -> None:
        """Take the first file as the report, unless the form already has one, and the rest as sources."""
        has_report = self.view.isHidden() and self.report.given
        if not (self._one_claim or has_report) and paths[0].is_file():
            self.report.file.set_files(paths[:1])
            paths = paths[1:]
        self.sources.add(paths)
        self.show_form()

    def fill(self, run: Run | None) -> None:
        inputs, one_claim = run.opening.inputs if run else {}, bool(run and run.opening.job == "claim")
        text = str(run.ending.result.get("text", "")) if run else ""
        if run:
            self.modes.setCurrentIndex(one_claim)
        self.claim.setPlainText(text if one_claim else "")
        self.report.give("" if one_claim else Path(path) if (path := inputs.get("report")) else text)
        self.sources.set_files([Path(source) for source in inputs.get("sources", [])])

    def submit(self, *, offline: bool = False, fresh: bool = False) -> None:
        if not self._given:
            self.problem.say("Type the claim to check." if self._one_claim else "Paste the report, or drop its file.")
        elif not (self.sources.paths or self.web.isChecked()):
            self.problem.say("Add the sources to check it against.")
        else:
            self.begin(self._question_in_form(stays_offline=self.offline.isChecked()), offline=offline, fresh=fresh)

    def try_sample(self) -> None:
        """Check the sample, and leave its sources in the form for the user's own claims."""
        from receipts_core.workspace.checks import briefings

        self.sources.set_files([briefings.SAMPLE_SOURCES])
        if self._one_claim:
            self.claim.setPlainText(self.claim.toPlainText().strip() or briefings.SAMPLE_CLAIM)
            self.submit()
        else:
            self.report.file.set_files([briefings.SAMPLE_REPORT])
            self.begin(self._question_in_form(stays_offline=True))

    @property
    def _given(self) -> Path | str:
        return self.claim.toPlainText().strip() if self._one_claim else self.report.given

    def _question_in_form(self, *, stays_offline: bool) -> _Question:
        asked, web = self._given, self.web.isChecked()
        return _Question(self.workspace, asked, self.sources.paths, self._one_claim, web, stays_offline)

    def _on_mode_changed(self) -> None:
        self._report_field.setVisible(not self._one_claim)
        self._claim_field.setVisible(self._one_claim)
        self.problem.say("")

    def _on_settings_changed(self) -> None:
        forbidden = self.workspace.settings.network_forbidden
        usable = bool(self.workspace.keys.get("LINKUP_API_KEY")) and not forbidden
        self.web.setChecked(usable and (self.web.isChecked() or not self.web.isEnabled()))
        self.web.setEnabled(usable)
        has_model = reader_mode(self.workspace).kind == "models"
        self.offline.setVisible(has_model)
        self.offline.setChecked(has_model and self.offline.isChecked())
        self._web_note.setText(_SENT if usable else _SWITCHED_OFF if forbidden else _NO_KEY)
