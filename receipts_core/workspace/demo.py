"""The gallery's own workspace, so that a demonstration leaves nothing in the user's."""

import shutil
import tempfile
import weakref
from pathlib import Path

from receipts_core.home import Home
from receipts_core.promise.gallery.readers import demo_readers
from receipts_core.promise.gallery.scripts import Script
from receipts_core.record.database import Record
from receipts_core.record.storage import open_sample
from receipts_core.settings import Settings
from receipts_core.trace.tracer import Events
from receipts_core.workspace.promises import check_promise
from receipts_core.workspace.workspace import Workspace


class DemoWorkspace(Workspace):
    """The whole sample record, in a home that is thrown away. No key or switch of the user's changes what it shows."""

    def __init__(self) -> None:
        super().__init__(Home(Path(tempfile.mkdtemp(prefix="receipts-demo-"))))
        self._remove_home = weakref.finalize(self, shutil.rmtree, self.home.folder, ignore_errors=True)
        # Follow-up questions would otherwise find the user's keys, and spend outside the user's limits.
        Settings(use_models=False, network_forbidden=True).save(self.home)

    def _open_record(self) -> Record:
        return open_sample()

    @property
    def congresses(self) -> tuple[int, ...]:
        return tuple(self.record.manifest.congresses)

    def play(self, script: Script) -> Events:
        return check_promise(self, script.promise, script.senator, script.date, script.said_at, readers=demo_readers)

    def close(self) -> None:
        super().close()
        self._remove_home()
