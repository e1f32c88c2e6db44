"""The part of a record that may be searched, with its guide."""

from dataclasses import dataclass, field, replace

from receipts_core.errors import InputError
from receipts_core.matching.candidates import Candidate, candidates_of, with_id
from receipts_core.record.database import Record
from receipts_core.record.guide.search import GuideSearch
from receipts_core.record.search import MeaningSearch


@dataclass(frozen=True)
class Library:
    record: Record
    congresses: tuple[int, ...] = ()
    meaning: MeaningSearch | None = None
    guide: GuideSearch | None = None
    _opened: dict[str, list[Candidate]] = field(default_factory=dict, init=False, compare=False, repr=False)

    def unpaid(self) -> "Library":
        """With the search on this machine, in place of any shared one."""
        return replace(self, meaning=self.record.meaning)

    def candidates(self, item_id: str) -> list[Candidate]:
        """Every text and provision that has this item's number."""
        number = item_id.partition("#")[0].partition("@")[0]
        if number not in self._opened:
            versions = self.record.texts(number)
            entries = self.guide.of(number) if self.guide else []
            self._opened[number] = candidates_of(versions, entries) if versions else []
        return self._opened[number]

    def candidate(self, item_id: str) -> Candidate:
        """By a card's id. An item that the guide divides can still be had whole, by its own id."""
        if found := with_id(self.candidates(item_id), item_id):
            return found
        if "#" in item_id:
            raise InputError(f"The vote guide has no entry {item_id}.")
        return Candidate(item_id, self.record.item(item_id))
