"""The coverage sentence: what was searched, and what a search of it cannot show."""

from receipts_core.record.database import Record
from receipts_core.record.senate.congresses import congresses_in_words
from receipts_core.record.senate.models import Senator
from receipts_core.text.dates import in_words

LIMITS = "Voice votes leave no individual record, and finding nothing does not show that the senator did nothing."


def coverage(record: Record, congresses: tuple[int, ...], senator: Senator | None) -> str:
    """The sentences on what was searched. They are computed from the loaded record, so they cannot overstate it."""
    searched = congresses or record.manifest.congresses
    source = "the invented sample record" if record.manifest.sample else "the Senate record"
    listed = congresses_in_words(sorted(searched))
    first, last = record.congress_dates(searched)
    # In the present tense, since a check that stops early has this sentence too and searched nothing.
    sentences = [f"The search covers {source} for the {listed}, from {in_words(first)} to {in_words(last)}."]
    if senator:
        start, end = record.service(senator.bioguide) or (last.max, first.min)
        if start > last or end < first:
            sentences.append(f"{senator.name} is on none of those roll calls.")
        elif start > first or end < last:
            served = f"from {in_words(max(start, first))} to {in_words(min(end, last))}"
            sentences.append(f"{senator.name} is on its roll calls {served}.")
    return " ".join([*sentences, *record.manifest.gaps, LIMITS])
