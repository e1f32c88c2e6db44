"""Form fields that take a file, a list of files, or either a file or pasted text."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from app.ui.theme.current import scaled
from app.ui.theme.tokens import GAP, TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.files import DropZone, dropped_paths
from app.ui.widgets.layout import Flow, clear, column, row
from app.ui.widgets.surfaces import Card, Icon
from app.ui.widgets.text import Text, set_tooltip, shortened


class _PasteBox(QPlainTextEdit):
    """A text box that emits `dropped` for a dropped file, where Qt would paste its address."""

    dropped = Signal(list)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if paths := dropped_paths(source):
            self.dropped.emit(paths)
        else:
            super().insertFromMimeData(source)


class FileSlot(QWidget):
    """A place for one file, which shows its name once it has one."""

    changed = Signal()

    def __init__(self, prompt: str, what: str, name_filter: str) -> None:
        super().__init__()
        self.path: Path | None = None
        self._drop, self._name = DropZone(prompt, name_filter), Text("", "strong")
        remove = Button("Remove", lambda: self.set_files([]), "quiet", "cross")
        remove.setAccessibleName(f"Remove the {what}")
        self._held = Card(row(Icon("book"), self._name, remove), margin=GAP)
        self.setLayout(column(self._drop, self._held))
        self._held.hide()
        self._drop.chosen.connect(self.set_files)

    def set_files(self, paths: list[Path]) -> None:
        self.path = paths[0] if paths else None
        self._name.setText(self.path.name if self.path else "")
        set_tooltip(self._name, str(self.path or ""))
        self._drop.setVisible(not self.path)
        self._held.setVisible(bool(self.path))
        self.changed.emit()


class TextOrFile(QWidget):
    """One document, pasted or as a file. A file takes the place of the box."""

    def __init__(self, what: str, paste: str, drop: str, name_filter: str) -> None:
        super().__init__()
        self.typed = _PasteBox(tabChangesFocus=True, placeholderText=paste)
        self.typed.setAccessibleName(paste)
        self.typed.setFixedHeight(scaled(96))
        self.file = FileSlot(drop, what, name_filter)
        self.setLayout(column(self.typed, self.file))
        self.file.changed.connect(lambda: self.typed.setVisible(not self.file.path))

    @property
    def given(self) -> Path | str:
        return self.file.path or self.typed.toPlainText().strip()

    def give(self, document: Path | str) -> None:
        self.file.set_files([document] if isinstance(document, Path) else [])
        self.typed.setPlainText("" if isinstance(document, Path) else document)


class FileList(QWidget):
    """Files and folders, each with a way to remove it."""

    def __init__(self, prompt: str, name_filter: str) -> None:
        super().__init__()
        self.paths: list[Path] = []
        self._chosen = Flow()
        drop = DropZone(prompt, name_filter, many=True, folders=True)
        drop.chosen.connect(self.add)
        self.setLayout(column(drop, self._chosen, gap=TIGHT))

    def add(self, paths: list[Path]) -> None:
        self.set_files([*self.paths, *paths])

    def set_files(self, paths: list[Path]) -> None:
        self.paths = list(dict.fromkeys(paths))
        clear(self._chosen)
        for path in self.paths:
            name = shortened(path.name, 40) + ("/" if path.is_dir() else "")
            button = Button(name, partial(self._remove, path), icon="cross")
            button.setAccessibleName(f"Remove {path.name}")
            set_tooltip(button, str(path))
            self._chosen.addWidget(button)

    def _remove(self, path: Path) -> None:
        self.set_files([other for other in self.paths if other != path])
