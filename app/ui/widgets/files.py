"""Choosing and dropping files. Dialogs are opened, never executed: `exec` would strand waiting tasks."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog, QFrame, QWidget

from app.ui.theme.tokens import GAP
from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import row
from app.ui.widgets.surfaces import Icon
from app.ui.widgets.text import Text, restyle

_Mode = QFileDialog.FileMode


def dropped_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _dialog(
    parent: QWidget, title: str, name_filter: str, mode: _Mode, then: Callable[[list[Path]], object]
) -> QFileDialog:
    dialog = QFileDialog(parent, title, filter=name_filter)
    dialog.setFileMode(mode)
    dialog.setViewMode(QFileDialog.ViewMode.List)
    dialog.resize(QSize(860, 540).boundedTo(parent.window().size()))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: then([Path(name) for name in dialog.selectedFiles()]))
    return dialog


def choose_files(
    parent: QWidget, title: str, name_filter: str, then: Callable[[list[Path]], object], *, many: bool = False
) -> None:
    _dialog(parent, title, name_filter, _Mode.ExistingFiles if many else _Mode.ExistingFile, then).open()


def choose_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    _dialog(parent, title, "", _Mode.Directory, lambda paths: then(paths[0])).open()


def choose_destination(parent: QWidget, title: str, name: str, then: Callable[[Path], object]) -> None:
    """Ask where to save. `name` is the suggested file name, and its suffix is the file's type."""
    suffix = Path(name).suffix
    dialog = _dialog(parent, title, f"*{suffix}", _Mode.AnyFile, lambda paths: then(paths[0]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    dialog.open()


class DropZone(QFrame):
    """A place to drop files, with a button for those who would rather browse. `chosen` carries a list of paths."""

    chosen = Signal(list)

    def __init__(self, prompt: str, name_filter: str = "", *, many: bool = False, folders: bool = False) -> None:
        super().__init__()
        self.setProperty("role", "drop")
        self.setAcceptDrops(True)
        self.prompt = Text(prompt, "muted")
        browse = Button(
            "Choose files…" if many else "Choose a file…",
            lambda: choose_files(self, prompt, name_filter, self.chosen.emit, many=many),
        )
        folder = (
            Button("Folder…", lambda: choose_folder(self, prompt, lambda path: self.chosen.emit([path])))
            if folders
            else None
        )
        self.setLayout(row(Icon("download", "faint", 22), self.prompt, browse, folder, margin=GAP + 2))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_paths(event.mimeData()):
            event.acceptProposedAction()
            restyle(self, active=True)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        restyle(self, active=False)

    def dropEvent(self, event: QDropEvent) -> None:
        restyle(self, active=False)
        self.chosen.emit(dropped_paths(event.mimeData()))
