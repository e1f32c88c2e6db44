"""The user's settings, in settings.json. API keys are never stored there."""

from typing import Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from receipts_core.disk.files import MEGABYTE, read_text, replacing
from receipts_core.disk.home import Home
from receipts_core.errors import StorageError
from receipts_core.frozen import first_fault

FORMAT = 1


class Settings(BaseModel):
    # Fields that a later release wrote are carried along, so that saving here does not lose them.
    model_config = ConfigDict(frozen=True, extra="allow")

    format: int = FORMAT
    network_forbidden: bool = False
    """One switch that stops every download, look-up and hosted model call."""
    reviewer: str = ""
    """The name under which the last revision was made, offered for the next."""
    use_models: bool = True
    """Off keeps every reader offline, whatever keys there are."""
    anthropic_fast_model: str = Field(default="claude-haiku-5-5", min_length=1)
    anthropic_strong_model: str = Field(default="claude-sonnet-5-6", min_length=1)
    openai_model: str = Field(default="gpt-5.4-mini", min_length=1)
    openai_embedding_model: str = Field(default="text-embedding-3-small", min_length=1)
    server_url: str = ""
    """A server that speaks OpenAI's protocol, such as Ollama. When set, it fills every role."""
    server_model: str = ""
    pinecone_host: str = ""
    """Used where PINECONE_HOST is not set."""
    model_seconds: float = Field(default=120, gt=0, le=3600)
    """How long one call may take, retries included."""
    paid_checks_per_15_minutes: int = Field(default=15, ge=0)
    paid_checks_per_day: int = Field(default=60, ge=0)
    crossref_mailto: str = ""
    """Used where CROSSREF_MAILTO is not set."""
    keys_in_keyring: tuple[str, ...] = ()
    """The names of the API keys that were saved in the system keyring, never their values."""

    senate_url: str = "https://www.senate.gov/legislative/LIS"
    govinfo_url: str = "https://www.govinfo.gov/bulkdata"
    voteview_url: str = "https://voteview.com/static/data/out"
    legislators_url: str = "https://unitedstates.github.io/congress-legislators"
    """Where the record is downloaded from. Change these to use a mirror."""

    @classmethod
    def load(cls, home: Home) -> Self:
        if not home.settings.is_file():
            return cls()
        try:
            settings = cls.model_validate_json(read_text(home.settings, MEGABYTE))
        except ValidationError as error:
            raise StorageError(f"Cannot read {home.settings} ({first_fault(error)}); mend or delete it.") from error
        if settings.format > FORMAT:
            raise StorageError(f"{home.settings} was written by a newer Receipts; upgrade to use it.")
        return settings

    def save(self, home: Home) -> None:
        with replacing(home.prepare().settings) as scratch:
            scratch.write_text(self.model_dump_json(indent=2) + "\n", encoding="utf-8")
