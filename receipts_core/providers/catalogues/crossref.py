"""Crossref, where most publishers register their works. It needs no key."""

import os
from typing import Any
from urllib.parse import quote

import httpx2

from receipts_core.providers.catalogues.client import CatalogueClient, seconds
from receipts_core.providers.catalogues.works import Author, Work, plain

_DATES = ("issued", "published-print", "published-online", "posted")
_ROWS = 5


class Crossref(CatalogueClient):
    name = "Crossref"

    def __init__(self, client: httpx2.AsyncClient, mailto: str = "") -> None:
        super().__init__(client, os.environ.get("CROSSREF_BASE_URL") or "https://api.crossref.org", {"mailto": mailto})

    def spacing(self, headers: httpx2.Headers) -> float:
        requests, interval = seconds(headers.get("x-rate-limit-limit")), seconds(headers.get("x-rate-limit-interval"))
        return interval / requests if requests and interval else 0.0

    async def by_doi(self, doi: str) -> list[Work]:
        return await self.get(f"/works/{quote(doi, safe='')}", {}, read_reply, absent=[])

    async def search(self, title: str, citation: str) -> list[Work]:
        # This query is made for whole references, so it does not depend on where we think the title is.
        return await self.get("/works", {"query.bibliographic": citation, "rows": str(_ROWS)}, read_reply)


def read_reply(body: Any) -> list[Work]:
    message = body["message"]
    return [_work(item) for item in ([message] if body["message-type"] == "work" else message["items"])]


def _work(item: dict[str, Any]) -> Work:
    title, subtitle = _first(item, "title"), _first(item, "subtitle")
    years = (parts[0] for name in _DATES for parts in item.get(name, {}).get("date-parts", []) if parts)
    return Work(
        title=title if subtitle.casefold() in title.casefold() else f"{title}: {subtitle}",
        authors=tuple(
            Author(family=plain(name), given=plain(person.get("given")))
            for person in item.get("author") or item.get("editor") or []
            if (name := person.get("family") or person.get("name"))
        ),
        years=tuple(dict.fromkeys(year for year in years if year)),
        may_precede_print=item.get("type") == "posted-content",
        doi=item["DOI"].lower(),
        venue=_first(item, "container-title"),
        retracted=any(update.get("type") == "retraction" for update in item.get("updated-by", [])),
    )


def _first(item: dict[str, Any], name: str) -> str:
    return plain(next(iter(item.get(name) or []), ""))
