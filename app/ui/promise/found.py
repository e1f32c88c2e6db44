"""The first texts that the search found, shown while they are still being read."""

from collections import deque

from PySide6.QtWidgets import QWidget

from app.ui.promise.evidence import ProvisionalCard
from app.ui.widgets.layout import column
from app.ui.widgets.page import lay_out_now
from app.ui.widgets.text import Text
from receipts_core.matching.proposals import Relevance
from receipts_core.promise.case import Case, Exhibit
from receipts_core.promise.rules.cards import card_of
from receipts_core.trace.events import Event, Proposed, RunStarted, SourceKept

# As many as fit under the form.
_MOST_SHOWN = 3
_UNREAD = Relevance(match="partial", strength=0)


class FoundSoFar(QWidget):
    """The first texts found, each with the senator's act and no direction. The answer takes its place."""

    def __init__(self, opening: RunStarted) -> None:
        super().__init__()
        self._opening = opening
        self._case: Case | None = None
        self.cards: dict[str, ProvisionalCard] = {}
        self._stack = column(Text("Found so far, and not yet read", "heading"))
        self.setLayout(self._stack)
        self.hide()

    def take(self, event: Event) -> None:
        opening = self._opening
        if isinstance(event, Proposed) and "interpretation" in event.proposal:
            run = {"run_id": opening.run_id, "sample": opening.sample}
            self._case = Case.model_validate(opening.inputs | run | event.proposal)
        elif isinstance(event, SourceKept) and self._case and len(self.cards) < _MOST_SHOWN:
            self._add(Exhibit.model_validate(event.content), self._case)

    def _add(self, exhibit: Exhibit, case: Case) -> None:
        if exhibit.group not in self.cards:
            card = self.cards[exhibit.group] = ProvisionalCard(card_of(exhibit, _UNREAD, case, closest=0))
            self._stack.addWidget(card)
            deque(card.build(), maxlen=0)
            card.show()
            self.show()
            # Otherwise it is first painted squeezed, and stays so for as long as the reader keeps the window busy.
            lay_out_now()
