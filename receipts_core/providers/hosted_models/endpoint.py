"""What is the same for every model provider: where a request goes, and what comes back."""

from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypedDict

from pydantic import BaseModel

from receipts_core.errors import ServiceError
from receipts_core.providers.faults import is_loopback, unreachable

if TYPE_CHECKING:
    from ssl import SSLContext

Provider = Literal["anthropic", "openai", "server"]

SERVICES: dict[Provider, str] = {"anthropic": "Anthropic", "openai": "OpenAI", "server": "The model server"}


class HttpOptions(TypedDict):
    follow_redirects: bool
    trust_env: bool
    verify: "SSLContext"


@dataclass(frozen=True)
class Endpoint:
    provider: Provider
    model: str
    url: str
    key: str = field(repr=False)

    @property
    def service(self) -> str:
        return SERVICES[self.provider]

    @property
    def paid(self) -> bool:
        return self.provider != "server"

    @property
    def http_options(self) -> HttpOptions:
        from receipts_core.providers.network import certificates

        # A redirect must not take the request elsewhere, and a request to this computer must not go through a proxy.
        return {"follow_redirects": False, "trust_env": not is_loopback(self.url), "verify": certificates()}

    def unreachable(self, error: BaseException) -> ServiceError:
        return unreachable(self.service, error, None if is_loopback(self.url) else self.url)


@dataclass(frozen=True)
class Request:
    system: str
    message: str
    schema: type[BaseModel] | None = None


@dataclass
class Usage:
    """Token counts, filled in as the reply arrives so that a failed call still shows what it cost."""

    input_tokens: int | None = None
    output_tokens: int | None = None

    def count(self, input_tokens: object, output_tokens: object) -> None:
        # The SDKs do not validate what a server sends.
        if isinstance(input_tokens, int):
            self.input_tokens = input_tokens
        if isinstance(output_tokens, int):
            self.output_tokens = output_tokens


Generate = Callable[[Endpoint, Request, Usage], AsyncGenerator[str, None]]
"""Yields a reply in pieces, and raises `ServiceError` unless the model said that it was complete.

Each call opens and closes its own client, because every run has its own event loop.
"""
