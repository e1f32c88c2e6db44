"""Everything that the seats are computed from: the texts and readings that they share, and each senator's acts."""

from collections.abc import Iterable
from typing import Any, Self

from receipts_core.errors import InputError
from receipts_core.frozen import Frozen
from receipts_core.matching.proposals import Interpretation
from receipts_core.promise.case import Case, Exhibit, Promise
from receipts_core.promise.search.exhibits import SharedExhibit
from receipts_core.record.senate.acts import Member, Sponsorship, Vote
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import Proposed, SourceKept, StageFinished


class SharedActs(Frozen):
    """The acts on one item that these senators have in common."""

    senators: tuple[str, ...]
    votes: tuple[Vote, ...]
    sponsorship: Sponsorship | None


class SurveyedItem(Frozen):
    """One item, with the acts of every senator whose search found it."""

    exhibit: Exhibit
    acts: tuple[SharedActs, ...]

    @classmethod
    def of(cls, shared: SharedExhibit, senators: Iterable[str]) -> Self:
        alike: dict[str, tuple[Exhibit, list[str]]] = {}
        for bioguide in senators:
            seen = shared.seen_by(bioguide)
            alike.setdefault(seen.model_dump_json(include={"votes", "sponsorship"}), (seen, []))[1].append(bioguide)
        acts = (
            SharedActs(senators=tuple(ids), votes=seen.votes, sponsorship=seen.sponsorship)
            for seen, ids in alike.values()
        )
        return cls(exhibit=shared.exhibit, acts=tuple(acts))

    def seen_by(self, bioguide: str, group: str) -> Exhibit:
        [acts] = (acts for acts in self.acts if bioguide in acts.senators)
        return self.exhibit.model_copy(update={"votes": acts.votes, "sponsorship": acts.sponsorship, "group": group})


class SeatSearch(Frozen):
    """What the record's search found for one senator: the same votes as for all, and bills of their own."""

    senator: Member
    sitting: bool
    """In office at the last roll call that was searched."""
    coverage: str
    groups: tuple[tuple[str, ...], ...]
    left_unread: int
    backed_unread: int = 0


class Survey(Frozen):
    run_id: str
    promise: Promise
    sample: bool
    coverage: str
    interpretation: Interpretation
    items: dict[str, SurveyedItem]
    searches: tuple[SeatSearch, ...]

    def case_of(self, search: SeatSearch) -> Case:
        bioguide = search.senator.bioguide
        return Case(
            run_id=self.run_id,
            promise=self.promise,
            senator=search.senator,
            sample=self.sample,
            coverage=search.coverage,
            interpretation=self.interpretation,
            exhibits=tuple(self.items[key].seen_by(bioguide, group[0]) for group in search.groups for key in group),
            left_unread=search.left_unread,
            backed_unread=search.backed_unread,
            position_only=True,
        )


def survey_of(trace: Trace) -> Survey:
    """Rebuild the survey from the trace's evidence and proposals, ignoring the stored result."""
    opening = trace.opening
    survey: dict[str, Any] = {**opening.inputs, "run_id": opening.run_id, "sample": opening.sample}
    items = {kept.ref: kept.content | {"exhibit": dict(kept.content["exhibit"])} for kept in trace.events(SourceKept)}
    for proposed in trace.events(Proposed):
        (survey if proposed.ref is None else items[proposed.ref]["exhibit"]).update(proposed.proposal)
    for finished in trace.events(StageFinished):
        if finished.stage == "retrieval":
            return Survey.model_validate(survey | {"items": items, "searches": finished.outputs["searches"]})
    raise InputError("This run stopped before the record was searched, so it has no seats.")
