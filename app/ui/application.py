"""The life of the Qt application, from start to a clean stop."""

import asyncio
import gc
import locale
import signal
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from types import TracebackType

import qasync  # type: ignore[import-untyped]
from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from app.ui.shell.screens import SCREENS
from app.ui.shell.window import Shell
from app.ui.widgets.jobs import Job, error_message, seconds_since_work, stop_all
from receipts_core.workspace.workspace import Workspace

# Qt gives up the interpreter's lock on most calls, and would wait 5 ms (the default) for a busy thread each time.
_SWITCH_SECONDS = 0.0002
# A full collection stops every thread for 30 ms or more, so it is made rare. The young generations stay cheap.
_COLLECT_AFTER = (2000, 10, 100)
_IDLE_MS = 250


class Application(QApplication):
    file_opened = Signal(list)
    """macOS sends a double-clicked file as an event, not as an argument."""

    def __init__(self) -> None:
        super().__init__(["receipts"])
        self.setApplicationName("Receipts")
        self.setDesktopFileName("receipts")
        # Qt adopts the system's locale, which would put its month names into English sentences, stored ones too.
        locale.setlocale(locale.LC_TIME, "C")
        sys.setswitchinterval(_SWITCH_SECONDS)
        gc.set_threshold(*_COLLECT_AFTER)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit([Path(event.file())])
        return super().event(event)


def _load_reader(workspace: Workspace) -> None:
    resolve_name("receipts_core.workspace.readers.matching:warm_up")(workspace)


class _Preloader(QTimer):
    """Loads one thing at a time while nothing else is going on: what a check needs, and then each screen."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, interval=_IDLE_MS)
        self._workspace = shell.workspace
        self._left: list[Callable[[], object]] = [partial(resolve_name, entry.screen) for entry in SCREENS.values()]
        self._job = Job(self)
        self.timeout.connect(self._on_tick)
        for changed in (shell.record_changed, shell.guide_changed):
            changed.connect(self._load_reader_next)
        self._load_reader_next()

    def _load_reader_next(self) -> None:
        self._left.insert(0, partial(_load_reader, self._workspace))
        self.start()

    def _on_tick(self) -> None:
        if not self._left:
            self.stop()
        elif seconds_since_work() * 1000 > _IDLE_MS:
            load = self._left.pop(0)
            self._job.start(lambda _: load())


def run(workspace: Workspace, files: Sequence[Path]) -> int:
    app = Application()
    shell = Shell(workspace)
    app.file_opened.connect(shell.open_files)

    def report(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        if isinstance(error, Exception):
            shell.toast(error_message(error))

    sys.excepthook = report
    with qasync.QEventLoop(app) as loop:
        asyncio.set_event_loop(loop)
        if sys.platform != "win32":
            for number in (signal.SIGINT, signal.SIGTERM):
                loop.add_signal_handler(number, app.quit)
        shell.show()
        # What exists by now lives as long as the window, and a full collection over it would be a visible stall.
        gc.freeze()
        loop.call_soon(shell.open_files, files)
        _Preloader(shell)
        loop.run_forever()
        # Runs have threads and loops of their own, so they can still be closed now that this loop has stopped.
        stop_all()
    return 0
