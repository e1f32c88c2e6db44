"""The reader that needs no key and no network. It gathers the sentences that together say most of a claim."""

from collections.abc import Sequence
from itertools import groupby

from receipts_core.briefing import tuning
from receipts_core.briefing.claims import Claim
from receipts_core.briefing.evidence import Passage, Proposal, ProposedQuote, Stance
from receipts_core.briefing.language.figures import figures
from receipts_core.briefing.language.statement import Statement, parse
from receipts_core.briefing.readers.roles import Attempt
from receipts_core.briefing.referee.comparison import named_by_title, overlap, shared, states
from receipts_core.briefing.referee.conflict import conflicts
from receipts_core.briefing.referee.numbers import number_fault
from receipts_core.briefing.referee.quotes import Sentence, sentences_of
from receipts_core.briefing.referee.timing import is_dated
from receipts_core.english.negation import cues


class OfflineReader:
    name = "offline"

    async def plan(self, claim: Claim, earlier: Sequence[Attempt]) -> str:
        return claim.wording

    async def propose(self, claim: Claim, passages: Sequence[Passage], earlier: Sequence[Attempt]) -> Proposal | None:
        said = parse(claim.wording)
        found = [sentence for passage in passages for sentence in sentences_of(passage)]
        if not earlier:
            return _support(said, found) or Proposal(stance="not_found")
        # Where one source bears the claim out and another does not, that is for a person to weigh.
        if any(list(attempt.ruling.failed) == ["R9"] for attempt in earlier):
            return None
        blamed = {f.sentence.text for attempt in earlier for f in attempt.ruling.failed.values() if f.sentence}
        against = [fault.sentence for fault in conflicts(said, found) if fault.sentence]
        again = _support(said, [sentence for sentence in found if sentence.text not in blamed])
        tried = [attempt.proposal for attempt in earlier]
        last_try = len(earlier) == tuning.ATTEMPTS - 1
        if against and (last_try or not again or again in tried):
            again = _proposal("contradicts", against[:1])
        return None if again in tried else again


def _support(claim: Statement, found: Sequence[Sentence]) -> Proposal | None:
    """From one source at a time, so that one company's name is never joined to another's figures."""
    covers = [_cover(claim, list(group)) for _, group in groupby(found, key=lambda sentence: sentence.source)]
    best = max(filter(None, covers), key=lambda chosen: _merit(claim, chosen), default=None)
    return _proposal("supports", best) if best else None


def _cover(claim: Statement, found: Sequence[Sentence]) -> list[Sentence]:
    def appeal(sentence: Sentence) -> tuple[float, int, int]:
        return overlap(claim, sentence), -len(cues(sentence.text)), -len(sentence.text)

    ranked = sorted(found, key=appeal, reverse=True)
    lead = ranked[0]
    if not overlap(claim, lead):
        return []
    chosen = [lead]
    words, numbers = named_by_title(claim, lead) | lead.has(claim), _numbers(claim, lead)
    offers = {other: (shared(claim, other), states(claim, other), _numbers(claim, other)) for other in ranked[1:]}

    def gain(sentence: Sentence, names_only: bool) -> float:
        _, its_words, its_numbers = offers[sentence]
        dates = sum(is_dated(when, [*chosen, sentence]) for when in undated)
        new = sum(word.weight for word in its_words - words if word.is_name or not names_only)
        return new + 2 * (len(its_numbers - numbers) + dates)

    # First the sentences that are about the same matter; then any that gives a name, a number or a date still lacking.
    for least in (tuning.SAME_MATTER, tuning.PASSING_MENTION, 1):
        related = [sentence for sentence, (matter, _, _) in offers.items() if matter >= least]
        while related and len(chosen) < tuning.MOST_QUOTES:
            undated = [when for when in claim.dates if not is_dated(when, chosen)]
            gains = {sentence: gain(sentence, names_only=least == 1) for sentence in related}
            best = max(related, key=lambda sentence: (gains[sentence], not cues(sentence.text)))
            if gains[best] <= tuning.LIGHT_WORD_WEIGHT:
                break
            chosen.append(best)
            words, numbers = words | offers[best][1], numbers | offers[best][2]
    return chosen


def _numbers(claim: Statement, sentence: Sentence) -> set[int]:
    """Which of the claim's figures a sentence bears out."""
    return {at for at, figure in enumerate(figures(claim)) if not number_fault(claim, figure, [sentence])}


def _merit(claim: Statement, chosen: Sequence[Sentence]) -> tuple[float, float]:
    lead, *further = chosen
    words = named_by_title(claim, lead).union(lead.has(claim), *(states(claim, other) for other in further))
    numbers = set[int]().union(*(_numbers(claim, sentence) for sentence in chosen))
    dates = sum(is_dated(when, chosen) for when in claim.dates)
    return sum(word.weight for word in words) + 2 * (len(numbers) + dates) + overlap(claim, lead), -len(chosen)


def _proposal(stance: Stance, chosen: Sequence[Sentence]) -> Proposal:
    return Proposal(stance=stance, quotes=tuple(ProposedQuote(source_id=s.source.id, text=s.text) for s in chosen))
