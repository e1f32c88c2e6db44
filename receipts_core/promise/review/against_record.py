"""Comparing everything that a promise check took from the record with the record that is loaded."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator, Sequence

from receipts_core.matching.proposals import Interpretation, Text
from receipts_core.matching.traits import traits_of
from receipts_core.promise.case import Exhibit
from receipts_core.promise.case_trace import case_of
from receipts_core.promise.review.audit import is_halt, result_of
from receipts_core.promise.tuning import RULES_VERSION
from receipts_core.record.acts import Member
from receipts_core.record.compare import Difference, RecordCheck
from receipts_core.record.coverage import coverage
from receipts_core.record.database import Record
from receipts_core.record.items import Item, item_id
from receipts_core.record.versions import versions_of
from receipts_core.review.desk import Finding
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import SourceKept

_CONGRESS = re.compile(r"\b(\d{3})(?:st|nd|rd|th)\b")
_DATE_OR_CONGRESSES = re.compile(
    r"[A-Z][a-z]+\.? \d{1,2}, \d{4}|\d{3}\w\w(?:(?:,| and|, and) \d{3}\w\w)* Congress(?:es)?"
)
_CAUTIONS = {
    "vehicle": "a broad bill",
    "at_odds": "at odds with its title",
    "non_binding": "not binding",
    "title_only": "known only by its title",
}


def compare_with_record(trace: Trace, record: Record) -> list[Finding] | None:
    result, check = result_of(trace), record_check(trace, record)
    senator = result.senator
    if record.manifest.sample != trace.opening.sample:
        return sample_naming_real_people(check, [senator] if senator else [])
    found = [*at_step(1, check.member(senator) if senator else ()), *check_coverage(check, result.coverage, senator)]
    if senator is None or is_halt(result):
        return found
    # The case, and not the kept copies alone: it is what the verdict was computed from.
    case = case_of(trace)
    steps = {kept.ref: step for step, kept in trace.numbered(SourceKept)}
    through = searched_through(check, result.coverage, senator, case.exhibits)
    for exhibit in case.exhibits:
        differing = differences(check, exhibit, [senator.bioguide], case.interpretation, through)
        found += at_step(steps.get(exhibit.text.item_id, 1), differing)
    return found


def record_check(trace: Trace, record: Record) -> RecordCheck:
    stamp = trace.opening.stamp
    return RecordCheck(record, same_record=stamp.record == record.id, same_rules=stamp.rules == RULES_VERSION)


def at_step(step: int, found: Iterable[Difference]) -> list[Finding]:
    return [
        Finding(step=step, check="record" if each.contradicts else "unconfirmed", text=each.text, words=each.words)
        for each in dict.fromkeys(found)
    ]


def sample_naming_real_people(check: RecordCheck, members: Iterable[Member]) -> list[Finding] | None:
    """Calling a run a sample must not take a real senator out of the record's reach."""
    if check.record.manifest.sample:
        return None
    real = (check.record.senators.get(member.bioguide) or check.namesake(member) for member in members)
    texts = [
        f"The run says that it is sample data, but {senator.name} is a real senator." for senator in real if senator
    ]
    return at_step(1, map(Difference, texts[:1])) or None


def _own_coverage(check: RecordCheck, stored: str, senator: Member | None) -> str:
    """What this record gives for the Congresses that the stored sentence names."""
    record = check.record
    named = set(map(int, _CONGRESS.findall(stored.partition(". ")[0])))
    congresses = tuple(congress for congress in record.manifest.congresses if congress in named)
    return coverage(record, congresses, record.senators.get(senator.bioguide) if senator else None)


def check_coverage(check: RecordCheck, stored: str, senator: Member | None) -> Iterator[Finding]:
    """Another record may well have other dates, and no other words."""
    both = stored, _own_coverage(check, stored, senator)
    if len({each if check.same_record else _DATE_OR_CONGRESSES.sub("", each) for each in both}) > 1:
        yield Finding(step=1, check="wording", text="The record gives another coverage sentence.", words=stored)


def searched_through(check: RecordCheck, stored: str, senator: Member | None, exhibits: Iterable[Exhibit]) -> dt.date:
    """The run's own record held every roll call before this day, by the run's own account."""
    if check.same_record or stored == _own_coverage(check, stored, senator):
        return dt.date.max
    return max((vote.date for exhibit in exhibits for vote in exhibit.votes), default=dt.date.min)


def differences(
    check: RecordCheck, exhibit: Exhibit, senators: Sequence[str], goal: Interpretation, through: dt.date
) -> Iterator[Difference]:
    """`senators` are those whose acts the exhibit shows."""
    item = _item_of(check, exhibit)
    for bioguide in senators:
        for vote in exhibit.votes:
            yield from check.vote(vote, bioguide, item.sponsor if item else None)
        if item:
            yield from check.sponsorship(exhibit.sponsorship, item, bioguide)
    yield from _rollcalls(check, exhibit, item, through)
    if item is None:
        yield check.lacking(f"The record has no {exhibit.text.label} ({exhibit.text.item_id}).")
        return
    yield from _names(check, exhibit, item)
    yield from _summary(check, exhibit.text, item)
    yield from _cautions(check, exhibit, item, goal)


def _number(item: str) -> str:
    """Without what picks out one text ("@") or one provision ("#") of it."""
    return re.split("[@#]", item)[0]


def _item_of(check: RecordCheck, exhibit: Exhibit) -> Item | None:
    """Found by roll call where possible, since a record from another source may divide a bill's texts otherwise."""
    wanted = exhibit.text.item_id.partition("#")[0]
    floor = check.floor(exhibit.votes[-1].id) if exhibit.votes else None
    texts = check.record.texts(wanted) or (check.record.texts(item_id(floor.rollcall) or "") if floor else [])
    voted = (item for item in texts if floor and floor.rollcall in item.rollcalls)
    return next(voted, None) or next((item for item in texts if item.id == wanted), None)


def _bare(check: RecordCheck, exhibit: Exhibit, item: Item) -> bool:
    """One of the two records knew the item only from a bare account of its roll calls."""
    no_bill = item.kind == "measure" and not check.record.measure(_number(item.id))
    return no_bill or any(vote.lacks_detail for votes in (exhibit.votes, item.rollcalls) for vote in votes)


def _rollcalls(check: RecordCheck, exhibit: Exhibit, item: Item | None, through: dt.date) -> Iterator[Difference]:
    label, kept = exhibit.text.label, [vote.id for vote in exhibit.votes]
    held = [rollcall.id for rollcall in item.rollcalls] if item else []
    for vote in exhibit.votes:
        if not (floor := check.floor(vote.id)):
            continue
        if item_id(floor.rollcall) != _number(exhibit.text.item_id):
            text = f"In the record, roll call {vote.id} is not on {label}."
            yield check.lacking(text) if vote.lacks_detail or floor.rollcall.lacks_detail else Difference(text)
        elif vote.id not in held:
            yield check.lacking(f"In the record, roll call {vote.id} is on another text of {label}.")
    # The last vote governs, so their order is a fact too.
    if [each for each in kept if each in held] != [each for each in held if each in kept]:
        yield Difference(f"The record has the roll calls on {label} in another order.")
    # A provision, or one text of an item, has only the roll calls that its guide entry lists.
    entry = getattr(exhibit.text, "entry", None)
    for rollcall in item.rollcalls if item else ():
        if rollcall.id not in kept and (not entry or rollcall.id in entry.rollcalls):
            yield Difference(f"This run leaves out roll call {rollcall.id} on {label}.", rollcall.date < through)


def _names(check: RecordCheck, exhibit: Exhibit, item: Item) -> Iterator[Difference]:
    text, bare = exhibit.text, _bare(check, exhibit, item)
    titles = {item.title, item.official_title, *item.short_titles}
    titles |= {rollcall.description for rollcall in item.rollcalls}
    # Each with whether another record could honestly differ. A bill gains titles as it goes.
    compared = {
        "number": ((text.kind, text.label, exhibit.measure_id) == (item.kind, item.label, item.measure_id), bare),
        "text": (text.item_id.partition("#")[0] == item.id, True),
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
            yield Difference(f"The record gives {item.label} another {name}.", check.same_record or not excused)


def _summary(check: RecordCheck, text: Text, item: Item) -> Iterator[Difference]:
    """Whole paragraphs are compared, since half of one can say the opposite."""
    headings = (words for rollcall in item.rollcalls for words in (rollcall.description, rollcall.title))
    held = {*_paragraphs(item.summary), *(line for words in headings for line in _paragraphs(words))}
    if not (missing := {line for passage in text.passages for line in _paragraphs(passage)} - held):
        return
    measure = check.record.measure(_number(item.id))
    if measure and missing <= {line for version in versions_of(measure) for line in _paragraphs(version.text)}:
        yield check.lacking(f"The run's summary of {item.label} is of another version of the bill than the record's.")
    else:
        doubt = "" if check.same_record else " It may have been revised since."
        yield check.lacking(f"The record's summary of {item.label} lacks words that the run gives as its own.{doubt}")


def _paragraphs(summary: str | None) -> list[str]:
    return [" ".join(line.split()) for line in (summary or "").split("\n") if line.strip()]


def _cautions(check: RecordCheck, exhibit: Exhibit, item: Item, goal: Interpretation) -> Iterator[Difference]:
    """What holds a vote back from counting. Other rules may see these otherwise."""
    held, kept = traits_of(item, goal.named), exhibit.traits
    lost = [words for name, words in _CAUTIONS.items() if getattr(held, name) and not getattr(kept, name)]
    lost += ["not the bill that the promise names"] if kept.named and not held.named else []
    for words in lost:
        text = f"By the record, {item.label} is {words}, and the run does not treat it so."
        yield Difference(text, check.same_record and check.same_rules)
    if kept.vehicle and kept.vehicle != held.vehicle:
        yield Difference(f"By the record, {item.label} is not {kept.vehicle}.", contradicts=False, words=kept.vehicle)
