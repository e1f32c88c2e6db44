"""Reviewing in the window, with no keys."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel, QMessageBox, QPushButton

from app.ui.pickers import quote as quote_picker
from app.ui.pickers.quote import QuotePicker
from app.ui.results.run import Run
from app.ui.review.bar import ReviewBar
from app.ui.review.correction import CorrectionDialog, SignOffDialog
from app.ui.review.signers import SignerNotice
from app.ui.shell.window import Shell
from app.ui.widgets.jobs import stop_all
from app.ui.widgets.surfaces import Notice
from app.ui.widgets.text import LinkedText
from receipts_core.disk.home import Home
from receipts_core.trace.events import Proposed
from receipts_core.workspace.checks.briefings import check_sample
from receipts_core.workspace.saved import reviews
from receipts_core.workspace.saved.reviews import export_run, page_of
from receipts_core.workspace.saved.verification import import_runs, verify_runs
from receipts_core.workspace.workspace import Workspace
from tests.review.forger import ADDED, chained, steps_of
from tests.review.scenes import (
    COUNTER,
    EDITS,
    ITEM,
    PROMISE,
    REVIEWER,
    SOURCE,
    accusation,
    finish,
    later_rules,
    sign,
    tamper,
)


@pytest.fixture
def editor(qtbot, tmp_path):
    """Another laptop, with an empty home."""
    with Workspace(Home(tmp_path / "editor")) as workspace:
        window = Shell(workspace)
        qtbot.addWidget(window)
        window.show()
        yield window
        stop_all()


def bar_of(window):
    return next(bar for bar in window.findChildren(ReviewBar) if bar.isVisible())


def pass_every_test(walk):
    for line in walk.tests.lines.values():
        line.yes.click()


def test_an_accusation_is_signed_sent_stepped_through_and_verified(
    qtbot, window, editor, workspace, press, shows, dialog, words, tmp_path
):
    accusation(workspace)
    history = window.show_screen("history")
    history.tabs.setCurrentIndex(1)
    shows(history, "nobody has reviewed this yet")
    press(history, "Open")
    shows(window, "Review and sign…")
    press(window, "Review and sign…")
    walk = dialog(window)
    walk.name.setText(REVIEWER)
    pass_every_test(walk)
    press(walk, "Sign")
    assert "an accusation needs both" in words(walk)
    walk.date.setText("3 January 2023")
    walk.said_at.setText(SOURCE)
    walk.side.counterargument.clear()
    assert "Write the counterargument" in words(walk)
    press(walk, "Add a draft")
    walk.side.counterargument.appendPlainText(COUNTER)
    press(walk, "Sign")
    shows(window, "Review and share")
    shows(window, "broke this promise")
    shows(window, "Revisions")
    assert COUNTER in words(window)
    bar_of(window).export(tmp_path / "sent.receipt")
    shows(window, "Saved sent.receipt.")
    shows(window.show_screen("history"), "Nothing awaits review")

    editor.open_files([tmp_path / "sent.receipt"])
    shows(editor, "Verified. Added to History.")
    shows(editor, "Review and share")
    assert "broke this promise" in words(editor)
    shows(editor, "Show the step behind this")
    press(editor, "Show the step behind this")
    stepper = editor.show_screen("stepper")
    shows(stepper, "Stage ")
    stepper.levels.setCurrentIndex(1)
    shows(stepper, "A proposed reading")
    assert "Quote" in stepper.raw.values.toPlainText()
    qtbot.keyClick(stepper.raw.steps, Qt.Key.Key_Home)
    assert "The question" in stepper.raw.place.text()
    seen = []
    for _ in range(stepper.raw.steps.count()):
        qtbot.keyClick(stepper.raw.steps, Qt.Key.Key_Down)
        seen.append(stepper.raw.sentence.text())
    assert f"Signed by {REVIEWER}, with all seven tests passed." in seen
    assert seen[-1].startswith("Broke.")
    editor.activateWindow()
    qtbot.waitUntil(editor.isActiveWindow)
    qtbot.keyClick(stepper.raw.steps, Qt.Key.Key_Left)
    assert stepper.raw.sentence.text() == "Explaining the result"
    press(stepper, "Back")
    press(editor, "Verify")
    assert "It agrees with the loaded record." in words(dialog(editor))


@pytest.mark.parametrize("edit", EDITS)
def test_an_edited_receipt_is_not_imported_and_leads_to_the_step(
    editor, workspace, press, dialog, words, tmp_path, edit
):
    signed = sign(workspace, accusation(workspace))["run_id"]
    export_run(workspace, signed, path := tmp_path / "sent.receipt")
    step = tamper(path, signed, edit)
    editor.open_files([path])
    found = dialog(editor)
    assert f"Not verified: step {step} of run {signed}" in words(found)
    assert "Import anyway" not in words(found)
    press(found, f"Step {step}")
    assert f"The hash chain breaks at step {step}." in words(editor)
    assert f"Step {step} of" in words(editor)
    assert editor.workspace.runs.latest_id(signed) == signed
    assert editor.show_screen("history").table.rows.entries == []


def test_a_receipt_that_is_imported_anyway_stays_marked(editor, workspace, press, dialog, shows, tmp_path):
    run_id = accusation(workspace)
    export_run(workspace, run_id, path := tmp_path / "sent.receipt")
    tamper(path, run_id, EDITS[0], rechain=True)
    editor.open_files([path])
    press(dialog(editor), "Import anyway, marked as not verified")
    shows(editor, "The Senate record contradicts this result")


def test_a_sentence_of_the_explanation_leads_to_its_step(qtbot, window, workspace, shows):
    window.open_run(accusation(workspace))
    shows(window, "Review this now…")
    qtbot.waitUntil(lambda: window.findChild(LinkedText) is not None)
    sentence = window.findChild(LinkedText)
    sentence.linkActivated.emit("1")
    shows(window, "Stage 10 of 10")
    assert window.show_screen("stepper").raw.sentence.text() == sentence.text()


def test_a_date_that_changes_the_evidence_clears_the_answers(window, workspace, press, shows, dialog, words):
    window.open_run(accusation(workspace))
    shows(window, "Review this now…")
    press(window, "Review this now…")
    walk = dialog(window)
    pass_every_test(walk)
    walk.reject()
    question = dialog(window)
    assert isinstance(question, QMessageBox)
    press(question, "Cancel")
    walk.date.setText("2026-12-01")
    assert [test.passed for test in walk.tests.answers] == [None] * 7


def test_correcting_a_card_voids_the_signature_and_the_two_can_be_compared(window, workspace, press, shows, dialog):
    window.open_run(sign(workspace, accusation(workspace))["run_id"])
    shows(window, "Correct…")
    press(window, "Correct…")
    reading = dialog(window)
    assert reading.name.text() == REVIEWER
    reading.direction.choose("HINDER")
    press(reading, "Save revision")
    shows(reading, "Give your reason")
    reading.reason.setPlainText("It keeps them.")
    press(reading, "Save revision")
    shows(window, "kept this promise")
    shows(window, "Not reviewed")
    press(window, "Compare runs")
    shows(window, "They first differ at: What is on the point.")


def test_a_missed_item_is_added_by_searching_the_record(qtbot, window, workspace, press, shows, dialog):
    original = accusation(workspace)
    window.open_run(original)
    shows(window, "Add a missed item…")
    press(window, "Add a missed item…")
    finder = dialog(window)
    finder.words.setText("S. 114")
    press(finder, "Search")
    shows(finder, "Items that had a vote")
    press(finder, "Read this item…")
    reading = dialog(window)
    reading.name.setText(REVIEWER)
    reading.match.choose("partial")
    reading.direction.choose("NEUTRAL")
    reading.reason.setPlainText("For context.")
    press(reading, "Save revision")
    shows(window, "For context.")
    evidence = workspace.runs.trace(workspace.runs.latest_id(original)).ending.result["evidence"]
    assert {ITEM, "s114-118"} <= {card["item_id"] for card in evidence}


def test_markup_stays_text_on_every_screen_and_in_a_copy(window, workspace, press, shows, dialog):
    promise = f"{PROMISE}. <script>x</script> <b>bold</b> **not** =1+1"
    run_id = accusation(workspace, promise)
    history = window.show_screen("history")
    shows(history, "1 run")
    assert history.table.rows.index(0, 0).data() == promise
    window.open_step(run_id)
    shows(window, promise)
    assert promise in window.show_screen("stepper").raw.values.toPlainText()
    window.open_run(run_id)
    shows(window, "Add outside evidence…")
    press(window, "Copy")
    shows(window, "Copied")
    assert promise in QGuiApplication.clipboard().text()
    press(window, "Review and sign…")
    shows(dialog(window), promise)
    holders = [label for label in window.findChildren(QLabel) if "<script>" in QLabel.text(label)]
    assert {label.textFormat() for label in holders} == {Qt.TextFormat.PlainText}


def test_a_selected_quote_is_exactly_the_sources(qtbot, press, monkeypatch):
    monkeypatch.setattr(quote_picker, "_PART", 100)
    source = "😀 first\r\n" * 40 + "the\u00a0very words\r\nlast"
    qtbot.addWidget(picker := QuotePicker())
    picker.show_source(source, "the\u00a0very words")
    assert picker.selection == (source.index("the"), "the\u00a0very words")
    assert picker.view.textCursor().selectedText() == "the\u00a0very words"


def test_a_briefing_is_corrected_and_signed_in_the_common_dialogs(qtbot, window, workspace, press, dialog):
    original = finish(check_sample(workspace))["run_id"]
    CorrectionDialog(window, original).open()
    correction = dialog(window)
    correction.name.setText(REVIEWER)
    correction.choice.choose("verified")
    correction.picker.select(0, 30)
    quote = correction.picker.selection[1]
    correction.reason.setPlainText("It is in the opening.")
    press(correction, "Save revision")
    qtbot.waitUntil(lambda: window.current == "run")
    corrected = workspace.runs.trace(workspace.runs.latest_id(original))
    assert json.dumps(quote)[1:-1] in json.dumps([said.proposal for said in corrected.events(Proposed)])

    SignOffDialog(window, Run(workspace, corrected.opening, corrected.ending, [])).open()
    press(dialog(window), "Sign")
    qtbot.waitUntil(lambda: page_of(workspace, workspace.runs.latest_id(original)).reviewed)


def test_a_saved_result_gives_the_date_and_source_of_its_promise(window, workspace, shows):
    window.open_run(sign(workspace, accusation(workspace))["run_id"])
    shows(window, f"Dated 2023-01-03  ·  Source: {SOURCE}")


def test_a_result_that_is_replaced_says_so_above_its_answer(qtbot, window, workspace, shows, press):
    run_id = accusation(workspace)
    view = window.show_screen("run").view
    with qtbot.waitSignal(view.finished, timeout=20_000):
        window.open_run(run_id)
    sign(workspace, run_id)
    window.runs_changed.emit()
    shows(window, "A later revision has replaced")
    qtbot.waitUntil(lambda: view.result.y() > 0)
    press(window, "Open the latest revision")
    shows(window, COUNTER)


def test_the_review_opens_on_its_first_field_with_the_evidence_beside_it(window, workspace, shows, press, dialog):
    window.open_run(accusation(workspace))
    shows(window, "Review this now…")
    press(window, "Review this now…")
    walk = dialog(window)
    assert walk.focusWidget() is walk.date
    shows(walk, "In the story")


def test_a_rejected_briefing_says_so_above_its_answer(qtbot, window, workspace, words):
    original = finish(check_sample(workspace))["run_id"]
    rejected = finish(reviews.sign(workspace, original, REVIEWER, passed=False, note="An old report."))
    window.open_run(rejected["run_id"])
    sentence = f"Rejected in review by {REVIEWER}: An old report."
    qtbot.waitUntil(lambda: any(sentence in words(notice) for notice in window.findChildren(Notice)), timeout=20_000)


def test_a_run_that_todays_rules_decide_otherwise_shows_both_answers(window, workspace, shows, monkeypatch):
    signed = sign(workspace, accusation(workspace))["run_id"]
    later_rules(monkeypatch)
    window.open_run(signed)
    shows(window, "give “Not determinable”")
    shows(window, "The answer “Broke” is stored as the work of earlier rules")


def test_a_colleagues_receipt_says_what_was_shown_and_their_key_can_be_marked(window, workspace, shows, tmp_path):
    with Workspace(Home(tmp_path / "colleague")) as colleague:
        family = colleague.runs.family(sign(colleague, accusation(colleague))["run_id"])
    import_runs(workspace, family, verify_runs(workspace, family), anyway=False)
    window.open_run(family[1].opening.run_id)
    shows(window, "agree with the Senate record")
    shows(window, f"{family[1].signature.fingerprint}, which you have not marked as known")
    window.findChild(SignerNotice).findChild(QPushButton).click()
    box = window.findChild(QMessageBox)
    next(button for button in box.buttons() if button.text() == "It matches").click()
    shows(window, "which you know as theirs")


def test_an_added_sentence_is_marked_in_the_window(window, workspace, shows, tmp_path):
    with Workspace(Home(tmp_path / "forger")) as forger:
        steps = steps_of(forger.runs.trace(accusation(forger)))
    steps[-1]["event"]["result"]["caveats"].append(ADDED)
    family = [chained(steps)]
    import_runs(workspace, family, verify_runs(workspace, family), anyway=False)
    window.open_run(family[0].opening.run_id)
    shows(window, f"{ADDED} [unconfirmed]")
    shows(window, "are not given as Receipts' own")


def test_the_stepper_goes_by_stages_with_the_raw_steps_one_level_down(window, workspace, shows, press, qtbot):
    run_id = accusation(workspace)
    window.open_step(run_id, "effect")
    shows(window, "Stage 6 of 10")
    stepper = window.show_screen("stepper")
    assert stepper.stages.count() == 12
    press(stepper, "Previous")
    shows(stepper, "Stage 5 of 10")
    shows(stepper, "Stays in")
    first = next(step for step in workspace.runs.trace(run_id).steps if step.payload.get("stage") == "gates")
    press(stepper, f"Step {first.number}")
    shows(stepper, f"Step {first.number} of")
    qtbot.keyClick(stepper.raw.steps, Qt.Key.Key_End)
    stepper.levels.setCurrentIndex(0)
    shows(stepper.stage, "The answer")
