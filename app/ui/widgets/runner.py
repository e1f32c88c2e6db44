"""Runs a desk's pipeline on a thread with its own loop, and delivers its events on the UI thread."""

import asyncio
import time
from collections.abc import Callable
from contextlib import aclosing

from PySide6.QtCore import Signal

from app.ui.widgets.jobs import Background, Worker
from receipts_core.trace.events import Event, RunFinished, RunStopped, SourceKept, StageStarted
from receipts_core.trace.tracer import Events

_CANCEL_POLL_SECONDS = 0.02
# A new stage is a new row on screen, which gets a turn of the event loop to itself.
_FRAME_SECONDS = 0.008
# Of the pace, spent after a stage's title and after each of its lines.
_STAGE_SHARE, _LINE_SHARE = 0.6, 0.15


class Runner(Background):
    """Emits `arrived` for each event. It always ends with a `RunFinished`, a `RunStopped`, or the signal `failed`."""

    arrived = Signal(object)

    def start(self, make_events: Callable[[], Events], pace: float = 0) -> None:
        """`make_events` is called on the thread, so it may import and open things. `pace` is seconds a stage."""
        self._launch(lambda worker: asyncio.run(self._supervise(worker, make_events)))
        self._pace = pace
        self._stages: set[str] = set()

    def cancel(self) -> None:
        self._pace = self._resume_at = 0.0
        super().cancel()

    async def _supervise(self, worker: Worker, make_events: Callable[[], Events]) -> None:
        ending: RunFinished | RunStopped | None = None
        begun: set[str] = set()

        async def forward() -> None:
            nonlocal ending
            async with aclosing(make_events()) as events:
                async for event in events:
                    if isinstance(event, RunFinished | RunStopped):
                        ending = event
                    else:
                        worker.post(self._deliver, event)
                    if isinstance(event, StageStarted) and event.stage not in begun:
                        begun.add(event.stage)
                        worker.wait_until_shown()

        task = asyncio.create_task(forward())
        while not task.done() and not worker.stop.is_set():
            await asyncio.wait([task], timeout=_CANCEL_POLL_SECONDS)
        task.cancel()
        await asyncio.wait([task])
        if not task.cancelled():
            task.result()
        last = ending or RunStopped(reason="cancelled" if task.cancelled() else "interrupted")
        worker.post(self._end, lambda: self.arrived.emit(last))

    def _deliver(self, event: Event) -> None:
        self.arrived.emit(event)
        self._resume_at = time.monotonic() + self._pause_after(event)

    def _pause_after(self, event: Event) -> float:
        if not isinstance(event, StageStarted):
            return 0 if isinstance(event, SourceKept) else self._pace * _LINE_SHARE
        is_new = event.stage not in self._stages
        self._stages.add(event.stage)
        return max(self._pace * _STAGE_SHARE, _FRAME_SECONDS if is_new else 0)
