"""R0 to R2: the proposal is usable, and its quotes are real."""

from receipts_core.briefing import tuning
from receipts_core.briefing.referee.comparison import Comparison, Fault
from receipts_core.english.sentences import LONGEST_SENTENCE


def well_formed(comparison: Comparison) -> Fault | None:
    quotes = comparison.proposal.quotes
    if comparison.claim.is_crowded:
        return Fault(f"The claim has more than {tuning.MOST_FIGURES} figures and dates; check it in parts.")
    if not quotes:
        return Fault("No quote was offered.")
    if len(quotes) > tuning.MOST_QUOTES:
        return Fault(f"{len(quotes)} quotes were offered; the limit is {tuning.MOST_QUOTES}.")
    if not all(any(map(str.isalnum, quote.text)) for quote in quotes):
        return Fault("A quote has no words in it.")
    if any(len(quote.text) > LONGEST_SENTENCE for quote in quotes):
        return Fault(f"A quote is longer than {LONGEST_SENTENCE:,} characters.")
    return None


def retrieved(comparison: Comparison) -> Fault | None:
    known = {passage.source.id for passage in comparison.passages}
    for quote in comparison.proposal.quotes:
        if quote.source_id not in known:
            return Fault(f"“{quote.source_id[:80]}” is not a source that this run retrieved for the claim.")
    return None


def verbatim(comparison: Comparison) -> Fault | None:
    for quote in comparison.proposal.quotes:
        if quote not in comparison.located:
            return Fault(f"The source that was cited does not say “{quote.text[:120]}”.")
    return None
