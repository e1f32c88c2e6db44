"""Web search through Linkup."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from receipts_core.errors import ServiceError
from receipts_core.providers.faults import contained, refused, unreachable

ADDRESS = "https://api.linkup.so/v1"
SERVICE = "Linkup"


class Page(NamedTuple):
    title: str
    url: str
    text: str


@dataclass(frozen=True)
class Linkup:
    key: str = field(repr=False)
    address: str
    seconds: float
    charge: Callable[[], None]
    """Called before each request. It raises at the user's limit on spending."""

    async def search(self, query: str, count: int) -> list[Page]:
        """A search that finds nothing gives no pages. One that fails raises `ServiceError`."""
        import httpx
        import linkup

        # The SDK's errors share no base class, and carry no status.
        statuses = {
            linkup.LinkupInvalidRequestError: 400,
            linkup.LinkupAuthenticationError: 401,
            linkup.LinkupInsufficientCreditError: 429,
            linkup.LinkupBudgetLimitExceededError: 429,
            linkup.LinkupTooManyRequestsError: 429,
        }
        self.charge()
        async with contained(SERVICE, self.seconds):
            client = linkup.LinkupClient(api_key=self.key, base_url=self.address)
            try:
                found = await client.async_search(
                    query, depth="standard", output_type="searchResults", max_results=count
                )
            except linkup.LinkupNoResultError:
                return []
            except httpx.TransportError:
                raise unreachable(SERVICE) from None
            except linkup.LinkupUnknownError:
                raise ServiceError(f"{SERVICE} failed on its own side; try again later.") from None
            except tuple(statuses) as error:
                raise refused(SERVICE, statuses[type(error)]) from None
        texts = [result for result in found.results if isinstance(result, linkup.LinkupSearchTextResult)]
        return [Page(text.name, text.url, text.content) for text in texts[:count] if text.content.strip()]
