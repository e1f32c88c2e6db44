"""What is loaded, and the ways to change it."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QWidget

from app.ui.shell.window import Shell
from app.ui.theme.tokens import TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.files import choose_destination, choose_files, choose_folder
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, Flow, add, boxed, clear, column, field, row
from app.ui.widgets.section import Section
from app.ui.widgets.states import JobProgress, Problem
from app.ui.widgets.surfaces import Card, Icon, Notice
from app.ui.widgets.text import Text, set_tooltip
from receipts_core.errors import StorageError
from receipts_core.progress import Progress
from receipts_core.providers.local_models.hub import megabytes
from receipts_core.record.lookup.status import RECORD_SIZE, Download, SetupPart, Status
from receipts_core.record.senate.congresses import parse_congresses
from receipts_core.workspace import records

T = TypeVar("T")

DOWNLOAD = "Download the Senate record"
_NAME_WIDTH = 110
_INVITATION = (
    "To check real senators, download these three. It needs no key, takes some minutes, and carries on where it "
    "stopped. Or import a pack from a colleague."
)


class Loading(Card):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._workspace = shell, shell.workspace
        self.job, self._reading = Job(self), Job(self)
        self._about = column(Text("Opening the record…", "muted"), gap=TIGHT + 2)
        self._credit = Text("", "small")
        self.problem = Problem()
        self.congresses = QLineEdit(placeholderText="The 118th and all since. Or, for example: 117-119")
        self._with_reader = QCheckBox("Include the reading model in downloads and exports")
        self._with_reader.setChecked(True)
        self._with_reader.toggled.connect(self._offer)
        self._with_index = QCheckBox("Export the models too, for a machine with no network")
        self._status: Status | None = None
        self._download = Button(DOWNLOAD, self.download, "primary", "download")
        self._index = Button("", self.index, "primary", "download")
        set_tooltip(self._index, "The models are downloaded once from Hugging Face, and then run on this machine.")
        self._update = Button("Update the record", self.download, icon="download")
        self._import = Button("Import…", self._show_import_menu, icon="folder")
        self._export = Button("Export…", self._choose_export_path, icon="export")
        self._from_folder = Button("Take the models from a folder…", self._ask_for_model, "link")
        options = column(
            field("Congresses to download", self.congresses),
            self._with_reader,
            self._with_index,
            row(self._from_folder, STRETCH),
            self._credit,
        )
        more = Section("Options and sources", lambda: self._options)
        self._options = boxed(options)
        buttons = Flow(self._download, self._index, self._update, self._import, self._export)
        self._actions = boxed(column(buttons, more))
        self._actions.hide()
        add(self.body, self._about, self.problem, JobProgress(self.job), self._actions)

        for job in (self.job, self._reading):
            job.failed.connect(self.problem.say)
        self._reading.failed.connect(self._on_unreadable)
        self.job.busy_changed.connect(self._on_busy_changed)
        self.job.cancelled.connect(lambda: shell.toast("Stopped. What was downloaded is kept."))
        shell.record_changed.connect(self._refresh)
        self._refresh()

    def download(self) -> None:
        """Download the record and, on a first run, the models."""
        typed, with_reader = self.congresses.text().strip(), self._with_reader.isChecked()

        def work(progress: Progress) -> str:
            congresses = parse_congresses(typed, "The box") if typed else ()
            if self._is_first_run():
                return records.download_everything(self._workspace, congresses, progress, with_reader=with_reader)
            records.sync_record(self._workspace, congresses, progress)
            return ""

        self._start(work, self._announcing("The download has finished."))

    def _is_first_run(self) -> bool:
        try:
            return self._workspace.record.manifest.sample
        except StorageError:
            return False

    def import_from(self, path: Path) -> None:
        self._start(
            lambda progress: records.import_record(self._workspace, path, progress),
            self._announcing(f"Imported {path.name}."),
        )

    def index(self, model: Path | None = None) -> None:
        with_reader = self._with_reader.isChecked()
        self._start(
            lambda progress: records.index_record(self._workspace, model, progress, with_reader=with_reader),
            self._announcing("The models are ready."),
        )

    def export_to(self, path: Path) -> None:
        wanted = {
            "with_index": self._with_index.isEnabledTo(self._options) and self._with_index.isChecked(),
            "with_reader": self._with_reader.isChecked(),
        }
        self._start(
            lambda progress: records.export_record(self._workspace, path, progress, **wanted),
            lambda written: self._shell.toast(written.saved),
        )

    def _start(self, work: Callable[[Progress], T], on_done: Callable[[T], object]) -> None:
        if self.job.busy:
            self._shell.toast("The record is being changed; wait for that to finish, or cancel it.")
            return
        self.problem.say("")
        self.job.start(work, on_done)

    def _announcing(self, done: str) -> Callable[[str], object]:
        """A callback for a job's end. It shows the job's sentence about what it could not get, or else `done`."""
        return lambda shortfall: self.problem.say(shortfall) if shortfall else self._shell.toast(done)

    def _show_import_menu(self) -> None:
        menu = QMenu(self._import)
        menu.addAction(
            "A zip file…",
            lambda: choose_files(self, "Import a record", "*.zip", lambda paths: self.import_from(paths[0])),
        )
        menu.addAction("A folder…", lambda: choose_folder(self, "Import a pack or official files", self.import_from))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self._import.mapToGlobal(self._import.rect().bottomLeft()))

    def _choose_export_path(self) -> None:
        choose_destination(self, "Export the record", "senate-record.zip", self.export_to)

    def _ask_for_model(self) -> None:
        choose_folder(self, "The folder with either model, or with both", self.index)

    def _on_busy_changed(self, busy: bool) -> None:
        self._actions.setVisible(not busy)
        if not busy:
            # Even a job that failed or was stopped may have loaded the record before it came to the index.
            self._shell.record_changed.emit()

    def _refresh(self) -> None:
        self._reading.start(lambda _: records.record_status(self._workspace), self._show)

    def _on_unreadable(self) -> None:
        self._status = None
        clear(self._about)
        self._offer()

    def _show(self, status: Status) -> None:
        self._status = status
        clear(self._about)
        add(self._about, Text(status.name, "heading"), Text(status.contents, "muted"), _warning(status))
        add(self._about, *map(_part_line, status.parts))
        self._credit.say("\n".join(status.attribution))
        self._offer()

    def _offer(self) -> None:
        status = self._status
        loaded = bool(status and not status.sample)
        models = [status.models.search, *[status.models.reader] * self._with_reader.isChecked()] if status else []
        wanted = [model for model in models if not model.ready]
        left = sum(model.left for model in wanted)
        self._download.setText(f"Download everything (about {megabytes(left + RECORD_SIZE)})" if left else DOWNLOAD)
        self._download.setVisible(not loaded)
        self._index.setText(_index_label(wanted))
        self._index.setVisible(loaded and bool(wanted))
        for button in (self._update, self._export, self._from_folder):
            button.setVisible(loaded)
        self._with_index.setEnabled(bool(status and status.indexed))
        self._actions.setVisible(not self.job.busy)


def _index_label(wanted: list[Download]) -> str:
    if not (left := sum(model.left for model in wanted)):
        return "Index the record"
    if any(0 < model.left < model.size for model in wanted):
        return f"Resume the download ({megabytes(left)} to go)"
    return f"Download the {'models' if sum(bool(model.left) for model in wanted) > 1 else 'model'} ({megabytes(left)})"


def _part_line(part: SetupPart) -> QWidget:
    name = Text(part.name)
    name.setFixedWidth(_NAME_WIDTH)
    sign = Icon("check", "good", 15) if part.ready else Icon("download", "faint", 15)
    return boxed(row(sign, name, Text(part.words, "muted")))


def _warning(status: Status) -> QWidget | None:
    if status.sample:
        return Text(_INVITATION)
    return Notice("\n".join(status.warnings), "caution") if status.warnings else None
