"""From a result to a published story, in the window."""

from urllib.parse import parse_qs

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QMessageBox

from app.ui.review.promise_review import PromiseReview
from app.ui.review.rating import RatingDialog
from app.ui.review.sharing import CardDialog
from receipts_core.review.editor.saved_additions import outside_evidence, rating_history
from receipts_core.workspace.saved import reviews
from tests.review.scenes import ITEM, REVIEWER, SOURCE, accusation, both_sides, sign


@pytest.fixture
def opened(qtbot, window, dialog):
    def open_page(kind, run_id):
        kind(window, run_id).open()
        page = dialog(window)
        page.name.setText(REVIEWER)
        page.evidence.building.finish()
        qtbot.waitUntil(lambda: all(line.isVisible() for line in page.evidence.lines.values()))
        return page

    return open_page


def test_both_sides_is_reviewed_and_rated_broken_on_one_page(window, workspace, opened, press, shows, words):
    original = both_sides(workspace)
    page = opened(PromiseReview, original)
    assert page.side.counterargument.toPlainText()
    press(page, "Broken")
    assert "an accusation needs both" in words(page)
    page.date.setText("2023-01-03")
    page.said_at.setText(SOURCE)
    press(page, "Yes to all but the flagged")
    assert "1 is still open" in words(page)
    page.tests.lines["contrary_evidence"].yes.click()
    page.form.headline.setText("<b>Two votes</b>")
    page.evidence.building.finish()
    first, second, *rest = page.evidence.in_story
    press(
        page.evidence.lines[first],
        page.evidence.lines[first].in_story.accessibleName().replace("In the story", "Move later"),
    )
    press(page, "Sign")
    shows(window, f"Rated by {REVIEWER}")
    shows(window, "<b>Two votes</b>")
    signed = reviews.page_of(workspace, workspace.runs.latest_id(original))
    assert (signed.reviewed, signed.ending.state, signed.edited_earlier) == (True, "ranked", False)
    assert (signed.rating.value, signed.rating.evidence) == ("Broken", (second, first, *rest))


def test_a_failed_test_rejects_and_saves_no_rating(qtbot, workspace, opened, press):
    original = accusation(workspace)
    page = opened(PromiseReview, original)
    press(page, "Broken")
    page.tests.lines["procedure"].no.click()
    page.tests.lines["procedure"].note.setText("A test vote.")
    with qtbot.waitSignal(page.revised) as revised:
        press(page, "Reject")
    assert reviews.sign_off_in(workspace, revised.args[0]).note == "A test vote."
    assert rating_history(workspace.database, original) == []


@pytest.mark.parametrize("said_at", ["", SOURCE])
def test_a_rating_that_accuses_nobody_is_saved_without_signing(qtbot, workspace, opened, press, said_at):
    original = accusation(workspace)
    page = opened(PromiseReview, original)
    page.said_at.setText(said_at)
    press(page, "Stalled")
    with qtbot.waitSignal(page.accepted):
        press(page, "Save without signing")
    saved = reviews.page_of(workspace, workspace.runs.latest_id(original))
    assert (saved.rating.value, saved.reviewed, saved.edited_earlier) == ("Stalled", False, False)
    assert (saved.ending.result["promise"]["said_at"] or "") == said_at


def test_a_review_that_is_put_down_unsigned_is_taken_up_again_and_is_in_no_export(
    qtbot, workspace, opened, press, tmp_path
):
    run_id = accusation(workspace)
    page = opened(PromiseReview, run_id)
    page.side.counterargument.setPlainText("Half a thought")
    page.side.reply.setPlainText("Call back Monday")
    with qtbot.waitSignal(page.accepted):
        press(page, "Save without signing")
    side = opened(PromiseReview, run_id).side
    assert (side.counterargument.toPlainText(), side.reply.toPlainText()) == ("Half a thought", "Call back Monday")
    for name in ("out.json", "out.txt"):
        reviews.export_run(workspace, run_id, tmp_path / name, appendix=True)
        assert "Half a thought" not in (tmp_path / name).read_text("utf-8")


def test_tab_reaches_every_part_of_the_review_in_reading_order(workspace, opened, qtbot):
    page = opened(PromiseReview, accusation(workspace))
    page.activateWindow()
    qtbot.waitUntil(page.isActiveWindow)
    visited = []
    while page.focusWidget() is not page.name and len(visited) < 60:
        visited.append(page.focusWidget())
        qtbot.keyClick(page.focusWidget(), Qt.Key.Key_Tab)
    parts = [page.date, *(line.yes for line in page.tests.lines.values()), page.side.counterargument]
    parts += [page.form.headline, page.evidence.lines[ITEM].in_story]
    assert [each for each in visited if each in parts] == parts


def test_a_correction_made_from_the_review_keeps_what_was_typed(qtbot, window, workspace, opened, press, dialog, shows):
    page = opened(PromiseReview, accusation(workspace))
    page.side.counterargument.setPlainText("My own words.")
    press(page, "Yes to all")
    press(page.evidence.lines[ITEM], "Correct…")
    reading = dialog(window)
    reading.name.setText(REVIEWER)
    reading.direction.choose("HINDER")
    reading.reason.setPlainText("It keeps them.")
    press(reading, "Save revision")
    shows(page, "For the position")
    assert page.run_id == workspace.runs.latest_id(page.run_id)
    assert page.side.counterargument.toPlainText() == "My own words."
    assert {test.passed for test in page.tests.answers} == {None}


def test_the_rating_dialog_refuses_broken_before_a_review(window, workspace, opened, press, words, dialog):
    page = opened(RatingDialog, accusation(workspace))
    press(page, "Broken")
    press(page, "Save")
    assert "needs a signed review" in words(page)
    assert not page.job.busy
    page.reject()
    assert isinstance(dialog(window), QMessageBox)


def test_outside_evidence_is_added_left_out_and_removed(
    qtbot, window, workspace, opened, press, dialog, shows, tmp_path
):
    (score := tmp_path / "score.pdf").write_bytes(b"%PDF")
    run_id = accusation(workspace)
    page = opened(RatingDialog, run_id)
    page.evidence.lines[ITEM].in_story.click()
    press(page, "Add outside evidence…")
    adding = dialog(window)
    adding.name.setText(REVIEWER)
    adding.source.setText("An invented score")
    press(adding, "Add")
    qtbot.waitUntil(adding.problem.isVisible)
    adding.drop.chosen.emit([score])
    press(adding, "Add")
    shows(page, "score.pdf")
    (kept,) = outside_evidence(workspace.database, run_id)
    assert (kept.ref in page.evidence.in_story, ITEM in page.evidence.in_story) == (True, False)
    press(page, "Remove…")
    press(dialog(window), "Remove")
    qtbot.waitUntil(lambda: kept.ref not in page.evidence.in_story)
    assert outside_evidence(workspace.database, run_id) == []


def test_the_request_for_comment_opens_in_email_with_no_field_but_its_own(
    window, workspace, opened, press, dialog, monkeypatch
):
    urls = []
    monkeypatch.setattr(QDesktopServices, "openUrl", urls.append)
    press(opened(PromiseReview, accusation(workspace)), "Draft a request…")
    request = dialog(window)
    request.letter.appendPlainText("&bcc=someone@example.org")
    press(request, "Open in email")
    fields = parse_qs(bytes(urls[0].toEncoded().data()).decode().partition("?")[2])
    assert set(fields) == {"subject", "body"}
    assert "Request for comment" in fields["subject"][0]
    assert "1. Ashgrove voted against" in fields["body"][0]


def test_the_image_card_and_its_alt_text_can_be_copied(window, workspace, press, dialog):
    CardDialog(window, workspace, sign(workspace, accusation(workspace))["run_id"]).open()
    card, clipboard = dialog(window), QGuiApplication.clipboard()
    press(card, "Copy alt text")
    assert "The counterargument" in clipboard.text()
    press(card, "Copy image")
    assert clipboard.image().width() == 1200
