"""One promise check for an audience: the answer on the left and, level with it, the evidence on the right."""

from collections.abc import Iterator

from app.ui.promise import answer
from app.ui.promise.evidence import EvidenceCard, folded
from app.ui.theme.tokens import GAP, ROOM, TIGHT
from app.ui.widgets.jobs import GradualBuild
from app.ui.widgets.layout import STRETCH, Flow, Part, SideBySide, add, boxed, column, row
from app.ui.widgets.surfaces import Badge, Card
from app.ui.widgets.text import Text, dot_separated, shortened
from receipts_core.promise import result as promise
from receipts_core.promise.result import PromiseResult
from receipts_core.review.editor.rating import Rating, tone_of
from receipts_core.review.export.page import Page
from receipts_core.text.dates import in_words

PRESENTER_SCALE = 1.4
_NO_SOURCE = "No source is given for these words"
_ROOM_FOR_TWO_COLUMNS = 600
_LONGEST_PROMISE, _LONGEST_SOURCE, _LONGEST_PASSAGE, _LONGEST_TITLE = 320, 90, 200, 80


class Slide(SideBySide):
    def __init__(self, page: Page) -> None:
        columns = row(gap=ROOM + GAP)
        super().__init__(columns, _ROOM_FOR_TWO_COLUMNS)
        self._page, self.result = page, PromiseResult.model_validate(page.ending.result)
        self.cards: list[EvidenceCard] = []
        self._stack = column()
        self._answer, self._evidence = boxed(column(*self._answer_parts())), boxed(self._stack)
        columns.addLayout(column(*self._asked(), self._answer, STRETCH), 1)
        columns.addLayout(column(self._evidence, STRETCH), 1)
        self.building = GradualBuild(self, self._build_cards())

    def set_revealed(self, revealed: bool) -> None:
        """Show or hide the answer and the evidence. The promise is always shown."""
        self._answer.setVisible(revealed)
        self._evidence.setVisible(revealed)

    def _asked(self) -> Iterator[Part]:
        made, senator = self.result.promise, self.result.senator
        who = f"{senator.name} ({senator.party}, {senator.state})" if senator else self._page.trace.opening.subject
        said = dot_separated(
            in_words(made.date) if made.date else "", shortened(made.said_at or _NO_SOURCE, _LONGEST_SOURCE)
        )
        words = Text(f"“{shortened(made.text, _LONGEST_PROMISE)}”", "headline")
        yield column(Text(who, "strong"), words, Text(said, "small"), gap=TIGHT)

    def _answer_parts(self) -> Iterator[Part]:
        page, result = self._page, self.result
        rating = page.rating
        rated = Badge(f"Rated {rating.value} by {rating.editor}", tone_of(rating.value), "person") if rating else None
        yield Flow(
            rated, Badge(f"The record: {result.label}" if rating else result.label, *answer.tone_and_icon(result))
        )
        if page.edit and page.edit.headline:
            yield Text(page.edit.headline, "heading")
        yield Text(result.headline, "body" if page.edit and page.edit.headline else "heading")
        if page.marks:
            yield Text(" ".join(page.marks), "small", "caution")
        # An editor's "Broken" keeps its counterargument after an update has outdated the review.
        kept = result.counterargument or (rating and rating.counterargument)
        yield answer.counterargument(result.model_copy(update={"counterargument": kept}))
        yield Text(" ".join(page.lead), "small")

    def _build_cards(self) -> Iterator[None]:
        if not self.result.evidence:
            add(self._stack, Card(Text("No vote or bill to show", "heading"), Text(self.result.next_step, "muted")))
        for card in _in_order(self.result, self._page.edit):
            self.cards.append(EvidenceCard(_brief(card), None, lambda ref: []))
            self._stack.addWidget(self.cards[-1])
            yield from self.cards[-1].build()


def _in_order(result: PromiseResult, edit: Rating | None) -> list[promise.Card]:
    """One card for each text, and first those that the editor chose for the story."""
    cards = [first for groups in folded(result.evidence).values() for first, *_ in groups]
    chosen = list(edit.evidence or ()) if edit else []
    return sorted(cards, key=lambda card: chosen.index(card.item_id) if card.item_id in chosen else len(chosen))


def _brief(card: promise.Card) -> promise.Card:
    """The card with a long passage cut down to its quote, so that the vote fits on the slide."""
    if not card.quote or len(card.passage or "") <= _LONGEST_PASSAGE:
        return card
    quote = shortened(card.quote, _LONGEST_PASSAGE)
    title = "" if card.title == card.passage else shortened(card.title, _LONGEST_TITLE)
    return card.model_copy(update={"quote": quote, "passage": quote, "title": title})
