"""Keyword search over the sentences of a run's sources."""

import heapq
import math
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from receipts_core.briefing import tuning
from receipts_core.briefing.documents import PAGE_BREAK, Document
from receipts_core.briefing.evidence import Passage, Source
from receipts_core.briefing.language.lexicon import lexicon
from receipts_core.briefing.language.quantities import SCALE_NOTE
from receipts_core.briefing.language.sentences import Span, sentences
from receipts_core.briefing.language.statement import index_terms

# A sentence: which source, and which sentence of it.
_Place = tuple[int, int]


@dataclass(frozen=True)
class _Indexed:
    source: Source
    text: str
    spans: list[Span]
    page_breaks: list[int]
    table_heads: list[int]
    """The sentences that give a table's scale or its years."""


class Library:
    """The sources of one run. Web pages join it as they are found."""

    def __init__(self) -> None:
        self._indexed: list[_Indexed] = []
        self._places: dict[str, list[_Place]] = defaultdict(list)
        self._sentences = 0

    @property
    def sources(self) -> list[Source]:
        return [indexed.source for indexed in self._indexed]

    def add(self, document: Document) -> Source:
        text, number = document.text, len(self._indexed)
        spans = sentences(text)
        first = spans[0].of(text) if spans else ""
        source = Source(
            id=f"S{number + 1}",
            title=document.name,
            heading="" if first.endswith(".") or len(first) > tuning.LONGEST_HEADING else first,
            origin=document.origin,
            fingerprint=document.fingerprint,
        )
        heads = []
        for at, span in enumerate(spans):
            for term in index_terms(sentence := span.of(text)):
                self._places[term].append((number, at))
            if SCALE_NOTE.search(sentence) or re.search(r"\b20\d\d[ |]+(?:FY ?)?20\d\d\b", sentence):
                heads.append(at)
        self._sentences += len(spans)
        self._indexed.append(_Indexed(source, text, spans, [m.start() for m in re.finditer(PAGE_BREAK, text)], heads))
        return source

    def search(self, query: str, breadth: int = tuning.SENTENCES_RETRIEVED) -> list[Passage]:
        """The best sentences, then the best for each word that those lack, all with their neighbours."""
        having = {term: self._having(term) for term in sorted(index_terms(query))}
        scores: dict[_Place, float] = defaultdict(float)
        for places in having.values():
            rarity = math.log(1 + self._sentences / (1 + len(places)))
            for place in places:
                scores[place] += rarity

        def best(places: Iterable[_Place], count: int) -> list[_Place]:
            return heapq.nsmallest(count, places, key=lambda place: (-scores[place], place))

        chosen = best(scores, breadth)
        leading = {number for number, _ in Counter(number for number, _ in chosen).most_common(tuning.SOURCES_FILLED)}
        for places in having.values():
            for number in sorted(leading):
                if not any(place[0] == number and place in places for place in chosen):
                    chosen += best((place for place in places if place[0] == number), 2)
        return list(self._passages(chosen))

    def _having(self, term: str) -> set[_Place]:
        return {place for word in lexicon().alike(term) for place in self._places.get(word, ())}

    def _passages(self, places: list[_Place]) -> Iterator[Passage]:
        for number, group in groupby(sorted(places), key=lambda place: place[0]):
            indexed = self._indexed[number]
            wanted = sorted({near for _, at in group for near in _with_context(indexed, at)})
            for _, run in groupby(enumerate(wanted), key=lambda pair: pair[1] - pair[0]):
                spans = [indexed.spans[at] for _, at in run]
                start = spans[0].start
                page = bisect_left(indexed.page_breaks, start) + 1 if indexed.page_breaks else None
                yield Passage(source=indexed.source, start=start, text=indexed.text[start : spans[-1].end], page=page)


def _with_context(indexed: _Indexed, at: int) -> list[int]:
    above = bisect_left(indexed.table_heads, at)
    heads = [head for head in indexed.table_heads[max(0, above - 2) : above] if at - head <= tuning.LONGEST_TABLE]
    return [*heads, *range(max(0, at - 1), min(len(indexed.spans), at + 2))]
