"""The HTTP client that Crossref and OpenAlex share. It paces and retries, and raises rather than return nothing."""

import asyncio
import math
import time
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import httpx2

from receipts_core.errors import ServiceError
from receipts_core.providers.faults import guarded_call, unreachable

T = TypeVar("T")

TIMEOUT = 20.0
"""Seconds for a whole reply. A search on Crossref can take ten."""
TRIES = 3
FIRST_PAUSE = 1.0
"""Seconds before the second try. It doubles for the third."""
LONGEST_PAUSE = 15.0
"""A service that asks for a longer wait has run out of allowance, and waiting would only hang the check."""
FAILURES_IN_A_ROW = 3
"""After this many the service is left alone, so that a long list does not time out entry by entry."""


def seconds(header: str | None) -> float | None:
    try:
        value = float((header or "").removesuffix("s"))
    except ValueError:
        return None
    return value if math.isfinite(value) and value >= 0 else None


class CatalogueClient:
    """Asks a catalogue one thing at a time, no faster than it allows."""

    name: str

    def __init__(self, client: httpx2.AsyncClient, base_url: str, identity: Mapping[str, str]) -> None:
        self._client = client
        self._base_url = base_url.rstrip("/")
        self._identity = {name: value for name, value in identity.items() if value}
        self._not_before = 0.0
        self._failures: list[ServiceError] = []

    def spacing(self, headers: httpx2.Headers) -> float:
        """The seconds to leave before the next request."""
        return 0.0

    async def get(self, path: str, query: Mapping[str, str], read: Callable[[Any], T], absent: T | None = None) -> T:
        """GET a path and parse its JSON with `read`. A 404 returns `absent` if that is given, and raises if not."""
        if len(self._failures) >= FAILURES_IN_A_ROW:
            raise ServiceError(str(self._failures[-1]))
        try:
            response = await self._reply(path, query)
            found = absent if response.status_code == 404 and absent is not None else self._read(response, read)
        except ServiceError as error:
            self._failures.append(error)
            raise
        self._failures.clear()
        return found

    def _read(self, response: httpx2.Response, read: Callable[[Any], T]) -> T:
        if response.status_code == 429:
            raise ServiceError(f"{self.name} has had too many requests from you; try again later.")
        if response.status_code != 200:
            raise ServiceError(f"{self.name} answered with an error (HTTP {response.status_code}).")
        try:
            return read(response.json())
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise ServiceError(f"{self.name} sent a reply that cannot be read.") from error

    async def _reply(self, path: str, query: Mapping[str, str]) -> httpx2.Response:
        for attempt in range(TRIES):
            await asyncio.sleep(max(0.0, self._not_before - time.monotonic()))
            response = await self._send(path, query)
            pause = self.spacing(response.headers)
            if busy := response.status_code == 429 or response.is_server_error:
                asked = seconds(response.headers.get("retry-after"))
                pause = max(pause, FIRST_PAUSE * 2**attempt if asked is None else asked)
            if pause > LONGEST_PAUSE:
                break
            self._not_before = time.monotonic() + pause
            if not busy:
                break
        return response

    async def _send(self, path: str, query: Mapping[str, str]) -> httpx2.Response:
        async with guarded_call(self.name, TIMEOUT):
            try:
                return await self._client.get(
                    self._base_url + path, params={**query, **self._identity}, follow_redirects=True
                )
            except httpx2.TransportError as error:
                raise unreachable(self.name, error, self._base_url) from None
