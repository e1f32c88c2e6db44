"""A disk cache of model replies, so that a repeated call costs nothing. It is safe to delete."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from pydantic import ValidationError

from receipts_core.disk.files import fingerprint, replacing
from receipts_core.disk.home import Home
from receipts_core.disk.sqlite import storage_errors
from receipts_core.errors import StorageError
from receipts_core.frozen import Frozen
from receipts_core.providers import tuning

_LIFETIME = tuning.REPLAY_DAYS * 24 * 60 * 60


class _Entry(Frozen):
    format: Literal[1] = 1
    saved_at: float
    reply: str


class Replay:
    def __init__(self, home: Home, record: str = "", *, fresh: bool = False) -> None:
        """With `fresh`, ignore replies cached before now. "Run again" uses this, and a double click still pays once."""
        self._folder = home.folder / "replay"
        self._record = record
        self._since = time.time() - (0 if fresh else _LIFETIME)
        self._pruned = False

    def key(self, *request: object) -> str:
        return fingerprint(json.dumps([self._record, *request], sort_keys=True))

    @asynccontextmanager
    async def lock(self, key: str) -> AsyncIterator[None]:
        """Hold the lock on one call, waiting while another run in any window makes the same call."""
        # The start of the key keeps the lock files few. Two calls that share one merely take turns.
        lock = FileLock(self._folder / "locks" / key[:3], blocking=False, thread_local=False)
        while not self._try_acquire(lock):  # noqa: ASYNC110  The holder may be another process, which can set no event.
            await asyncio.sleep(tuning.REPLAY_POLL_SECONDS)
        try:
            yield
        finally:
            lock.release()

    def _try_acquire(self, lock: FileLock) -> bool:
        with storage_errors(self._folder):
            try:
                lock.acquire()
            except Timeout:
                return False
        return True

    def get(self, key: str) -> str | None:
        try:
            entry = _Entry.model_validate_json(self._path(key).read_bytes())
        except (OSError, ValidationError):
            return None
        return entry.reply if entry.saved_at > self._since else None

    def put(self, key: str, reply: str) -> None:
        # A reply that was paid for is used even if it cannot be kept.
        with suppress(StorageError), replacing(self._path(key)) as scratch:
            scratch.write_text(_Entry(saved_at=time.time(), reply=reply).model_dump_json(), encoding="utf-8")
        if not self._pruned:
            self._pruned = True
            self.forget(before=time.time() - _LIFETIME)

    def forget(self, before: float = float("inf")) -> int:
        """Delete the replies saved before this time (all, by default). Returns how many."""
        deleted = 0
        for path in self._folder.glob("[!.]*.json"):
            with suppress(OSError):
                if path.stat().st_mtime < before:
                    path.unlink()
                    deleted += 1
        return deleted

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.json"
