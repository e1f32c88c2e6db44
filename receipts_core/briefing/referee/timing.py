"""R4: every date in the claim is in the quotes."""

import re
from collections.abc import Sequence
from dataclasses import replace

from receipts_core.briefing.language.statement import Statement, parse
from receipts_core.briefing.referee.comparison import Comparison, Fault
from receipts_core.briefing.referee.quotes import Sentence
from receipts_core.english.dates import WrittenDate, lifespans
from receipts_core.english.sentences import Span

_DEADLINE = re.compile(r"\b(?:due|until|through|maturing|expiring)\s+(?:in\s+)?$")


def dates_agree(comparison: Comparison) -> Fault | None:
    claim, lead = comparison.claim, comparison.lead
    for mine in claim.dates:
        shown = claim.show(mine.span)
        if not is_dated(mine, comparison.quoted):
            return Fault(f"The quotes do not give the date “{shown}”.")
        # A date from elsewhere in the source cannot stand in for the one that the main quote gives.
        if (
            len(claim.dates) == 1
            and not is_dated(mine, _on_the_subject(comparison))
            and (other := _other_date(claim, mine, lead.said))
        ):
            return Fault(f"The claim says “{shown}”, but the main quote says “{lead.said.show(other.span)}”.", lead)
    return _swapped(claim, lead)


def _on_the_subject(comparison: Comparison) -> list[Sentence]:
    """The main quote, and any other that has a verb of the claim that the main one lacks."""
    verbs = {word for word in set(comparison.claim.words) - comparison.lead.has(comparison.claim) if word.is_past_verb}
    return [s for s in comparison.quoted if s is comparison.lead or verbs & s.has(comparison.claim)]


def is_dated(mine: WrittenDate, quoted: Sequence[Sentence]) -> bool:
    """Whether the quotes give this date. A day with no year takes it from another quote, such as a dateline."""
    stated = [when for s in quoted for line in (s, *s.heads) for when in line.said.dates if _may_date(mine, line, when)]
    # Under "Results for 2024", a figure with no date of its own is 2024's.
    undated = (s for s in quoted if s.figures and not s.said.dates and not s.heads)
    stated += [when for s in undated for when in parse(s.section or s.source.heading).dates]
    stated += [when for sentence in quoted for figure in sentence.figures for when in figure.dates]
    years = {when.year for when in stated if when.year}
    completed = [replace(when, year=year) for when in stated if not (when.year or when.decade) for year in years]
    return any(map(mine.agrees_with, stated + completed))


def _may_date(mine: WrittenDate, line: Sentence, when: WrittenDate) -> bool:
    """Whether a quoted date can stand for the claim's. The years of a life date only a birth and a death."""
    return mine.birth_or_death or not any(life.holds(when.span.start) for life in lifespans(line.text))


def _other_date(claim: Statement, mine: WrittenDate, said: Statement) -> WrittenDate | None:
    unclaimed = (when for when in said.dates if not any(own.agrees_with(when) for own in claim.dates))
    return next((when for when in unclaimed if mine.excludes(when) and not when.since), None)


def _swapped(claim: Statement, lead: Sentence) -> Fault | None:
    """A fault if the quote has the claim's date for another event, as in "founded in 1990 and sold in 2005"."""
    said = lead.said
    for mine in claim.dates:
        event = _event(claim, mine)
        events = [(theirs, _event(said, theirs)) for theirs in said.dates]
        same_event = [theirs for theirs, word in events if event and word == event]
        # "In 2025 it restated its 2024 accounts" ties two dates to one verb, and so may the claim.
        others = [own for own in claim.dates if own is not mine and _event(claim, own) == event]
        same_event = [theirs for theirs in same_event if not any(own.agrees_with(theirs) for own in others)]
        if same_event and all(map(mine.excludes, same_event)):
            shown, stated = claim.show(mine.span), said.show(same_event[0].span)
            return Fault(f"The claim says “{shown}”, but the quote dates that to “{stated}”.", lead)
    return None


def _event(said: Statement, when: WrittenDate) -> str:
    """The verb that a date is the date of: the one before it or, if it opens the sentence, the first."""
    if _DEADLINE.search(said.text, 0, when.span.start):
        return ""
    verbs = [word for word in said.words if word.is_past_verb and word.text != "compared"]
    before = [word for word in verbs if word.span.end <= when.span.start]
    opens = not said.within(Span(0, when.span.start))
    return before[-1].stem if before else verbs[0].stem if verbs and opens else ""
