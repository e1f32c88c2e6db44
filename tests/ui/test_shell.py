import sys
import types
from pathlib import Path

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTextEdit,
)

from app.ui.shell.screen import Screen
from app.ui.shell.screens import ANY_FILE, FOLDER, SCREENS, Entry, screens_for
from receipts_core.workspace.workspace import Workspace


class Inbox(Screen):
    def open_files(self, paths):
        self.opened = paths


@pytest.fixture
def inboxes(monkeypatch):
    monkeypatch.setitem(sys.modules, "inbox", types.SimpleNamespace(Inbox=Inbox))
    for name, opens in {"apples": (".apple", ".fruit"), "pears": (".fruit",)}.items():
        monkeypatch.setitem(SCREENS, name, Entry(name.title(), "inbox:Inbox", "folder", opens=opens))


@pytest.mark.parametrize("size", [(1280, 720), (640, 360)], ids=["720p", "720p at 200%"])
@pytest.mark.parametrize("name", [name for name, entry in SCREENS.items() if entry.listed])
def test_every_screen_opens_fits_and_names_its_controls(qtbot, window, name, size):
    window.resize(*size)
    window.sidebar.buttons[name].click()
    screen = window.show_screen(window.current)
    qtbot.wait(30)
    assert window.current == name
    assert [other for other, button in window.sidebar.buttons.items() if button.isChecked()] == [name]
    assert window.size().toTuple() == size
    assert screen.page.horizontalScrollBar().maximum() == 0
    for kind in (QLineEdit, QComboBox, QTextEdit, QPlainTextEdit, QAbstractSpinBox, QAbstractButton):
        for control in screen.findChildren(kind):
            inner = isinstance(control.parent(), QComboBox | QAbstractSpinBox | QLineEdit)
            if control.isVisible() and not inner and control.focusPolicy() != Qt.FocusPolicy.NoFocus:
                assert control.accessibleName() or (kind is QAbstractButton and control.text()), control


def test_the_mode_is_shown_and_follows_the_settings(qtbot, window, words, monkeypatch):
    qtbot.waitUntil(lambda: words(window.mode_badge) == "Record: sample\nReading: offline")
    assert window.banner.isVisible()
    monkeypatch.setenv("DEMO_MODE", "1")
    window.settings_changed.emit()
    qtbot.waitUntil(lambda: "Reading: scripted" in words(window.mode_badge))


def test_a_narrow_window_has_a_sidebar_of_icons_and_still_shows_the_mode(qtbot, window, words):
    window.resize(640, 360)
    qtbot.waitUntil(lambda: words(window.sidebar).split() == ["sample", "offline"])
    assert all(button.accessibleName() and not button.icon().isNull() for button in window.sidebar.buttons.values())
    window.resize(1280, 720)
    qtbot.waitUntil(lambda: "Whole Senate" in words(window.sidebar))


def test_back_retraces_the_screens(inboxes, window):
    for name in ("apples", "pears"):
        window.show_screen(name)
    trail = []
    for _ in range(3):
        window.go_back()
        trail.append(window.current)
    assert trail == ["apples", "promises", "promises"]


def test_a_dropped_file_goes_to_the_screen_that_opens_it(inboxes, window, tmp_path):
    data = QMimeData()
    data.setUrls([QUrl("https://example.org/x.fruit"), QUrl.fromLocalFile(tmp_path / "Cox.APPLE")])
    drop = QDropEvent(
        QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    )
    window.dropEvent(drop)
    assert window.current == "apples"
    assert window.show_screen("apples").opened == [tmp_path / "Cox.APPLE"]


def test_a_file_that_two_screens_open_asks_which(inboxes, window):
    window.open_files([Path("mixed.fruit")])
    menu = next(menu for menu in window.findChildren(QMenu) if menu.isVisible())
    assert [action.text() for action in menu.actions()] == ["Open in Apples", "Open in Pears"]
    menu.actions()[1].trigger()
    menu.close()
    assert window.show_screen("pears").opened == [Path("mixed.fruit")]


@pytest.mark.parametrize(
    ("name", "current", "expected"),
    [
        ("a.pdf", "logs", ["reports"]),
        ("a.txt", "home", ["reports", "logs"]),
        ("a.txt", "logs", ["logs"]),
        ("build-output", "home", ["logs"]),
        (".", "logs", ["reports"]),
    ],
)
def test_which_screen_takes_a_file(monkeypatch, name, current, expected):
    table = {"reports": Entry("", "", opens=(".pdf", ".txt", FOLDER)), "logs": Entry("", "", opens=(".txt", ANY_FILE))}
    monkeypatch.setattr("app.ui.shell.screens.SCREENS", table)
    assert screens_for([Path(name)], current) == expected


def test_a_toast_offers_its_action_once(window, press):
    undone = []
    window.toast("Deleted.", "Undo", lambda: undone.append(1))
    press(window.last_toast, "Undo")
    assert undone == [1]
    assert window.last_toast.isHidden()


def test_the_focus_stays_on_the_screen_when_its_form_is_hidden(qtbot, window):
    with qtbot.waitActive(window):
        window.activateWindow()
    screen = window.show_screen("promises")
    screen.examples.hide()
    screen.form.said_at.setFocus()
    screen.form.hide()
    assert screen.hasFocus()


def test_the_keyboard_changes_screen_and_type_size(qtbot, window, themed):
    with qtbot.waitActive(window):
        window.activateWindow()
    window.show_screen("run")
    qtbot.keyClick(window, Qt.Key.Key_1, Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClick(window, Qt.Key.Key_Minus, Qt.KeyboardModifier.ControlModifier)
    assert (window.current, themed.scale) == ("promises", 0.9)


def test_page_down_scrolls_a_screen_that_was_just_opened(qtbot, window):
    with qtbot.waitActive(window):
        window.activateWindow()
    bar = window.show_screen("gallery").page.verticalScrollBar()
    qtbot.waitUntil(lambda: bar.maximum() > 0)
    qtbot.keyClick(window.focusWidget(), Qt.Key.Key_PageDown)
    assert bar.value() > 0


def test_coming_back_to_a_window_shows_what_another_has_changed(qtbot, window, workspace):
    qtbot.waitUntil(lambda: window.mode_badge.record.text() == "Record: sample")
    qtbot.waitUntil(window.isActiveWindow)
    Workspace(workspace.home).change_settings(network_forbidden=True)
    QCoreApplication.sendEvent(window, QEvent(QEvent.Type.ActivationChange))
    qtbot.waitUntil(window.mode_badge.network.isVisible)
