import threading

import pytest
from PySide6.QtCore import Qt

from app.ui.record.pages import open_destination
from app.ui.widgets.grid import Destination, Grid
from receipts_core.record import tuning
from receipts_core.store.missing_senators import log_missing
from receipts_core.trace.tracer import final
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.records import import_record
from tests.loopback import Http
from tests.record.invented import MEASURES, SENATORS, VOTES, model_at, pack_at
from tests.record.official import Sites, official_files

SLOW = 20_000


@pytest.fixture
def loaded(workspace, tmp_path):
    import_record(workspace, pack_at(tmp_path / "pack"))


@pytest.fixture
def sites(workspace, monkeypatch):
    monkeypatch.setattr(tuning, "PAUSE_SECONDS", 0)
    with Sites() as sites:
        sites.files = official_files(SENATORS, VOTES, MEASURES)
        sites.point(workspace)
        yield sites


@pytest.fixture
def sees(qtbot, words):
    return lambda widget, wanted: qtbot.waitUntil(lambda: wanted in words(widget), timeout=SLOW)


def grid(page, name):
    return next(
        found for found in page.findChildren(Grid) if found.accessibleName() == name and found.isVisibleTo(page)
    )


def follow(qtbot, table, row):
    table.selectRow(row)
    qtbot.keyClick(table, Qt.Key.Key_Return)


def test_the_first_run_downloads_the_record_and_both_models_in_one_click(sites, hub, window, press, sees, monkeypatch):
    monkeypatch.setattr("receipts_core.record.senate.congresses.congress_on", lambda day: 119)
    sees(window.banner, "Download the Senate record")
    press(window.banner, "Download the Senate record")
    sees(window, "6 roll calls, 5 measures and 8 senators")
    sees(window, "Record: real")
    sees(window, "by keyword and by meaning")
    sees(window, "read for their meaning")


def test_a_reading_model_that_could_not_be_had_is_offered_again(loaded, hub, window, press, sees):
    hub.serve("model.safetensors", hub.broken_off, Http(503))
    screen = window.show_screen("record")
    sees(screen, "Download the models")
    press(screen, "Download the models (1 MB)")
    sees(screen, "Cannot download the reading model")
    sees(screen, "by keyword and by meaning")
    sees(screen, "Resume the download")
    hub.serve("model.safetensors", hub.whole)
    press(screen, "Resume the download (1 MB to go)")
    sees(screen, "read for their meaning")


def test_a_download_shows_progress_and_can_be_cancelled(sites, window, workspace, press, sees):
    pressed = threading.Event()
    sites.always["vote_119_1_00002"] = lambda: pressed.wait(20) and None
    screen = window.show_screen("record")
    screen.loading.congresses.setText("119")
    screen.download()
    sees(screen, "Downloading roll calls (119th Congress, session 1)")
    press(screen, "Cancel")
    pressed.set()
    sees(window, "Stopped.")
    assert workspace.record.manifest.sample


def test_a_dropped_pack_is_imported_indexed_and_exported(window, tmp_path, sees):
    screen = window.show_screen("record")
    window.open_files([tmp_path])
    sees(screen, "neither a record pack")
    window.open_files([pack_at(tmp_path / "pack")])
    sees(screen, "may be out of date")
    screen.loading.index(model_at(tmp_path / "model"))
    sees(screen, "by keyword and by meaning")
    screen.loading.export_to(tmp_path / "out.zip")
    sees(window, "Saved out.zip")
    assert (tmp_path / "out.zip").is_file()


def test_search_leads_to_a_bill_a_vote_a_senator_and_back(loaded, window, qtbot, press, sees):
    screen = window.show_screen("record")
    screen.query.setText("lighthouse repair")
    sees(screen, "Bills and votes")
    follow(qtbot, screen.found.grid, 0)
    page = window.show_screen(window.current)
    sees(page, "requires the Coast Guard")
    follow(qtbot, grid(page, "Roll calls"), 1)
    sees(page, "Every position")
    positions = grid(page, "Every position")
    positions.sortByColumn(3, Qt.SortOrder.AscendingOrder)
    assert [line.cells[3] for line in positions.lines] == ["Nay", "Nay", "Not Voting", *["Yea"] * 5]
    follow(qtbot, positions, 2)
    sees(page, "missed 1 of 6")
    for shown in ("Every position", "What it does"):
        press(page, "Back")
        sees(page, shown)
    press(page, "Back")
    assert window.current == "record"


@pytest.mark.parametrize("width", [1280, 800])
def test_no_date_loses_its_year(loaded, window, sees, width):
    window.resize(width, 720)
    open_destination(window, Destination("senator", "Z2"))
    page = window.show_screen(window.current)
    sees(page, "Sponsored measures")
    table = grid(page, "Votes on the topic")
    assert table.columnWidth(0) >= table.sizeHintForColumn(0) + 8


def test_a_search_that_finds_nothing_says_so(loaded, window, sees):
    screen = window.show_screen("record")
    screen.query.setText("<b>zeppelin")
    sees(screen, "Nothing in the record matches “<b>zeppelin”")


def test_only_senators_who_are_still_missing_are_listed(loaded, workspace, window, sees):
    for name in ("Ona Absent", "Ona Absent", "Ada Quillfeather"):
        log_missing(workspace.database, name)
    screen = window.show_screen("record")
    sees(screen, "Asked for and missing")
    assert [line.cells[:2] for line in screen.missing.grid.lines] == [("Ona Absent", 2)]


def test_a_senators_page_opens_the_promises_checked(loaded, workspace, window, qtbot, qloop, sees):
    qloop.run_until_complete(final(check_promise(workspace, "I will repair lighthouses", "Z2")))
    open_destination(window, Destination("senator", "Z2"))
    page = window.show_screen(window.current)
    sees(page, "Sponsored measures")
    [line] = grid(page, "Promises checked").lines
    assert line.cells[0] == "I will repair lighthouses"
    follow(qtbot, grid(page, "Promises checked"), 0)
    assert window.current == "run"
