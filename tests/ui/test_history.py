import pytest
from PySide6.QtCore import Qt

from receipts_core.store.history import PAGE, Filter, History
from tests.store.made_up import opening, save


@pytest.fixture
def listed(qtbot, window):
    def wait(*questions):
        rows = window.show_screen("history").table.rows
        qtbot.waitUntil(lambda: [entry.question for entry in rows.entries] == list(questions))

    return wait


def test_search_filters_and_what_an_empty_list_says(qtbot, window, workspace, listed, words, press):
    screen = window.show_screen("history")
    qtbot.waitUntil(lambda: "Nothing here yet" in words(screen))
    save(workspace, opening("The ferry"))
    save(workspace, opening("The dam", desk="promise", subject="Ines Marlow"))
    listed("The dam", "The ferry")
    qtbot.waitUntil(lambda: screen.filters.senator.count() == 2)
    assert screen.filters.senator.currentText() == "Any senator"
    screen.filters.senator.setCurrentText("Ines Marlow")
    listed("The dam")
    screen.filters.words.setText("ferry")
    listed()
    press(screen, "Clear the filters")
    listed("The dam", "The ferry")
    screen.filters.until.setText("03/04/2024")
    screen.filters.until.editingFinished.emit()
    assert "could be March 4" in words(screen)


def test_delete_and_undo(qtbot, window, workspace, listed, press):
    save(workspace, opening("The ferry"))
    listed("The ferry")
    press(window, "Delete")
    listed()
    press(window, "Undo")
    listed("The ferry")


def test_a_note_stays_with_its_run_when_another_is_chosen(qtbot, window, workspace, listed):
    save(workspace, opening("The ferry"))
    save(workspace, opening("The dam"))
    listed("The dam", "The ferry")
    screen = window.show_screen("history")
    qtbot.keyClicks(screen.details.note, "Ring back")
    qtbot.keyClick(screen.table, Qt.Key.Key_Down)
    assert screen.details.note.text() == ""
    assert [entry.note for entry in History(workspace.database).find(Filter())] == ["Ring back", ""]


def test_scrolling_brings_the_next_page(qtbot, window, workspace):
    for _ in range(PAGE + 5):
        save(workspace)
    table = window.show_screen("history").table
    qtbot.waitUntil(lambda: len(table.rows.entries) == PAGE)
    table.scrollToBottom()
    qtbot.waitUntil(lambda: len(table.rows.entries) == PAGE + 5)


def test_backup_and_restore(qtbot, window, workspace, listed, words, tmp_path):
    run_id = save(workspace, opening("The ferry"))
    run_files = window.show_screen("history").run_files
    run_files.back_up(tmp_path / "backup.db")
    qtbot.waitUntil(lambda: "Backed up" in words(window))
    History(workspace.database).delete([run_id])
    History(workspace.database).empty_deleted()
    listed()
    run_files.restore(tmp_path / "backup.db")
    listed("The ferry")


def test_a_file_that_is_no_receipt_gets_one_sentence(qtbot, window, words, tmp_path):
    (tmp_path / "odd.receipt").write_text("Dear editor")
    window.open_files([tmp_path / "odd.receipt"])
    qtbot.waitUntil(lambda: "odd.receipt is not a receipt" in words(window))
