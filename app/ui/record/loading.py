"""What is loaded, and the ways to change it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QWidget

from app.ui.shell.window import Shell
from app.ui.theme.tokens import TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.files import choose_destination, choose_files, choose_folder
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, Flow, add, boxed, clear, column, field, row
from app.ui.widgets.section import Section
from app.ui.widgets.states import JobProgress, Problem
from app.ui.widgets.surfaces import Card, Notice
from app.ui.widgets.text import Text, tip
from receipts_core.progress import Progress
from receipts_core.record.congresses import parse_congresses
from receipts_core.record.status import Status
from receipts_core.workspace import records

DOWNLOAD = "Download the Senate record"
_INVITATION = (
    "Check real senators: download the last two Congresses from senate.gov and GovInfo. It needs no key, takes "
    "some minutes, and carries on where it stopped. Or import a pack from a colleague."
)


class Loading(Card):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._workspace = shell, shell.workspace
        self.job, self._reading = Job(self), Job(self)
        self._about = column(Text("Opening the record…", "muted"), gap=TIGHT + 2)
        self._credit = Text("", "small")
        self.problem = Problem()
        self.congresses = QLineEdit(placeholderText="This one and the last. Or, for example: 117-119")
        self._with_index = QCheckBox("Export the embedding model and vectors too, for a machine with no network")
        self._download = Button(DOWNLOAD, self.download, "primary", "download")
        self._import = Button("Import…", self._offer_imports, icon="folder")
        self._index = Button("Add search by meaning", self.index, icon="search")
        tip(self._index, "Downloads a 23 MB model once, which then runs on this machine.")
        self._export = Button("Export…", self._ask_where, icon="export")
        self._from_folder = Button("Index with a model from a folder…", self._ask_for_model, "link")
        options = column(
            field("Congresses to download", self.congresses),
            self._with_index,
            row(self._from_folder, STRETCH),
            self._credit,
        )
        more = Section("Options and sources", lambda: self._options)
        self._options = boxed(options)
        self._actions = boxed(column(Flow(self._download, self._import, self._index, self._export), more))
        self._actions.hide()
        add(self.body, self._about, self.problem, JobProgress(self.job), self._actions)

        for job in (self.job, self._reading):
            job.failed.connect(self.problem.say)
        self._reading.failed.connect(self._on_unreadable)
        self.job.busy_changed.connect(self._on_busy_changed)
        self.job.cancelled.connect(lambda: shell.toast("Stopped. The record is still usable."))
        shell.record_changed.connect(self._refresh)
        self._refresh()

    def download(self) -> None:
        typed = self.congresses.text().strip()

        def work(progress: Progress) -> None:
            records.sync_record(self._workspace, parse_congresses(typed, "The box") if typed else (), progress)

        self._start(work, "The download has finished.")

    def import_from(self, path: Path) -> None:
        self._start(lambda progress: records.import_record(self._workspace, path, progress), f"Imported {path.name}.")

    def index(self, model: Path | None = None) -> None:
        self._start(lambda progress: records.index_record(self._workspace, model, progress), "The record is indexed.")

    def export_to(self, path: Path) -> None:
        wanted = self._with_index.isEnabledTo(self._options) and self._with_index.isChecked()
        self._start(
            lambda progress: records.export_record(self._workspace, path, progress, with_index=wanted),
            f"Wrote {path.name}.",
        )

    def _start(self, work: Callable[[Progress], None], done: str) -> None:
        if self.job.busy:
            self._shell.toast("The record is being changed; wait for that to finish, or cancel it.")
            return
        self.problem.say("")
        self.job.start(work, lambda _: self._shell.toast(done))

    def _offer_imports(self) -> None:
        menu = QMenu(self._import)
        menu.addAction(
            "A zip file…",
            lambda: choose_files(self, "Import a record", "*.zip", lambda paths: self.import_from(paths[0])),
        )
        menu.addAction("A folder…", lambda: choose_folder(self, "Import a pack or official files", self.import_from))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self._import.mapToGlobal(self._import.rect().bottomLeft()))

    def _ask_where(self) -> None:
        choose_destination(self, "Export the record", "senate-record.zip", self.export_to)

    def _ask_for_model(self) -> None:
        choose_folder(self, "The folder with the model and tokenizer.json", self.index)

    def _on_busy_changed(self, busy: bool) -> None:
        self._actions.setVisible(not busy)
        if not busy:
            # Even a job that failed or was stopped may have loaded the record before it came to the index.
            self._shell.record_changed.emit()

    def _refresh(self) -> None:
        self._reading.start(lambda _: records.record_status(self._workspace), self._show)

    def _on_unreadable(self) -> None:
        clear(self._about)
        self._offer(loaded=False, indexed=False)

    def _show(self, status: Status) -> None:
        clear(self._about)
        add(self._about, Text(status.name, "heading"), Text(f"{status.contents} {status.search}", "muted"))
        add(self._about, _warning(status))
        self._credit.say("\n".join(status.attribution))
        self._offer(loaded=not status.sample, indexed=status.indexed)

    def _offer(self, *, loaded: bool, indexed: bool) -> None:
        self._download.setText("Update the record" if loaded else DOWNLOAD)
        self._index.setVisible(loaded and not indexed)
        self._export.setVisible(loaded)
        self._from_folder.setVisible(loaded)
        self._with_index.setEnabled(indexed)
        self._actions.setVisible(not self.job.busy)


def _warning(status: Status) -> QWidget | None:
    if status.sample:
        return Text(_INVITATION)
    return Notice("\n".join(status.warnings), "caution") if status.warnings else None
