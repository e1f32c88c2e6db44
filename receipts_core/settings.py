"""What the user has chosen. Keys are never among the settings."""

from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError

from receipts_core.errors import StorageError
from receipts_core.files import MEGABYTE, read_text, replacing
from receipts_core.home import Home

FORMAT = 1


class Settings(BaseModel):
    # Fields that a later release wrote are carried along, so that saving here does not lose them.
    model_config = ConfigDict(frozen=True, extra="allow")

    format: int = FORMAT
    network_forbidden: bool = False
    """One switch that stops every download, look-up and hosted model call."""

    @classmethod
    def load(cls, home: Home) -> Self:
        if not home.settings.is_file():
            return cls()
        try:
            settings = cls.model_validate_json(read_text(home.settings, MEGABYTE))
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"])) or "the file"
            raise StorageError(f"Cannot read {home.settings} ({place}: {fault['msg']}); mend or delete it.") from error
        if settings.format > FORMAT:
            raise StorageError(f"{home.settings} was written by a newer Receipts; upgrade to use it.")
        return settings

    def save(self, home: Home) -> None:
        with replacing(home.prepare().settings) as scratch:
            scratch.write_text(self.model_dump_json(indent=2) + "\n", encoding="utf-8")
