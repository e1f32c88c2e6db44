"""Slow work off the UI thread, and long work on it in slices.

A thread never touches a widget: it leaves messages, which a timer on the UI thread collects.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from receipts_core.bugs import report_bug
from receipts_core.disk.files import path_fault
from receipts_core.errors import CancelledByUserError, ReceiptsError
from receipts_core.progress import Progress

T = TypeVar("T")

_POLL_MS = 8
# Layout and painting follow each slice, and together they must stay well under a stall that people notice (50 ms).
_SLICE_SECONDS = 0.006
_BETWEEN_STEPS_SECONDS = 0.002
_LONGEST_WAIT_SECONDS = 0.1

_working: dict[threading.Thread, threading.Event] = {}


def error_message(error: Exception) -> str:
    if isinstance(error, ReceiptsError):
        return str(error)
    return path_fault(error) or f"{report_bug(error)} Nothing already saved was changed."


def seconds_since_work() -> float:
    """How long it is since a thread was working or a `GradualBuild` took a step."""
    return 0 if _working else time.perf_counter() - GradualBuild.next_turn


def stop_all(seconds: float = 5) -> None:
    """Cancel all work and wait for it, so that the databases can be closed."""
    working, deadline = dict(_working), time.monotonic() + seconds
    for stop in working.values():
        stop.set()
    for thread in working:
        thread.join(max(0, deadline - time.monotonic()))


class Worker:
    """One piece of work on its thread: how it is told to stop, and the messages that it leaves."""

    def __init__(self) -> None:
        self.stop = threading.Event()
        self.messages: deque[Callable[[], object]] = deque()

    def post(self, deliver: Callable[..., object], *arguments: object) -> None:
        self.messages.append(partial(deliver, *arguments))

    def wait_until_shown(self) -> None:
        """Pause until the UI thread has handled what was posted. It paints far more slowly beside a busy thread."""
        shown = threading.Event()
        self.post(shown.set)
        shown.wait(_LONGEST_WAIT_SECONDS)


class Background(QObject):
    """Runs one piece of work at a time on a thread. Starting another cancels the last and discards its result."""

    failed = Signal(str)
    busy_changed = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker: Worker | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._collect)
        self._resume_at = 0.0

    @property
    def busy(self) -> bool:
        return self._worker is not None

    def cancel(self) -> None:
        if self._worker:
            self._worker.stop.set()

    def abandon(self) -> None:
        """Cancel the work, and emit no signal for its result."""
        self.cancel()
        if self.busy:
            self._end()

    def _launch(self, work: Callable[[Worker], None]) -> None:
        self.cancel()
        worker = self._worker = Worker()

        def run() -> None:
            try:
                work(worker)
            except Exception as error:
                worker.post(self._end, partial(self._fail, error_message(error)))
            finally:
                del _working[thread]

        thread = threading.Thread(target=run, daemon=True)
        _working[thread] = worker.stop
        thread.start()
        self._timer.start()
        self.busy_changed.emit(True)

    def _fail(self, sentence: str) -> None:
        self.failed.emit(sentence)

    def _end(self, then: Callable[[], object] | None = None) -> None:
        self._worker = None
        self._timer.stop()
        self.busy_changed.emit(False)
        if then:
            then()

    def _collect(self) -> None:
        deadline = time.monotonic() + _SLICE_SECONDS
        while self._worker and self._worker.messages and self._resume_at <= time.monotonic() < deadline:
            self._worker.messages.popleft()()


class Job(Background):
    """Runs `work(progress)` on a thread. It ends in exactly one of `done`, `failed` and `cancelled`."""

    progressed = Signal(str, object, object)
    done = Signal(object)
    cancelled = Signal()

    def start(self, work: Callable[[Progress], T], on_done: Callable[[T], object] | None = None) -> None:
        def run(worker: Worker) -> None:
            def progress(doing: str, done: int, total: int) -> None:
                if worker.stop.is_set():
                    raise CancelledByUserError("Cancelled.")
                worker.post(self._progress, doing, done, total)

            try:
                worker.post(self._end, partial(self._finish, work(progress), on_done))
            except CancelledByUserError:
                worker.post(self._end, lambda: self.cancelled.emit())

        self._launch(run)

    def _progress(self, doing: str, done: int, total: int) -> None:
        self.progressed.emit(doing, done, total)

    def _finish(self, value: Any, on_done: Callable[[Any], object] | None) -> None:
        if on_done:
            on_done(value)
        self.done.emit(value)


class GradualBuild(QTimer):
    """Builds widgets without freezing the window, by advancing `steps` once at each turn of the event loop."""

    next_turn = 0.0
    """When the next step may run. All instances share it, so that their steps do not add up to a stall."""

    def __init__(self, owner: QObject, steps: Iterable[object]) -> None:
        super().__init__(owner, interval=1)
        self._steps = iter(steps)
        self.timeout.connect(self._step)
        self.start()

    def _step(self) -> None:
        if time.perf_counter() < GradualBuild.next_turn:
            return
        self.stop()
        for _ in self._steps:
            self.start()
            break
        GradualBuild.next_turn = time.perf_counter() + _BETWEEN_STEPS_SECONDS

    def finish(self) -> None:
        """Take all the remaining steps now."""
        self.stop()
        deque(self._steps, maxlen=0)
