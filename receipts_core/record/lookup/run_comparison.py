"""Comparing a run's copies of senators, votes and texts with the loaded record.

What the record contradicts fails. What it merely lacks, as an older or a partial record may, is left unconfirmed,
unless the run says that it was made from this very record.
"""

import datetime as dt
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from anyascii import anyascii

from receipts_core.record.database import Record
from receipts_core.record.guide.entry import Entry
from receipts_core.record.guide.guide import bundled_guide, is_about_item
from receipts_core.record.senate import wire
from receipts_core.record.senate.acts import (
    Member,
    RollCallContext,
    Sponsorship,
    Vote,
    member_of,
    rollcall_context,
    sponsorship_of,
    vote_of,
)
from receipts_core.record.senate.congresses import congress_on
from receipts_core.record.senate.items import Item
from receipts_core.record.senate.models import RollCall, Senator

_ROLLCALL_ID = re.compile(r"s(\d{2,3})-(\d)-(\d{1,4})")
_FIXED = {"date": "date", "tally": "tally"}
# Voteview words these otherwise than the Senate does, or lacks them.
_DETAIL = {"result": "outcome", "title": "title", "url": "link", "lacks_detail": "source"}
_WORKED_OUT = {"motion": "question", "majority": "majority party", "floor_leader": "floor leader", "switch": "purpose"}


class Difference(NamedTuple):
    text: str
    contradicts: bool = True
    words: str = ""
    """The run's words that are in doubt, which its sentences may repeat."""


@dataclass(frozen=True)
class RecordCheck:
    record: Record
    same_record: bool
    """The run's stamp has this record's fingerprint."""
    same_rules: bool
    _contexts: dict[str, RollCallContext | None] = field(default_factory=dict)

    def entries_on(self, versions: Iterable[Item]) -> list[Entry]:
        """The built-in guide's entries on these texts, without any user's corrections."""
        guide = bundled_guide(self.record.manifest.sample)
        votes = ((item, rollcall) for item in versions for rollcall in item.rollcalls)
        found = {
            entry.id for item, rollcall in votes for entry in guide.on(rollcall.id) if is_about_item(entry, item.id)
        }
        return [entry for key, entry in guide.entries.items() if key in found]

    def lacking(self, text: str) -> Difference:
        return Difference(text, contradicts=self.same_record)

    def context(self, rollcall_id: str) -> RollCallContext | None:
        if rollcall_id not in self._contexts:
            held = self.record.rollcalls_by_id([rollcall_id])
            self._contexts[rollcall_id] = rollcall_context(held[0], self.record.roster) if held else None
        return self._contexts[rollcall_id]

    def namesake(self, member: Member) -> Senator | None:
        words = _words(member.name)
        return next((each for each in self.record.senators.values() if _is_name_of(each, words)), None)

    def false_sample_claim(self, members: Iterable[Member]) -> Iterator[Difference]:
        """Report a run that claims to be sample data but names a real senator, which would evade the comparison."""
        real = (self.record.senators.get(member.bioguide) or self.namesake(member) for member in members)
        if not self.record.manifest.sample and (senator := next(filter(None, real), None)):
            yield Difference(f"The run says that it is sample data, but {senator.name} is a real senator.")

    def member(self, member: Member) -> Iterator[Difference]:
        known = self.record.senators.get(member.bioguide)
        if known is None:
            if namesake := self.namesake(member):
                yield Difference(f"In the record, {namesake.name} is {namesake.bioguide}, not {member.bioguide}.")
            else:
                yield self.lacking(f"The record has no senator {member.name}.")
            return
        same = member.name == known.name or (not self.same_record and _is_name_of(known, _words(member.name)))
        parties = {known.party, *(term.party for term in known.terms if not self.same_record)}
        if not (same and member.last in ("", known.last) and member.state == known.state and member.party in parties):
            yield Difference(f"In the record, {member.bioguide} is {wire.first_mention(member_of(known)).strip(',.')}.")

    def vote(self, vote: Vote, bioguide: str, sponsor: str | None = None) -> Iterator[Difference]:
        """How the run's copy of a vote differs from the record. `sponsor` sponsored the text that was voted on."""
        context = self.context(vote.id)
        if context is None:
            yield Difference(f"The record has no roll call {vote.id}.", self._should_be_in_record(vote))
            return
        held = vote_of(context, bioguide, sponsor)
        if held.position != vote.position:
            theirs, ours = held.position or "no vote", vote.position or "none"
            yield Difference(f"On {vote.id} the record has {theirs}, and this run has {ours}.")
        if held == vote:
            return
        other_source = not self.same_record and (held.lacks_detail or vote.lacks_detail)
        turned = held.motion.yea * vote.motion.yea < 0
        other_outcome = {True, False} <= {_passed(held), _passed(vote)}
        for name, called in (_FIXED | _DETAIL | _WORKED_OUT).items():
            if getattr(held, name) == getattr(vote, name):
                continue
            excused = name not in _FIXED and (other_source or (name in _WORKED_OUT and not self.same_rules))
            beyond_excuse = (name == "motion" and turned) or (name == "result" and other_outcome)
            words = vote.motion.words if name == "motion" and held.motion.words != vote.motion.words else ""
            yield Difference(f"The record gives {vote.id} another {called}.", beyond_excuse or not excused, words)

    def _should_be_in_record(self, vote: Vote) -> bool:
        """Whether the record ought to have this roll call. It need not if both number and date lie outside it."""
        parts = _ROLLCALL_ID.fullmatch(vote.id)
        if self.same_record or not parts or vote.date > dt.date.today() + dt.timedelta(days=1):
            return True
        congress, manifest = int(parts[1]), self.record.manifest
        # A Congress can still vote on the morning of January 3.
        if congress not in (congress_on(vote.date), congress_on(vote.date - dt.timedelta(days=1))):
            return True
        if manifest.gaps or congress not in manifest.congresses:
            return False
        [last] = self.record.latest_rollcalls(1)
        return _order_held(last) >= tuple(map(int, parts.groups())) or vote.date < last.date

    def sponsorship(self, claimed: Sponsorship | None, item: Item, bioguide: str) -> Iterator[Difference]:
        held = sponsorship_of(item, bioguide)
        if claimed and held and claimed.fate != held.fate:
            # Runs saved by earlier releases do not record the bill's fate, so an empty one is no difference.
            if claimed.fate:
                yield self.lacking(f"The record says otherwise of what became of {item.label}.")
            claimed = claimed.model_copy(update={"fate": held.fate})
        if claimed == held:
            return
        if claimed is None:
            yield self.lacking(f"The record has the senator backing {item.label}, and this run does not.")
        elif held is None:
            withdrew = any(each.bioguide == bioguide for each in item.cosponsors)
            through = self.record.manifest.measures_through
            since = bool(through and claimed.date and claimed.date >= through)
            excused = (claimed.role == "cosponsor" and (withdrew or since)) or not self.record.measure(item.id)
            text = f"In the record, the senator is no {claimed.role} of {item.label}."
            yield self.lacking(text) if excused else Difference(text)
        else:
            unsure = any(each.date_proxied or not each.date for each in (claimed, held))
            text = f"The record has another role or date for the senator's backing of {item.label}."
            yield self.lacking(text) if unsure and claimed.role == held.role else Difference(text)


def _passed(vote: Vote) -> bool | None:
    return wire.outcome_of(vote).carried


def _order_held(rollcall: RollCall) -> tuple[int, ...]:
    return rollcall.congress, rollcall.session, rollcall.number


def _words(name: str) -> set[str]:
    """The words of a name, without initials and suffixes, in which sources differ."""
    return set(re.findall(r"[a-z]{2,}", anyascii(name).lower())) - {"jr", "sr", "ii", "iii"}


def _is_name_of(senator: Senator, words: set[str]) -> bool:
    return _words(senator.last) < words <= _words(f"{senator.name} {senator.first} {senator.last} {senator.nickname}")
