"""The promise desk in the window, through the real pipeline on the sample record."""

import datetime as dt

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from app.ui.promise.evidence import folded
from app.ui.promise.examples import examples
from app.ui.promise.result import PromiseResultView
from app.ui.promise.timeline import moments
from app.ui.results.ask import Ask
from app.ui.results.base_desk import desk_of
from app.ui.results.run import Run
from app.ui.review.bar import ReviewBar
from app.ui.review.evidence_dialogs import FindItemDialog
from app.ui.widgets.buttons import Link
from app.ui.widgets.tally import Tally
from app.ui.widgets.text import LinkedText, MarkedQuote
from receipts_core.errors import ServiceError
from receipts_core.matching.proposals import Effect
from receipts_core.promise.case import Review
from receipts_core.promise.result import PromiseResult
from receipts_core.trace.events import RunFinished
from receipts_core.trace.tracer import final
from receipts_core.workspace.checks.promises import check_promise

INSULIN = Ask("I will cap the cost of insulin at $35 a month", "Inés Montañero")
MEALS = Ask("I will vote for free school meals", "Wilhelmina Roakes")


@pytest.fixture
def altered(qtbot, window):
    """The view of a result with some of its fields changed."""

    def show(view, **changes):
        result = view.result.model_copy(update=changes)
        changed = PromiseResultView(window, Run(window.workspace, view.run.opening, result.as_event(), view.run.events))
        qtbot.addWidget(changed)
        changed.building.finish()
        changed.show()
        return changed

    return show


@pytest.mark.parametrize("example", examples(sample=True), ids=lambda example: example["shows"])
def test_each_sample_example_shows_what_it_says(qloop, workspace, example):
    ending = qloop.run_until_complete(final(check_promise(workspace, example["promise"], example["senator"])))
    assert ending.state == example["state"]


def test_examples_for_a_real_record_name_nobody():
    assert [example for example in examples(sample=False) if "senator" in example] == []


def test_typing_a_promise_gives_a_saved_answer_with_its_receipt(qtbot, screen, answered, workspace, words):
    qtbot.keyClicks(screen.form.statement, INSULIN.text)
    qtbot.keyClicks(screen.form.senator, "montanero")
    view = answered(lambda: qtbot.keyClick(screen.form.statement, Qt.Key.Key_Return))
    result, card = view.result, view.result.evidence[0]
    assert result.verdict == "KEPT"
    for sentence in (result.headline, result.coverage, result.next_step, *result.caveats, "Sample data"):
        assert sentence in words(view.answer)
    shown = view.cards[card.item_id]
    assert card.act in words(shown)
    assert shown.findChild(MarkedQuote).marked == [card.quote]
    assert "Harbor: " in shown.findChild(Tally).accessibleName()
    assert view.findChildren(Link) == []
    assert workspace.runs.trace(result.run_id).ending.headline == result.headline


def test_an_example_runs_at_a_click_and_new_check_brings_the_examples_back(qtbot, screen, answered, words, press):
    qtbot.waitUntil(lambda: INSULIN.text in words(screen.examples))
    answered(lambda: press(screen, f"“{INSULIN.text}”"))
    assert screen.form.ask == INSULIN
    assert not screen.examples.isVisible()
    press(screen, "New check")
    assert (screen.form.ask, screen.view.isHidden(), screen.examples.isVisible()) == (Ask(""), True, True)


def test_names_are_completed_as_they_are_typed(qtbot, screen):
    qtbot.keyClicks(screen.form.senator, "lark")
    names = screen.form.senator.matches.stringList
    qtbot.waitUntil(lambda: [name.split(" (")[0] for name in names()] == ["Imogen Larkspur", "Tobias Larkspur"])


def test_a_shared_surname_asks_which(qtbot, screen, answered, words, press):
    screen.check(Ask("I will require photo ID to vote", "Larkspur"))
    qtbot.waitUntil(lambda: "Which do you mean?" in words(screen))
    assert screen.view.isHidden()
    tobias = next(line for line in words(screen.form).splitlines() if line.startswith("Tobias"))
    assert answered(lambda: press(screen, tobias)).result.senator.name == "Tobias Larkspur"


@pytest.mark.parametrize(
    ("ask", "sentence"),
    [
        (Ask("", "Fernsby"), "Type the promise"),
        (Ask(MEALS.text), "Say which senator"),
        (Ask(MEALS.text, "Fernsby", "the other day"), "YYYY-MM-DD"),
        (Ask("word " * 2000, "Fernsby"), "2,000"),
    ],
)
def test_bad_input_is_one_sentence_and_what_was_typed_stays(qtbot, screen, words, ask, sentence):
    screen.check(ask)
    qtbot.waitUntil(lambda: sentence in words(screen.form), timeout=30_000)
    assert screen.form.ask.text == ask.text.strip()
    assert screen.view.isHidden()


def test_an_accusation_is_never_shown_without_the_senators_side(check, altered, words):
    view = check(MEALS)
    assert view.result.awaits_review
    assert "has not been stated yet" in words(view.answer)
    review = Review(reviewer="Ada Quill", by="person", office_reply="We stand by the vote.")
    published = altered(view, state="decided", verdict="BROKE", counterargument="It was a cloture vote.", review=review)
    assert "It was a cloture vote." in words(published.answer)
    assert "We stand by the vote." in words(published.answer)


def test_a_deadline_asks_for_the_date_and_goes_on(screen, check, answered, press):
    view = check(Ask("I will raise the minimum wage within 100 days", "Fernsby"))
    assert view.result.state == "date_required"
    view.findChild(QLineEdit).setText("3 January 2023")
    dated = answered(lambda: press(view, "Check with this date")).result
    assert dated.promise.date == dt.date(2023, 1, 3)
    assert dated.state != "date_required"


def test_other_promises_are_offered_one_by_one(check, answered, press):
    view = check(Ask("I will raise the minimum wage. I will cap overdraft fees.", "Fernsby"))
    [other] = view.result.other_promises
    assert answered(lambda: press(view, f"“{other}”")).result.promise.text == other


def test_an_error_has_no_evidence_and_offers_to_try_again(check, answered, words, press, monkeypatch):
    def down(*_):
        raise ServiceError("The index is down.")

    with monkeypatch.context() as broken:
        broken.setattr("receipts_core.promise.pipeline.Search", down)
        view = check(INSULIN)
    assert "The index is down." in words(view)
    assert "Check offline" in words(view)
    assert view.cards == {}
    assert answered(lambda: press(view, "Try again")).result.verdict == "KEPT"


def test_the_answer_leads_on_to_export(qtbot, screen, check, press):
    press(check(INSULIN), "Review and share")
    bar = screen.findChild(ReviewBar)
    qtbot.waitUntil(lambda: screen.page.verticalScrollBar().value() > 0 and not bar.visibleRegion().isEmpty())


def test_tab_goes_through_the_answer_then_its_evidence_then_export(qtbot, window, screen, check):
    with qtbot.waitActive(window):
        window.activateWindow()
    check(INSULIN)
    visited = []
    for _ in range(60):
        qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
        visited.append(window.focusWidget().accessibleName())
    stops = ["Check", "Run again", "Show the step behind this", "Full trace", "Export", "Reasoning"]
    assert sorted(stops, key=visited.index) == stops


def test_a_sentence_leads_to_its_card(qtbot, window, check):
    with qtbot.waitActive(window):
        window.activateWindow()
    view = check(INSULIN)
    view.answer.findChild(LinkedText).linkActivated.emit("0")
    assert view.cards[view.result.explanation[0].item_ids[0]].hasFocus()


def test_copies_of_a_text_are_folded_unless_they_point_the_other_way(qtbot, check, altered, words):
    view = check(INSULIN)
    card = view.result.evidence[0]
    copy = card.model_copy(update={"item_id": "copy"})
    contrary = card.model_copy(update={"item_id": "contrary", "alignment": "INCONSISTENT"})
    assert list(folded([card, copy, contrary]).values()) == [[[card, copy]], [[contrary]]]
    shown = altered(view, evidence=(card, copy, contrary))
    assert set(shown.cards) == {card.item_id, "contrary"}
    shown.show_ref("copy")
    qtbot.waitUntil(lambda: "copy" in shown.cards)


def test_a_card_shows_a_disagreement_and_names_the_site_that_a_link_really_goes_to(check, altered, words):
    view = check(INSULIN)
    second = Effect(direction="HINDER", reason="It lifts the cap.")
    changes = {"flags": ("readers_disagree",), "second_effect": second, "url": "https://www.example.org/congress.gov"}
    shown = words(altered(view, evidence=(view.result.evidence[0].model_copy(update=changes),)))
    assert "the text runs counter to the position. It lifts the cap." in shown
    assert "Text on example.org" in shown


def test_the_timeline_is_in_order_and_places_the_promise(check):
    result = check(Ask(INSULIN.text, INSULIN.senator, "2023-01-03")).result
    acts = moments(result)
    assert [act.day for act in acts] == sorted(act.day for act in acts)
    assert acts[0].card is None
    assert result.evidence[0].governing_vote.date in [act.day for act in acts if act.counts]


def test_numbers_wait_at_the_third_level(qtbot, check, words, press):
    view = check(INSULIN)
    confidence = f"{view.result.confidence:.2f}"
    assert confidence not in words(view)
    for section in ("Numbers", "The seven tests"):
        press(view, section)
    qtbot.waitUntil(lambda: confidence in words(view) and "Same subject: " in words(view))


def test_a_saved_result_reopens_and_can_be_asked_again(qtbot, window, screen, check):
    ask = Ask(INSULIN.text, INSULIN.senator, "2023-01-03", "A speech")
    live = check(ask).result
    saved = window.show_screen("run").view
    with qtbot.waitSignal(saved.finished):
        window.open_run(live.run_id)
    assert PromiseResult.model_validate(next(saved.run.of(RunFinished)).result) == saved.result.result == live
    desk_of(window, saved.run).ask_again(saved.run)
    assert (window.current, screen.form.ask) == ("promises", ask)


@pytest.mark.parametrize("state", ["below_floor", "no_matches"])
def test_an_empty_answer_leads_on_to_the_record(window, check, altered, press, state):
    press(altered(check(INSULIN), state=state, evidence=(), explanation=()), "Search the record yourself…")
    assert window.findChild(FindItemDialog).isVisible()
