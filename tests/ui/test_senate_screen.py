import math
from itertools import combinations

import pytest
from PySide6.QtCore import Qt

from app.ui.results.ask import Ask
from app.ui.senate.chart import places
from receipts_core.store.history import Filter, History


def table_of(qtbot, view):
    qtbot.waitUntil(lambda: hasattr(view.result, "table"), timeout=20_000)
    return view.result


@pytest.fixture
def result(window, qtbot):
    screen = window.show_screen("senate")
    screen.check(Ask("I will vote for free school meals"))
    return table_of(qtbot, screen.view)


def opened_seat(window, qtbot):
    qtbot.waitUntil(lambda: window.current == "run", timeout=20_000)
    view = window.show_screen("run").view
    qtbot.waitUntil(lambda: view.run is not None and view.run.opening.job == "check", timeout=20_000)
    return view.run


@pytest.mark.parametrize("count", [0, 1, 2, 22, 100, 118, 300])
def test_every_seat_has_a_place_of_its_own(count):
    centres, apart = places(count)
    assert len(centres) == count
    assert all(math.dist(*pair) >= apart - 1e-9 > 0 for pair in combinations(centres, 2))


def test_the_chart_and_table_show_those_sitting_until_asked_for_all(result, words, qtbot):
    assert len(result.chart.buttons) == len(result.table.lines) == 22
    result.former.setChecked(True)
    assert len(result.chart.buttons) == len(result.table.lines) == 24
    against = sum(seat.side == "against" for seat in result.result.seats)
    qtbot.waitUntil(lambda: f"Acted against: {against}" in words(result))


def test_the_keyboard_reaches_a_seat_and_opens_its_receipt(window, result, qtbot, workspace):
    window.activateWindow()
    seats = result.chart.buttons
    seats[0].setFocus()
    qtbot.waitUntil(seats[0].hasFocus)
    qtbot.keyClick(seats[0], Qt.Key.Key_End)
    qtbot.keyClick(seats[-1], Qt.Key.Key_Left)
    chosen = seats[-2]
    assert [seat for seat in seats if seat.focusPolicy() & Qt.FocusPolicy.TabFocus] == [chosen]
    assert chosen.accessibleName().endswith("Acted against")
    assert chosen.seat.headline in result.pointed.text()
    assert History(workspace.database).count(Filter()) == 1
    qtbot.keyClick(chosen, Qt.Key.Key_Return)
    assert opened_seat(window, qtbot).ending.headline == chosen.seat.headline


def test_the_table_sorts_by_surname_and_finds_a_former_senator(window, result, qtbot):
    result.table.sortByColumn(0, Qt.SortOrder.DescendingOrder)
    assert [result.table.lines[n].cells[0] for n in (0, -1)] == ["Priya Wintermere", "Corwin Ashgrove"]
    result.search.setText("dunmar")
    result.table.selectRow(0)
    qtbot.keyClick(result.table, Qt.Key.Key_Return)
    assert opened_seat(window, qtbot).opening.subject == "Sunniva Dunmarrow"


def test_a_saved_run_reopens_with_seats_that_still_open(window, result, qtbot):
    window.open_run(result.run.id)
    reopened = table_of(qtbot, window.show_screen("run").view)
    first = reopened.chart.buttons[0]
    name = first.seat.senator.name
    first.click()
    assert opened_seat(window, qtbot).opening.subject == name


def test_an_early_stop_and_a_bad_date_say_what_is_wrong(window, qtbot, words):
    screen = window.show_screen("senate")
    screen.check(Ask("I will be in Norhaven on Tuesday"))
    qtbot.waitUntil(lambda: "Not testable" in words(screen), timeout=20_000)
    screen.check(Ask("I will suspend the gas tax", date="03/04/2024"))
    qtbot.waitUntil(lambda: "could be March 4" in words(screen))
