"""What a desk asks of a language model, whoever serves it."""

from collections.abc import AsyncGenerator
from typing import Protocol, TypeVar

from pydantic import BaseModel

from receipts_core.trace.events import Json

Answer = TypeVar("Answer", bound=BaseModel)


class LanguageModel(Protocol):
    """A model that takes a `prompt`, named after a file in resources/prompts, and `data`, sent apart as JSON.

    Every call is traced, failed ones too, with `ref` as the item or claim that it is about. Calls may run concurrently.
    Any failure raises `ServiceError`; the user's own limit raises `RateLimitError`.
    """

    @property
    def name(self) -> str: ...

    async def ask(self, prompt: str, data: Json, schema: type[Answer], *, ref: str | None = None) -> Answer:
        """A structured answer. Give `schema` no defaults and no dicts: providers' strict modes refuse them."""
        ...

    def lines(self, prompt: str, data: Json, *, ref: str | None = None) -> AsyncGenerator[str, None]:
        """A reply in text, each line as soon as it is whole. Close it with `aclosing` if you stop early."""
        ...
