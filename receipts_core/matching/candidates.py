"""What a search can find: one text that was voted on or sponsored, or one provision of a big bill."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from receipts_core.matching import tuning
from receipts_core.matching.proposals import Interpretation, Text
from receipts_core.matching.texts import passages_of
from receipts_core.record.guide.entry import Entry
from receipts_core.record.guide.passage import Passage, paragraphs_of, passage_of, section_of
from receipts_core.record.senate import wire
from receipts_core.record.senate.items import Item
from receipts_core.record.senate.models import RollCall
from receipts_core.record.senate.procedure import classify


@dataclass(frozen=True, eq=False)
class Candidate:
    id: str
    """The item's id. Where one number has several texts or provisions, "#" and a word or two follow."""
    item: Item
    """With only the roll calls that were on this text."""
    entry: Entry | None = None
    passage: Passage | None = None
    """The official words that the entry points to, or the section that was found."""
    bill: Entry | None = None
    """For a provision, or a vote on one point of a package, the entry on the whole bill."""
    distance: float = 0
    """See `Text.distance`."""

    @property
    def is_provision(self) -> bool:
        return self.entry.kind == "provision" if self.entry else self.passage is not None

    @property
    def old_title(self) -> bool:
        return any(entry and entry.old_title for entry in (self.entry, self.bill if self.is_provision else None))

    @property
    def has_the_summary(self) -> bool:
        """The item's summary is of this very text, and not of a bill that it is part of or that it replaced."""
        on_a_point = self.entry is not None and self.entry.kind == "text" and self.bill is not None
        return not (self.is_provision or self.old_title or on_a_point)

    @property
    def names(self) -> tuple[str, ...]:
        """All that a promise could call it by."""
        official = () if self.old_title or self.is_provision else (self.item.title, *self.item.short_titles)
        return (*(self.entry.names if self.entry else ()), *official)

    @property
    def name(self) -> str:
        """As a story would give it. A provision goes by its bill's."""
        item, whole = self.item, self.bill if self.is_provision else self.entry
        known_as = (*(whole.names if whole else ()), *(() if self.old_title else item.short_titles))
        name = wire.item_name(item.kind, item.label, "" if self.old_title else item.title, known_as)
        kind = {"measure": "a measure", "amendment": "an amendment"}.get(item.kind)
        # A citation of the Congressional Review Act says no more than a bare number does.
        says_nothing = name == item.label or "disapproval under chapter" in name
        return f"{item.label}, {kind} on {whole.topic}" if says_nothing and whole and kind else name

    def text_for(self, goal: Interpretation) -> Text:
        item, passage = self.item, self.passage
        passages = passages_of(item.summary or "", goal) if self.has_the_summary else ()
        if passage and passage.paragraph not in (*passages, item.title, item.official_title):
            passages = (*passages, passage.paragraph)
        return Text(
            item_id=self.id,
            kind=item.kind,
            label=item.label,
            name=self.name,
            title=item.title,
            official_title=item.official_title if item.official_title != item.title else None,
            short_titles=item.short_titles,
            passages=passages,
            entry=self.entry,
            provision=self.is_provision,
            section=passage.section if passage and self.is_provision else None,
            distance=self.distance,
            key_words=passage.quote if passage else None,
        )


def candidates_of(versions: Sequence[Item], entries: Sequence[Entry]) -> list[Candidate]:
    """Of all the texts under one number: one for each entry, or else each text as the record has it."""
    if not entries:
        return [
            Candidate(item.id, item, distance=0 if item.rollcalls else tuning.OWN_BILL_DISTANCE) for item in versions
        ]
    return [*_guided(versions, entries), *_after_the_guide(versions[-1], entries)]


def _guided(versions: Sequence[Item], entries: Sequence[Entry]) -> Iterator[Candidate]:
    number = versions[-1].id
    for entry in entries:
        held = [(item, vote) for item in versions for vote in item.rollcalls if vote.id in entry.rollcalls]
        item = _with_votes(held[-1][0], [vote for _, vote in held])
        if entry.old_title:
            # They put their names to the text that was introduced, not to what took its place.
            item = item.model_copy(update={"sponsor": None, "cosponsors": ()})
        if passage := passage_of(entry, item):
            wholes = (other for other in entries if other.kind != "provision" and held[-1][1].id in other.rollcalls)
            packages = (other for other in entries if other.kind == "package" and entry.kind == "text")
            bill = next(wholes if entry.kind == "provision" else packages, None)
            suffix = entry.id.rpartition("#")[2]
            yield Candidate(number if suffix == number else f"{number}#{suffix}", item, entry, passage, bill)


def _after_the_guide(item: Item, entries: Sequence[Entry]) -> Iterator[Candidate]:
    """Votes that are newer than every entry may be on another text, so they are read from the official words."""
    guided = {rollcall for entry in entries for rollcall in entry.rollcalls}
    last = max((vote.date for vote in item.rollcalls if vote.id in guided), default=None)
    unguided = [vote for vote in item.rollcalls if vote.id not in guided and classify(vote).yea]
    if newer := [vote for vote in unguided if last is None or vote.date > last]:
        yield Candidate(f"{item.id}#from-{newer[0].date}", _with_votes(item, newer))


def _with_votes(item: Item, votes: Sequence[RollCall]) -> Item:
    return item.model_copy(update={"rollcalls": tuple(votes)})


def section_candidate(whole: Candidate, place: int) -> Candidate:
    """One paragraph of a big bill's summary, which the guide has no entry for."""
    summary = paragraphs_of(whole.item.summary or "")
    passage = Passage(summary[place], summary[place], section_of(summary[place], summary))
    return Candidate(f"{whole.id}#paragraph-{place}", whole.item, None, passage, whole.entry, tuning.SECTION_DISTANCE)


def with_id(candidates: Sequence[Candidate], wanted: str) -> Candidate | None:
    by_id = {candidate.id: candidate for candidate in candidates}
    if (section := re.fullmatch(r"(.+)#paragraph-(\d+)", wanted)) and (whole := by_id.get(section[1])):
        in_summary = int(section[2]) < len(paragraphs_of(whole.item.summary or ""))
        return section_candidate(whole, int(section[2])) if in_summary else None
    return by_id.get(wanted)
