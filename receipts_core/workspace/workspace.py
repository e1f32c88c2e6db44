"""Everything that a check needs from the user's machine, each part opened on first use."""

from functools import cached_property
from typing import Self

from receipts_core.home import Home
from receipts_core.settings import Settings
from receipts_core.store.database import UserDatabase
from receipts_core.store.runs import Runs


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

    @cached_property
    def database(self) -> UserDatabase:
        return UserDatabase(self.home.prepare().database)

    @cached_property
    def runs(self) -> Runs:
        runs = Runs(self.database)
        runs.mark_interrupted()
        return runs

    def close(self) -> None:
        for name in ("runs", "database", "record"):
            if part := self.__dict__.pop(name, None):
                part.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()
