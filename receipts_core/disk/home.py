"""The folder that holds all of a user's settings and data."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import platformdirs

from receipts_core.disk.files import real_path
from receipts_core.errors import StorageError

PORTABLE = "Receipts Data"


def _portable_folder() -> Path | None:
    """The "Receipts Data" folder beside a stand-alone build (on a USB stick, say), if there is one."""
    if not getattr(sys, "frozen", False):
        return None
    program = Path(sys.executable).resolve()
    # On macOS the program is deep inside a bundle, which the user sees as one file.
    if program.parent.match("*.app/Contents/MacOS"):
        program = program.parents[2]
    folder = program.with_name(PORTABLE)
    return folder if folder.is_dir() else None


@dataclass(frozen=True)
class Home:
    folder: Path

    @classmethod
    def default(cls) -> Self:
        chosen = os.environ.get("RECEIPTS_HOME", "").strip()
        if chosen:
            return cls(real_path(Path(chosen).expanduser()))
        return cls(_portable_folder() or platformdirs.user_data_path("Receipts", False))

    @property
    def database(self) -> Path:
        """The database of the user's own work, which is never replaced."""
        return self.folder / "receipts.db"

    @property
    def settings(self) -> Path:
        return self.folder / "settings.json"

    @property
    def records(self) -> Path:
        """Senate records and their indexes: a cache that can be loaded again."""
        return self.folder / "record"

    @property
    def models(self) -> Path:
        return self.folder / "models"

    @property
    def search_model(self) -> Path:
        return self.models / "embedding"

    @property
    def reader(self) -> Path:
        """The published model that the local reader is built on."""
        return self.models / "reader"

    def guide(self, *, sample: bool = False) -> Path:
        """The file of the user's own vote guide entries. The sample has its own, as its ids clash with real ones."""
        return self.folder / ("sample-guide.toml" if sample else "guide.toml")

    @property
    def signing_key(self) -> Path:
        """The private signing key's file. It is in no receipt, export or backup."""
        return self.folder / "signing.key"

    def prepare(self) -> Self:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(
                f"Cannot use {self.folder} as the home folder ({error.strerror}); set RECEIPTS_HOME to another."
            ) from error
        return self
