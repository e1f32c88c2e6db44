"""Whether Qt can open a window here. On Linux it aborts when it cannot, so this is asked first."""

import ctypes
import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from receipts_core.errors import ReceiptsError

_NO_DISPLAY = (
    "There is no display to open the window on; start Receipts from a desktop, or see `receipts --help` "
    "for the commands that work in a terminal."
)
_PACKAGES = (
    "libegl1 libgl1 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 "
    "libxcb-shape0 libglib2.0-0 libwayland-client0 libwayland-cursor0"
)


class DisplayError(ReceiptsError):
    """The window cannot be opened on this machine."""


def missing_library(error: Exception) -> DisplayError:
    # In a frozen build, ctypes wraps the loader's own error.
    named = re.search(r"lib[\w+.-]+\.so[.\d]*(?=: cannot open)", str(error.__cause__ or error))
    return DisplayError(
        f"The window needs a system library that is missing ({named[0] if named else error}); "
        f"on Debian or Ubuntu, run: sudo apt install {_PACKAGES}"
    )


def require_display() -> None:
    """Raise `DisplayError` unless a display answers and Qt's plugin for it loads."""
    platforms = set((os.environ.get("QT_QPA_PLATFORM") or "wayland;xcb").split(";"))
    if sys.platform != "linux" or platforms - {"wayland", "xcb"}:
        return
    fault = DisplayError(_NO_DISPLAY)
    for platform, answers in {"wayland": _wayland_answers, "xcb": _x11_answers}.items():
        try:
            if platform in platforms and answers():
                return
        except OSError as error:
            fault = missing_library(error)
    raise fault


def _load_plugin(name: str) -> None:
    spec = find_spec("PySide6")
    plugin = Path(spec.origin if spec and spec.origin else "").parent / "Qt/plugins/platforms" / name
    if plugin.is_file():
        ctypes.CDLL(str(plugin))


def _wayland_answers() -> bool:
    # A terminal can outlive its desktop and still have the variable. It may hold a name or a whole path.
    name = os.environ.get("WAYLAND_DISPLAY") or "wayland-0" * (os.environ.get("XDG_SESSION_TYPE") == "wayland")
    if not (name and Path(os.environ.get("XDG_RUNTIME_DIR", ""), name).is_socket()):
        return False
    _load_plugin("libqwayland.so")
    return True


def _x11_answers() -> bool:
    if not os.environ.get("DISPLAY"):
        return False
    _load_plugin("libqxcb.so")
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    if xcb.xcb_connection_has_error(connection):
        xcb.xcb_disconnect(connection)
        return False
    # The connection is left open: a server whose last client leaves resets itself, and would refuse Qt meanwhile.
    return True
