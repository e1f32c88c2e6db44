"""The question of a saved run, shown above its result and its steps."""

from PySide6.QtWidgets import QWidget

from app.ui.results.ask import Ask
from app.ui.theme.tokens import TIGHT
from app.ui.widgets.layout import column
from app.ui.widgets.text import Text, dot_separated, shortened
from receipts_core.trace.events import RunStarted

_LONGEST = 300


class RunHeading(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.question, self._said, self._about = Text("", "heading"), Text(), Text("", "small")
        self.setLayout(column(self.question, self._said, self._about, gap=TIGHT))

    def clear(self) -> None:
        for label in (self.question, self._said, self._about):
            label.setText("")

    def show_run(self, opening: RunStarted) -> None:
        ask = Ask.of(opening)
        said = dot_separated(
            opening.subject, ask.date and f"Dated {ask.date}", ask.said_at and f"Source: {ask.said_at}"
        )
        reader = f"Revised by {opening.reader}" if opening.kind == "revision" else f"Read by: {opening.reader}"
        self.question.setText(shortened(opening.question, _LONGEST))
        self._said.say(shortened(said, _LONGEST))
        record = opening.record if opening.record != opening.subject else ""
        about = dot_separated(f"Run {opening.run_id}", reader, record and f"Checked against: {record}")
        self._about.setText(shortened(about, _LONGEST))
