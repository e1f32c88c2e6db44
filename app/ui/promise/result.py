"""A promise's result in its three levels, built a part at a time so that the window never stalls."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.ui.promise import answer, workings
from app.ui.promise.ask import Ask
from app.ui.promise.evidence import EvidenceCard, folded
from app.ui.promise.timeline import Timeline, moments
from app.ui.results.frame import Answer, ResultView, Run
from app.ui.review.bar import correct, review
from app.ui.shell.window import Shell
from app.ui.theme.tokens import GAP, TIGHT
from app.ui.trackers.links import TrackButton
from app.ui.widgets.buttons import Button
from app.ui.widgets.jobs import Gradual
from app.ui.widgets.layout import add, boxed, column
from app.ui.widgets.page import reveal
from app.ui.widgets.section import Section
from app.ui.widgets.surfaces import rule
from app.ui.widgets.text import Text
from receipts_core.phrases import counted
from receipts_core.promise.result import Card, PromiseResult

if TYPE_CHECKING:
    from app.ui.promise.screen import PromiseScreen

# A longer timeline starts folded.
_SHORT_TIMELINE = 8


class PromiseResultView(ResultView):
    reasoning_beside = True

    def __init__(self, shell: Shell, run: Run) -> None:
        super().__init__(shell, run)
        self.result = PromiseResult.model_validate(run.ending.result)
        self.cards: dict[str, EvidenceCard] = {}
        self._folds: dict[str, Section] = {}
        self._wanted: str | None = None
        self._ask = Ask.of(run.opening)
        tone, icon = answer.tone_and_icon(self.result)
        self.answer = Answer(run, tone, answer.counterargument(self.result), icon=icon)
        self.body.addWidget(self.answer)
        self.building = Gradual(self, self._build())

    def show_ref(self, ref: str) -> None:
        self._wanted = ref
        if ref in self._folds:
            self._folds[ref].set_open(True)
        if card := self.cards.get(ref):
            self._wanted = None
            card.setFocus()
            reveal(card)

    def _check(self, ask: Ask) -> None:
        cast("PromiseScreen", self.shell.show_screen("promises")).check(ask)

    def _build(self) -> Iterator[None]:
        yield from self._first_level()
        for heading, groups in folded(self.result.evidence).items():
            cards = column(Text(heading, "heading"))
            cards.setContentsMargins(0, TIGHT, 0, 0)
            self.body.addLayout(cards)
            for first, *copies in groups:
                yield from self._add_card(cards, first)
                if copies:
                    self.cards[first.item_id].body.addWidget(self._fold(copies))
        self.body.addLayout(self._third_level())
        yield
        if self._wanted:
            self.show_ref(self._wanted)

    def _first_level(self) -> Iterator[None]:
        result, inside = self.result, self.answer.body
        for sentence in answer.explanation(result, self.show_ref, self.step_requested.emit):
            add(inside, sentence)
            yield
        add(inside, rule(), answer.small_print(result))
        if result.state != "date_required":
            add(inside, self.ways_on(*self._own_buttons()))
        elif self.is_own:
            add(inside, answer.date_question(self._ask, self._check))
        yield
        if self.is_own:
            self.body.addLayout(column(*answer.other_promises(result, self._ask, self._check)))

    def _own_buttons(self) -> Iterator[Button | None]:
        if self.is_own:
            yield self._next_step()
            yield TrackButton(self.shell, lambda: [self.run.id], "link")

    def _next_step(self) -> Button | None:
        """The button that carries out the next step, where the window can."""
        shell, run = self.shell, self.run
        if self.result.awaits_review:
            return Button("Review this now…", partial(review, shell, run), icon="person")
        match self.result.state:
            case "ranked":
                return Button("Review and rate this…", partial(review, shell, run), icon="person")
            case "below_floor":
                return Button("See what was dropped…", partial(correct, shell, run), icon="search")
            case "no_matches":
                return Button("Search the record yourself…", partial(correct, shell, run), icon="search")
            case "unknown_senator":
                return Button("See what is loaded", partial(shell.show_screen, "record"), icon="record")
        return None

    def _third_level(self) -> QVBoxLayout:
        result, acts = self.result, moments(self.result)
        timeline = partial(Timeline, acts, self.show_ref)
        has_timeline = len(acts) > 1 and result.evidence
        return self.workings(
            Section("Timeline", timeline, opened=len(acts) <= _SHORT_TIMELINE) if has_timeline else None,
            Section("Numbers", partial(workings.numbers, result)) if result.evidence else None,
            Section("The seven tests", partial(workings.seven_tests, result)) if result.checks else None,
        )

    def _add_card(self, layout: QVBoxLayout, card: Card) -> Iterator[None]:
        judgement = self.result.review.judgement if self.result.review else None
        corrections = [c for c in judgement.corrections if c.item_id == card.item_id] if judgement else []
        judged = next((c.effect for c in corrections if c.effect.direction != card.effect), None)
        widget = self.cards[card.item_id] = EvidenceCard(card, judged, self.card_actions)
        layout.addWidget(widget)
        yield from widget.build()

    def _fold(self, copies: list[Card]) -> Section:
        def fill(layout: QVBoxLayout) -> Iterator[None]:
            for copy in copies:
                yield from self._add_card(layout, copy)
            if self._wanted:
                self.show_ref(self._wanted)

        def build() -> QWidget:
            layout = column(gap=GAP)
            holder = boxed(layout)
            Gradual(holder, fill(layout))
            return holder

        others = counted(len(copies), "more item has", "more items have")
        fold = Section(f"{others} the same text, counted once", build)
        self._folds |= dict.fromkeys((copy.item_id for copy in copies), fold)
        return fold
