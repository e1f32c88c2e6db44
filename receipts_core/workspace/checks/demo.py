"""The gallery's own workspace, so that a demonstration leaves nothing in the user's."""

import shutil
import tempfile
import tomllib
import weakref
from functools import cache
from pathlib import Path

from receipts_core.bundled import FIXTURES
from receipts_core.config.settings import Settings
from receipts_core.disk.home import Home
from receipts_core.promise.gallery.readers import demo_readers
from receipts_core.promise.gallery.scripts import Script, scripts
from receipts_core.record.database import Record
from receipts_core.record.storage import open_sample
from receipts_core.trace.tracer import Events
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.checks.vote_claims import check_vote_claim
from receipts_core.workspace.workspace import Workspace


class ClaimScript(Script):
    """A gallery entry for a vote claim. `promise` holds the claim, which names its own senator."""


@cache
def gallery() -> tuple[Script, ...]:
    written = tomllib.loads((FIXTURES / "vote_claims.toml").read_text(encoding="utf-8"))
    claims = (
        ClaimScript(name=name, group="Claims about votes", senator="", promise=entry.pop("claim"), **entry)
        for name, entry in written.items()
    )
    return (*scripts().values(), *claims)


class DemoWorkspace(Workspace):
    """A temporary home with the sample record, unaffected by the user's keys and settings."""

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
        if isinstance(script, ClaimScript):
            return check_vote_claim(self, script.promise, offline=True)
        return check_promise(self, script.promise, script.senator, script.date, script.said_at, readers=demo_readers)

    def close(self) -> None:
        super().close()
        self._remove_home()
