"""A saved run, reopened through the widgets that showed it live."""

from app.ui.results.heading import RunHeading
from app.ui.results.run_view import RunView
from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell
from app.ui.theme.tokens import TIGHT
from app.ui.widgets.layout import add, column


class SavedRunScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.setAccessibleName("A saved run")
        self.asked, self.view = RunHeading(), RunView(shell)
        self.view.opened.connect(self.asked.show_run)
        add(self.body, column(self.back_link(), self.asked, gap=TIGHT), self.view)

    def open_run(self, run_id: str, ref: str | None = None) -> None:
        self.asked.clear()
        self.view.show_saved(run_id, ref)
