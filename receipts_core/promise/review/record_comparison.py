"""Comparing everything that a promise check took from the record with the record that is loaded."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator

from receipts_core.promise.case import Exhibit
from receipts_core.promise.case_trace import case_of
from receipts_core.promise.review.audit import is_early_stop, result_of
from receipts_core.promise.review.exhibit_comparison import ExhibitComparison
from receipts_core.promise.tuning import RULES_VERSION
from receipts_core.record.database import Record
from receipts_core.record.lookup.coverage import coverage
from receipts_core.record.lookup.run_comparison import Difference, RecordCheck
from receipts_core.record.senate.acts import Member
from receipts_core.review.desk import Discrepancy
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import SourceKept

_CONGRESS = re.compile(r"\b(\d{3})(?:st|nd|rd|th)\b")
_DATE_OR_CONGRESSES = re.compile(
    r"[A-Z][a-z]+\.? \d{1,2}, \d{4}|\d{3}\w\w(?:(?:,| and|, and) \d{3}\w\w)* Congress(?:es)?"
)


def compare_with_record(trace: Trace, record: Record) -> list[Discrepancy] | None:
    result, check = result_of(trace), record_check(trace, record)
    senator = result.senator
    if record.manifest.sample != trace.opening.sample:
        return at_step(1, check.false_sample_claim([senator] if senator else [])) or None
    found = [*at_step(1, check.member(senator) if senator else ()), *check_coverage(check, result.coverage, senator)]
    if senator is None or (is_early_stop(result) and not result.leads):
        return found
    # Compare the rebuilt case, not just the stored sources, since the verdict was computed from it.
    case = case_of(trace)
    steps = {kept.ref: step for step, kept in trace.numbered(SourceKept)}
    through = searched_through(check, result.coverage, senator, case.exhibits)
    for exhibit in case.exhibits:
        differing = ExhibitComparison(check, exhibit, case.interpretation, through).differences([senator.bioguide])
        found += at_step(steps.get(exhibit.text.item_id, 1), differing)
    return found


def record_check(trace: Trace, record: Record) -> RecordCheck:
    stamp = trace.opening.stamp
    return RecordCheck(record, same_record=stamp.record == record.id, same_rules=stamp.rules == RULES_VERSION)


def at_step(step: int, found: Iterable[Difference]) -> list[Discrepancy]:
    return [Discrepancy.of(each, step) for each in dict.fromkeys(found)]


def _own_coverage(check: RecordCheck, stored: str, senator: Member | None) -> str:
    """The loaded record's coverage sentence for the Congresses that the stored sentence names."""
    record = check.record
    named = set(map(int, _CONGRESS.findall(stored.partition(". ")[0])))
    congresses = tuple(congress for congress in record.manifest.congresses if congress in named)
    return coverage(record, congresses, record.senators.get(senator.bioguide) if senator else None)


def check_coverage(check: RecordCheck, stored: str, senator: Member | None) -> Iterator[Discrepancy]:
    """Compare the coverage sentence. A different record may differ in its dates and Congresses, but nothing else."""
    both = stored, _own_coverage(check, stored, senator)
    if len({each if check.same_record else _DATE_OR_CONGRESSES.sub("", each) for each in both}) > 1:
        yield Discrepancy(step=1, check="wording", text="The record gives another coverage sentence.", words=stored)


def searched_through(check: RecordCheck, stored: str, senator: Member | None, exhibits: Iterable[Exhibit]) -> dt.date:
    """The day before which the run's record is known to have held every roll call."""
    if check.same_record or stored == _own_coverage(check, stored, senator):
        return dt.date.max
    return max((vote.date for exhibit in exhibits for vote in exhibit.votes), default=dt.date.min)
