"""Restoring a backup, even over a damaged database."""

from pathlib import Path
from typing import NamedTuple

from receipts_core.phrases import counted
from receipts_core.store import backup
from receipts_core.workspace.workspace import Workspace


class Restored(NamedTuple):
    added: int
    set_aside: Path | None

    @property
    def sentence(self) -> str:
        added = f"Restored {counted(self.added, 'run')}" if self.added else "No run was missing"
        if self.set_aside:
            return f"{added}. The database here was damaged, and has been kept as {self.set_aside}."
        return f"{added}. Everything that was already here has been kept."


def restore(workspace: Workspace, path: Path) -> Restored:
    backup.check_backup(path)
    aside = None
    if backup.is_damaged(workspace.home.database):
        workspace.close_database()
        aside = backup.set_aside(workspace.home.database)
    added = backup.restore(workspace.database, path)
    workspace.runs.mark_interrupted()
    return Restored(added, aside)
