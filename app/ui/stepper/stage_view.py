"""One stage of a run: what went in, what became of each item and why, and what was decided."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from app.ui.theme.tokens import GAP, TIGHT, Tone
from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import STRETCH, add, boxed, column, row
from app.ui.widgets.page import Pane
from app.ui.widgets.surfaces import Card, Chip
from app.ui.widgets.text import Text, shortened
from receipts_core.review.stages import Fate, Outcome, Stage
from receipts_core.text.phrases import counted

# A long report has hundreds of claims, and building a card for each would stall the window.
_MOST_SHOWN = 40
_LONGEST = 600
_TONES: dict[Fate, Tone] = {"Stays in": "good", "Set aside": "caution"}


class StageView(Pane):
    def __init__(self, show_step: Callable[[int], object]) -> None:
        super().__init__()
        self.setAccessibleName("What this stage did")
        self._show_step = show_step

    def show_stage(self, stage: Stage, place: str, ref: str | None = None) -> None:
        """Show a stage under the caption `place`, with the card for the item `ref` first."""
        steps = Button(
            counted(len(stage.steps), "step"), partial(self._show_step, stage.steps[0].number), "link", "steps"
        )
        body = column(
            column(row(Text(place, "caption"), steps), Text(shortened(stage.decision, _LONGEST), "heading"), gap=0),
            gap=GAP,
        )
        outcomes = sorted(stage.outcomes, key=lambda outcome: outcome.ref != ref)
        facts = (
            column(Text(name, "caption"), Text(shortened(words, _LONGEST)), gap=0) for name, words in stage.went_in
        )
        notes = (Text(shortened(note, _LONGEST)) for note in stage.notes[:_MOST_SHOWN])
        if stage.went_in:
            add(body, Card(Text("What went in", "strong"), *facts, gap=TIGHT + 2))
        if stage.notes:
            add(body, Card(Text("Reasoning" if stage.numbered else "Bear in mind", "strong"), *notes, gap=TIGHT + 2))
        add(body, *map(self._card, outcomes[:_MOST_SHOWN]))
        if more := len(outcomes[_MOST_SHOWN:]) + len(stage.notes[_MOST_SHOWN:]):
            add(body, Text(f"{more:,} more are under Every step.", "muted"))
        add(body, STRETCH)
        self.set_content(boxed(body))

    def _card(self, outcome: Outcome) -> QWidget:
        name, reasons = (outcome.name, outcome.reasons) if outcome.name else (outcome.reasons[0], outcome.reasons[1:])
        fate = Chip(outcome.fate, _TONES.get(outcome.fate, "neutral")) if outcome.fate else None
        step = Button(f"Step {outcome.step}", partial(self._show_step, outcome.step), "link")
        top = row(fate, title := Text(shortened(name, 160), "strong" if outcome.name else "body"), step)
        top.setStretchFactor(title, 1)
        why = (Text(shortened(reason, _LONGEST)) for reason in reasons[:_MOST_SHOWN])
        quote = Text(f"“{shortened(outcome.quote, _LONGEST)}”", "muted") if outcome.quote not in outcome.name else None
        return Card(top, *why, quote, gap=TIGHT)
