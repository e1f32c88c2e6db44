"""Opens the window. Qt is imported only once it is known that it can be."""

from collections.abc import Sequence
from pathlib import Path

from app.ui.display import missing_library, require_display
from receipts_core.workspace.workspace import Workspace


def open_window(workspace: Workspace, files: Sequence[Path] = ()) -> int:
    """Show the window until it is closed, and give the exit code."""
    require_display()
    try:
        from app.ui.application import run
    except ImportError as error:
        if "cannot open shared object" not in str(error):
            raise
        raise missing_library(error) from error
    return run(workspace, files)
