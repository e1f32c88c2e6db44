"""One click for each state that a promise check can end in, and for each finding on a claim about votes."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from app.ui.presenter.slide import PRESENTER_SCALE, Slide
from app.ui.results.run import Run
from app.ui.results.run_view import RunView
from app.ui.shell.screen import Screen
from app.ui.shell.window import Shell
from app.ui.theme.current import theme
from app.ui.theme.tokens import GAP, ROOM, TIGHT
from app.ui.widgets.buttons import Button, ChoiceCard
from app.ui.widgets.jobs import Job
from app.ui.widgets.layout import STRETCH, add, boxed, clear, column, row
from app.ui.widgets.surfaces import Chip, Notice
from app.ui.widgets.text import Text, set_tooltip
from receipts_core.promise.gallery.scripts import Script
from receipts_core.review.export.page import Page
from receipts_core.text.dates import in_words
from receipts_core.workspace.checks.demo import DemoWorkspace, gallery
from receipts_core.workspace.saved.reviews import page_of

_SCRIPTED = (
    "What the models say here is scripted, and every senator and bill is invented. "
    "The search, the rules and the trace are the real ones. Nothing uses the network or is kept in History."
)
_COLUMNS = 3
_PRESENTER_PACE = 0.6
"""Seconds a stage: long enough to read its title aloud."""


class GalleryScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Demo gallery")
        self._scripts = list(gallery())
        self._usual_scale = theme().scale
        self._place = 0
        self.presenter = QCheckBox("Presenter mode")
        set_tooltip(self.presenter, "Large type, and stages paced for an audience (F5)")
        self.presenter.toggled.connect(self._on_presenter_toggled)
        self.tools.addWidget(self.presenter)
        QShortcut(Qt.Key.Key_F5, self, self.presenter.toggle)

        self.demo = DemoWorkspace()
        self.view = RunView(shell, self.demo, beside=True)
        self._title, self._point = Text("", "strong"), Text("", "muted")
        self._promise, self._speaker = Text("", "quote"), Text("", "small")
        self._menu, self._stage = self._build_menu(), self._build_stage()
        add(self.body, self._menu, self._stage)
        self._stage.hide()
        self._scroll = self.page.verticalScrollBar()
        self._scroll.rangeChanged.connect(self._scroll_to_latest_stage)
        self.view.runner.busy_changed.connect(lambda _: self._scroll.setValue(0))
        self._loading_slide = Job(self)
        self.view.finished.connect(self._on_finished)

    def _build_menu(self) -> QWidget:
        menu = column(Notice(_SCRIPTED, "caution"), gap=ROOM)
        self._choices: list[ChoiceCard] = []
        for heading, entries in groupby(self._scripts, key=lambda script: script.group):
            grid = QGridLayout()
            grid.setSpacing(GAP)
            for number, script in enumerate(entries):
                self._choices.append(ChoiceCard(script.title, script.point, partial(self.play, script)))
                grid.addWidget(self._choices[-1], *divmod(number, _COLUMNS))
            for place in range(_COLUMNS):
                grid.setColumnStretch(place, 1)
            add(menu, column(Text(heading, "heading"), grid))
        return boxed(menu)

    def _build_stage(self) -> QWidget:
        back = Button("All demonstrations", self.show_all, "link", "left")
        earlier = Button("Previous", partial(self._step, -1), "quiet")
        self._next = Button("Next", partial(self._step, 1))
        for button, keys in ((earlier, "Ctrl+Left"), (self._next, "Ctrl+Right")):
            button.setShortcut(QKeySequence(keys))
            set_tooltip(button, button.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
        scripted = Chip("Scripted, with invented people", "caution")
        set_tooltip(scripted, _SCRIPTED)
        asked = column(self._title, self._point, self._promise, self._speaker, gap=TIGHT + 1)
        self._whole, self._slide = boxed(column(asked, self.view)), column()
        self._show_full_result = Button("The whole result", self._show_slide, "quiet")
        controls = row(back, scripted, STRETCH, self._show_full_result, earlier, self._next)
        return boxed(column(controls, self._slide, self._whole))

    def _on_finished(self, run: Run) -> None:
        if self.presenter.isChecked() and run.opening.desk == "promise" and not run.ending.result.get("error"):
            self._loading_slide.start(lambda _: page_of(self.demo, run.id), self._show_slide)

    def _show_slide(self, page: Page | None = None) -> None:
        """Show the run as a slide in place of the full result or, with no `page`, go back to the full result."""
        self._loading_slide.abandon()
        clear(self._slide)
        add(self._slide, Slide(page) if page else None)
        self._whole.setVisible(page is None)
        self._show_full_result.setVisible(page is not None)
        self._scroll.setValue(0)

    def play(self, script: Script) -> None:
        self._place = self._scripts.index(script)
        self._title.setText(f"{self._place + 1} of {len(self._scripts)}: {script.title}")
        self._point.setText(script.point)
        self._promise.setText(f"“{script.promise}”")
        said = (script.senator, in_words(script.date) if script.date else None, script.said_at)
        self._speaker.setText("  ·  ".join(filter(None, said)))
        self._show_slide()
        self._menu.hide()
        self._stage.show()
        self._next.setFocus()
        self.view.start(partial(self.demo.play, script), _PRESENTER_PACE if self.presenter.isChecked() else 0)

    def show_all(self) -> None:
        self.view.clear()
        self._stage.hide()
        self._menu.show()
        self._choices[self._place].setFocus()

    def _scroll_to_latest_stage(self, top: int, bottom: int) -> None:
        """Keep the newest stage in view while presenting, since large type pushes it off the screen."""
        if self.presenter.isChecked() and self.view.runner.busy:
            self._scroll.setValue(bottom)

    def _step(self, by: int) -> None:
        self.play(self._scripts[(self._place + by) % len(self._scripts)])

    def _on_presenter_toggled(self, presenting: bool) -> None:
        if presenting:
            self._usual_scale = theme().scale
        else:
            self._show_slide()
        theme().set_scale(max(PRESENTER_SCALE, self._usual_scale) if presenting else self._usual_scale)
        self.shell.sidebar.setVisible(not presenting)

    def shown(self) -> None:
        self.shell.sidebar.setVisible(not self.presenter.isChecked())

    def hideEvent(self, event: QHideEvent) -> None:
        # Other screens keep the large type, and need the sidebar for the way back.
        if not event.spontaneous():
            self.shell.sidebar.show()
