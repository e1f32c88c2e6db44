"""A thin client for one Pinecone index of dense vectors."""

import json
from collections.abc import AsyncIterator, Awaitable, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

from receipts_core.errors import ServiceError
from receipts_core.providers import faults, tuning
from receipts_core.providers.hosted_models.hosted_embeddings import Vector
from receipts_core.trace.events import Json

if TYPE_CHECKING:
    from pinecone import AsyncIndex

SERVICE = "Pinecone"
T = TypeVar("T")


class VectorRecord(NamedTuple):
    id: str
    values: Vector
    metadata: Json
    """Must be flat and without nulls: Pinecone refuses anything else, and its SDK does not check."""


class Stats(NamedTuple):
    dimension: int | None
    metric: str | None
    counts: dict[str, int]
    """The number of vectors in each namespace."""


class Connection:
    def __init__(self, index: "AsyncIndex", host: str, seconds: float) -> None:
        self._index = index
        self._host = host
        self._seconds = seconds

    async def _send(self, request: Awaitable[T]) -> T:
        import pinecone

        async with faults.guarded_call(SERVICE, self._seconds):
            try:
                return await request
            except pinecone.ApiError as error:
                raise faults.http_error(SERVICE, error.status_code, error.body) from None
            except pinecone.PineconeConnectionError as error:
                raise faults.unreachable(SERVICE, error, self._host) from None

    async def stats(self) -> Stats:
        stats = await self._send(self._index.describe_index_stats())
        counts = {name: namespace.vector_count for name, namespace in stats.namespaces.items()}
        return Stats(stats.dimension, stats.metric, counts)

    async def metadata(self, namespace: str, entry_id: str) -> Json | None:
        found = (await self._send(self._index.fetch(ids=[entry_id], namespace=namespace))).vectors.get(entry_id)
        return found.metadata if found else None

    async def ids(self, namespace: str) -> AsyncIterator[str]:
        token = None
        while True:
            page = await self._send(self._index.list_paginated(namespace=namespace, pagination_token=token))
            for entry in page.vectors:
                yield entry.id or ""
            if not (token := page.pagination.next if page.pagination else None):
                return

    async def upsert(self, namespace: str, entries: Sequence[VectorRecord]) -> None:
        for batch in _within_limits(entries):
            await self._send(self._index.upsert(vectors=[entry._asdict() for entry in batch], namespace=namespace))

    async def delete(self, namespace: str, ids: Sequence[str]) -> None:
        for start in range(0, len(ids), tuning.PINECONE_BATCH):
            await self._send(self._index.delete(ids=ids[start : start + tuning.PINECONE_BATCH], namespace=namespace))

    async def nearest(self, namespace: str, vector: Vector, where: Json, limit: int) -> list[tuple[float, Json]]:
        request = self._index.query(
            namespace=namespace,
            vector=vector,
            filter=where,
            top_k=min(limit, tuning.PINECONE_BATCH),
            include_metadata=True,
        )
        return [(match.score, match.metadata or {}) for match in (await self._send(request)).matches]


def _within_limits(entries: Sequence[VectorRecord]) -> Iterator[Sequence[VectorRecord]]:
    largest = max((len(json.dumps(entry._asdict())) for entry in entries), default=1)
    size = max(1, min(tuning.PINECONE_BATCH, tuning.UPSERT_BYTES // largest))
    return (entries[start : start + size] for start in range(0, len(entries), size))


@dataclass(frozen=True)
class PineconeIndex:
    host: str
    key: str = field(repr=False)
    seconds: float

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[Connection]:
        import pinecone

        from receipts_core.providers.network import certificates, proxy_for

        url = self.host if "://" in self.host else f"https://{self.host}"
        # Left alone, the SDK trusts only certifi and uses no proxy. It hands `ssl_verify` to httpx as it is.
        trusted = cast(bool, certificates())
        try:
            proxy = None if faults.is_loopback(url) else proxy_for(url)
            index = pinecone.AsyncIndex(host=self.host, api_key=self.key, ssl_verify=trusted, proxy_url=proxy)
        except (pinecone.PineconeError, ValueError):
            raise ServiceError("PINECONE_HOST, the Pinecone key or the proxy setting is not well formed.") from None
        async with index:
            yield Connection(index, url, self.seconds)
