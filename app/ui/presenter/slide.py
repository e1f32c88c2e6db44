"""One promise check for an audience: the answer on the left and, level with it, the evidence on the right."""

from collections.abc import Iterator

from app.ui.promise import answer
from app.ui.promise.evidence import EvidenceCard, folded
from app.ui.theme.tokens import GAP, ROOM, TIGHT
from app.ui.widgets.jobs import Gradual
from app.ui.widgets.layout import STRETCH, Flow, Part, SideBySide, add, boxed, column, row
from app.ui.widgets.surfaces import Badge, Card
from app.ui.widgets.text import Text, dotted, shortened
from receipts_core.dates import in_words
from receipts_core.promise.result import PromiseResult
from receipts_core.review.editor.rating import tone_of
from receipts_core.review.export.page import Page

_ROOM_FOR_TWO_COLUMNS = 600
_LONGEST_PROMISE, _LONGEST_SOURCE = 320, 90


class Slide(SideBySide):
    def __init__(self, page: Page) -> None:
        columns = row(gap=ROOM + GAP)
        super().__init__(columns, _ROOM_FOR_TWO_COLUMNS)
        self._page, self.result = page, PromiseResult.model_validate(page.ending.result)
        self.cards: list[EvidenceCard] = []
        self._stack = column()
        self._answer, self._evidence = boxed(column(*self._said_of_it())), boxed(self._stack)
        columns.addLayout(column(*self._asked(), self._answer, STRETCH), 1)
        columns.addLayout(column(self._evidence, STRETCH), 1)
        self.building = Gradual(self, self._build_cards())

    def set_revealed(self, revealed: bool) -> None:
        """Until then, only the promise is shown."""
        self._answer.setVisible(revealed)
        self._evidence.setVisible(revealed)

    def _asked(self) -> Iterator[Part]:
        promise, senator = self.result.promise, self.result.senator
        who = f"{senator.name} ({senator.party}, {senator.state})" if senator else self._page.trace.opening.subject
        said = dotted(in_words(promise.date) if promise.date else "", shortened(promise.said_at or "", _LONGEST_SOURCE))
        words = Text(f"“{shortened(promise.text, _LONGEST_PROMISE)}”", "headline")
        yield column(Text(who, "strong"), words, Text(said, "small") if said else None, gap=TIGHT)

    def _said_of_it(self) -> Iterator[Part]:
        page, result = self._page, self.result
        rating = page.rating
        rated = Badge(f"Rated {rating.value} by {rating.editor}", tone_of(rating.value), "person") if rating else None
        yield Flow(rated, Badge(result.label, *answer.tone_and_icon(result)))
        yield Text(result.headline, "heading")
        if page.marks:
            yield Text(" ".join(page.marks), "small", "caution")
        # An editor's "Broken" keeps its counterargument after an update has outdated the review.
        kept = result.counterargument or (rating and rating.counterargument)
        yield answer.counterargument(result.model_copy(update={"counterargument": kept}))
        yield Text(" ".join(page.lead), "small")

    def _build_cards(self) -> Iterator[None]:
        if not self.result.evidence:
            add(self._stack, Card(Text("No vote or bill to show", "heading"), Text(self.result.next_step, "muted")))
        for groups in folded(self.result.evidence).values():
            for first, *_ in groups:
                card = EvidenceCard(first, None, lambda ref: [])
                self.cards.append(card)
                self._stack.addWidget(card)
                yield from card.build()
