"""Promises and claims to try. Those for a real record name no senator, so that no words are put in anyone's mouth."""

import json
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from app.ui.results.ask import Ask
from app.ui.theme.tokens import GAP
from app.ui.widgets.buttons import ChoiceCard
from app.ui.widgets.layout import clear, column
from app.ui.widgets.text import Text, dot_separated
from receipts_core.bundled import FIXTURES

_COLUMNS = 2


def examples(*, sample: bool, claims: bool = False) -> list[dict[str, str]]:
    listed: dict[str, list[dict[str, str]]] = json.loads((FIXTURES / "examples.json").read_text(encoding="utf-8"))
    return listed.get(("sample" if sample else "real") + "_claims" * claims, [])


class Examples(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._heading = Text("", "heading")
        self._grid = QGridLayout()
        self._grid.setSpacing(GAP)
        for place in range(_COLUMNS):
            self._grid.setColumnStretch(place, 1)
        self.setLayout(column(self._heading, self._grid))

    def offer(self, *, sample: bool) -> None:
        clear(self._grid)
        self._heading.setText("Or try an invented example" if sample else "Or try one of these on any senator")
        for number, example in enumerate([*examples(sample=sample), *examples(sample=sample, claims=True)]):
            claim = example.get("claim")
            ask = Ask(claim, check_as="claim") if claim else Ask(example["promise"], example.get("senator", ""))
            detail = dot_separated(ask.senator, example["shows"])
            choice = ChoiceCard(f"“{ask.text}”", detail, partial(self.chosen.emit, ask))
            self._grid.addWidget(choice, *divmod(number, _COLUMNS))
