import openpyxl
import pytest
from PySide6.QtCore import Qt

from app.ui.shell.links import open_tracker
from app.ui.trackers.dialogs import PromiseDialog
from receipts_core.store.trackers import Trackers
from tests.loopback import Fault
from tests.promise.test_model_readers import PROMISE, models  # noqa: F401
from tests.promise.tracker.cut import write_promises
from tests.review.scenes import sign

ROWS = [("Elderbank", PROMISE, ""), ("Roakes", PROMISE, "03/01/2023"), ("Holloweld", PROMISE, "")]


@pytest.fixture
def opened(window, qtbot, tmp_path):
    def open_sheet(rows=ROWS):
        window.open_files([write_promises(tmp_path / "list.csv", *rows)])
        screen = window.show_screen("batches")
        qtbot.waitUntil(lambda: len(screen.rows) == len(rows))
        return screen

    return open_sheet


def batch_of(window, qtbot):
    qtbot.waitUntil(lambda: window.current == "tracker")
    return window.show_screen("tracker")


def wait_for(qtbot, batch, *answers):
    qtbot.waitUntil(
        lambda: not batch.updater.checking.busy and tuple(line.answer for line in batch.lines) == answers,
        timeout=20_000,
    )


def test_a_batch_is_saved_and_its_rows_show_their_latest_revision(opened, window, qtbot, press, words, tmp_path):
    screen = opened()
    assert "Row 3: The date “03/01/2023” could be" in words(screen)
    screen.date_order.setCurrentIndex(2)
    qtbot.waitUntil(lambda: "Check 3 rows" in words(screen))
    press(screen, "Check 3 rows")
    batch = batch_of(window, qtbot)
    wait_for(qtbot, batch, "Acted for", "Awaiting review", "Set aside")
    batch.table.selectRow(1)
    press(batch, "Open")
    assert window.current == "run"
    sign(window.workspace, batch.lines[1].latest.id)
    overview = window.show_screen("trackers")
    qtbot.waitUntil(lambda: "3 promises" in words(overview))
    press(overview, "list")
    wait_for(qtbot, batch, "Acted for", "Broke", "Set aside")
    batch.menus.export(tmp_path / "out.xlsx")
    qtbot.waitUntil((tmp_path / "out.xlsx").exists, timeout=20_000)
    header, *rows = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert [row[header.index("Answer")] for row in rows] == ["Acted for", "Broke", "Set aside"]


def test_a_row_at_fault_is_mended_in_its_place(opened, window, qtbot, press):
    press(opened(), "Check 2 rows")
    batch = batch_of(window, qtbot)
    wait_for(qtbot, batch, "Acted for", "Cannot be checked", "Set aside")
    first = batch.lines[0].latest.id
    batch.table.selectRow(1)
    press(batch, "Edit…")
    dialog = window.findChild(PromiseDialog)
    dialog.speaker.date.setText("2023-01-03")
    press(dialog, "Check")
    wait_for(qtbot, batch, "Acted for", "Awaiting review", "Set aside")
    assert batch.lines[0].latest.id == first


def test_it_asks_before_paying_and_can_go_offline_instead(models, opened, window, qtbot, press, words):  # noqa: F811
    press(opened(), "Check 2 rows")
    batch = batch_of(window, qtbot)
    qtbot.waitUntil(lambda: "up to 2 paid checks" in words(batch))
    press(batch, "Check offline")
    wait_for(qtbot, batch, "Acted for", "Cannot be checked", "Set aside")
    assert not models.asked("promise_scope")
    assert window.workspace.settings.use_models


def test_cancel_does_not_wait_for_a_model_and_keeps_the_rows_done(models, opened, window, qtbot, press, words):  # noqa: F811
    window.workspace.change_settings(model_seconds=600)
    models.on("promise_scope", {"reason": "it says where.", "kind": "schedule", "relative_deadline": False}, Fault.HANG)
    press(opened([ROWS[0], ("Holloweld", "I will suspend the gas tax")]), "Check 2 rows")
    batch = batch_of(window, qtbot)
    qtbot.waitUntil(lambda: "Use the paid models" in words(batch))
    press(batch, "Use the paid models")
    qtbot.waitUntil(lambda: len(models.asked("promise_scope")) == 2, timeout=20_000)
    press(batch.updater, "Cancel")
    wait_for(qtbot, batch, "Not testable", "Not checked")
    assert "Check 1 remaining row" in words(batch)


def test_promises_are_picked_from_a_speech_onto_a_tracker(window, qtbot, press, words):
    tracker = Trackers(window.workspace.database).create("Stump")
    open_tracker(window, tracker)
    screen = window.show_screen("batches")
    screen.tabs.setCurrentIndex(1)
    speech = screen.speech
    speech.words.setPlainText(f"Good evening. I will suspend the gas tax. {PROMISE}. Thank you!")
    press(speech, "Find the promises")
    qtbot.waitUntil(lambda: speech.found.count() == 2, timeout=20_000)
    speech.found.item(1).setCheckState(Qt.CheckState.Checked)
    speech.speaker.senator.setText("Larkspur")
    press(speech, "Check those ticked")
    qtbot.waitUntil(lambda: "fits 2 senators" in words(speech))
    speech.speaker.senator.setText("Elderbank")
    speech.speaker.said_at.setText("A rally")
    press(speech, "Check those ticked")
    batch = batch_of(window, qtbot)
    wait_for(qtbot, batch, "Kept")
    assert (batch.tracker.id, batch.lines[0].row.text) == (tracker.id, f"{PROMISE}.")
