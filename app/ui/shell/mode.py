"""The status at the foot of the sidebar (which record, and what reads it), and the sample record's banner."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtWidgets import QFrame, QWidget

from app.ui.theme.tokens import GAP
from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import column, row
from app.ui.widgets.surfaces import Icon, divider
from app.ui.widgets.text import Text, set_tooltip
from receipts_core.config.settings import Settings
from receipts_core.workspace.workspace import Workspace


@dataclass(frozen=True)
class Mode:
    sample: bool
    record: str
    reader: str
    reader_detail: str
    settings: Settings


def read_mode(workspace: Workspace) -> Mode:
    """Which record is loaded and what will read it. It opens the record, so call it off the UI thread."""
    from receipts_core.workspace.readers.hosted_models import reader_mode

    manifest, reader = workspace.record.manifest, reader_mode(workspace)
    return Mode(manifest.sample, manifest.name, reader.label.lower(), reader.detail, workspace.settings)


class _Switch(Button):
    """A sidebar button such as "Record: real". In a narrow sidebar it shows the value alone."""

    def __init__(self, name: str, icon: str, on_click: Callable[[], object]) -> None:
        super().__init__("", on_click, "nav", icon)
        self._name, self._sign, self._value, self._narrow = name, icon, "…", False

    def show_value(self, value: str, detail: str) -> None:
        self._value = value
        set_tooltip(self, detail)
        self.set_narrow(self._narrow)

    def set_narrow(self, narrow: bool) -> None:
        self._narrow, whole = narrow, f"{self._name}: {self._value}"
        self.set_icon(None if narrow else self._sign)
        self.setText(self._value.split()[-1] if narrow else whole)
        self.setAccessibleName(whole)


class ModeBadge(QWidget):
    def __init__(self, show_screen: Callable[[str], object]) -> None:
        super().__init__()
        self.record = _Switch("Record", "record", lambda: show_screen("record"))
        self.reader = _Switch("Reading", "reader", lambda: show_screen("settings"))
        self.network = Button("Network: off", lambda: show_screen("settings"), "nav", "shield")
        set_tooltip(self.network, "The network is switched off in Settings.")
        self.network.hide()
        self.setObjectName("mode")
        self.setLayout(column(divider(), column(self.record, self.reader, self.network, gap=0), gap=6))

    def show_mode(self, mode: Mode) -> None:
        self.record.show_value("sample" if mode.sample else "real", mode.record)
        self.reader.show_value(mode.reader, mode.reader_detail)
        self.network.setVisible(mode.settings.network_forbidden)

    def set_narrow(self, narrow: bool) -> None:
        self.record.set_narrow(narrow)
        self.reader.set_narrow(narrow)
        self.network.setText("" if narrow else "Network: off")
        self.network.setAccessibleName("Network: off")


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
