"""Comparing what a run kept of senators, votes and counts with the loaded record."""

from collections.abc import Iterator

from receipts_core.record.acts import Sponsorship
from receipts_core.record.compare import Difference, RecordCheck
from receipts_core.record.database import Record
from receipts_core.review.desk import Finding
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import SourceKept
from receipts_core.vote_claims.case_trace import CLAIM, COUNT, case_of
from receipts_core.vote_claims.claim import Claim
from receipts_core.vote_claims.evidence import Ballot, Count, Text
from receipts_core.vote_claims.search.texts import backing_of, ballot_of
from receipts_core.vote_claims.table import table_of
from receipts_core.vote_claims.tuning import RULES_VERSION


def compare_with_record(trace: Trace, record: Record) -> list[Finding] | None:
    """None if the run looked at no vote, or if one of the two is the sample and the other is not."""
    case, stamp = case_of(trace), trace.opening.stamp
    if case is None or record.manifest.sample != case.question.sample:
        return None
    check = RecordCheck(record, same_record=stamp.record == record.id, same_rules=stamp.rules == RULES_VERSION)
    claim = case.claim
    people = filter(None, (claim.senator, claim.group.colleague))
    differences = {
        CLAIM: [difference for member in people for difference in check.member(member)],
        COUNT: list(_count(case.count, claim, check)) if case.count else [],
    } | {each.text.ref: list(_text(each.text, claim, check)) for each in case.exhibits}
    return [
        Finding(step=number, check="record" if difference.contradicts else "unconfirmed", text=difference.text)
        for number, kept in trace.numbered(SourceKept)
        for difference in differences.get(kept.ref, ())
    ]


def _text(text: Text, claim: Claim, check: RecordCheck) -> Iterator[Difference]:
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
    if item.label != text.label:
        yield check.lacking(f"The record knows {text.label} as {item.label}.")
    if text.backing != backing_of(item, who):
        standing = text.backing if text.backing and not text.backing.withdrawn else None
        claimed = Sponsorship(**standing.model_dump(exclude={"withdrawn"})) if standing else None
        differences = list(check.sponsorship(claimed, item, who))
        yield from differences or [check.lacking(f"The record differs on the senator's backing of {text.label}.")]


def _ballot(kept: Ballot, claim: Claim, check: RecordCheck) -> Iterator[Difference]:
    if floor := check.floor(kept.id):
        held = ballot_of(floor.rollcall, claim, check.record, None)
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
