"""Web search through Linkup. Its SDK cannot be given the system's certificates, so the one request is made here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import BaseModel

from receipts_core.config.keys import Keys
from receipts_core.providers.faults import guarded_call, http_error, unreachable

ADDRESS = "https://api.linkup.so/v1"
SERVICE = "Linkup"
_NO_RESULT = "SEARCH_QUERY_NO_RESULT"


class _Result(BaseModel):
    name: str
    url: str
    content: str


class WebPage(NamedTuple):
    title: str
    url: str
    text: str


def address_in(keys: Keys) -> str:
    return keys.address("LINKUP_BASE_URL", "LINKUP_API_KEY") or ADDRESS


@dataclass(frozen=True)
class Linkup:
    key: str = field(repr=False)
    address: str
    seconds: float
    charge: Callable[[], None]
    """Called before each request. It raises at the user's limit on spending."""

    async def search(self, query: str, count: int) -> list[WebPage]:
        """Up to `count` pages for the query. A failed search raises `ServiceError`; it never returns an empty list."""
        import httpx2

        from receipts_core.providers.network import new_async_client

        asked = {"q": query, "depth": "standard", "outputType": "searchResults", "maxResults": count}
        self.charge()
        async with guarded_call(SERVICE, self.seconds), new_async_client() as client:
            try:
                response = await client.post(
                    f"{self.address.rstrip('/')}/search", json=asked, headers={"Authorization": f"Bearer {self.key}"}
                )
            except httpx2.TransportError as error:
                raise unreachable(SERVICE, error, self.address) from None
            if response.status_code != httpx2.codes.OK:
                if response.status_code == httpx2.codes.BAD_REQUEST and _NO_RESULT in response.text:
                    return []
                raise http_error(SERVICE, response.status_code)
            results = response.json()["results"]
            texts = [_Result.model_validate(result) for result in results if result["type"] == "text"]
        return [WebPage(text.name, text.url, text.content) for text in texts[:count] if text.content.strip()]
