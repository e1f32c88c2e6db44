"""Everything that a check needs from the user's machine, each part opened on first use."""

from functools import cached_property
from typing import TYPE_CHECKING, Self

from receipts_core.home import Home
from receipts_core.keys import Keys
from receipts_core.settings import Settings
from receipts_core.store.database import UserDatabase
from receipts_core.store.runs import Runs

if TYPE_CHECKING:
    from receipts_core.record.database import Record


class Workspace:
    def __init__(self, home: Home | None = None) -> None:
        self.home = home or Home.default()

    @cached_property
    def settings(self) -> Settings:
        return Settings.load(self.home)

    def change_settings(self, **changes: object) -> None:
        # Read again first, so that what another window changed is kept.
        settings = Settings.model_validate(Settings.load(self.home).model_dump() | changes)
        settings.save(self.home)
        self.settings = settings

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

    @cached_property
    def record(self) -> "Record":
        """The loaded record, or else the sample. FIXTURE_MODE forces the sample."""
        from receipts_core.record.shelf import Shelf, open_sample

        return (None if self.keys.switch("FIXTURE_MODE") else Shelf(self.home).open()) or open_sample()

    def reload_record(self) -> None:
        """Take up a newly loaded record or index. A check that is under way finishes on the one it began with."""
        self.__dict__.pop("record", None)

    @property
    def congresses(self) -> tuple[int, ...]:
        """The Congresses that checks cover: those in COVERAGE_CONGRESSES that are loaded, or else all that are."""
        from receipts_core.record.congresses import covered_congresses

        return covered_congresses(self.keys.variable("COVERAGE_CONGRESSES") or "", self.record.manifest)

    def close_database(self) -> None:
        """It opens again on the next use."""
        self._close("runs", "database")

    def close(self) -> None:
        self._close("runs", "database", "record")

    def _close(self, *names: str) -> None:
        for name in names:
            if part := self.__dict__.pop(name, None):
                part.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()
