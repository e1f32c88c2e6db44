"""Cards, leads and the vote guide in the window, through the real pipeline."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget

from app.ui.guide.vote_entries import EntriesOnVote
from app.ui.pickers.senator import GET_THE_RECORD
from app.ui.promise.evidence import ProvisionalCard
from app.ui.record.pages import open_destination
from app.ui.results.ask import Ask
from app.ui.widgets.grid import Destination
from app.ui.widgets.page import height_in_view
from app.ui.widgets.text import LinkedText
from receipts_core.promise import pipeline
from receipts_core.record.guide.entry import read_entries
from receipts_core.workspace.own_guide import own_entries
from receipts_core.workspace.readers.matching import warm_up
from tests.review.scenes import REVIEWER, accusation, sign

MEALS = "s114-118"
PROMISE = Ask("I will vote for free school meals", "Noor Elderbank")
CREDIT = Ask("I secured free school meals for our kids", "Noor Elderbank")


@pytest.fixture
def own(home):
    return home.prepare().guide(sample=True)


def test_a_card_is_headed_by_its_name_with_the_guide_marked_beside_the_quote(check, words):
    view = check(PROMISE)
    card, shown = view.result.evidence[0], words(view.cards[MEALS])
    assert shown.startswith(card.name)
    assert f"A Yea was for {card.guide.yea}. (Vote guide, written by a model.)" in shown
    assert card.passage in shown


def test_a_provision_of_a_shell_links_to_its_bill_and_never_shows_the_old_title(
    real, qtbot, window, check, shows, words
):
    view = check(Ask("I will vote for military aid to Ukraine", "Murkowski"))
    card = view.cards["hr815-118#ukraine-aid"]
    assert words(card).startswith("Military aid to Ukraine, in H.R. 815")
    assert card.card.title not in words(view)
    card.findChild(LinkedText).linkActivated.emit("0")
    shows(window, "H.R. 815 · 118th Congress")


def test_an_amendment_links_to_the_bill_that_it_would_amend(real, window, check, shows):
    view = check(Ask("I will not cut Medicaid", "Hawley"))
    card = next(card for card in view.cards.values() if card.card.kind == "amendment" and card.card.weight)
    card.findChild(LinkedText).linkActivated.emit("0")
    shows(window, f"{card.card.label.partition(' to ')[2]} · 119th Congress")


def test_a_sample_bill_never_opens_the_real_bill_with_its_number(request, workspace, window, check, shows):
    view = check(PROMISE)
    request.getfixturevalue("real")
    workspace.reload_record()
    view.cards[MEALS].findChild(LinkedText).linkActivated.emit("0")
    shows(window, "is not the one that is loaded")
    assert window.current == "promises"


def test_two_subjects_of_one_bill_are_told_apart_and_not_said_twice(real, check, words):
    view = check(Ask("I will protect access to IVF", "Cruz"))
    headings = [words(card).splitlines()[0] for card in view.cards.values() if card.card.label == "S. 4445"]
    assert len(set(headings)) == len(headings) == 2
    assert words(view.answer).count("Cruz voted against advancing") == 1
    assert any("less than the sum of the acts" in getattr(event, "text", "") for event in view.run.events)


def test_what_was_found_is_shown_while_it_is_being_read(qtbot, screen, words, monkeypatch):
    read, may_read = pipeline.read_relevance, threading.Event()

    async def slowly(*arguments):
        may_read.wait(30)
        return await read(*arguments)

    monkeypatch.setattr(pipeline, "read_relevance", slowly)
    screen.check(PROMISE)
    qtbot.waitUntil(lambda: bool(screen.findChildren(ProvisionalCard)), timeout=30_000)
    shown = words(screen.findChild(ProvisionalCard))
    with qtbot.waitSignal(screen.view.finished, timeout=30_000):
        may_read.set()
    assert ("S. 114" in shown, "Voted Yea" in shown, "the position" in shown) == (True, True, False)
    assert "Being read…" not in words(screen)


def test_a_lead_is_counted_in_place_and_the_name_is_asked_once(qtbot, window, screen, check, answered, press, dialog):
    view = check(CREDIT)
    assert view.leads.is_open
    qtbot.waitUntil(lambda: MEALS in view.cards and not view._filling[0].isActive())
    qtbot.wait(100)
    bar = screen.page.verticalScrollBar()
    bar.setValue(bar.value() + height_in_view(view.cards[MEALS]) - 200)
    press(view.cards[MEALS], "Count for the position")
    asking = dialog(window)
    asking.name.setText(REVIEWER)
    counted = answered(lambda: press(asking, "Save revision"))
    assert (window.current, counted.run.opening.reader) == ("promises", REVIEWER)
    assert counted.cards[MEALS].card.alignment == "CONSISTENT"
    qtbot.waitUntil(lambda: height_in_view(counted.cards[MEALS]) == 200)
    flipped = answered(lambda: press(counted.cards[MEALS], "Flip: count against the position"))
    assert flipped.cards[MEALS].card.alignment == "INCONSISTENT"
    assert answered(lambda: press(window.last_toast, "Undo")).result.evidence == counted.result.evidence
    press(screen, "New check")
    assert window.last_toast.isHidden()


def test_leads_are_folded_under_an_answer_that_decides(real, check):
    view = check(Ask("I will vote for the Laken Riley Act", "Fetterman"))
    assert (view.result.verdict, view.leads.is_open) == ("KEPT", False)


def test_a_lead_waits_for_the_date(qtbot, screen, check, shows, words):
    view = check(Ask(f"{PROMISE.text} within 100 days", PROMISE.senator))
    shows(view, "Correct the guide…")
    assert "Give the date before counting any." in words(view)
    assert "Count for the position" not in words(screen)
    assert "Add a missed item…" not in words(screen)


def test_add_a_missed_item_opens_on_the_leads_of_an_early_stop(window, screen, check, press, dialog):
    view = check(CREDIT)
    press(screen, "Add a missed item…")
    assert dialog(window).findChild(QListWidget).item(0).text().startswith(view.result.leads[0].name)


def test_a_click_that_would_void_a_signature_asks_first(window, workspace, shows, press, dialog):
    signed = sign(workspace, accusation(workspace))["run_id"]
    window.open_run(signed)
    shows(window, "Set aside")
    press(window, "Set aside")
    assert f"voids the review signed by {REVIEWER}" in dialog(window).text()
    assert workspace.runs.latest_id(signed) == signed


@pytest.mark.parametrize(
    "question",
    ["Did Roakes keep her promise to vote for free school meals?", "Roakes promised to vote for free school meals"],
)
def test_a_question_fills_in_the_senator_over_the_last_one(screen, check, answered, question):
    assert check(Ask(question.replace("Roakes", "Elderbank"))).result.verdict == "KEPT"
    screen.form.statement.setPlainText(question)
    assert answered(screen.submit).result.senator.name == "Wilhelmina Roakes"
    assert screen.form.senator.text() == "Roakes"


def test_a_real_senator_on_the_sample_leads_to_the_real_record(window, screen, check, answered, press):
    check(PROMISE)
    screen.form.statement.setPlainText("Did Hawley keep his promise not to cut Medicaid?")
    view = answered(screen.submit)
    assert view.result.label == "Load the real record"
    press(view, "Get the real record")
    assert window.current == "record"


def test_the_picker_offers_the_real_record_and_keeps_what_was_typed(qtbot, window, screen):
    picker = screen.form.senator
    with qtbot.waitActive(window):
        window.activateWindow()
    picker.setFocus()
    qtbot.keyClicks(picker, "Hawley")
    qtbot.waitUntil(lambda: picker.matches.stringList() == [GET_THE_RECORD])
    popup = picker.completer().popup()
    qtbot.mouseClick(
        popup.viewport(), Qt.MouseButton.LeftButton, pos=popup.visualRect(popup.model().index(0, 0)).center()
    )
    assert (window.current, picker.text()) == ("record", "Hawley")


def test_an_entry_is_corrected_from_its_card(window, check, answered, own, press, dialog, shows, words):
    view = check(PROMISE)
    press(view.cards[MEALS], "Correct the guide…")
    editor = dialog(window)
    editor.name.setText(REVIEWER)
    editor.yea.setPlainText("<b>feeding</b> every student")
    editor.passage.setText("abolishes lunch")
    press(editor, "Save entry")
    shows(editor, "“abolishes lunch” is not in the titles or summary of S. 114")
    editor.picker.view.setFocus()
    editor.picker.select(editor.picker.view.toPlainText().index("rovides free"), len("rovides free scho"))
    assert editor.passage.text() == "provides free school"
    press(editor, "Save entry")
    shows(window, "Entry saved.")
    again = answered(lambda: press(window.last_toast, "Check again"))
    assert f"A Yea was for <b>feeding</b> every student. (Vote guide, written by {REVIEWER}.)" in words(again)


def test_a_votes_page_shows_withdraws_and_adds_entries(window, workspace, own, press, dialog, shows):
    workspace.change_settings(reviewer=REVIEWER)
    open_destination(window, Destination("vote", "s118-1-5"))
    shows(window, "providing free school meals to every public school student")
    press(window.findChild(EntriesOnVote), "Correct…")
    press(dialog(window), "Withdraw it")
    shows(window, f"Withdrawn by {REVIEWER}.")
    press(window, "Add an entry…")
    editor = dialog(window)
    editor.topic.setText("lunch")
    editor.yea.setPlainText("free lunches")
    editor.nay.setPlainText("paid lunches")
    press(editor, "Save entry")
    shows(window, f"Written by {REVIEWER}.")
    assert [(entry.id, entry.withdrawn) for entry in read_entries(own)] == [(MEALS, True), (f"{MEALS}#lunch", False)]


def test_a_dropped_file_is_merged_and_a_clash_is_settled(window, workspace, own, tmp_path, press, shows):
    own_entries.save_entry(workspace, "Bo Reed", MEALS, {"yea": "free lunches"})
    own_entries.export_guide(workspace, tmp_path / "desk.toml")
    own_entries.save_entry(workspace, REVIEWER, MEALS, {"yea": "feeding every student"})
    window.open_files([tmp_path / "desk.toml"])
    shows(window, "Yea, theirs\nfree lunches")
    press(window, "Use theirs")
    shows(window, "Took the other file's side on 1 entry.")
    assert read_entries(own)[0].written_by == "Bo Reed"


def test_a_bad_guide_file_gets_one_sentence_and_no_verdict(qtbot, window, workspace, screen, own, words, shows):
    own.write_text("[[entries]]\nid = 'x'\n")
    warm_up(workspace)
    screen.check(PROMISE)
    qtbot.waitUntil(lambda: "sample-guide.toml cannot be used: in entry 1" in words(screen.form), timeout=30_000)
    assert screen.view.isHidden()
    open_destination(window, Destination("vote", "s118-1-5"))
    shows(window, "Every position")
    shows(window, "sample-guide.toml cannot be used")
