"""Inputs that are each tied to one setting."""

from collections.abc import Callable
from urllib.parse import urlsplit

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QVBoxLayout, QWidget

from app.ui.shell.window import Shell
from app.ui.theme.tokens import TIGHT
from app.ui.widgets.layout import STRETCH, add, column, field
from app.ui.widgets.text import Text
from receipts_core.config.settings import Settings
from receipts_core.errors import ReceiptsError


class _Number(QSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling down the page must not change a limit that passes under the pointer.
        event.ignore()


def _address_fault(typed: str) -> str:
    try:
        parts = urlsplit(typed)
        if parts.username or parts.password:
            return "Leave the password out of the address: settings are saved as plain text. It was not saved."
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return ""
    except ValueError:
        pass
    return "An address starts with http:// or https:// and names a host. This one was not saved."


class Fields:
    """Makes the inputs, and can show in all of them what is saved now."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._refreshers: list[Callable[[], object]] = []

    def refresh(self) -> None:
        for show in self._refreshers:
            show()

    def _saved(self, name: str) -> object:
        return getattr(self._shell.workspace.settings, name)

    def _bind(self, widget: QWidget, show: Callable[[], object]) -> None:
        def quietly() -> None:
            widget.blockSignals(True)
            show()
            widget.blockSignals(False)

        self._refreshers.append(quietly)
        quietly()

    def _save(self, name: str, value: object) -> None:
        if value == self._saved(name):
            return
        try:
            self._shell.workspace.change_settings(**{name: value})
        except ReceiptsError as error:
            self._shell.toast(str(error))
            self.refresh()
            return
        self._shell.settings_changed.emit()
        self._shell.toast("Saved.")

    def switch(self, name: str, label: str, hint: str) -> QVBoxLayout:
        box = QCheckBox(label)
        box.setAccessibleName(label)
        box.setAccessibleDescription(hint)
        self._bind(box, lambda: box.setChecked(bool(self._saved(name))))
        box.toggled.connect(lambda on: self._save(name, on))
        return column(box, Text(hint, "small"), gap=TIGHT)

    def number(self, name: str, label: str, least: int, most: int) -> QVBoxLayout:
        box = _Number(minimum=least, maximum=most)
        box.setKeyboardTracking(False)
        box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._bind(box, lambda: box.setValue(min(most, round(float(str(self._saved(name)))))))
        box.valueChanged.connect(lambda value: self._save(name, value))
        return field(label, box)

    def text(self, name: str, label: str, hint: str = "", example: str = "") -> QVBoxLayout:
        """A labelled field for a text setting. Emptying it restores the default."""
        default = str(Settings.model_fields[name].default)
        line, fault = QLineEdit(placeholderText=example or default), Text("", "small", "bad")
        fault.hide()

        def finish() -> None:
            line.setText(typed := line.text().strip() or default)
            fault.say(_address_fault(typed) if typed and name.endswith("_url") else "")
            if not fault.text():
                self._save(name, typed)

        def show() -> None:
            line.setText(str(self._saved(name)))
            fault.say("")

        self._bind(line, show)
        line.editingFinished.connect(finish)
        return add(field(label, line, hint), fault, STRETCH)
