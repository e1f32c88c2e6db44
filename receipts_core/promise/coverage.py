"""The coverage sentence: what was searched, and what a search of it cannot show."""

from receipts_core.dates import in_words
from receipts_core.record.database import Record
from receipts_core.record.items import ordinal
from receipts_core.record.models import Senator

LIMITS = "Voice votes leave no individual record, and finding nothing does not show that the senator did nothing."


def coverage(record: Record, congresses: tuple[int, ...], senator: Senator | None) -> str:
    """Computed from what is loaded, so that it never claims more."""
    searched = congresses or record.manifest.congresses
    source = "The invented sample record" if record.manifest.sample else "The Senate record"
    names = [ordinal(congress) for congress in sorted(searched)]
    listed = f"{', '.join(names[:-1])} and {names[-1]} Congresses" if names[1:] else f"{names[0]} Congress"
    first, last = record.congress_dates(searched)
    sentences = [f"{source} was searched for the {listed}, from {in_words(first)} to {in_words(last)}."]
    if senator:
        start, end = record.service(senator.bioguide) or (last.max, first.min)
        if start > last or end < first:
            sentences.append(f"{senator.name} is on none of those roll calls.")
        elif start > first or end < last:
            served = f"from {in_words(max(start, first))} to {in_words(min(end, last))}"
            sentences.append(f"{senator.name} is on its roll calls {served}.")
    return " ".join([*sentences, *record.manifest.gaps, LIMITS])
