"""Which text of a measure each vote was on. A bill can be emptied and refilled between one vote and the next."""

import re
from collections.abc import Sequence
from datetime import date

from receipts_core.record import tuning
from receipts_core.record.senate.models import Measure, RollCall, Summary

_OPENING = 1500


def versions_of(measure: Measure) -> tuple[Summary, ...]:
    """The summaries of each version of the measure, oldest first."""
    if measure.summaries or not measure.summary:
        return measure.summaries
    return (Summary(version=measure.summary_version, date=measure.summary_date, text=measure.summary),)


def version_on(versions: Sequence[Summary], day: date) -> Summary:
    """The last version made by that day, or else the first."""
    return next((version for version in reversed(versions) if version.date and version.date <= day), versions[0])


def same_text(one: Summary, other: Summary) -> bool:
    first, second = (set(re.findall(r"[a-z]{5,}", version.text[:_OPENING].lower())) for version in (one, other))
    return len(first & second) >= tuning.SAME_VERSION_OVERLAP * min(len(first), len(second))


def votes_by_text(versions: Sequence[Summary], votes: Sequence[RollCall]) -> list[tuple[Summary, list[RollCall]]]:
    """Group consecutive votes that were on the same text, each group with the version at its last vote."""
    texts: list[tuple[Summary, list[RollCall]]] = []
    for vote in votes:
        version = version_on(versions, vote.date)
        earlier = texts.pop()[1] if texts and same_text(texts[-1][0], version) else []
        texts.append((version, [*earlier, vote]))
    return texts
