"""The two switches that the window always shows: which record, and which reader."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtWidgets import QFrame, QWidget

from app.ui.theme.tokens import GAP
from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import column, row
from app.ui.widgets.surfaces import Icon, rule
from app.ui.widgets.text import Text, tip
from receipts_core.workspace.workspace import Workspace


@dataclass(frozen=True)
class Mode:
    sample: bool
    record: str
    reader: str
    reader_detail: str
    network_forbidden: bool


def read_mode(workspace: Workspace) -> Mode:
    """This opens the record, so it is called off the UI thread."""
    from receipts_core.workspace.models import reader_mode

    manifest, reader = workspace.record.manifest, reader_mode(workspace)
    return Mode(
        manifest.sample, manifest.name, reader.label.lower(), reader.detail, workspace.settings.network_forbidden
    )


class ModeBadge(QWidget):
    def __init__(self, show_screen: Callable[[str], object]) -> None:
        super().__init__()
        self.record = Button("Record: …", lambda: show_screen("record"), "nav", "record")
        self.reader = Button("Reader: …", lambda: show_screen("settings"), "nav", "reader")
        self.network = Button("Network: off", lambda: show_screen("settings"), "nav", "shield")
        self.network.hide()
        self.setObjectName("mode")
        self.setLayout(column(rule(), column(self.record, self.reader, self.network, gap=0), gap=6))

    def show_mode(self, mode: Mode) -> None:
        self.record.setText(f"Record: {'sample' if mode.sample else 'real'}")
        tip(self.record, mode.record)
        self.reader.setText(f"Reader: {mode.reader}")
        tip(self.reader, mode.reader_detail)
        self.network.setVisible(mode.network_forbidden)


class SampleBanner(QFrame):
    def __init__(self, show_screen: Callable[[str], Any]) -> None:
        super().__init__()
        self.setObjectName("banner")
        words = Text("Sample record: every senator, bill and vote in it is invented.", tone="caution")
        layout = row(
            Icon("info", "caution", 15),
            words,
            Button("Download the Senate record", lambda: show_screen("record").download(), "link"),
            gap=8,
        )
        layout.setContentsMargins(GAP + 6, 5, GAP, 5)
        self.setLayout(layout)
        self.hide()
