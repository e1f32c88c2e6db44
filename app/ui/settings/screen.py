"""The Settings screen. Privacy is on the first tab; services and limits, which many never need, on the others."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from app.ui.settings.fields import Fields
from app.ui.settings.service_card import ServiceCard
from app.ui.shell.preferences import APPEARANCES
from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell
from app.ui.theme.tokens import ROOM, TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.inputs import RadioGroup, tabs
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, Part, add, boxed, column, row
from app.ui.widgets.section import Section
from app.ui.widgets.states import Problem
from app.ui.widgets.surfaces import Card, divider
from app.ui.widgets.text import Text
from receipts_core.config.keys import KEY_NAMES, KeyName, Source
from receipts_core.providers.hosted_models.replay import Replay
from receipts_core.workspace.readers.hosted_models import reader_mode, spend
from receipts_core.workspace.workspace import Workspace

_MOST_CHECKS = 100_000
_TYPE_SIZE = "For larger or smaller type, hold Ctrl (⌘ on a Mac) and press plus or minus."


@dataclass(frozen=True)
class _Status:
    reader: str
    sources: dict[KeyName, Source | None]
    spent: str


def _read_status(workspace: Workspace) -> _Status:
    """The reading mode, where each key comes from, and the paid checks used. It may wait on the keyring."""
    keys = workspace.keys
    spent = " and ".join(f"{used} of {limit.checks} {limit.period}" for limit, used in spend(workspace).used().items())
    return _Status(reader_mode(workspace).detail, {name: keys.source(name) for name in KEY_NAMES}, spent)


class SettingsScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Settings", "Receipts works with no keys and no network. Changes are saved at once.")
        self._fields, self._problem = Fields(shell), Problem()
        self._reader, self._spent = Text("", "strong"), Text("", "muted")
        self.cards: dict[KeyName, ServiceCard] = {}
        home = Text(f"Your settings and saved work are in {self.workspace.home.folder}", "small")
        mirrors = Section("Where the record is downloaded from", self._mirrors)
        parts: dict[str, Sequence[QWidget]] = {
            "General": (self._privacy(), self._you(), self._appearance(), mirrors, home),
            "Models": self._models(),
            "Search": self._search(),
            "Limits": (self._limits(),),
        }
        self.tabs = tabs("Which settings", parts)
        self._pages = [boxed(column(*cards, gap=ROOM)) for cards in parts.values()]
        add(self.body, self._problem, column(row(self.tabs, STRETCH), *self._pages))
        self.tabs.currentChanged.connect(self._on_tab)
        self._on_tab(0)
        self._job = Job(self)
        self._job.failed.connect(self._problem.say)
        shell.settings_changed.connect(self._reload)

    def shown(self) -> None:
        self._fields.refresh()
        self._reload()

    def _on_tab(self, chosen: int) -> None:
        for place, page in enumerate(self._pages):
            page.setVisible(place == chosen)

    def _reload(self) -> None:
        self._job.start(lambda _: _read_status(self.workspace), self._on_status)

    def _on_status(self, status: _Status) -> None:
        self._problem.say("")
        self._reader.setText(status.reader)
        self._spent.setText(f"Used so far: {status.spent}.")
        for name, card in self.cards.items():
            card.show_source(status.sources[name])

    def _service(self, name: KeyName, *settings: Part) -> ServiceCard:
        self.cards[name] = ServiceCard(self.shell, name, *settings, key_optional=name == "MODEL_SERVER_API_KEY")
        return self.cards[name]

    def _privacy(self) -> Card:
        forbid = "Stops every download, look-up and hosted model. A model server on this computer still works."
        use = "Switch this off to keep your keys and have everything read on this computer. Web search is not affected."
        return Card(
            self._reader,
            divider(),
            self._fields.switch("network_forbidden", "Forbid all network use", forbid),
            self._fields.switch("use_models", "Use models when a key or a server is set", use),
        )

    def _models(self) -> list[ServiceCard]:
        text = self._fields.text
        anthropic = (
            text("anthropic_fast_model", "Model that reads"),
            text("anthropic_strong_model", "Model that reviews"),
        )
        address = text("server_url", "Server address", example="http://localhost:11434/v1")
        return [
            self._service("ANTHROPIC_API_KEY", row(*anthropic)),
            self._service(
                "OPENAI_API_KEY", row(text("openai_model", "Model"), text("openai_embedding_model", "Embedding model"))
            ),
            self._service("MODEL_SERVER_API_KEY", row(address, text("server_model", "Model on the server"))),
        ]

    def _limits(self) -> Card:
        number = self._fields.number
        return Card(
            Text("A paid check is a run that calls a hosted service. Offline checks and repeats are free.", "muted"),
            row(
                number("paid_checks_per_15_minutes", "Paid checks in 15 minutes", 0, _MOST_CHECKS),
                number("paid_checks_per_day", "Paid checks in a day", 0, _MOST_CHECKS),
                number("model_seconds", "Seconds to wait for a reply", 1, 3600),
            ),
            row(self._spent, Button("Forget saved replies", self._on_forget)),
        )

    def _on_forget(self) -> None:
        Job(self).start(
            lambda _: Replay(self.workspace.home).forget(),
            lambda count: self.shell.toast(f"Saved replies forgotten: {count:,}. Your runs and traces are untouched."),
        )

    def _search(self) -> list[ServiceCard]:
        host = self._fields.text("pinecone_host", "Index host", "PINECONE_HOST wins, if it is set.")
        return [
            self._service("LINKUP_API_KEY"),
            self._service("OPENALEX_API_KEY"),
            self._service("PINECONE_API_KEY", host),
        ]

    def _you(self) -> Card:
        sent = "Optional. Sent to Crossref with each reference that you look up."
        return Card(
            row(
                self._fields.text("reviewer", "Your name", "Offered when you correct or sign off a result."),
                self._fields.text("crossref_mailto", "Email address", sent),
            )
        )

    def _appearance(self) -> Card:
        preferences = self.shell.preferences
        choice = RadioGroup("Appearance", {name: name.capitalize() for name in APPEARANCES}, across=True)
        choice.choose(preferences.appearance)
        choice.changed.connect(lambda: preferences.set_appearance(choice.value or "system"))
        return Card(choice, Text(_TYPE_SIZE, "small"), gap=TIGHT)

    def _mirrors(self) -> QWidget:
        sources = {
            "senate_url": "Senate roll calls",
            "govinfo_url": "GovInfo bills",
            "voteview_url": "Voteview",
            "legislators_url": "Senators",
        }
        advice = Text("Change these only to use a mirror. Empty one to restore it.", "muted")
        return Card(advice, *(self._fields.text(name, label) for name, label in sources.items()))
