"""Comparing one exhibit with what the loaded record and the bundled vote guide would make of the same text."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from receipts_core.matching.candidates import Candidate, candidates_of, with_id
from receipts_core.matching.proposals import Interpretation
from receipts_core.matching.traits import traits_of
from receipts_core.promise.case import Exhibit
from receipts_core.record.guide.entry import Entry
from receipts_core.record.lookup.run_comparison import Difference, RecordCheck
from receipts_core.record.senate.items import Item, base_id, item_id
from receipts_core.record.senate.versions import versions_of

_CAUTIONS = {
    "vehicle": "a broad bill",
    "at_odds": "at odds with its title",
    "non_binding": "not binding",
    "title_only": "known only by its title",
    "mismatch": "about something other than the promise",
}


def _paragraphs(summary: str | None) -> list[str]:
    return [" ".join(line.split()) for line in (summary or "").split("\n") if line.strip()]


@dataclass(frozen=True)
class ExhibitComparison:
    check: RecordCheck
    exhibit: Exhibit
    goal: Interpretation
    through: dt.date
    """The run's record is known to have held every roll call before this day."""

    def differences(self, senators: Sequence[str]) -> Iterator[Difference]:
        """How the exhibit differs from the record. `senators` are those whose acts it shows."""
        check, exhibit, held = self.check, self.exhibit, self._in_record
        for bioguide in senators:
            for vote in exhibit.votes:
                yield from check.vote(vote, bioguide, held.item.sponsor if held else None)
            if held:
                yield from check.sponsorship(exhibit.sponsorship, held.item, bioguide)
        yield from self._rollcalls(held.item if held else None)
        if held is None:
            yield check.lacking(f"The record has no {exhibit.text.label} ({exhibit.text.item_id}).")
            return
        yield from self._entry(held)
        yield from self._titles(held.item)
        yield from self._name(held)
        yield from self._summary(held.item)
        yield from self._cautions(held)

    @cached_property
    def _versions(self) -> list[Item]:
        """The record's texts for this item, found by id or else by roll call, as another source's ids may differ."""
        record, votes = self.check.record, self.exhibit.votes
        context = self.check.context(votes[-1].id) if votes else None
        by_vote = item_id(context.rollcall) if context else None
        return record.texts(base_id(self.exhibit.text.item_id)) or (record.texts(by_vote) if by_vote else [])

    @cached_property
    def _bundled(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in self.check.entries_on(self._versions)}

    @cached_property
    def _in_record(self) -> Candidate | None:
        """The record's version of this exhibit, under the run's own (perhaps corrected) guide entry."""
        text, votes = self.exhibit.text, {vote.id for vote in self.exhibit.votes}
        rollcalls = {rollcall.id for item in self._versions for rollcall in item.rollcalls}
        own = {text.entry.id: text.entry} if text.entry and rollcalls & set(text.entry.rollcalls) else {}
        if rollcalls and (own or "#" in text.item_id):
            candidates = candidates_of(self._versions, list((self._bundled | own).values()))
            same_entry = (each for each in candidates if text.entry and each.entry == text.entry)
            if found := next(same_entry, None) or with_id(candidates, text.item_id):
                return found
        voted = [item for item in self._versions if votes & {rollcall.id for rollcall in item.rollcalls}]
        item = next(reversed(voted), None) or next((item for item in self._versions if item.id == text.item_id), None)
        return Candidate(item.id, item) if item else None

    def _lacks_detail(self, item: Item) -> bool:
        """Whether either record knows the item only from roll calls, with no bill or no detail."""
        no_bill = item.kind == "measure" and not self.check.record.measure(base_id(item.id))
        return no_bill or any(vote.lacks_detail for votes in (self.exhibit.votes, item.rollcalls) for vote in votes)

    def _entry(self, held: Candidate) -> Iterator[Difference]:
        text, entry = self.exhibit.text, self.exhibit.text.entry
        bundled = self._bundled.get(entry.id) if entry else None
        if entry and entry != bundled:
            said = f"The run's vote guide entry on {text.label} is not the one that comes with this release."
            kept = (bundled.yea, bundled.nay, bundled.topic, *bundled.names) if bundled else ()
            changed = [words for words in (entry.yea, entry.nay, entry.topic, *entry.names) if words not in kept]
            yield from (Difference(said, contradicts=False, words=words) for words in changed or [""])
        elif (text.item_id, entry) != (held.id, held.entry):
            said = f"The record and the vote guide divide {text.label} otherwise than the run does."
            yield self.check.lacking(said) if "#" not in text.item_id and not entry else Difference(said, False)

    def _rollcalls(self, item: Item | None) -> Iterator[Difference]:
        check, text = self.check, self.exhibit.text
        kept, held = [vote.id for vote in self.exhibit.votes], [each.id for each in item.rollcalls] if item else []
        for vote in self.exhibit.votes:
            if not (context := check.context(vote.id)):
                continue
            if item_id(context.rollcall) != base_id(text.item_id):
                said = f"In the record, roll call {vote.id} is not on {text.label}."
                yield check.lacking(said) if vote.lacks_detail or context.rollcall.lacks_detail else Difference(said)
            elif vote.id not in held:
                yield self._guide_difference(f"In the record, roll call {vote.id} is on another text of {text.label}.")
        # The last vote governs, so their order is a fact too.
        if [each for each in kept if each in held] != [each for each in held if each in kept]:
            yield Difference(f"The record has the roll calls on {text.label} in another order.")
        for rollcall in item.rollcalls if item else ():
            if rollcall.id not in kept:
                said = f"This run leaves out roll call {rollcall.id} on {text.label}."
                yield Difference(said, rollcall.date < self.through and not self._rests_on_other_entries)

    @property
    def _rests_on_other_entries(self) -> bool:
        """Whether the exhibit is a part of a bill that was split by guide entries which the run does not contain."""
        return "#" in self.exhibit.text.item_id and not self.exhibit.text.entry

    def _guide_difference(self, said: str) -> Difference:
        return Difference(said, contradicts=False) if self._rests_on_other_entries else self.check.lacking(said)

    def _titles(self, item: Item) -> Iterator[Difference]:
        exhibit, text, bare = self.exhibit, self.exhibit.text, self._lacks_detail(item)
        titles = {item.title, item.official_title, *item.short_titles}
        titles |= {rollcall.description for rollcall in item.rollcalls}
        # For each field: whether it matches, and whether another record could honestly differ. Bills gain titles.
        compared = {
            "number": ((text.kind, text.label, exhibit.measure_id) == (item.kind, item.label, item.measure_id), bare),
            "link": (exhibit.url == item.url, bare),
            "title": (text.title == item.title, bare or text.title in titles),
            "official title": (
                (text.official_title or item.title) == (item.official_title or item.title),
                bare or text.official_title in titles or not text.official_title,
            ),
            "short title": (set(text.short_titles) <= titles, True),
        }
        for name, (same, excused) in compared.items():
            if not same:
                yield Difference(
                    f"The record gives {item.label} another {name}.", self.check.same_record or not excused
                )

    def _name(self, held: Candidate) -> Iterator[Difference]:
        text, item = self.exhibit.text, held.item
        if text.name and text.name != held.name:
            other_titles = (text.title, text.short_titles) != (item.title, item.short_titles) or self._lacks_detail(
                item
            )
            # A provision goes by the name in its bill's entry, which the run does not hold.
            excused = other_titles or held.is_provision or self._rests_on_other_entries or not self.check.same_rules
            yield Difference(f"By the record, “{text.name}” is {held.name}.", not excused, text.name)
        passage = held.passage
        section = passage.section if passage and held.is_provision else None
        if (text.provision, text.section, text.key_words) != (held.is_provision, section, passage and passage.quote):
            yield self._guide_difference(
                f"The record has another section or other words for this part of {item.label}."
            )

    def _summary(self, item: Item) -> Iterator[Difference]:
        """Report summary paragraphs that the record lacks. They are compared whole, since half can say the opposite."""
        check = self.check
        headings = (words for rollcall in item.rollcalls for words in (rollcall.description, rollcall.title))
        held = {*_paragraphs(item.summary), *(line for words in headings for line in _paragraphs(words))}
        if not (missing := {line for passage in self.exhibit.text.passages for line in _paragraphs(passage)} - held):
            return
        measure = check.record.measure(base_id(item.id))
        if measure and missing <= {line for version in versions_of(measure) for line in _paragraphs(version.text)}:
            yield check.lacking(f"The run's summary of {item.label} is of another version of the bill.")
        else:
            doubt = "" if check.same_record else " It may have been revised since."
            yield check.lacking(f"The record's summary of {item.label} lacks words that the run quotes from it.{doubt}")

    def _cautions(self, held: Candidate) -> Iterator[Difference]:
        """Report differences in the traits that keep a vote from counting, such as being a broad bill."""
        check, kept, label = self.check, self.exhibit.traits, held.item.label
        if not (check.same_rules or self.exhibit.effect):
            return
        traits = traits_of(held, self.goal)
        lost = [words for name, words in _CAUTIONS.items() if getattr(traits, name) and not getattr(kept, name)]
        lost += ["not the bill that the promise names"] if kept.named and not traits.named else []
        for words in lost:
            said = f"By the record, {label} is {words}, and the run does not treat it so."
            yield Difference(said, check.same_record and check.same_rules and not self._rests_on_other_entries)
        if kept.vehicle and kept.vehicle != traits.vehicle:
            yield Difference(f"By the record, {label} is not {kept.vehicle}.", contradicts=False, words=kept.vehicle)
