"""From a text that the search found to the exhibit that a run keeps."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from receipts_core.matching.candidates import Candidate
from receipts_core.matching.proposals import Interpretation
from receipts_core.matching.traits import is_non_binding, traits_of
from receipts_core.promise.case import Exhibit
from receipts_core.record.database import Record
from receipts_core.record.senate.acts import RollCallContext, rollcall_context, sponsorship_of, support_in, vote_of
from receipts_core.record.senate.items import Item


@dataclass(frozen=True)
class SharedExhibit:
    """An exhibit without any senator's acts, so that it can be built once for the whole Senate."""

    item: Item
    contexts: tuple[RollCallContext, ...]
    exhibit: Exhibit
    """The exhibit, with no votes or sponsorship yet."""

    @classmethod
    def of(cls, record: Record, candidate: Candidate, goal: Interpretation, group: str | None = None) -> Self:
        item = candidate.item
        exhibit = Exhibit(
            text=candidate.text_for(goal),
            measure_id=item.measure_id,
            url=item.url,
            group=group or candidate.id,
            traits=traits_of(candidate, goal),
        )
        return cls(item, tuple(rollcall_context(vote, record.roster) for vote in item.rollcalls), exhibit)

    def seen_by(self, bioguide: str) -> Exhibit:
        votes = tuple(vote_of(context, bioguide, self.item.sponsor) for context in self.contexts)
        return self.exhibit.model_copy(update={"votes": votes, "sponsorship": sponsorship_of(self.item, bioguide)})


def backed_unread(unread: Iterable[Candidate], bioguide: str) -> int:
    """How many of these binding texts the senator voted for."""

    def backed(item: Item) -> bool:
        return any(support_in(vote, bioguide) > 0 for vote in item.rollcalls)

    return sum(backed(candidate.item) and not is_non_binding(candidate.item) for candidate in unread)
