"""A saved run, reopened through the widgets that showed it live."""

from typing import TYPE_CHECKING

from app.ui.results.run_view import RunView
from app.ui.shell.screen import Screen
from app.ui.theme.tokens import TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import STRETCH, add, column, row
from app.ui.widgets.text import Text, shortened
from receipts_core.trace.events import RunStarted

if TYPE_CHECKING:
    from app.ui.shell.window import Shell

_LONGEST_QUESTION = 400


class SavedRunScreen(Screen):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.question, self._about = Text("", "heading"), Text("", "muted")
        self.view = RunView(shell)
        self.view.opened.connect(self._on_opened)
        back = row(Button("Back", shell.go_back, "link", "left"), STRETCH)
        add(self.body, column(back, self.question, self._about, gap=TIGHT), self.view)

    def open_run(self, run_id: str, ref: str | None = None) -> None:
        self.question.setText("")
        self._about.setText("")
        self.view.show_saved(run_id, ref)

    def _on_opened(self, opening: RunStarted) -> None:
        self.question.setText(shortened(opening.question, _LONGEST_QUESTION))
        revised = "Revised" if opening.kind == "revision" else ""
        record = f"Record: {opening.record}" if opening.record else ""
        self._about.setText("  ·  ".join(filter(None, (opening.subject, revised, record, f"Reader: {opening.reader}"))))
