"""The user's limits on paid checks, kept across restarts and shared between windows."""

import math
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple
from weakref import WeakSet

from filelock import FileLock
from pydantic import ValidationError

from receipts_core.config.settings import Settings
from receipts_core.disk.files import MEGABYTE, read_bytes, replacing
from receipts_core.disk.home import Home
from receipts_core.disk.sqlite import storage_errors
from receipts_core.errors import RateLimitError, StorageError
from receipts_core.frozen import Frozen
from receipts_core.text.phrases import counted
from receipts_core.trace.tracer import Tracer, current_tracer

_MINUTE = 60
_DAY = 24 * 60 * _MINUTE

# A run pays once, however many models and services it calls.
_paid_runs: WeakSet[Tracer] = WeakSet()


class Limit(NamedTuple):
    checks: int
    seconds: int
    period: str

    def used(self, paid_at: Sequence[float], now: float) -> list[float]:
        return sorted(moment for moment in paid_at if now - self.seconds < moment)

    def wait(self, paid_at: Sequence[float], now: float) -> float:
        """Seconds until this limit allows another check."""
        if not self.checks:
            return math.inf
        used = self.used(paid_at, now)
        return used[-self.checks] + self.seconds - now if len(used) >= self.checks else 0


class _PaidChecks(Frozen):
    format: Literal[1] = 1
    paid_at: tuple[float, ...] = ()


class Spend:
    def __init__(self, home: Home, settings: Settings, clock: Callable[[], float] = time.time) -> None:
        self._home = home
        self._clock = clock
        self.limits = (
            Limit(settings.paid_checks_per_15_minutes, 15 * _MINUTE, "in 15 minutes"),
            Limit(settings.paid_checks_per_day, _DAY, "in a day"),
        )

    @property
    def _path(self) -> Path:
        return self._home.folder / "spend.json"

    def charge(self) -> None:
        """Call before every paid request. Counts the calling run once, or raises `RateLimitError`."""
        run = current_tracer()
        if run in _paid_runs:
            return
        self._home.prepare()
        with storage_errors(self._path), FileLock(self._path.with_suffix(".lock")):
            now = self._clock()
            paid_at = self._paid_at(now)
            wait, limit = max((limit.wait(paid_at, now), limit) for limit in self.limits)
            if wait:
                raise RateLimitError(_limit_reached(limit, wait))
            with replacing(self._path) as scratch:
                scratch.write_text(_PaidChecks(paid_at=(*paid_at, now)).model_dump_json(), encoding="utf-8")
        _paid_runs.add(run)

    def used(self) -> dict[Limit, int]:
        now = self._clock()
        paid_at = self._paid_at(now)
        return {limit: len(limit.used(paid_at, now)) for limit in self.limits}

    def _paid_at(self, now: float) -> list[float]:
        if not self._path.is_file():
            return []
        try:
            paid = _PaidChecks.model_validate_json(read_bytes(self._path, 10 * MEGABYTE))
        except ValidationError as error:
            raise StorageError(
                f"{self._path} is damaged or from a newer Receipts; delete it to count paid checks afresh."
            ) from error
        # A clock that was once far ahead must not lock the user out until that day comes.
        return [moment for moment in paid.paid_at if abs(now - moment) < _DAY]


def _limit_reached(limit: Limit, wait: float) -> str:
    if math.isinf(wait):
        return "Nothing is broken: your limit on paid checks is zero. Raise it in Settings, or run this offline."
    minutes = math.ceil(wait / _MINUTE)
    count, unit = (minutes, "minute") if minutes <= 90 else (math.ceil(minutes / 60), "hour")
    return (
        f"Nothing is broken: you have reached your limit of {counted(limit.checks, 'paid check')} {limit.period}. "
        f"Try again in {counted(count, unit)}, run this offline, or raise the limit in Settings."
    )
