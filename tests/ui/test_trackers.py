from contextlib import contextmanager

import pytest
from PySide6.QtCore import QPoint, Qt

from app.ui.shell.window import Shell
from app.ui.theme.current import theme
from app.ui.trackers.dialogs import NameDialog
from app.ui.trackers.track_button import TrackButton
from app.ui.widgets.jobs import stop_all
from receipts_core.disk.home import Home
from receipts_core.store.trackers import Trackers
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.records import import_record
from receipts_core.workspace.saved.editing import rate
from receipts_core.workspace.saved.reviews import sign_off_in
from receipts_core.workspace.workspace import Workspace
from tests.promise.tracker.conftest import colleague, tracked  # noqa: F401
from tests.promise.tracker.cut import SAMPLE, cut_record, write_promises
from tests.promise.tracker.scenes import (
    ADDED,
    BROADBAND,
    MEALS,
    MEALS_READING,
    NAME,
    ROWS,
    STOCKS,
    STOCKS_READING,
    TARIFFS,
    correct,
    corrections,
    lines,
    send,
)
from tests.review.scenes import COUNTER, REVIEWER, accusation, finish, sign

LONG = 30_000


@pytest.fixture
def opened(qtbot, press, words):
    """Go to the tracker as a user does, from the list."""

    def open_in(window):
        overview = window.show_screen("trackers")
        qtbot.waitUntil(lambda: NAME in words(overview))
        press(overview, NAME)
        screen = window.show_screen("tracker")
        qtbot.waitUntil(lambda: screen.tracker.name == NAME and not screen.loading.busy)
        return screen

    return open_in


@contextmanager
def started(qtbot, home):
    with Workspace(home) as workspace:
        window = Shell(workspace)
        qtbot.addWidget(window)
        window.show()
        yield window
        window.close()
        stop_all()


def flags(screen):
    return [line.flag for line in screen.table.rows.lines]


def test_a_tracker_is_updated_and_survives_a_restart_and_a_trip(qtbot, press, words, opened, home, tmp_path):
    def check_that_nothing_is_lost(window):
        screen, workspace = opened(window), window.workspace
        assert flags(screen) == ["", "1 new", "1 new", ""]
        assert screen.lines[TARIFFS].row.news.rollcalls == ["s119-1-9"]
        assert (screen.lines[MEALS].latest.id, screen.lines[MEALS].rating) == (signed_broke, "Broken")
        assert corrections(workspace, MEALS) == {"s114-118": (REVIEWER, MEALS_READING.reason)}
        assert corrections(workspace, STOCKS)["s188-118"] == (REVIEWER, STOCKS_READING.reason)
        assert corrections(workspace, BROADBAND) == {"sres60-118": (REVIEWER, ADDED.reason)}
        assert sign_off_in(workspace, signed_kept).reviewer == REVIEWER
        assert sign_off_in(workspace, screen.lines[STOCKS].latest.id) is None
        return screen

    with started(qtbot, home) as window:
        workspace = window.workspace
        import_record(workspace, cut_record(SAMPLE, tmp_path / "2024"))
        press(window.show_screen("trackers"), "New tracker…")
        window.findChild(NameDialog).name.setText(NAME)
        press(window.findChild(NameDialog), "Save")
        qtbot.waitUntil(lambda: window.current == "tracker" and "No promises yet" in words(window))
        screen = window.show_screen("tracker")
        window.open_files([write_promises(tmp_path / "promises.csv", *ROWS)])
        qtbot.waitUntil(lambda: "Check 4 rows" in words(window))
        press(window, "Check 4 rows")
        qtbot.waitUntil(lambda: "Checked 4 promises." in words(screen), timeout=LONG)

        signed_broke = sign(workspace, correct(workspace, MEALS, MEALS_READING))["run_id"]
        rate(workspace, signed_broke, "Bo Editor", "Broken")
        signed_kept = sign(workspace, correct(workspace, STOCKS, STOCKS_READING))["run_id"]
        correct(workspace, BROADBAND, ADDED)
        import_record(workspace, SAMPLE)
        assert "4 last checked against another record" in words(opened(window))
        press(screen, "Update")
        qtbot.waitUntil(lambda: "Checked 4 promises: 2 have new acts." in words(screen), timeout=LONG)
        check_that_nothing_is_lost(window)
        screen.table.selectRow(TARIFFS)
        assert "Ashgrove voted against S.J.Res. 7" in words(screen.details)

    with started(qtbot, home) as window:
        check_that_nothing_is_lost(window).menus.export(tmp_path / "sent.receipt")
        qtbot.waitUntil((tmp_path / "sent.receipt").exists, timeout=LONG)

    with started(qtbot, Home(tmp_path / "empty")) as window:
        window.open_files([tmp_path / "sent.receipt"])
        qtbot.waitUntil(lambda: "4 promises added" in words(window), timeout=LONG)
        screen = check_that_nothing_is_lost(window)
        screen.table.selectRow(TARIFFS)
        press(screen, "Open")
        qtbot.waitUntil(lambda: not lines(window.workspace)[TARIFFS].flag)
        assert flags(opened(window)) == ["", "", "1 new", ""]
        press(window.last_toast, "Undo")
        qtbot.waitUntil(lambda: flags(screen) == ["", "1 new", "1 new", ""])


def test_rows_are_filtered_removed_and_put_back(tracked, window, opened, qtbot, press):  # noqa: F811
    screen = opened(window)

    def shown():
        return [line.senator.split()[-1] for line in screen.table.rows.lines]

    press(screen.filters, "Awaiting review 1")
    assert shown() == ["Roakes"]
    screen.filters.words.setText("broadband")
    assert shown() == []
    press(screen, "Clear the filters")
    screen.table.selectRow(0)
    press(screen, "Remove")
    qtbot.waitUntil(lambda: shown() == ["Ashgrove", "Quillfeather", "Elderbank"])
    press(window.last_toast, "Undo")
    qtbot.waitUntil(lambda: shown() == ["Roakes", "Ashgrove", "Quillfeather", "Elderbank"])


def test_a_clash_is_shown_and_settled(tracked, colleague, window, opened, qtbot, press, words, tmp_path):  # noqa: F811
    send(tracked, colleague, tmp_path / "out.receipt")
    correct(tracked, MEALS, MEALS_READING)
    theirs = correct(colleague, MEALS, MEALS_READING.model_copy(update={"reason": "<b>Theirs</b>"}), "Cy Second")
    send(colleague, tracked, tmp_path / "back.receipt")
    screen = opened(window)
    assert "<b>Theirs</b>" in words(screen.details)
    press(screen, "Take theirs")
    qtbot.waitUntil(lambda: screen.lines[MEALS].latest.id == theirs)
    assert not any(flags(screen))


def test_checks_are_tracked_from_a_result_and_from_history(window, workspace, qtbot, words):
    def choose_tracker(screen):
        button = screen.findChild(TrackButton)
        button.click()
        button.choices.actions()[0].trigger()
        button.choices.hide()

    Trackers(workspace.database).create(NAME)
    first = accusation(workspace)
    finish(check_promise(workspace, ROWS[0][1], "Roakes"))
    window.open_run(first)
    qtbot.waitUntil(lambda: "Add to a tracker" in words(window), timeout=LONG)
    choose_tracker(window.show_screen("run"))
    qtbot.waitUntil(lambda: len(lines(workspace)) == 1)
    history = window.show_screen("history")
    qtbot.waitUntil(lambda: len(history.table.rows.entries) == 2)
    history.table.selectAll()
    choose_tracker(history)
    qtbot.waitUntil(lambda: "Added 1 promise" in words(window.last_toast) and len(lines(workspace)) == 2)
    assert lines(workspace)[0].latest.id == first


def test_run_again_keeps_the_corrections_of_a_signed_result(tracked, window, qtbot, press, words):  # noqa: F811
    signed = sign(tracked, correct(tracked, STOCKS, STOCKS_READING))["run_id"]
    import_record(tracked, SAMPLE)
    window.open_run(signed)
    qtbot.waitUntil(lambda: "Run again" in words(window), timeout=LONG)
    press(window, "Run again")
    qtbot.waitUntil(lambda: "keeping 1 correction. Found 1 new act." in words(window.last_toast), timeout=LONG)
    view = window.show_screen("run").view
    qtbot.waitUntil(lambda: bool(view.run) and view.run.opening.parent_id == signed)
    assert corrections(tracked, STOCKS)["s188-118"] == (REVIEWER, STOCKS_READING.reason)


def test_the_presenter_plays_a_tracker_with_the_first_card_above_the_fold(tracked, window, opened, qtbot, press, words):  # noqa: F811
    def slide_of(place):
        qtbot.waitUntil(lambda: bool(presenter.slide) and not presenter.slide.building.isActive(), timeout=LONG)
        assert presenter.slide.result.promise.text == ROWS[place][1]
        return presenter.slide

    rate(tracked, sign(tracked, lines(tracked)[MEALS].latest.id)["run_id"], "Bo Editor", "Broken")
    press(opened(window), "Present")
    presenter = window.show_screen("presenter")
    slide = slide_of(MEALS)
    assert (theme().scale, window.sidebar.isVisible(), window.height()) == (1.4, False, 720)
    assert all(each in words(slide) for each in ("Rated Broken by Bo Editor", COUNTER, "invented"))
    card = slide.cards[0]
    qtbot.waitUntil(lambda: 200 < card.height() < 720 - card.mapTo(window, QPoint()).y())
    presenter.promise_first.setChecked(True)
    press(presenter, "Next")
    assert "No vote or bill" not in words(slide_of(TARIFFS))
    press(presenter, "Show the answer")
    assert "No vote or bill" in words(slide_of(TARIFFS))
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.keyClick(presenter, Qt.Key.Key_Escape)
    assert (window.current, theme().scale, window.sidebar.isVisible()) == ("tracker", 1, True)


def test_checks_chosen_in_history_are_played_oldest_first(tracked, window, qtbot, press):  # noqa: F811
    history = window.show_screen("history")
    qtbot.waitUntil(lambda: len(history.table.rows.entries) == 4)
    history.table.choose_rows([0, 3], 0)
    press(history, "Present")
    presenter = window.show_screen("presenter")
    qtbot.waitUntil(lambda: bool(presenter.slide), timeout=LONG)
    assert (presenter.where.text(), presenter.slide.result.promise.text) == ("1 of 2", ROWS[MEALS][1])
