"""Finding the sentences of a run's sources that bear on a claim, by keyword and by meaning."""

import math
import re
from array import array
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from receipts_core.briefing import tuning
from receipts_core.briefing.documents import PAGE_BREAK, Document
from receipts_core.briefing.evidence import Passage, Source
from receipts_core.briefing.language.lexicon import lexicon
from receipts_core.briefing.language.parts import parts_of
from receipts_core.briefing.language.rows import could_head, has_cells
from receipts_core.briefing.language.statement import index_terms
from receipts_core.briefing.language.tables import head_lines
from receipts_core.briefing.similarity import Similarity
from receipts_core.english.sentences import Span, is_heading, sentences

# The numbers of sentences, counted through all the sources.
_Numbers = NDArray[np.intp]


@dataclass(frozen=True)
class _Indexed:
    source: Source
    text: str
    spans: list[Span]
    first: int
    """The number of its first sentence."""
    page_breaks: list[int]
    headings: list[Span]
    table_tops: list[int]
    """Which of its sentences are the first rows of tables."""

    def line(self, at: int) -> str:
        return self.spans[at].of(self.text)

    def passage(self, first: int, last: int, table_top: Passage | None = None) -> Passage:
        start, above = self.spans[first].start, bisect_right(self.headings, self.spans[first])
        return Passage(
            source=self.source,
            start=start,
            text=self.text[start : self.spans[last].end],
            page=bisect_left(self.page_breaks, start) + 1 if self.page_breaks or self.source.is_pdf else None,
            section=self.headings[above - 1].of(self.text) if above else "",
            table_top=table_top,
        )

    def distant_top(self, at: int) -> Passage | None:
        """The caption and headings of the table that a row is in, if they are too far above to be in its passage."""
        if not (self.table_tops and has_cells(self.line(at))):
            return None
        top = self.table_tops[bisect_right(self.table_tops, at) - 1]
        is_distant = at - top > tuning.LONGEST_TABLE - tuning.MOST_HEADS and could_head(self.line(top), self.line(at))
        return self.passage(max(0, top - 2), top) if is_distant else None


class Library:
    """The sources of one run. Web pages join it as they are found."""

    def __init__(self, similarity: Similarity | None = None) -> None:
        self._similarity = similarity
        self._indexed: list[_Indexed] = []
        self._size = 0
        self._postings: dict[str, array[int]] = defaultdict(partial(array, "i"))
        """For each term, the sentences that have it."""

    @property
    def sources(self) -> list[Source]:
        return [indexed.source for indexed in self._indexed]

    def add(self, document: Document) -> Source:
        text, spans = document.text, sentences(document.text)
        source = Source(
            id=f"S{len(self._indexed) + 1}",
            title=document.name,
            heading=_heading(text),
            origin=document.origin,
            fingerprint=document.fingerprint,
            scanned_pages=document.scanned_pages,
            unread_pages=document.unread_pages,
        )
        for number, span in enumerate(spans, start=self._size):
            for term in index_terms(span.of(text)):
                self._postings[term].append(number)
        breaks = [found.start() for found in re.finditer(PAGE_BREAK, text)]
        headings = [span for span in spans if is_heading(text, span)]
        rows = [False, *(has_cells(span.of(text)) for span in spans)]
        tops = [at for at in range(len(spans)) if rows[at + 1] and not rows[at]]
        self._indexed.append(_Indexed(source, text, spans, self._size, breaks, headings, tops))
        self._size += len(spans)
        return source

    def search(self, claim: str, further_words: str = "") -> list[Passage]:
        """The best sentences for the claim, for each word that those lack and for each part, with their neighbours."""
        having = self._having(f"{claim} {further_words}")
        scores = self._scores(having)
        chosen = _best(np.flatnonzero(scores), scores, tuning.SENTENCES_RETRIEVED)
        for number, _ in Counter(map(self._source_of, chosen)).most_common(tuning.SOURCES_FILLED):
            indexed = self._indexed[number]
            for found in having:
                theirs = found[(found >= indexed.first) & (found < indexed.first + len(indexed.spans))]
                if not np.isin(chosen, theirs).any():
                    chosen += _best(theirs, scores, 2)
        for part in parts_of(claim):
            chosen += self._nearest_in_meaning(part)
        return list(self._passages(chosen))

    def _having(self, query: str) -> list[_Numbers]:
        forms = (lexicon().alike(term) for term in sorted(index_terms(query)))
        return [np.concatenate([np.array(self._postings.get(f, ()), np.intp) for f in alike]) for alike in forms]

    def _scores(self, having: Sequence[_Numbers]) -> NDArray[np.float64]:
        scores = np.zeros(self._size)
        for found in having:
            scores[found] += math.log(1 + self._size / (1 + len(found)))
        return scores

    def _nearest_in_meaning(self, part: str) -> list[int]:
        """The sentences nearest in meaning to one part of a claim.

        To compare all of a long source would take minutes, so there only the best by keyword are compared.
        """
        scores = self._scores(self._having(part))
        ranked = _best(np.flatnonzero(scores), scores, tuning.SENTENCES_COMPARED)
        if self._similarity:
            among = list(range(self._size)) if self._size <= tuning.COMPARED_WHOLE else ranked
            nearness = self._similarity(part, [self._sentence(number) for number in among])
            ranked = [number for _, number in sorted(zip(nearness, among, strict=True), reverse=True)]
        return ranked[: tuning.SENTENCES_FOR_A_PART]

    def _source_of(self, sentence: int) -> int:
        return bisect_right(self._indexed, sentence, key=lambda indexed: indexed.first) - 1

    def _sentence(self, number: int) -> str:
        indexed = self._indexed[self._source_of(number)]
        return indexed.line(number - indexed.first)

    def _passages(self, chosen: list[int]) -> Iterator[Passage]:
        for number, group in groupby(sorted(set(chosen)), key=self._source_of):
            indexed = self._indexed[number]
            wanted = sorted({near for sentence in group for near in _with_context(indexed, sentence - indexed.first)})
            for _, run in groupby(enumerate(wanted), key=lambda pair: pair[1] - pair[0]):
                lines = [at for _, at in run]
                yield indexed.passage(lines[0], lines[-1], indexed.distant_top(lines[0]))


def _best(among: _Numbers, scores: NDArray[np.float64], count: int) -> list[int]:
    """The highest-scoring sentences. Of equals, the earliest comes first."""
    if len(among) > count:
        among = among[scores[among] >= np.partition(scores[among], -count)[-count]]
    among = np.unique(among)
    return [int(number) for number in among[np.argsort(-scores[among], kind="stable")[:count]]]


def _heading(text: str) -> str:
    line, _, rest = text.lstrip("# \n")[: 2 * tuning.LONGEST_HEADING].partition("\n")
    is_prose = not rest.strip() or rest.lstrip()[0].islower() or line.rstrip().endswith((".", ","))
    return "" if is_prose or has_cells(line) or len(line) > tuning.LONGEST_HEADING else line.strip()


def _with_context(indexed: _Indexed, at: int) -> range:
    """A sentence with its neighbours, or a row with its table from the top and, if it is short, to the foot."""
    heads, end = [] if indexed.distant_top(at) else head_lines(indexed.line, at), at + 2
    following = range(at + 1, min(at + 4, len(indexed.spans)))
    # A short line soon after it may be a rating, such as "Verdict: False".
    end = max([end, *(later + 1 for later in following if len(indexed.line(later)) < tuning.LONGEST_RATING)])
    if heads:
        below = range(at + 1, min(len(indexed.spans), min(heads) + tuning.LONGEST_TABLE))
        end = next((row + 1 for row in below if not has_cells(indexed.line(row))), below.stop)
    return range(min([max(0, at - 1), *heads]), min(len(indexed.spans), max(end, at + 2)))
