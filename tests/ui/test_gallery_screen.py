import pytest
from PySide6.QtCore import QPoint

from app.ui.presenter.slide import Slide
from app.ui.theme.current import theme
from receipts_core.promise.gallery.scripts import scripts
from receipts_core.store.history import Filter, History
from receipts_core.workspace.checks import demo


@pytest.fixture
def gallery(window):
    return window.show_screen("gallery")


def test_one_click_shows_a_labelled_accusation_and_leaves_history_alone(gallery, qtbot, press, words, workspace):
    with qtbot.waitSignal(gallery.view.finished, timeout=20_000):
        press(gallery, "Broke, with the counterargument")
    shown = words(gallery)
    for expected in ("broke this promise", scripts()["broke"].judge.counterargument, "Scripted demo", "Sample data"):
        assert expected in shown
    assert History(workspace.database).count(Filter()) == 0
    press(gallery, "All demonstrations")
    assert "broke this promise" not in words(gallery)


def test_next_walks_through_every_entry(gallery, qtbot, press, words):
    gallery.play(demo.gallery()[-1])
    for script in demo.gallery():
        with qtbot.waitSignal(gallery.view.finished, timeout=20_000):
            press(gallery, "Next")
        assert gallery.view.run.opening.question == script.promise
        assert gallery.view.run.ending.headline in words(gallery)


def test_presenter_mode_enlarges_and_paces_and_gives_the_window_back(gallery, window, monkeypatch):
    paces = []
    monkeypatch.setattr(gallery.view, "start", lambda _, pace: paces.append(pace))
    gallery.presenter.setChecked(True)
    gallery.play(scripts()["kept"])
    assert theme().scale > 1
    assert window.sidebar.isHidden()
    window.show_screen("promises")
    assert not window.sidebar.isHidden()
    window.show_screen("gallery").presenter.setChecked(False)
    gallery.play(scripts()["kept"])
    assert (theme().scale, window.sidebar.isHidden()) == (1, False)
    assert paces[0] > paces[1] == 0


def test_for_an_audience_the_first_card_is_above_the_fold(gallery, window, qtbot, press, words, monkeypatch):
    monkeypatch.setattr("app.ui.gallery.screen._PRESENTER_PACE", 0)
    gallery.presenter.setChecked(True)
    gallery.play(scripts()["broke"])
    qtbot.waitUntil(lambda: bool((slide := gallery.findChild(Slide)) and slide.cards), timeout=20_000)
    card = gallery.findChild(Slide).cards[0]
    qtbot.waitUntil(lambda: 200 < card.height() < window.height() - card.mapTo(window, QPoint()).y())
    assert scripts()["broke"].judge.counterargument in words(gallery)
    press(gallery, "The whole result")
    assert gallery.view.isVisible()
