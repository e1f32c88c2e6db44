"""A view of the record that makes the same search fast across every senator's own bills."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from receipts_core.record.database import Record, Titles
from receipts_core.record.search import Hit, Pool


class WholeSenateRecord(Record):
    """Runs each search once over everyone's bills, and then picks out each senator's own.

    A score does not depend on the pool, so the answers are those of the record itself. For one senator it is slower.
    It shares the record's connections: close the record, not this.
    """

    def __init__(self, record: Record) -> None:
        vars(self).update(vars(record))
        self._hits: dict[tuple[object, ...], list[Hit]] = {}
        self._numbered: dict[int, Titles] = {}

    def titles(self, pool: Pool) -> list[Titles]:
        if pool.sponsor and pool not in self._titles:
            if not self._numbered:
                everyone = Pool(any_sponsor=True)
                self._numbered = dict(zip(sorted(self.pool_numbers(everyone)), self.titles(everyone), strict=True))
            self._titles[pool] = [self._numbered[number] for number in sorted(self.pool_numbers(pool))]
        return super().titles(pool)

    def keyword_search(self, terms: Sequence[str], pool: Pool, limit: int, *, every: bool = False) -> list[Hit]:
        if not pool.sponsor:
            return super().keyword_search(terms, pool, limit, every=every)
        everyone = replace(pool, sponsor=None, any_sponsor=True)
        if (asked := (everyone, every, *terms)) not in self._hits:
            self._hits[asked] = super().keyword_search(terms, everyone, self.counts.measures, every=every)
        own = {titles.item_id for titles in self.titles(pool)}
        return list(islice((hit for hit in self._hits[asked] if hit.item_id in own), limit))
