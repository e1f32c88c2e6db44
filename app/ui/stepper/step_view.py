"""Every event of a run, exactly as it is stored."""

from PySide6.QtGui import QFont, QTextBlockFormat, QTextCharFormat
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSplitter, QTextEdit

from app.ui.theme.tokens import GAP, TIGHT
from app.ui.widgets.inputs import single_line_list
from app.ui.widgets.layout import boxed, column
from app.ui.widgets.text import Text, shortened
from receipts_core.review.steps import details, kind_of
from receipts_core.trace.chain import Step, Trace
from receipts_core.trace.events import StageFinished, StageStarted
from receipts_core.trace.log_sheet import describe

# A whole log would stall the window. The receipt has all of it.
_LONGEST_VALUE = 40_000


class StepView(QSplitter):
    def __init__(self) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=2 * GAP)
        self._trace: Trace | None = None
        self.steps = single_line_list("Steps")
        self.steps.currentRowChanged.connect(self._on_step)
        self.place, self.sentence, self._time_and_hash = Text("", "caption"), Text("", "heading"), Text("", "mono")
        self.values = QTextEdit(readOnly=True, tabChangesFocus=True)
        self.values.setAccessibleName("What this step holds")
        step = column(self.place, self.sentence, self.values, self._time_and_hash, gap=TIGHT + 2)
        step.setStretchFactor(self.values, 1)
        self.addWidget(self.steps)
        self.addWidget(boxed(step))
        self.setSizes([4500, 5500])

    def show_trace(self, trace: Trace) -> None:
        self.steps.clear()
        self._trace = trace
        for step in trace.steps:
            self.steps.addItem(self._line(step))

    def go_to(self, place: int) -> None:
        self.steps.setCurrentRow(place)
        self.steps.scrollToItem(self.steps.currentItem(), QListWidget.ScrollHint.PositionAtCenter)

    def _line(self, step: Step) -> QListWidgetItem:
        event = step.event
        heads = isinstance(event, StageStarted) or not hasattr(event, "stage")
        margin = "" if heads else "  →  " if isinstance(event, StageFinished) else "       "
        line = QListWidgetItem(margin + " ".join(describe(event)[:200].split()))
        if heads:
            font = self.steps.font()
            font.setWeight(QFont.Weight.DemiBold)
            line.setFont(font)
        return line

    def _on_step(self, place: int) -> None:
        self.values.clear()
        if self._trace is None or place < 0:
            for label in (self.place, self.sentence, self._time_and_hash):
                label.setText("")
            return
        steps = self._trace.steps
        step = steps[place]
        self.place.setText(f"Step {step.number} of {steps[-1].number}  ·  {kind_of(step.event)}")
        self.sentence.setText(shortened(describe(step.event), 420))
        self._time_and_hash.setText(f"{step.at[11:23]} UTC  ·  hash {step.hash[:12]}")
        self._write_values(list(details(step)) or [("", describe(step.event))])

    def _write_values(self, values: list[tuple[str, str]]) -> None:
        """List the step's named values, as plain text."""
        cursor, bold, apart = self.values.textCursor(), QTextCharFormat(), QTextBlockFormat()
        bold.setFontWeight(QFont.Weight.DemiBold)
        apart.setTopMargin(GAP)
        for place, (name, value) in enumerate(values):
            if place:
                cursor.insertBlock(apart)
            cursor.insertText(name and name + ("\u2028" if "\n" in value or len(value) > 60 else "   "), bold)
            cursor.insertText(shortened(value, _LONGEST_VALUE).replace("\n", "\u2028"), QTextCharFormat())
        self.values.moveCursor(cursor.MoveOperation.Start)
