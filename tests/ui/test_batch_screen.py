from dataclasses import replace

import openpyxl
import pytest
from PySide6.QtCore import Qt

from tests.loopback import Fault
from tests.promise.test_model_readers import PROMISE, models  # noqa: F401


@pytest.fixture
def screen(window, qtbot, tmp_path):
    lines = ["Senator,Promise,Date", f"Elderbank,{PROMISE},", f"Roakes,{PROMISE},03/01/2023", f"Holloweld,{PROMISE},"]
    (tmp_path / "list.csv").write_text("\n".join(lines))
    screen = window.show_screen("batches")
    window.open_files([tmp_path / "list.csv"])
    qtbot.waitUntil(lambda: len(screen.sheet.outcomes) == 3)
    return screen


def labels(screen):
    return [outcome.label for outcome in screen.sheet.outcomes]


def finish(qtbot, screen):
    sheet = screen.sheet
    qtbot.waitUntil(lambda: not sheet.busy and not any(outcome.waiting for outcome in sheet.outcomes), timeout=20_000)


def test_a_file_is_checked_its_date_settled_and_its_results_saved(screen, qtbot, press, words, tmp_path):
    assert "Row 3: The date “03/01/2023” could be" in words(screen)
    press(screen, "Check 2 rows")
    finish(qtbot, screen)
    assert labels(screen) == ["Acted for", "Cannot be checked", "Set aside"]
    first = screen.sheet.outcomes[0].result.run_id
    screen.date_order.setCurrentIndex(2)
    qtbot.waitUntil(lambda: "Check 1 remaining row" in words(screen))
    press(screen, "Check 1 remaining row")
    finish(qtbot, screen)
    assert screen.sheet.outcomes[0].result.run_id == first
    screen.sheet.save(tmp_path / "out.xlsx")
    qtbot.waitUntil((tmp_path / "out.xlsx").exists)
    header, *rows = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert [row[header.index("Answer")] for row in rows] == ["Acted for", "Awaiting review", "Set aside"]
    screen.sheet.table.selectRow(0)
    qtbot.keyClick(screen.sheet.table, Qt.Key.Key_Return)
    assert screen.shell.current == "run"


def test_it_asks_before_paying_and_can_go_offline_instead(models, screen, qtbot, press, words):  # noqa: F811
    press(screen, "Check 2 rows")
    qtbot.waitUntil(lambda: "up to 2 paid checks" in words(screen))
    press(screen, "Check offline")
    finish(qtbot, screen)
    assert not models.asked("promise_scope")
    assert screen.workspace.settings.use_models


def test_cancel_does_not_wait_for_a_model_and_keeps_the_rows_done(models, screen, qtbot, press, words):  # noqa: F811
    screen.workspace.change_settings(model_seconds=600)
    models.on("promise_scope", {"reason": "it says where.", "kind": "schedule", "relative_deadline": False}, Fault.HANG)
    rows = [outcome.row for outcome in screen.sheet.outcomes]
    screen.sheet.load("list", [rows[0], replace(rows[2], text="I will suspend the gas tax")])
    press(screen, "Check 2 rows")
    qtbot.waitUntil(lambda: "Use the paid models" in words(screen))
    press(screen, "Use the paid models")
    qtbot.waitUntil(lambda: len(models.asked("promise_scope")) == 2, timeout=20_000)
    press(screen.sheet, "Cancel")
    qtbot.waitUntil(lambda: "Check 1 remaining row" in words(screen))
    assert labels(screen) == ["Not testable", "Not checked"]


def test_promises_are_picked_from_a_speech(window, qtbot, press, words):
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
    qtbot.waitUntil(lambda: labels(screen) == ["Kept"], timeout=20_000)
    assert screen.sheet.outcomes[0].row.text == f"{PROMISE}."
