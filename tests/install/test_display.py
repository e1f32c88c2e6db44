import ctypes
import os
import socket
import sys

import pytest

from app.ui.display import DisplayError, require_display
from app.ui.launch import open_window

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display or Qt's libraries")


@pytest.fixture
def wayland(monkeypatch, tmp_path):
    """A session's variables, with no desktop behind them until the test binds one."""
    for name in ("QT_QPA_PLATFORM", "DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("WAYLAND_DISPLAY", "desk")
    with socket.socket(socket.AF_UNIX) as desktop:
        yield desktop


@pytest.mark.parametrize("platform", ["", "wayland", "wayland;xcb"])
def test_a_wayland_desktop_that_is_gone_is_no_display(wayland, monkeypatch, platform):
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    with pytest.raises(DisplayError, match="no display"):
        require_display()


def test_a_wayland_desktop_needs_its_own_libraries_and_no_x_server(wayland, monkeypatch):
    def missing(name):
        raise OSError("libwayland-cursor.so.0: cannot open shared object file: No such file or directory")

    wayland.bind("desk")
    monkeypatch.setattr(ctypes, "CDLL", lambda name: None)
    require_display()
    monkeypatch.setattr(ctypes, "CDLL", missing)
    with pytest.raises(DisplayError, match=r"\(libwayland-cursor.so.0\).* libwayland-cursor0"):
        require_display()


def test_a_build_does_not_hand_its_libraries_to_the_programs_that_it_opens(workspace, monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setenv("LD_LIBRARY_PATH", "/stick/_internal:/own")
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", "/own")
    monkeypatch.setattr("app.ui.application.run", lambda *_: os.environ["LD_LIBRARY_PATH"])
    assert open_window(workspace) == "/own"
