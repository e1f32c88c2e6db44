import ctypes
import subprocess
import sys
from pathlib import Path

import pytest

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display or Qt's libraries")

# Closes the window in mid-run, as a person might.
CLOSE_IN_MID_RUN = """
import asyncio
from app.cli.main import main
from app.ui.shell.window import Shell
from receipts_core.trace.events import RunStarted
from receipts_core.trace.tracer import stream

def start(shell, files):
    view, opening = shell.show_screen("promises").view, RunStarted(run_id="r1", desk="promise", question="Slow")
    view.opened.connect(lambda _: shell.close())
    view.start(lambda: shell.workspace.runs.keep(stream(opening, lambda tracer: asyncio.sleep(60), None)))

Shell.open_files = start
main()
"""


@pytest.fixture
def desktop(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "DISPLAY"):
        monkeypatch.delenv(name, raising=False)


@linux
def test_no_display_is_a_sentence(desktop, cli):
    result = cli()
    assert result.exit_code == 1
    assert "no display" in result.stderr


@linux
def test_a_missing_library_is_named_with_the_command_that_installs_it(desktop, cli, monkeypatch):
    def load(name):
        raise OSError("libxcb-cursor.so.0: cannot open shared object file: No such file or directory")

    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr(ctypes, "CDLL", load)
    result = cli()
    assert result.exit_code == 1
    assert "(libxcb-cursor.so.0)" in result.stderr
    assert "apt install" in result.stderr


def test_a_file_in_place_of_a_command_opens_the_window_on_it(cli, monkeypatch):
    opened = []
    monkeypatch.setattr("app.ui.launch.open_window", lambda workspace, files: opened.append(files) or 0)
    assert [cli(*args).exit_code for args in (["a.receipt"], [], ["promisse"])] == [0, 0, 2]
    assert opened == [(Path("a.receipt"),), ()]


def test_closing_the_window_in_mid_run_ends_cleanly_and_marks_the_run(workspace):
    ended = subprocess.run([sys.executable, "-c", CLOSE_IN_MID_RUN], capture_output=True, text=True, timeout=60)
    assert ended.returncode == 0, ended.stderr
    assert "Traceback" not in ended.stderr
    assert workspace.runs.trace("r1").steps[-1].event.reason == "cancelled"
