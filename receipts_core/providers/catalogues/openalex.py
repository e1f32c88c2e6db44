"""OpenAlex, which also knows preprints and conference papers that Crossref does not.

Without a key it allows few searches a day. Looking up a DOI is free.
"""

import os
import re
from typing import Any
from urllib.parse import quote

import httpx2

from receipts_core.providers.catalogues.client import CatalogueClient
from receipts_core.providers.catalogues.works import Author, Work, plain

_FIELDS = "doi,title,publication_year,authorships,primary_location,is_retracted"
_ROWS = 10
"""Results per search. More than for Crossref, since the search is by title alone and preprints are listed apart."""
_MOST_AUTHORS = 100
"""OpenAlex cuts an author list here in the results of a search."""


class OpenAlex(CatalogueClient):
    name = "OpenAlex"

    def __init__(self, client: httpx2.AsyncClient, key: str = "") -> None:
        super().__init__(client, os.environ.get("OPENALEX_BASE_URL") or "https://api.openalex.org", {"api_key": key})

    async def by_doi(self, doi: str) -> list[Work]:
        return await self.get(f"/works/doi:{quote(doi, safe='')}", {"select": _FIELDS}, read_reply, absent=[])

    async def search(self, title: str, citation: str) -> list[Work]:
        # Commas, bars and capital AND, OR and NOT are operators in a filter.
        words = " ".join(re.findall(r"\w+(?:['’]\w+)?", title.lower()))
        if not words:
            return []
        query = {"filter": f"title.search:{words}", "select": _FIELDS, "per_page": str(_ROWS)}
        return await self.get("/works", query, read_reply)


def read_reply(body: Any) -> list[Work]:
    return [_work(item) for item in body.get("results", [body])]


def _work(item: dict[str, Any]) -> Work:
    names = [
        plain((entry.get("author") or {}).get("display_name") or entry.get("raw_author_name"))
        for entry in item.get("authorships") or []
    ]
    source = (item.get("primary_location") or {}).get("source") or {}
    return Work(
        title=plain(item.get("title")),
        authors=tuple(_author(name) for name in names if name),
        more_authors=len(names) == _MOST_AUTHORS,
        years=(year,) if (year := item.get("publication_year")) else (),
        may_precede_print=True,
        doi=(item["doi"] or "").lower().removeprefix("https://doi.org/"),
        venue=plain(source.get("display_name")),
        retracted=bool(item.get("is_retracted")),
    )


def _author(name: str) -> Author:
    if "," in name:
        family, _, given = name.partition(",")
    else:
        given, _, family = name.rpartition(" ")
    return Author(family=family.strip(), given=given.strip())
