import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox

from app.ui.shell.preferences import Preferences
from app.ui.theme.tokens import DARK
from receipts_core.config.settings import Settings
from tests.loopback import KEYS, Fault

MODELS, SEARCH = 1, 2


@pytest.fixture
def screen(window):
    return window.show_screen("settings")


def named(screen, kind, name):
    return next(widget for widget in screen.findChildren(kind) if widget.accessibleName() == name)


def enter(qtbot, line, text):
    line.setText(text)
    qtbot.keyClick(line, Qt.Key.Key_Return)


def test_a_key_is_saved_tested_and_removed_and_never_shown(
    qtbot, window, screen, loopback, vault, monkeypatch, words, press
):
    loopback.use("openai").on("connection_test", {"word": "receipt"}, Fault.UNAUTHORIZED)
    monkeypatch.delenv("OPENAI_API_KEY")
    screen.tabs.setCurrentIndex(MODELS)
    card = screen.cards["OPENAI_API_KEY"]

    def shows(text):
        qtbot.waitUntil(lambda: text in words(window), timeout=20_000)

    enter(qtbot, card.key, KEYS["openai"])
    shows("Key in the system keyring")
    shows("Reading: models")
    assert (vault, card.key.text()) == ({"OPENAI_API_KEY": KEYS["openai"]}, "")
    press(card, "Test")
    shows("It works. gpt-5.4-mini answered.")
    press(card, "Test")
    shows("did not accept the key")
    assert KEYS["openai"] not in words(window)
    press(card, "Remove")
    shows("Reading: offline")
    assert vault == {}


def test_with_no_keyring_the_screen_says_what_to_do(qtbot, screen, words):
    screen.tabs.setCurrentIndex(SEARCH)
    enter(qtbot, screen.cards["LINKUP_API_KEY"].key, "an-invented-key")
    qtbot.waitUntil(lambda: "in .env instead" in words(screen))


def test_changes_are_saved_at_once_and_a_bad_address_is_not(qtbot, screen, home, words):
    named(screen, QCheckBox, "Forbid all network use").click()
    named(screen, QSpinBox, "Paid checks in a day").setValue(5)
    screen.tabs.setCurrentIndex(MODELS)
    enter(qtbot, named(screen, QLineEdit, "Model"), " another-model ")
    enter(qtbot, named(screen, QLineEdit, "Server address"), "localhost:11434")
    assert Settings.load(home) == Settings(network_forbidden=True, paid_checks_per_day=5, openai_model="another-model")
    assert "starts with http" in words(screen)
    enter(qtbot, named(screen, QLineEdit, "Model"), "")
    assert Settings.load(home).openai_model == Settings().openai_model


def test_the_sidebar_says_when_the_network_is_off(qtbot, window, screen, words):
    named(screen, QCheckBox, "Forbid all network use").click()
    qtbot.waitUntil(lambda: "Network: off" in words(window.mode_badge))


def test_appearance_and_type_size_are_kept_for_the_next_start(window, screen, home, themed, press):
    press(screen, "Dark")
    window.preferences.set_scale(1.2)
    themed.set_dark(False)
    themed.set_scale(1)
    Preferences(home)
    assert (themed.colours, themed.scale) == (DARK, 1.2)


@pytest.mark.parametrize("saved", [b"\xff\x00[", b"[General]\nscale=big\nappearance=pink, blue\ngeometry=7"])
def test_damaged_preferences_are_passed_over(home, themed, saved):
    (home.prepare().folder / "window.ini").write_bytes(saved)
    preferences = Preferences(home)
    assert (preferences.appearance, themed.scale, preferences.geometry.size()) == ("system", 1, 0)
