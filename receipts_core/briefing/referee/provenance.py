"""R0 to R2: the proposal is usable, and its quotes are real."""

from receipts_core.briefing import tuning
from receipts_core.briefing.referee.hearing import Fault, Hearing


def well_formed(hearing: Hearing) -> Fault | None:
    quotes = hearing.proposal.quotes
    if not quotes:
        return Fault("The reader offered no quote.")
    if len(quotes) > tuning.MOST_QUOTES:
        return Fault(f"The reader offered {len(quotes)} quotes; the limit is {tuning.MOST_QUOTES}.")
    if not all(any(map(str.isalnum, quote.text)) for quote in quotes):
        return Fault("A quote has no words in it.")
    if any(len(quote.text) > tuning.LONGEST_SENTENCE for quote in quotes):
        return Fault(f"A quote is longer than {tuning.LONGEST_SENTENCE:,} characters.")
    return None


def retrieved(hearing: Hearing) -> Fault | None:
    known = {passage.source.id for passage in hearing.passages}
    for quote in hearing.proposal.quotes:
        if quote.source_id not in known:
            return Fault(f"“{quote.source_id[:80]}” is not a source that this run retrieved for the claim.")
    return None


def verbatim(hearing: Hearing) -> Fault | None:
    for quote in hearing.proposal.quotes:
        if quote not in hearing.located:
            return Fault(f"The source that the reader cited does not say “{quote.text[:120]}”.")
    return None
