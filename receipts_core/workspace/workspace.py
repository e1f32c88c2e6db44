"""Everything that a check needs from the user's machine, each part opened on first use."""

import threading
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Self

from receipts_core.config.keys import Keys
from receipts_core.config.settings import Settings
from receipts_core.disk.home import Home
from receipts_core.store.database import UserDatabase
from receipts_core.store.runs import Runs

if TYPE_CHECKING:
    from receipts_core.record.database import Record


class Workspace:
    def __init__(self, home: Home | None = None) -> None:
        self.home = home or Home.default()
        self._overruled: dict[str, bool] = {}
        self._record: Record | None = None
        # Without the lock, a thread that began to open the old record before an import could put it back afterwards.
        self._opening = threading.Lock()

    @property
    def settings(self) -> Settings:
        """The settings, read afresh each time so that a change in one window applies in every other."""
        return Settings.load(self.home).model_copy(update=self._overruled)

    def change_settings(self, **changes: object) -> None:
        Settings.model_validate(Settings.load(self.home).model_dump() | changes).save(self.home)

    def remember_reviewer(self, name: str) -> None:
        """Keep this name in the settings, to offer it for the user's next review."""
        if self.settings.reviewer != name:
            self.change_settings(reviewer=name)

    def offline(self) -> Self:
        """A view of this workspace that uses no hosted model or network. Close the original, not the view."""
        twin = copy(self)
        twin._record, twin.database, twin.runs = self.record, self.database, self.runs
        twin._overruled = {"use_models": False, "network_forbidden": True}
        return twin

    @property
    def keys(self) -> Keys:
        return Keys(self.home, self.settings.keys_in_keyring)

    @cached_property
    def database(self) -> UserDatabase:
        return UserDatabase(self.home.prepare().database)

    @cached_property
    def runs(self) -> Runs:
        runs = Runs(self.database)
        runs.mark_interrupted()
        return runs

    @property
    def record(self) -> "Record":
        with self._opening:
            if self._record is None:
                self._record = self._open_record()
            return self._record

    def _open_record(self) -> "Record":
        """The loaded record, or else the sample. FIXTURE_MODE forces the sample."""
        from receipts_core.record.storage import RecordStorage, open_sample

        return (None if self.keys.switch("FIXTURE_MODE") else RecordStorage(self.home).open()) or open_sample()

    def reload_record(self) -> None:
        """Use a newly loaded record or index from now on. A running check finishes on the one it began with."""
        with self._opening:
            self._record = None

    @property
    def congresses(self) -> tuple[int, ...]:
        """The Congresses that checks cover: those in COVERAGE_CONGRESSES that are loaded, or else all that are."""
        from receipts_core.record.senate.congresses import covered_congresses

        return covered_congresses(self.keys.variable("COVERAGE_CONGRESSES") or "", self.record.manifest)

    def close_database(self) -> None:
        """Close the database. It opens again on the next use."""
        for name in ("runs", "database"):
            if part := self.__dict__.pop(name, None):
                part.close()

    def close(self) -> None:
        self.close_database()
        record, self._record = self._record, None
        if record:
            record.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()
