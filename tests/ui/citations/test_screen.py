import pytest

from receipts_core.workspace.checks.citations import SAMPLE_LIBRARY, SAMPLE_LIST


@pytest.fixture
def screen(window):
    return window.show_screen("citations")


def cards(qtbot, screen, count):
    qtbot.waitUntil(lambda: bool(screen.view.result) and len(screen.view.result.cards) == count, timeout=30_000)
    return screen.view.result.cards


def test_the_sample_lists_problems_first_and_can_be_filtered(qtbot, screen, press, words):
    press(screen, "Try the sample")
    assert list(cards(qtbot, screen, 8))[:3] == ["reference-4", "reference-2", "reference-6"]
    press(screen, "Wrong details 2")
    assert "The record gives 2020." in words(cards(qtbot, screen, 2)["reference-2"])
    screen.view.result.show_ref("reference-7")
    assert "Could not look up" in words(screen.view.result.cards["reference-7"])


def test_a_refusal_returns_to_the_form_with_the_list_kept(qtbot, screen, press, words):
    screen.listed.typed.setPlainText("Fenn, A. (1999). <b>Sluices</b>. Gull Press.")
    press(screen, "Check")
    qtbot.waitUntil(lambda: "Give a library file" in words(screen), timeout=30_000)
    screen.open_files([SAMPLE_LIBRARY])
    press(screen, "Check")
    assert "<b>Sluices</b>" in words(cards(qtbot, screen, 1)["reference-1"])


def test_a_long_list_comes_in_parts(qtbot, screen, press, tmp_path):
    (tmp_path / "long.txt").write_text(SAMPLE_LIST.read_text("utf-8") * 6, "utf-8")
    screen.open_files([tmp_path / "long.txt", SAMPLE_LIBRARY])
    press(screen, "Check")
    cards(qtbot, screen, 40)
    press(screen, "Show more")
    assert "reference-48" in cards(qtbot, screen, 48)


def test_looking_up_online_is_off_at_first_and_barred_with_the_network(screen, workspace):
    assert not screen.online.isChecked()
    screen.online.setChecked(True)
    workspace.change_settings(network_forbidden=True)
    screen.shell.settings_changed.emit()
    assert not screen.online.isChecked()
    assert not screen.online.isEnabled()
