"""The reasoning of a run on any desk, stage by stage, live or replayed."""

from collections.abc import Iterator

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from app.ui.theme.tokens import GAP, TIGHT
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import GradualBuild
from app.ui.widgets.layout import STRETCH, boxed, clear, column, row
from app.ui.widgets.page import scroll_into_view
from app.ui.widgets.surfaces import Card, Icon
from app.ui.widgets.text import Text, set_tooltip, shortened
from receipts_core.text.phrases import counted
from receipts_core.trace import events
from receipts_core.trace.events import Event
from receipts_core.trace.log_sheet import describe

# The panel is for following along. The log sheet has every line, whole.
_MOST_LINES = 60
_LONGEST_LINE = 400


def _line(event: Event) -> str:
    # The fingerprint of a copy is left to the full trace.
    words = f"Kept a copy of {event.label}" if isinstance(event, events.SourceKept) else describe(event)
    return " ".join(shortened(words, _LONGEST_LINE).split())


class Stage(QWidget):
    """A stage's title over its latest line, which is in the end its decision. Its other lines unfold."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.lines: list[Event] = []
        self.sign = Icon("working", "accent", 15)
        self.latest = Text("", "small")
        self._unfold = Button("", lambda: self.set_open(self._detail.isHidden()), "tiny", "right")
        self._unfold.setAccessibleName(f"Steps of {title}")
        self._detail_lines = column(gap=TIGHT + 2)
        self._detail = boxed(self._detail_lines)
        self._filling: GradualBuild | None = None
        for part in (self.latest, self._unfold, self._detail):
            part.hide()
        under = column(self.latest, self._detail, gap=TIGHT + 2)
        under.setContentsMargins(23, 0, 0, 0)
        heading = row(self.sign, Text(title), self._unfold, gap=8)
        for part in (self.sign, self._unfold):
            heading.setAlignment(part, Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(heading, under, gap=1))

    def add(self, event: Event) -> None:
        self.latest.say(_line(event))
        if isinstance(event, events.StageFinished):
            self.sign.change("check", "faint")
        else:
            self.lines.append(event)
            self._unfold.setToolTip(counted(len(self.lines), "step"))
            self._unfold.show()

    def about(self, ref: str) -> list[Event]:
        return [line for line in self.lines if ref == getattr(line, "ref", None) or ref in getattr(line, "refs", ())]

    def set_open(self, opened: bool, ref: str | None = None) -> None:
        if self._filling:
            self._filling.stop()
        clear(self._detail_lines)
        self._detail.setVisible(opened)
        self._unfold.set_icon("down" if opened else "right")
        if opened:
            self._filling = GradualBuild(self, self._fill(self.about(ref) if ref else list(self.lines)))

    def _fill(self, lines: list[Event]) -> Iterator[None]:
        for line in lines[:_MOST_LINES]:
            self._detail_lines.addWidget(Text(_line(line), "step"))
            yield
        if len(lines) > _MOST_LINES:
            self._detail_lines.addWidget(Text(f"And {len(lines) - _MOST_LINES:,} more in the full trace.", "small"))


class ReasoningPanel(Card):
    cancel_requested = Signal()

    def __init__(self) -> None:
        super().__init__(margin=14)
        self.stages: dict[str, Stage] = {}
        self._fold = Button("Reasoning", lambda: self.set_open(self._rows.isHidden()), "fold", "down")
        self.run_id = Text("", "mono", wrap=False)
        self.run_id.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.run_id.setAccessibleDescription("The run's id")
        self.cancel = Button("Cancel", self.cancel_requested.emit, "link")
        set_tooltip(self.cancel, "Stop this check (Esc)")
        self._stage_rows = column(gap=GAP)
        self.ending = Text("", "strong", "caution")
        self._rows = boxed(column(self._stage_rows, self.ending))
        self.body.addLayout(row(self._fold, STRETCH, self.run_id, self.cancel, gap=TIGHT))
        self.body.addWidget(self._rows)
        self.reset()

    def reset(self, *, live: bool = False) -> None:
        clear(self._stage_rows)
        self.stages = {}
        self.run_id.setText("")
        self.ending.say("")
        self.cancel.setVisible(live)
        self.set_open(True)

    def set_open(self, opened: bool) -> None:
        self._rows.setVisible(opened)
        self._fold.set_icon("down" if opened else "right")

    def add(self, event: Event) -> None:
        match event:
            case events.RunStarted():
                self.run_id.setText(event.run_id)
                set_tooltip(self.run_id, f"This run's id. In a terminal: receipts trace {event.run_id}")
            case events.StageStarted():
                self._stage(event.stage, event.title).sign.change("working", "accent")
            case events.RunStopped():
                self.stop(describe(event))
            case events.RunFinished() if event.result.get("error"):
                self.stop("This run failed before it reached an answer.")
            case events.RunFinished():
                self._close_stages("check", "faint")
                if not self.stages:
                    self._stage_rows.addWidget(Text("The run ended before its first stage.", "small"))
            case _:
                self._stage(event.stage, event.stage.capitalize()).add(event)

    def stop(self, sentence: str) -> None:
        """End without an answer, and say so under the last stage."""
        self._close_stages("stop", "caution")
        self.ending.say(sentence)

    def show_steps(self, ref: str) -> None:
        """Unfold what each stage had to say about one item."""
        self.set_open(True)
        for stage in self.stages.values():
            stage.set_open(bool(stage.about(ref)), ref)
        scroll_into_view(next((stage for stage in self.stages.values() if stage.about(ref)), self))

    def _stage(self, name: str, title: str) -> Stage:
        # A stage that runs again, for a retry or for the next claim, keeps its one row.
        if name not in self.stages:
            self.stages[name] = Stage(title)
            self._stage_rows.addWidget(self.stages[name])
        return self.stages[name]

    def _close_stages(self, icon: str, ink: str) -> None:
        self.cancel.hide()
        for stage in self.stages.values():
            if stage.sign.name == "working":
                stage.sign.change(icon, ink)
