"""The folder that holds all of a user's settings and data."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import platformdirs

from receipts_core.errors import StorageError


@dataclass(frozen=True)
class Home:
    folder: Path

    @classmethod
    def default(cls) -> Self:
        chosen = os.environ.get("RECEIPTS_HOME", "").strip()
        return cls(Path(chosen).expanduser().resolve() if chosen else platformdirs.user_data_path("Receipts", False))

    @property
    def database(self) -> Path:
        """The user's own work. Never replaced."""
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

    def prepare(self) -> Self:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(
                f"Cannot use {self.folder} as the home folder ({error.strerror}); set RECEIPTS_HOME to another."
            ) from error
        return self
