"""Making a backup, and restoring one, even over a damaged database."""

from pathlib import Path
from typing import NamedTuple

from receipts_core.disk.files import real_path
from receipts_core.disk.outputs import Written, write_output
from receipts_core.errors import InputError
from receipts_core.store import backup
from receipts_core.text.phrases import counted
from receipts_core.workspace.own_guide.backups import guide_files, restore_guides
from receipts_core.workspace.workspace import Workspace


def back_up(workspace: Workspace, path: Path) -> Written:
    database = workspace.home.database
    if real_path(path.parent) == real_path(database.parent) and path.name.lower().startswith(database.name):
        raise InputError("That is the database itself; choose another name for the backup.")
    # Opening the database normally writes to it, so that is done only if it has to be created.
    source = database if database.is_file() and database.stat().st_size else workspace.database.path
    return write_output(workspace.home, path, lambda to: backup.copy_database(source, to, guide_files(workspace.home)))


class Restored(NamedTuple):
    added: int
    set_aside: Path | None
    guide: str = ""
    """What became of the backup's entries for the vote guide."""

    @property
    def sentence(self) -> str:
        added = f"Restored {counted(self.added, 'run')}" if self.added else "No run was missing"
        kept = "Everything that was already here has been kept."
        if self.set_aside:
            kept = f"The database here was damaged, and has been kept as {self.set_aside}."
        return f"{added}. {kept} {self.guide}".strip()


def restore(workspace: Workspace, path: Path) -> Restored:
    backup.check_backup(path)
    aside = None
    if backup.is_damaged(workspace.home.database):
        workspace.close_database()
        aside = backup.set_aside(workspace.home.database)
    added = backup.restore(workspace.database, path)
    workspace.runs.mark_interrupted()
    return Restored(added, aside, restore_guides(workspace.home, path))
