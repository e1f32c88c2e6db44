"""A checked reference list: what needs attention first, each entry beside its record."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QWidget

from app.ui.results.frame import Answer, ResultView
from app.ui.results.run import Run
from app.ui.shell.window import Shell
from app.ui.theme.tokens import GAP, ROOM, TIGHT, Tone
from app.ui.widgets.buttons import Button, Link
from app.ui.widgets.jobs import GradualBuild
from app.ui.widgets.layout import STRETCH, Flow, add, boxed, clear, column, row
from app.ui.widgets.page import scroll_into_view
from app.ui.widgets.section import Section
from app.ui.widgets.surfaces import Badge, Card, Chip, Notice
from app.ui.widgets.text import Text, shortened
from receipts_core.briefing.citations.result import (
    FIELDS,
    OUTCOMES,
    Agreement,
    CheckedReference,
    CitationsResult,
    Outcome,
    link_to,
)
from receipts_core.briefing.citations.wording import RETRACTED
from receipts_core.text.phrases import capitalized

# In the order in which they are listed. "Not found" is not proof of anything, so it is not red.
_STYLES: dict[Outcome, tuple[Tone, str]] = {
    "not_found": ("caution", "search"),
    "wrong_details": ("caution", "edit"),
    "could_not_look_up": ("neutral", "question"),
    "matches": ("good", "check"),
}
_TONES: dict[Agreement, Tone] = {"agrees": "good", "differs": "bad", "unconfirmed": "neutral"}
_CARDS_AT_A_TIME = 40
_LONGEST_SHOWN = 900


class CitationsResultView(ResultView):
    def __init__(self, shell: Shell, run: Run) -> None:
        super().__init__(shell, run)
        result = CitationsResult.model_validate(run.ending.result)
        self._findings = sorted(result.references, key=lambda f: (list(_STYLES).index(f.outcome), not f.warnings))
        self._waiting: list[CheckedReference] = []
        self.cards: dict[str, Card] = {}
        self._list, self._building = column(), GradualBuild(self, ())
        self._more = Button("Show more", self._show_more)
        self._filters = QButtonGroup(self)
        filters = [self._filter(f"All {len(self._findings):,}", None)]
        filters += [self._filter(f"{OUTCOMES[o]} {n:,}", o) for o in _STYLES if (n := result.counts[o])]
        retracted = any(RETRACTED in finding.warnings for finding in self._findings)
        tone = "caution" if retracted else _STYLES[self._findings[0].outcome][0] if self._findings else "neutral"
        answer = Answer(run, tone, Text(result.coverage, "muted"), self.next_step_buttons())
        add(self.body, answer, Flow(*filters), self._list, row(self._more, STRETCH), self.folded_sections())
        filters[0].click()

    def show_ref(self, ref: str) -> None:
        self._building.finish()
        if ref not in self.cards and (finding := next((f for f in self._findings if f.ref == ref), None)):
            self._waiting = [other for other in self._waiting if other is not finding]
            self._list.insertWidget(0, self._card(finding))
        if ref in self.cards:
            scroll_into_view(self.cards[ref])

    def _filter(self, words: str, outcome: Outcome | None) -> Button:
        button = Button(words, partial(self._show_only, outcome))
        button.setCheckable(True)
        self._filters.addButton(button)
        return button

    def _show_only(self, outcome: Outcome | None) -> None:
        self._building.stop()
        self._building = GradualBuild(self, ())
        clear(self._list)
        self.cards.clear()
        self._waiting = [finding for finding in self._findings if outcome in (None, finding.outcome)]
        self._show_more()

    def _show_more(self) -> None:
        self._building.finish()
        batch, self._waiting = self._waiting[:_CARDS_AT_A_TIME], self._waiting[_CARDS_AT_A_TIME:]

        def steps() -> Iterator[None]:
            for finding in batch:
                self._list.addWidget(self._card(finding))
                yield

        self._building = GradualBuild(self, steps())
        self._more.setVisible(bool(self._waiting))

    def _card(self, finding: CheckedReference) -> Card:
        url = link_to(finding.record) if finding.record and not self.run.opening.sample else None
        step, *corrections = self.card_actions(finding.ref)
        build = partial(_comparison, finding)
        card = self.cards[finding.ref] = Card(
            row(Badge(OUTCOMES[finding.outcome], *_STYLES[finding.outcome]), Text(finding.reason, "muted")),
            Text(f"{finding.number}. {shortened(finding.text, _LONGEST_SHOWN)}"),
            *(Notice(warning, "bad" if warning == RETRACTED else "neutral") for warning in finding.warnings),
            Section("Field by field", build, opened=bool(finding.wrong)) if finding.fields else None,
            Flow(Link("Open the work", url) if url else None, step, *(corrections if finding.record else []), gap=ROOM),
        )
        card.setAccessibleName(f"Reference {finding.number}: {OUTCOMES[finding.outcome]}")
        return card


def _comparison(finding: CheckedReference) -> QWidget:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(ROOM)
    grid.setVerticalSpacing(GAP)
    for place, heading in ((1, "As cited"), (2, f"In {finding.catalogue}")):
        grid.addWidget(Text(heading, "caption"), 0, place)
        grid.setColumnStretch(place, 1)
    for line, check in enumerate(finding.fields, start=1):
        name = FIELDS[check.field]
        note = Text(check.note, "small") if check.note and check.cited else None
        cited = Text(check.cited or "—", "strong" if check.agreement == "differs" else "body")
        grid.addWidget(Text(capitalized(name), "muted", wrap=False), line, 0, Qt.AlignmentFlag.AlignTop)
        grid.addLayout(column(cited, note, STRETCH, gap=TIGHT // 2), line, 1)
        grid.addLayout(column(Text(check.recorded or "—"), STRETCH, gap=0), line, 2)
        if check.cited:
            chip = Chip(check.agreement.capitalize(), _TONES[check.agreement])
            grid.addWidget(chip, line, 3, Qt.AlignmentFlag.AlignTop)
    return boxed(grid)
