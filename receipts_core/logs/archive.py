"""The archive of checked logs, each stored unchanged under its SHA-256."""

import re
from dataclasses import dataclass
from pathlib import Path

from receipts_core.disk.files import fingerprint, read_bytes, replacing
from receipts_core.disk.sqlite import storage_errors
from receipts_core.errors import StorageError
from receipts_core.logs import tuning


@dataclass(frozen=True)
class Archive:
    folder: Path

    def keep(self, data: bytes) -> str:
        """Stores the bytes, replacing any damaged copy, and returns their fingerprint."""
        digest = fingerprint(data)
        with storage_errors(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        with replacing(self.folder / digest) as scratch:
            scratch.write_bytes(data)
        return digest

    def holds(self, digest: str) -> bool:
        # A fingerprint may come from an imported receipt, and must not be able to name any other file.
        return bool(re.fullmatch(r"[0-9a-f]{64}", digest)) and (self.folder / digest).is_file()

    def remove(self, digest: str) -> None:
        if self.holds(digest):
            with storage_errors(self.folder):
                (self.folder / digest).unlink(missing_ok=True)

    def read(self, digest: str) -> bytes:
        if not self.holds(digest):
            raise StorageError("The whole log is not on this computer; check the original file to store it here.")
        data = read_bytes(self.folder / digest, tuning.LARGEST_LOG)
        if fingerprint(data) != digest:
            raise StorageError("The stored log no longer matches its fingerprint; check the original file again.")
        return data
