"""Playing a tracker, or checks chosen in History. Nothing is checked again, and nothing uses the network."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox

from app.ui.presenter.slide import PRESENTER_SCALE, Slide
from app.ui.results.heading import RunHeading
from app.ui.results.run_view import RunView
from app.ui.shell.links import BasePresenterScreen
from app.ui.shell.window import Shell
from app.ui.theme.current import theme
from app.ui.theme.tokens import GAP
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import add, clear, column, row
from app.ui.widgets.states import Problem
from app.ui.widgets.text import Text, announce, dot_separated, set_tooltip, shortened
from receipts_core.review.export.page import Page
from receipts_core.workspace.saved.reviews import page_of


class PresenterScreen(BasePresenterScreen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, widest=1400)
        self.setAccessibleName("Presenter")
        self.body.setSpacing(GAP)
        self._title, self._place, self._revealed = "", 0, True
        self._run_ids: Sequence[str] = ()
        self._usual_scale: float | None = None
        self.slide: Slide | None = None
        self.loading, self.problem, self._stage = Job(self), Problem(), column()
        self.loading.failed.connect(self.problem.say)
        self.where, self.promise_first = Text("", "muted"), QCheckBox("Promise first")
        set_tooltip(self.promise_first, "Show each promise alone, and its answer at the next press.")
        self._earlier = Button("Previous", partial(self._step, -1), "quiet")
        self._next = Button("Next", self.advance)
        leave = Button("Leave", self.go_back, "link", "left")
        full = Button("Full screen", self._toggle_full_screen, "quiet")
        add(
            self.body,
            row(leave, self.where, self.promise_first, full, self._earlier, self._next),
            self.problem,
            self._stage,
        )
        # A presenter's clicker sends Page Down and Page Up.
        keys: dict[tuple[str, ...], Callable[[], object]] = {
            ("Right", "PgDown"): self.advance,
            ("Left", "PgUp"): self._earlier.click,
            ("Esc",): self.go_back,
            ("F11",): self._toggle_full_screen,
        }
        for names, action in keys.items():
            for name in names:
                QShortcut(QKeySequence(name), self, action)
        for button, name in ((leave, "Esc"), (full, "F11"), (self._earlier, "Left"), (self._next, "Right")):
            set_tooltip(button, QKeySequence(name).toString(QKeySequence.SequenceFormat.NativeText))

    def play(self, title: str, run_ids: Sequence[str], first: int = 0) -> None:
        self._title, self._run_ids = title, run_ids
        self._show(first)

    def advance(self) -> None:
        if self.slide and not self._revealed:
            self._reveal(True)
        else:
            self._step(1)

    def _step(self, by: int) -> None:
        if 0 <= self._place + by < len(self._run_ids):
            self._show(self._place + by)

    def _show(self, place: int) -> None:
        self._place, self.slide, run_id = place, None, self._run_ids[place]
        self.where.setText(dot_separated(shortened(self._title, 50), f"{place + 1:,} of {len(self._run_ids):,}"))
        self.problem.say("")
        clear(self._stage)
        self._reveal(True)
        self.loading.start(lambda _: page_of(self.workspace, self.workspace.runs.latest_id(run_id)), self._on_page)

    def _on_page(self, page: Page) -> None:
        opening = page.trace.opening
        if (opening.desk, opening.job) == ("promise", "check"):
            self.slide = Slide(page)
            add(self._stage, self.slide)
            self._reveal(not self.promise_first.isChecked())
        else:
            asked, view = RunHeading(), RunView(self.shell)
            asked.show_run(opening)
            add(self._stage, asked, view)
            view.show_saved(opening.run_id)
        self.page.verticalScrollBar().setValue(0)
        self.setFocus()
        announce(self, f"{self.where.text()}. {opening.question}")

    def _reveal(self, revealed: bool) -> None:
        self._revealed = revealed
        if self.slide:
            self.slide.set_revealed(revealed)
        self._next.setText("Next" if revealed else "Show the answer")
        self._next.setEnabled(not revealed or self._place + 1 < len(self._run_ids))
        self._earlier.setEnabled(self._place > 0)

    def _toggle_full_screen(self) -> None:
        self.shell.setWindowState(self.shell.windowState() ^ Qt.WindowState.WindowFullScreen)

    def shown(self) -> None:
        self.shell.sidebar.hide()
        if self._usual_scale is None:
            self._usual_scale = theme().scale
            theme().set_scale(max(PRESENTER_SCALE, theme().scale))

    def hideEvent(self, event: QHideEvent) -> None:
        # A window that is minimised is still presenting.
        if not event.spontaneous() and self._usual_scale is not None:
            theme().set_scale(self._usual_scale)
            self._usual_scale = None
            self.shell.sidebar.show()
            if self.shell.isFullScreen():
                self._toggle_full_screen()
