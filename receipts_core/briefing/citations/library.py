"""The user's own file of works, as a catalogue that needs no network."""

import asyncio
import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice, pairwise

from rapidfuzz import fuzz, process

from receipts_core.briefing.citations import tuning, wording
from receipts_core.briefing.citations.fields import main_title
from receipts_core.briefing.citations.reference_list import read_references
from receipts_core.briefing.citations.result import Reference, author_list
from receipts_core.briefing.citations.spelling import folded, words
from receipts_core.disk.files import fingerprint
from receipts_core.errors import InputError
from receipts_core.providers.catalogues.works import Work


class Library:
    """A `Catalogue` held in memory. `unread` is the entries that were left out because they have no title."""

    name = wording.LIBRARY

    def __init__(self, entries: Sequence[Reference], fingerprint: str = "") -> None:
        self.fingerprint = fingerprint
        self.works = [entry.work for entry in entries if entry.work.title]
        self.unread = [entry for entry in entries if not entry.work.title]
        self._by_doi = {work.doi: work for work in self.works}
        self._titles = [folded(work.title) for work in self.works]
        self._main_titles = [f" {folded(main_title(work.title))} " for work in self.works]
        self._by_term = _index(self._titles)

    async def by_doi(self, doi: str) -> list[Work]:
        return [self._by_doi[doi]] if doi in self._by_doi else []

    async def search(self, title: str, citation: str) -> list[Work]:
        return await asyncio.to_thread(self._nearest, folded(title), f" {folded(citation)} ")

    def _nearest(self, title: str, citation: str) -> list[Work]:
        titles = {place: self._titles[place] for place in self._shortlist(title, citation)}
        near = process.extract(title, titles, scorer=fuzz.ratio, score_cutoff=tuning.RELATED_TITLE, limit=None)
        scores = {place: score for _, score, place in near}
        # The reference may have been split into fields wrongly, so a title found anywhere in its text counts too.
        scores |= {place: 100 for place in titles if self._main_titles[place] in citation}
        cited = set(citation.split())

        def closeness(place: int) -> tuple[float, int]:
            work = self.works[place]
            return scores[place], len(cited.intersection(words(f"{work.title} {author_list(work)} {work.years}")))

        return [self.works[place] for place in sorted(scores, key=closeness, reverse=True)[: tuning.CANDIDATES]]

    def _shortlist(self, title: str, citation: str) -> list[int]:
        """The works that share the reference's rarest terms, so that a search costs the same in any size of library."""
        places: set[int] = set()
        for text in (title, citation):
            rarest_first = sorted((self._by_term.get(term, ()) for term in sorted(_terms(text))), key=len)
            places.update(islice(chain.from_iterable(rarest_first), tuning.SHORTLIST))
        return sorted(places)


def _index(titles: Sequence[str]) -> dict[str, tuple[int, ...]]:
    """For each search term, the places of the titles that hold it, up to the number that a search would read."""
    # Most terms belong to one title, and a tuple of one is smaller than a list and is ignored by the garbage collector.
    index: dict[str, tuple[int, ...]] = {}
    for place, title in enumerate(titles):
        for term in _terms(title):
            if len(places := index.get(term, ())) < tuning.SHORTLIST:
                index[term] = (*places, place)
    return index


def _terms(text: str) -> set[str]:
    """The search terms of a text: each word, each pair of neighbouring words, and the whole without spaces."""
    parts = text.split()
    return {*parts, *map(" ".join, pairwise(parts)), "".join(parts)}


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading a large library makes a million objects that all stay in use. Python would walk them again and again."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def read_library(text: str, name: str) -> Library:
    with _collector_paused():
        library = Library(read_references(text, name, tuning.MOST_WORKS), fingerprint(text))
    if not library.works:
        raise InputError(f"No work in {name} has a title that can be read; export it as BibTeX, RIS or CSL-JSON.")
    return library
