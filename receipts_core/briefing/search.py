"""Keyword search over the sentences of a run's sources."""

import heapq
import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from receipts_core.briefing import tuning
from receipts_core.briefing.documents import PAGE_BREAK, Document
from receipts_core.briefing.evidence import Passage, Source
from receipts_core.briefing.language.lexicon import lexicon
from receipts_core.briefing.language.statement import index_terms
from receipts_core.briefing.language.tables import head_lines
from receipts_core.english.sentences import Span, is_heading, sentences

# A sentence: which source, and which sentence of it.
_Place = tuple[int, int]


@dataclass(frozen=True)
class _Indexed:
    source: Source
    text: str
    spans: list[Span]
    sentences: range
    page_breaks: list[int]
    headings: list[Span]


class Library:
    """The sources of one run. Web pages join it as they are found."""

    def __init__(self) -> None:
        self._indexed: list[_Indexed] = []
        self._places: list[_Place] = []
        self._postings: dict[str, list[int]] = defaultdict(list)
        """For each term, the sentences that have it, numbered through all the sources."""

    @property
    def sources(self) -> list[Source]:
        return [indexed.source for indexed in self._indexed]

    def add(self, document: Document) -> Source:
        text, number = document.text, len(self._indexed)
        spans = sentences(text)
        source = Source(
            id=f"S{number + 1}",
            title=document.name,
            heading=_heading(text),
            origin=document.origin,
            fingerprint=document.fingerprint,
        )
        numbered = range(len(self._places), len(self._places) + len(spans))
        for at, span in enumerate(spans):
            for term in index_terms(span.of(text)):
                self._postings[term].append(numbered[at])
        self._places += [(number, at) for at in range(len(spans))]
        breaks = [found.start() for found in re.finditer(PAGE_BREAK, text)]
        headings = [span for span in spans if is_heading(text, span)]
        self._indexed.append(_Indexed(source, text, spans, numbered, breaks, headings))
        return source

    def search(self, query: str) -> list[Passage]:
        """The best sentences, then the best for each word that those lack, all with their neighbours."""
        having = [self._having(term) for term in sorted(index_terms(query))]
        scores = [0.0] * len(self._places)
        for found in having:
            rarity = math.log(1 + len(scores) / (1 + len(found)))
            for sentence in found:
                scores[sentence] += rarity

        def best(among: Iterable[int], count: int) -> list[int]:
            return heapq.nlargest(count, sorted(among), key=scores.__getitem__)

        chosen = best(set().union(*having), tuning.SENTENCES_RETRIEVED)
        leading = Counter(self._places[sentence][0] for sentence in chosen).most_common(tuning.SOURCES_FILLED)
        for number, _ in leading:
            theirs = self._indexed[number].sentences
            for found in having:
                if not any(sentence in found and sentence in theirs for sentence in chosen):
                    chosen += best((sentence for sentence in found if sentence in theirs), 2)
        return list(self._passages([self._places[sentence] for sentence in chosen]))

    def _having(self, term: str) -> set[int]:
        return set().union(*(self._postings.get(word, ()) for word in lexicon().alike(term)))

    def _passages(self, places: list[_Place]) -> Iterator[Passage]:
        for number, group in groupby(sorted(places), key=lambda place: place[0]):
            indexed = self._indexed[number]
            wanted = sorted({near for _, at in group for near in _with_context(indexed, at)})
            for _, run in groupby(enumerate(wanted), key=lambda pair: pair[1] - pair[0]):
                spans = [indexed.spans[at] for _, at in run]
                start = spans[0].start
                page = bisect_left(indexed.page_breaks, start) + 1 if indexed.page_breaks else None
                above = bisect_right(indexed.headings, spans[0])
                section = indexed.headings[above - 1].of(indexed.text) if above else ""
                text = indexed.text[start : spans[-1].end]
                yield Passage(source=indexed.source, start=start, text=text, page=page, section=section)


def _heading(text: str) -> str:
    line, _, rest = text.lstrip("# \n")[: 2 * tuning.LONGEST_HEADING].partition("\n")
    is_prose = not rest.strip() or rest.lstrip()[0].islower() or line.rstrip().endswith((".", ","))
    return "" if is_prose or len(line) > tuning.LONGEST_HEADING else line.strip()


def _with_context(indexed: _Indexed, at: int) -> range:
    """A sentence with its neighbours, or a row with its table from the top."""
    heads = head_lines(lambda number: indexed.spans[number].of(indexed.text), at)
    return range(min([max(0, at - 1), *heads]), min(len(indexed.spans), at + 2))
