"""The last part of R5: how much of a claim a paraphrase may leave unmatched."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from receipts_core.briefing import tuning
from receipts_core.briefing.language.lexicon import lexicon
from receipts_core.briefing.language.sentences import Span
from receipts_core.briefing.language.stance import asserted, cues
from receipts_core.briefing.language.statement import Statement, Word
from receipts_core.briefing.referee.hearing import Fault, Hearing

_A_TRIFLE = 2 * tuning.LIGHT_WORD_WEIGHT
_CAUSE = re.compile(r"\b(?:because|due to|thanks to|owing to|driven by|amid)\b")
_CLAUSE_BREAK = re.compile(rf",\s|[;:()—]|\b(?:and|but|which|who|after|while|despite)\b|{_CAUSE.pattern}")


def enough_said(hearing: Hearing) -> Fault | None:
    claim, unmatched = hearing.claim, hearing.unmatched
    if not claim.words:
        return Fault("The claim does not say enough to be looked for.")
    unsupported = _unsupported(hearing)
    bold = [word for word in unsupported if word.stem in lexicon().emphatic and not word.is_name]
    if missing := bold or next(_empty_clauses(claim, unmatched), []):
        return Fault(f"The quotes have nothing for {_listed(missing)}.")
    ordinary = {word for word in claim.words if not word.is_name}
    most_of_it = _weight(ordinary.intersection(unmatched)) > max(
        _A_TRIFLE, tuning.MOST_MISSING_SHARE * _weight(ordinary)
    )
    if not (most_of_it or _weight(unmatched) > tuning.MOST_MISSING or _weight(unsupported) > _allowance(hearing)):
        return None
    if _weight(unmatched) > _A_TRIFLE:
        return Fault(f"The quotes have nothing for {_listed(unmatched)}.")
    return Fault(f"The quotes have {_listed(unsupported)} only apart from the rest of the claim.")


def _allowance(hearing: Hearing) -> float:
    claim, lead = hearing.claim, hearing.lead.said
    share = tuning.PARAPHRASE_SHARE * (_weight(claim.words) + len(claim.quantities) + len(claim.dates))
    # A year from a dateline shows nothing, so only the figures of the main quote count.
    anchors = sum(any(map(mine.follows_from, lead.quantities)) for mine in claim.quantities)
    anchors += sum(any(map(mine.agrees_with, lead.dates)) for mine in claim.dates)
    return max(_A_TRIFLE, share + min(anchors, tuning.FIGURES_THAT_EXCUSE) - tuning.SHORT_CLAIM_MARGIN)


def _unsupported(hearing: Hearing) -> list[Word]:
    """The words that the two main quotes lack. In a long source, any one word can be found somewhere."""
    claim = hearing.claim
    supported = hearing.understood | claim.found_in(hearing.lead.said)
    for place, sentence in enumerate(hearing.quoted[1:]):
        found = claim.found_in(sentence.said if cues(claim.text) else asserted(sentence.said))
        if place == 0 or _weight(found - supported) >= tuning.FURTHER_QUOTE_WORDS:
            supported |= found
    return [word for word in claim.words if word not in supported]


def _empty_clauses(claim: Statement, unmatched: list[Word]) -> Iterator[list[Word]]:
    """However long the claim, no clause of it may be wholly the writer's own, nor half of a cause that it gives."""
    cuts = [0, *(mark.start() for mark in _CLAUSE_BREAK.finditer(claim.text)), len(claim.text)]
    figures = [quantity.span for quantity in claim.quantities] + [when.span for when in claim.dates]
    for clause in map(Span._make, pairwise(cuts)):
        words = [word for word in claim.within(clause) if not word.is_light]
        has_figure = any(clause.holds(span.start) for span in figures)
        absent = [word for word in words if word in unmatched]
        gives_a_cause = _CAUSE.match(claim.text, clause.start) and 2 * len(absent) >= len(words) > 0
        if gives_a_cause or (len(absent) == len(words) > 1 and not has_figure):
            yield absent


def _weight(words: Iterable[Word]) -> float:
    return sum({word.stem: word.weight for word in words}.values())


def _listed(words: list[Word]) -> str:
    texts = dict.fromkeys(word.text for word in sorted(words, key=lambda word: word.is_light))
    return ", ".join(f"“{text}”" for text in list(texts)[:5])
