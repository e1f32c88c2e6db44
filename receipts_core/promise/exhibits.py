"""From an item in the record to the exhibit that a run keeps."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from receipts_core.promise import tuning
from receipts_core.promise.case import Exhibit
from receipts_core.promise.conduct import Floor, floor_of, sponsorship_of, vote_of
from receipts_core.promise.keywords import keyword_groups
from receipts_core.promise.proposals import Interpretation, Text
from receipts_core.promise.traits import traits_of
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


def paragraphs_of(summary: str) -> tuple[str, ...]:
    return tuple(paragraph.strip() for paragraph in summary.split("\n") if paragraph.strip())


# Copies of a text share their summary, and some run to hundreds of pages.
@lru_cache(maxsize=32)
def passages_of(summary: str, goal: Interpretation) -> tuple[str, ...]:
    paragraphs = paragraphs_of(summary)
    if len(summary) <= tuning.WHOLE_SUMMARY:
        return paragraphs
    nearest = _nearest(paragraphs, keyword_groups(goal))
    return tuple(paragraphs[n] for n in sorted({0, 1, *nearest}) if n < len(paragraphs))


def _nearest(paragraphs: Sequence[str], groups: Sequence[tuple[str, ...]]) -> list[int]:
    """The paragraphs that hold the most of what the promise mentions, rare things counting for more."""
    lowered = [" " + re.sub(r"[-(\"“]", " ", paragraph.lower()) for paragraph in paragraphs]
    whole = "".join(lowered)
    scores = [0.0] * len(paragraphs)
    for group in groups:
        forms = [" " + keyword.lower().replace("-", " ").removesuffix("s") for keyword in group]
        holders = {n for form in forms if form in whole for n, paragraph in enumerate(lowered) if form in paragraph}
        for n in holders:
            scores[n] += 1 + 1 / len(holders)
    ranked = sorted(range(len(paragraphs)), key=lambda n: -scores[n])
    return [n for n in ranked[: tuning.NEAREST_PASSAGES] if scores[n]]
