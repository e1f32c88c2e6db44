"""One outside service: what it does, what it is sent, its key, and a test."""

import asyncio
from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit

from app.ui.shell.window import Shell
from app.ui.theme.tokens import TIGHT, Tone
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, Part, column, row
from app.ui.widgets.surfaces import Card, Chip
from app.ui.widgets.text import Text, announce, restyle
from receipts_core.config.keys import KeyName, Source
from receipts_core.workspace.readers.services import SERVICES, remove_key, save_key, try_service

_SOURCES: dict[Source | None, str] = {
    None: "No key",
    "environment": "Key from the environment",
    ".env": "Key from .env",
    "keyring": "Key in the system keyring",
}


class ServiceCard(Card):
    """The card for one service. A saved key is never read back into it."""

    def __init__(self, shell: Shell, name: KeyName, *settings: Part, key_optional: bool = False) -> None:
        service = SERVICES[name]
        self._shell, self._name, self._key_optional = shell, name, key_optional
        self._source = Chip("…")
        self.key = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self.key.setAccessibleName(f"{service.name} key")
        self._save = Button("Save key", self._on_save)
        self._remove = Button("Remove", self._on_remove, "quiet")
        self._test = Button("Test", self._on_test)
        for button in (self._save, self._remove, self._test):
            button.setAccessibleDescription(service.name)
        self.outcome = Text()
        super().__init__(
            row(Text(service.name, "heading", wrap=False), STRETCH, self._source),
            column(Text(service.does, "muted"), Text(f"It is sent {service.is_sent}.", "small"), gap=TIGHT),
            *settings,
            column(Text("Key", "caption"), row(self.key, self._save, self._remove, self._test), gap=TIGHT + 1),
            self.outcome,
        )
        self.outcome.hide()
        self._remove.hide()
        self._save.setEnabled(False)
        self._job = Job(self)
        self._job.failed.connect(lambda sentence: self._say(sentence, "bad"))
        self._job.busy_changed.connect(self._on_changed)
        self.key.textChanged.connect(self._on_changed)
        self.key.returnPressed.connect(self._save.click)

    def show_source(self, source: Source | None) -> None:
        self._source.setText(_SOURCES[source])
        self._source.setVisible(bool(source) or not self._key_optional)
        restyle(self._source, tone="good" if source else "neutral")
        overridden = source in ("environment", ".env")
        self.key.setEnabled(not overridden)
        empty = "A key, only if the server asks for one" if self._key_optional else "Paste a key"
        self.key.setPlaceholderText(
            f"To change it, change {self._name} there"
            if overridden
            else "Paste a key to replace it"
            if source
            else empty
        )
        self._remove.setVisible(self._name in self._shell.workspace.settings.keys_in_keyring)

    def _on_changed(self) -> None:
        self._save.setEnabled(bool(self.key.text().strip()) and not self._job.busy)

    def _say(self, sentence: str, tone: Tone | None = None) -> None:
        self.outcome.say(sentence)
        restyle(self.outcome, tone=tone)
        announce(self, sentence)

    def _change(self, work: Callable[[], None], done: str) -> None:
        def changed(_: None) -> None:
            self.key.clear()
            self._say(done)
            self._shell.settings_changed.emit()

        # On a thread, because a keyring may stop to ask for its password.
        self._job.start(lambda _: work(), changed)

    def _on_save(self) -> None:
        key = self.key.text()
        self._change(lambda: save_key(self._shell.workspace, self._name, key), "Saved in the system keyring.")

    def _on_remove(self) -> None:
        self._change(lambda: remove_key(self._shell.workspace, self._name), "Removed from the system keyring.")

    def _on_test(self) -> None:
        if self.key.text().strip():
            self._say("Save the key first: the test uses the saved one.", "caution")
            return
        self._say("Testing…")
        self._job.start(
            lambda _: asyncio.run(try_service(self._shell.workspace, self._name)),
            lambda worked: self._say(f"It works. {worked}", "good"),
        )
