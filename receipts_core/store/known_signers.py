"""The signing keys that the user has marked as known, their own among them."""

from typing import NamedTuple

from receipts_core.store.database import UserDatabase


class KnownSigner(NamedTuple):
    name: str
    key: str
    """The public key, in hex."""


class KnownSigners:
    """The stored pairs of name and key. A person may have several keys, and people may share one."""

    def __init__(self, database: UserDatabase) -> None:
        self._database = database

    def all(self) -> list[KnownSigner]:
        with self._database.reading() as db:
            return [KnownSigner(*row) for row in db.execute("SELECT name, key FROM known_signers ORDER BY name, key")]

    def add(self, name: str, key: str) -> None:
        with self._database.writing() as db:
            db.execute("INSERT OR IGNORE INTO known_signers VALUES (?, ?)", [name, key])

    def forget(self, key: str) -> None:
        with self._database.writing() as db:
            db.execute("DELETE FROM known_signers WHERE key = ?", [key])
