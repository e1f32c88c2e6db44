"""A promise's result: the answer, the evidence and the details, built in steps so that the window never stalls."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.ui.guide.actions import OTHER_RECORD, entry_button
from app.ui.promise import answer, details
from app.ui.promise.card_buttons import CardButtons
from app.ui.promise.evidence import EvidenceCard, LeadCard, folded
from app.ui.promise.timeline import Timeline, moments
from app.ui.results.ask import Ask
from app.ui.results.base_desk import desk_of
from app.ui.results.frame import Answer, ResultView
from app.ui.results.run import Run
from app.ui.review.bar import correct, review
from app.ui.shell.window import Shell
from app.ui.theme.tokens import GAP, TIGHT
from app.ui.trackers.track_button import TrackButton
from app.ui.widgets.buttons import Button
from app.ui.widgets.grid import Destination
from app.ui.widgets.jobs import GradualBuild, Job
from app.ui.widgets.layout import add, boxed, column
from app.ui.widgets.page import ScrollAnchor, height_in_view, scroll_into_view
from app.ui.widgets.section import Section
from app.ui.widgets.surfaces import divider
from app.ui.widgets.text import Text
from receipts_core.promise.result import Card, PromiseResult
from receipts_core.promise.review.one_click import can_be_corrected
from receipts_core.text.phrases import counted

# A longer timeline starts folded.
_SHORT_TIMELINE = 8
_ABOUT_LEADS = "These were not counted, and the side shown is only a guess."


def _scroll_anchors(heights: dict[str, int], clicked: str) -> dict[str, int]:
    """Cards to scroll to after a revision, with the height for each: the clicked one, those below, those above."""
    at = heights.get(clicked, 0)
    below = sorted((key for key in heights if heights[key] >= at), key=heights.__getitem__)
    above = sorted((key for key in heights if heights[key] < at), key=heights.__getitem__, reverse=True)
    return {key: at if clicked in heights else heights[key] for key in below} | {key: heights[key] for key in above}


class PromiseResultView(ResultView):
    reasoning_beside = True

    def __init__(self, shell: Shell, run: Run) -> None:
        super().__init__(shell, run)
        self.result = PromiseResult.model_validate(run.ending.result)
        self.cards: dict[str, EvidenceCard] = {}
        self._folds: dict[str, Section] = {}
        self._wanted: str | None = None
        self._ask = Ask.of(run.opening)
        self._undo_offer = ""
        self.leads: Section | None = None
        self._filling: list[GradualBuild] = []
        self._opening_bill = Job(self)
        self._opening_bill.failed.connect(shell.toast)
        self.clicks = CardButtons(self, shell, run, self.result)
        self.clicks.revised.connect(self._on_revised)
        tone, icon = answer.tone_and_icon(self.result)
        self.answer = Answer(run, tone, answer.counterargument(self.result), icon=icon)
        self.body.addWidget(self.answer)
        self.building = GradualBuild(self, self._build())

    def show_ref(self, ref: str) -> None:
        self._wanted = ref
        if ref in self._folds:
            self._folds[ref].set_open(True)
        if card := self.cards.get(ref):
            self._wanted = None
            card.setFocus()
            scroll_into_view(card)

    def _on_revised(self, run_id: str, item_id: str) -> None:
        heights = {key: height_in_view(card) for key, card in self.cards.items() if card.isVisible()}
        places = _scroll_anchors(heights, item_id)
        leads_open, was = bool(self.leads and self.leads.is_open), self.result.label
        self.revised.emit(run_id, lambda view: view.restore_position(item_id, places, leads_open, was))

    def restore_position(self, item_id: str, places: dict[str, int], leads_open: bool, was: str) -> None:
        """Scroll to where the last result was, by the first card of `places` that is here, and offer Undo."""
        self.building.finish()
        if self.leads:
            self.leads.set_open(leads_open)
        for filling in self._filling:
            filling.finish()
        self.show()
        kept = next((key for key in places if key in self.cards and not self._is_folded_away(key)), None)
        if kept:
            ScrollAnchor(self.cards[kept], places[kept])
        (self.cards[kept] if kept else self).setFocus()
        label = self.result.label
        self._undo_offer = f"Saved as a revision. The answer is {'still' if was == label else 'now'}: {label}."
        self.shell.toast(self._undo_offer, "Undo", partial(self.clicks.undo, item_id))

    def _is_folded_away(self, item_id: str) -> bool:
        return item_id in self._folds and not self._folds[item_id].is_open

    def hideEvent(self, event: QHideEvent) -> None:
        if self.shell.last_toast.words.text() == self._undo_offer:
            self.shell.last_toast.hide()

    def _check(self, ask: Ask) -> None:
        desk_of(self.shell, self.run).check(ask)

    def _build(self) -> Iterator[None]:
        yield from self._answer_details()
        for heading, groups in folded(self.result.evidence).items():
            cards = column(Text(heading, "heading"))
            cards.setContentsMargins(0, TIGHT, 0, 0)
            self.body.addLayout(cards)
            for first, *copies in groups:
                yield from self._add_card(cards, first)
                if copies:
                    self.cards[first.item_id].body.addWidget(self._fold(copies))
        if self.result.leads:
            self.body.addWidget(self._leads())
        self.body.addLayout(self._folded_details())
        yield
        if self._wanted:
            self.show_ref(self._wanted)

    def _answer_details(self) -> Iterator[None]:
        result, inside = self.result, self.answer.body
        add(inside, answer.caveats_and_coverage(result))
        if result.state != "date_required":
            add(inside, self.next_step_buttons(*self._own_buttons()))
        elif self.is_own:
            add(inside, answer.date_question(self._ask, self._check))
        yield
        # The explanation comes last, since a long one would push the next step off a small screen.
        add(inside, divider() if result.explanation else None)
        for sentence in answer.explanation(result, self.show_ref, self.step_requested.emit):
            add(inside, sentence)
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
            case "ranked" | "gated" | "withheld_low_confidence" if self.result.weight_for or self.result.weight_against:
                return Button("Review and rate this…", partial(review, shell, run), icon="person")
            case "below_floor" | "no_matches":
                return Button("Search the record yourself…", partial(correct, shell, run), icon="search")
            case "unknown_senator" if self.result.sample:
                return Button("Get the real record", partial(shell.show_screen, "record"), "primary", "download")
            case "unknown_senator":
                return Button("See what is loaded", partial(shell.show_screen, "record"), icon="record")
        return None

    def _folded_details(self) -> QVBoxLayout:
        result, acts = self.result, moments(self.result)
        timeline = partial(Timeline, acts, self.show_ref)
        has_timeline = len(acts) > 1 and result.evidence
        return self.folded_sections(
            Section("Timeline", timeline, opened=len(acts) <= _SHORT_TIMELINE) if has_timeline else None,
            Section("Numbers", partial(details.numbers, result)) if result.evidence else None,
            Section("The seven tests", partial(details.seven_tests, result)) if result.checks else None,
        )

    def _add_card(self, layout: QVBoxLayout, card: Card, kind: type[EvidenceCard] = EvidenceCard) -> Iterator[None]:
        judgement = self.result.review.judgement if self.result.review else None
        corrections = [c for c in judgement.corrections if c.item_id == card.item_id] if judgement else []
        judged = next((c.effect for c in corrections if c.effect.direction != card.effect), None)
        clicks = self._clicks if self.is_own else None
        widget = self.cards[card.item_id] = kind(card, judged, self.card_actions, clicks)
        widget.bill_requested.connect(self._open_bill)
        layout.addWidget(widget)
        yield from widget.build()

    def _clicks(self, card: Card) -> list[QWidget]:
        buttons = self.clicks.buttons(card) if can_be_corrected(self.result) else []
        return [*buttons, *filter(None, [entry_button(self.shell, self.run, card)])]

    def _open_bill(self, item_id: str) -> None:
        from app.ui.record.pages import open_destination

        def go(sample_loaded: bool) -> None:
            # The sample's bills have the same numbers as real ones.
            if sample_loaded == self.run.opening.sample:
                open_destination(self.shell, Destination("item", item_id))
            else:
                self.shell.toast(OTHER_RECORD)

        self._opening_bill.start(lambda _: self.shell.workspace.record.manifest.sample, go)

    def _folded(self, title: str, cards: Sequence[Card], kind: type[EvidenceCard], note: str = "") -> Section:
        def fill(layout: QVBoxLayout) -> Iterator[None]:
            for card in cards:
                yield from self._add_card(layout, card, kind)
            if self._wanted:
                self.show_ref(self._wanted)

        def build() -> QWidget:
            layout = column(Text(note, "muted") if note else None, gap=GAP)
            holder = boxed(layout)
            self._filling.append(GradualBuild(holder, fill(layout)))
            return holder

        fold = Section(title, build)
        self._folds |= dict.fromkeys((card.item_id for card in cards), fold)
        return fold

    def _fold(self, copies: list[Card]) -> Section:
        others = counted(len(copies), "more item has", "more items have")
        return self._folded(f"{others} the same text, counted once", copies, EvidenceCard)

    def _leads(self) -> Section:
        result = self.result
        next_step = (
            "Count any that is on the point." if can_be_corrected(result) else "Give the date before counting any."
        )
        note = f"{_ABOUT_LEADS} {next_step}" if self.is_own else _ABOUT_LEADS
        # On an early stop they were left out because of the statement, whatever the reader made of them.
        leads = [lead if result.verdict else lead.model_copy(update={"reason": ""}) for lead in result.leads]
        self.leads = self._folded(f"Leads: {counted(len(leads), 'close vote')}", leads, LeadCard, note)
        self.leads.set_open(result.reading == "NONE")
        return self.leads
