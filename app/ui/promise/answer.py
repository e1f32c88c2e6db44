"""The top of a promise's result: one sentence, its caveats, and what to do next. It has no statistics."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from app.ui.results.ask import Ask
from app.ui.theme.current import scaled
from app.ui.theme.tokens import Tone
from app.ui.widgets.buttons import Button, ChoiceCard
from app.ui.widgets.inputs import date_field
from app.ui.widgets.layout import STRETCH, Part, notes, row
from app.ui.widgets.surfaces import Notice
from app.ui.widgets.text import LinkedText, Text
from receipts_core.promise.result import PromiseResult
from receipts_core.promise.whole_senate.result import SenateResult

_ICONS = {
    "ranked": "scales",
    "withheld_review": "reader",
    "gated": "dash",
    "procedural_switch": "dash",
    "no_matches": "search",
    "below_floor": "search",
    "date_required": "history",
    "unknown_senator": "person",
    "rate_limited": "history",
}


Check = Callable[[Ask], object]


def tone_and_icon(result: PromiseResult) -> tuple[Tone, str | None]:
    """The colour and icon of the answer's badge. Only a verdict that may be published is green or orange."""
    verdicts: dict[str | None, Tone] = {"KEPT": "good", "BROKE": "bad"}
    waiting = result.state in ("withheld_review", "error", "rate_limited")
    return verdicts.get(result.verdict, "caution" if waiting else "neutral"), _ICONS.get(result.state)


def counterargument(result: PromiseResult) -> Part:
    reply = result.review.office_reply if result.review else None
    below = [Text("Reply from the senator's office", "strong"), Text(reply)] if reply else []
    if result.counterargument or reply:
        words = result.counterargument or "None has been written."
        return Notice(words, "neutral", *below, title="The senator's strongest counterargument", icon="scales")
    if result.reading == "BROKE":
        words = "The senator's side has not been stated yet, and nothing here may be published as a verdict without it."
        return Notice(words, "caution", icon="scales")
    return None


def explanation(
    result: PromiseResult, show_card: Callable[[str], None], show_step: Callable[[str], None]
) -> Iterator[Part]:
    labels = {card.item_id: card.label for card in result.evidence}
    # Two subjects of one bill have a card each, and the same sentence.
    cited: dict[str, tuple[str, ...]] = {}
    for sentence in result.explanation:
        cited.setdefault(sentence.text, sentence.item_ids)
    for text, refs in cited.items():
        line = LinkedText(text, {ref: labels[ref] for ref in refs if ref in labels} | {text: "step"})
        line.followed.connect(lambda ref: show_card(ref) if ref in labels else show_step(ref))
        yield line


def caveats_and_coverage(result: PromiseResult | SenateResult) -> Part:
    # The goal comes first, so that a misread promise is seen before its answer is believed.
    read = {"Position": result.goal or "", "Bear in mind": " ".join(result.caveats)}
    return notes(read | {"Coverage": result.coverage, "Next": result.next_step})


def date_question(ask: Ask, check: Check) -> Part:
    day = date_field()
    day.setAccessibleName("Date of the promise")
    day.setMaximumWidth(scaled(160))
    again = Button("Check with this date", lambda: check(replace(ask, date=day.text())))
    day.returnPressed.connect(again.click)
    return row(day, again, STRETCH)


def other_promises(result: PromiseResult | SenateResult, ask: Ask, check: Check) -> Iterator[QWidget]:
    if result.other_promises:
        yield Text("Also in this statement", "heading")
    for other in result.other_promises:
        yield ChoiceCard(f"“{other}”", "Check this one", partial(check, replace(ask, text=other)))
