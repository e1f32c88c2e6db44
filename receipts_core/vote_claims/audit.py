"""Comparing what a run kept of senators, votes and counts with the loaded record."""

import datetime as dt
from collections.abc import Iterator

from receipts_core.matching.candidates import Candidate, candidates_of, with_id
from receipts_core.record.database import Record
from receipts_core.record.lookup.run_comparison import Difference, RecordCheck
from receipts_core.record.senate.acts import Sponsorship
from receipts_core.review.desk import Discrepancy
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import SourceKept
from receipts_core.vote_claims.case_trace import CLAIM, COUNT, case_of
from receipts_core.vote_claims.claim import Claim
from receipts_core.vote_claims.evidence import Ballot, Count, Exhibit, Text
from receipts_core.vote_claims.search.texts import Hit, backing_of, ballot_of, exhibit_of
from receipts_core.vote_claims.table import table_of
from receipts_core.vote_claims.tuning import RULES_VERSION

_FROM_THE_RECORD = {
    "label": "number",
    "kind": "kind",
    "url": "link",
    "introduced": "date",
    "sponsor": "sponsor",
    "fate": "fate",
}
_FROM_THE_GUIDE = {
    "name": "name",
    "quote": "quote",
    "section": "section",
    "yea": "meaning",
    "provision": "scope",
    "non_binding": "force",
}


def compare_with_record(trace: Trace, record: Record) -> list[Discrepancy] | None:
    """How the run differs from the record. None if one of the two is the sample and the other is not."""
    case, stamp = case_of(trace), trace.opening.stamp
    if case is None:
        return []
    check = RecordCheck(record, same_record=stamp.record == record.id, same_rules=stamp.rules == RULES_VERSION)
    claim = case.claim
    people = filter(None, (claim.senator, claim.group.colleague))
    if record.manifest.sample != case.question.sample:
        return [
            Discrepancy(step=1, check="record", text=each.text) for each in check.false_sample_claim(people)
        ] or None
    differences = [
        *((CLAIM, check.member(member)) for member in people),
        *([(COUNT, _count(case.count, claim, check))] if case.count else []),
        *((each.text.ref, _text(each, claim, check)) for each in case.exhibits),
    ]
    steps = {kept.ref: number for number, kept in trace.numbered(SourceKept)}
    return [Discrepancy.of(difference, steps.get(ref, 1)) for ref, found in differences for difference in found]


def _text(exhibit: Exhibit, claim: Claim, check: RecordCheck) -> Iterator[Difference]:
    text = exhibit.text
    who, items = claim.senator.bioguide, check.record.texts(text.item_id)
    item = next((item for item in items if item.id == text.item_id), items[-1] if items else None)
    held = {vote.id for each in items for vote in each.rollcalls}
    for vote in text.votes:
        yield from check.vote(vote.as_vote(), who, item.sponsor if item else None)
        yield from _ballot(vote, claim, check)
        if vote.id not in held:
            yield check.lacking(f"The record does not have {vote.id} as a vote on {text.label}.")
    if item is None:
        yield check.lacking(f"The record has no {text.label}.")
        return
    # The search may have used the bill's provisions or the whole bill, so compare with each and take the closest.
    entries = check.entries_on(items)
    wholes = [Candidate(item.id, item, entry) for entry in (None, *entries) if not entry or entry.yea == text.yea]
    candidates = filter(None, (with_id(candidates_of(items, entries), text.ref), *wholes))
    copies = (exhibit_of(Hit(candidate, exhibit.match), claim, check.record).text for candidate in candidates)
    yield from min((list(_text_differences(text, copy, check)) for copy in copies), key=len)
    if text.backing != backing_of(item, who):
        current = text.backing if text.backing and not text.backing.withdrawn else None
        claimed = Sponsorship(**current.model_dump(exclude={"withdrawn"})) if current else None
        differences = list(check.sponsorship(claimed, item, who))
        yield from differences or [check.lacking(f"The record differs on the senator's backing of {text.label}.")]


def _text_differences(kept: Text, held: Text, check: RecordCheck) -> Iterator[Difference]:
    """How the run's copy of a text (`kept`) differs from what this record and the vote guide give (`held`)."""
    bare = any(vote.lacks_detail for vote in (*kept.votes, *held.votes))
    for name, called in _FROM_THE_RECORD.items():
        if getattr(kept, name) != getattr(held, name):
            said = f"The record gives {held.label} another {called}."
            yield check.lacking(said) if bare or name == "fate" else Difference(said)
    # The run's author may have corrected the guide, and a bill gains titles as it goes.
    by_guide = bool(kept.yea) or "#" in kept.ref
    for name, called in _FROM_THE_GUIDE.items():
        if (words := getattr(kept, name)) != getattr(held, name):
            said = f"The record and the vote guide give {held.label} another {called}."
            yield Difference(said, check.same_record and not by_guide, words if isinstance(words, str) else "")
    last = max((vote.date for vote in kept.votes), default=dt.date.min)
    for vote in held.votes:
        # Of a group of nominees, only the votes to confirm are kept.
        if vote.id not in {each.id for each in kept.votes} and (vote.motion.substance or held.kind != "nomination"):
            sure = kept.yea == held.yea and (check.same_record or vote.date < last)
            yield Difference(f"This run leaves out roll call {vote.id} on {held.label}.", sure)


def _ballot(kept: Ballot, claim: Claim, check: RecordCheck) -> Iterator[Difference]:
    if context := check.context(kept.id):
        held = ballot_of(context.rollcall, claim, check.record, None)
        if [each.bioguide for each in held.alike] != [each.bioguide for each in kept.alike]:
            yield Difference(f"In the record, other senators took that position on {kept.id}.")
        if (held.required, held.tie_breaker) != (kept.required, kept.tie_breaker):
            yield check.lacking(f"The record differs on what it took to carry {kept.id}.")


def _count(kept: Count, claim: Claim, check: RecordCheck) -> Iterator[Difference]:
    held = table_of(check.record).count(claim)
    positions = dict((*held.counted, *held.others))
    for rollcall, position in (*kept.counted, *kept.others):
        if positions.get(rollcall, position) != position:
            yield Difference(f"On {rollcall} the record has {positions[rollcall]}, and this run has {position}.")
            return
    if held != kept:
        yield check.lacking("Counting the record's roll calls for these dates gives another result.")
