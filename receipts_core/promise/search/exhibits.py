"""From an item in the record to the exhibit that a run keeps."""

from dataclasses import dataclass
from typing import Self

from receipts_core.matching.proposals import Interpretation, Text
from receipts_core.matching.texts import passages_of
from receipts_core.matching.traits import traits_of
from receipts_core.promise.case import Exhibit
from receipts_core.record.acts import Floor, floor_of, sponsorship_of, vote_of
from receipts_core.record.database import Record
from receipts_core.record.items import Item
from receipts_core.record.models import Senator


@dataclass(frozen=True)
class Docket:
    """An item made ready for one promise. Nothing in it depends on the senator, so the whole Senate can share it."""

    item: Item
    floors: tuple[Floor, ...]
    exhibit: Exhibit
    """With no acts in it yet."""

    @classmethod
    def of(cls, record: Record, item: Item, goal: Interpretation, group: str | None = None) -> Self:
        text = Text(
            item_id=item.id,
            kind=item.kind,
            label=item.label,
            title=item.title,
            official_title=item.official_title if item.official_title != item.title else None,
            short_titles=item.short_titles,
            passages=passages_of(item.summary or "", goal),
        )
        traits = traits_of(item, goal.named)
        exhibit = Exhibit(text=text, measure_id=item.measure_id, url=item.url, group=group or item.id, traits=traits)
        return cls(item, tuple(floor_of(vote, record.roster) for vote in item.rollcalls), exhibit)

    def seen_by(self, bioguide: str) -> Exhibit:
        votes = tuple(vote_of(floor, bioguide, self.item.sponsor) for floor in self.floors)
        return self.exhibit.model_copy(update={"votes": votes, "sponsorship": sponsorship_of(self.item, bioguide)})


def exhibit_for(record: Record, item: Item, senator: Senator, interpretation: Interpretation) -> Exhibit:
    return Docket.of(record, item, interpretation).seen_by(senator.bioguide)
