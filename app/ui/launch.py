"""Opens the window. Qt is imported only once it is known that it can be."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from app.ui.display import missing_library, require_display
from receipts_core.workspace.workspace import Workspace


def open_window(workspace: Workspace, files: Sequence[Path] = ()) -> int:
    """Show the window until it is closed, and give the exit code."""
    require_display()
    _restore_library_path()
    try:
        from app.ui.application import run
    except ImportError as error:
        if "cannot open shared object" not in str(error):
            raise
        raise missing_library(error) from error
    return run(workspace, files)


def _restore_library_path() -> None:
    """Undo a stand-alone build's LD_LIBRARY_PATH, which often stops a browser opened from it from starting.

    This process has read the variable already, and goes on finding its own.
    """
    if getattr(sys, "frozen", False) and sys.platform == "linux":
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
