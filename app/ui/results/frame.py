"""What the results of all desks have in common."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QVBoxLayout, QWidget

from app.ui.results.registry import card_actions
from app.ui.results.run import Run
from app.ui.results.run_again import run_again
from app.ui.shell.window import Shell
from app.ui.theme.current import scaled
from app.ui.theme.tokens import GAP, ROOM, TIGHT, Tone
from app.ui.widgets.buttons import Button, Kind
from app.ui.widgets.layout import Flow, Part, column
from app.ui.widgets.section import Section
from app.ui.widgets.surfaces import Badge, Card, Chip
from app.ui.widgets.text import Text, set_tooltip
from receipts_core.trace.events import ModelCalled
from receipts_core.trace.log_sheet import SAMPLE, indented


class Answer(Card):
    """The card at the top of a result: the outcome and one plain sentence. `below` holds no statistics."""

    def __init__(self, run: Run, tone: Tone, *below: Part, icon: str | None = None) -> None:
        sample = Chip("Sample data", "caution") if run.opening.sample else None
        if sample:
            set_tooltip(sample, SAMPLE)
        scripted = Chip("Scripted demo", "caution") if run.opening.reader.startswith("scripted") else None
        replayed = Chip("Saved replies") if any(call.replayed for call in run.of(ModelCalled)) else None
        if replayed:
            set_tooltip(replayed, "A model's earlier replies were used, at no cost. “Run again” asks it afresh.")
        marks = Flow(Badge(run.ending.outcome, tone, icon), sample, scripted, replayed)
        self.headline = Text(run.ending.headline, "headline")
        super().__init__(marks, self.headline, *below, gap=GAP + 2)


class ResultView(QWidget):
    """One desk's result. A subclass fills `body`, starting with an `Answer`."""

    step_requested = Signal(str)
    panels_requested = Signal()
    """Scroll on to the review and export panels, which a long result puts far down."""
    revised = Signal(str, object)
    """Show this revision in the result's place. The function that follows is called with its view."""
    reasoning_beside = False
    """Keep the reasoning open in a column at the side. Otherwise it folds away below, and the result has the width."""

    def __init__(self, shell: Shell, run: Run) -> None:
        super().__init__()
        self.shell, self.run = shell, run
        self.body = column(gap=ROOM)
        self.setLayout(self.body)

    def show_ref(self, ref: str) -> None:
        """Bring one item, claim or step of the result into view."""

    @property
    def is_own(self) -> bool:
        """Whether the run is in the user's History. A gallery demo is not, and cannot be revised or run again."""
        return self.run.workspace is self.shell.workspace

    def next_step_buttons(self, *first: Button | None) -> Flow:
        """The buttons at the foot of the answer. After a model fails they offer to check offline."""

        def again(words: str, kind: Kind, *, offline: bool = False, fresh: bool = False) -> Button | None:
            def press() -> None:
                run_again(self.shell, self.run, offline=offline, fresh=fresh)

            return Button(words, press, kind, None if offline else "again") if self.is_own else None

        offline = partial(again, "Check offline", "plain", offline=True)
        if self.run.ending.state == "rate_limited":
            settings = partial(self.shell.show_screen, "settings")
            return Flow(offline(), Button("Open Settings", settings) if self.is_own else None)
        if self.run.ending.result.get("error"):
            return Flow(again("Try again", "plain"), offline())
        share = Button("Review and share", self.panels_requested.emit, "link", "down")
        return Flow(*first, share, again("Run again", "link", fresh=True), gap=GAP)

    def card_actions(self, ref: str) -> list[QWidget]:
        """The buttons that every evidence card has, for the item `ref`."""
        step = Button("Show the step behind this", lambda: self.step_requested.emit(ref), "link", "steps")
        return [step, *card_actions(self.shell, self.run, ref)]

    def folded_sections(self, *sections: Section | None) -> QVBoxLayout:
        """These folded sections, followed by one with the full trace."""

        def build() -> QWidget:
            sheet = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
            sheet.setProperty("role", "mono")
            sheet.setAccessibleName("Full trace")
            sheet.setPlainText("\n".join(map(indented, self.run.events)))
            sheet.setFixedHeight(scaled(360))
            return sheet

        return column(*sections, Section("Full trace", build), gap=TIGHT + 2)
