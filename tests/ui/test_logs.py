import shutil

import pytest
from PySide6.QtCore import Qt

from app.ui.logs.log_view import LogView
from app.ui.logs.result import LogResultView
from app.ui.results.base_desk import desk_of
from app.ui.theme.current import colour

LOG = (
    "$ make\n" + "compiling\n" * 500 + "$ pytest\n" + "a dot\n" * 5000 + "<b>4</b>\n4 passed in 1s\n" + "tidying\n" * 99
)


@pytest.fixture
def screen(window):
    return window.show_screen("logs")


@pytest.fixture
def answered(qtbot, screen, tmp_path, words):
    (tmp_path / "job.log").write_text(LOG, encoding="utf-8")
    screen.open_files([tmp_path / "job.log"])
    screen.question.setText("Do the tests pass?")
    qtbot.keyClick(screen.question, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: "The stored log matches" in words(screen), timeout=20_000)
    return screen.findChild(LogResultView)


def on_screen(log):
    last = log.rowAt(log.viewport().height() - 1)
    return [log.model().index(n, 0).data() for n in range(log.rowAt(0), last if last > 0 else log.model().rowCount())]


def test_the_log_opens_at_the_line_with_other_steps_folded(qtbot, answered, words):
    log = answered.log
    assert "Line 5504, in step 2: pytest" in words(answered)
    qtbot.waitUntil(lambda: "receipt 5504" in on_screen(log))
    folded = log.model().rowCount()
    log.setCurrentIndex(log.model().index(0, 0))
    qtbot.keyClick(log, Qt.Key.Key_Return)
    assert (folded, log.model().rowCount()) == (5103, 5603)


def test_a_saved_run_shows_its_kept_lines_when_the_record_is_gone(qtbot, window, answered, home, words):
    shutil.rmtree(home.folder / "logs")
    window.open_run(answered.run.id)
    qtbot.waitUntil(lambda: "Only the lines kept with this run" in words(window), timeout=20_000)
    log = next(view for view in window.findChildren(LogView) if view.isVisible())
    qtbot.waitUntil(lambda: "receipt 5504" in on_screen(log))


def test_the_self_test_and_asking_again(qtbot, window, screen, answered, words, press):
    press(answered, "Self-test: would a planted failure be caught?")
    qtbot.waitUntil(lambda: "Result flipped: the answer moves to failed" in words(answered), timeout=20_000)
    desk_of(window, answered.run).ask_again(answered.run)
    screen.question.setText("Do all 9 tests pass?")
    press(screen, "Check")
    qtbot.waitUntil(lambda: "something other than" in words(screen), timeout=20_000)


def test_a_sample_shows_the_claim_beside_the_evidence(qtbot, screen, words, press):
    press(screen, "Do the tests pass?")
    qtbot.waitUntil(lambda: "What was claimed" in words(screen), timeout=20_000)
    assert "the log shows a failure" in words(screen)
    assert "Sample data" in words(screen)
    press(screen, "Change the question")
    assert "the stored copy of failed-but-claimed.log" in words(screen)


def test_nothing_is_checked_without_a_log(screen, words, press):
    press(screen, "Check")
    assert "Drop a log here" in words(screen)


def test_the_receipts_line_is_painted_as_marked(qtbot, answered):
    log = answered.log
    qtbot.waitUntil(lambda: "receipt 5504" in on_screen(log))
    cell = log.visualRect(log.currentIndex())
    assert log.viewport().grab().toImage().pixelColor(cell.topLeft()) == colour("marker")
