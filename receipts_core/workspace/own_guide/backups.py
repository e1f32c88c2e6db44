"""Backing up and restoring the user's vote guide files."""

from pathlib import Path

from receipts_core.disk.home import Home
from receipts_core.disk.outputs import scratch_folder, write_output
from receipts_core.disk.sqlite import storage_errors
from receipts_core.errors import InputError
from receipts_core.record.guide.merging import merge
from receipts_core.record.guide.own_file import GuideFile, editing
from receipts_core.store.backup import guide_files_in


def guide_files(home: Home) -> dict[str, bytes]:
    """The contents of the user's guide files by name, unparsed so that an invalid file is backed up too."""
    return {path.name: path.read_bytes() for path in _paths(home) if path.is_file()}


def _paths(home: Home) -> tuple[Path, Path]:
    return home.guide(), home.guide(sample=True)


def restore_guides(home: Home, backup: Path) -> str:
    """Merge a backup's guide files into the user's own. Returns a sentence on what changed."""
    saved = guide_files_in(backup)
    return " ".join(
        filter(None, (_restore(home, path, saved[path.name]) for path in _paths(home) if path.name in saved))
    )


def _restore(home: Home, path: Path, content: bytes) -> str:
    if not path.exists():
        write_output(home, path, lambda to: to.write_bytes(content))
        return "Your entries for the vote guide are restored."
    if path.read_bytes() == content:
        return ""
    try:
        with storage_errors(path), scratch_folder(home.folder) as folder, editing(path) as own:
            (folder / path.name).write_bytes(content)
            merged = merge(own, GuideFile(folder / path.name), "a backup")
    except InputError:
        beside = write_output(home, path.with_stem(f"{path.stem} from backup"), lambda to: to.write_bytes(content))
        return f"The two vote guide files cannot be merged, since one has a fault; the backup's is now {beside.path}."
    return f"Vote guide: {merged.sentence}" if merged.added or merged.clashes else ""
