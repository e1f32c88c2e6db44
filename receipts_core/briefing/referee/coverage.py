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

_CLAUSE_BREAK = re.compile(r",\s|[;:()—]|\b(?:and|but|which|who|after|because|while|despite|due to|thanks to|amid)\b")


def enough_said(hearing: Hearing) -> Fault | None:
    claim = hearing.claim
    figures = len(claim.quantities) + len(claim.dates)
    if not claim.words:
        return Fault("The claim does not say enough to be looked for.")
    unsupported = _unsupported(hearing)
    ordinary = [word for word in claim.words if not word.is_name]
    allowed = (
        tuning.MISSING_SHARE * (_weight(claim.words) + figures)
        + tuning.MISSING_PER_FIGURE * min(figures, 2)
        - tuning.SHORT_CLAIM_MARGIN
    )
    too_much = _weight(unsupported) > max(allowed, 2 * tuning.LIGHT_WORD_WEIGHT)
    most_of_it = _weight(set(hearing.unmatched) & set(ordinary)) > max(0.5, tuning.MOST_MISSING * _weight(ordinary))
    essential = [word for word in unsupported if word.stem in lexicon().emphatic and not word.is_name]
    if missing := essential or next(_empty_clauses(claim, hearing.unmatched), []):
        return Fault(f"The quotes have nothing for {_listed(missing)}.")
    if (too_much or most_of_it) and _weight(hearing.unmatched) >= 1:
        return Fault(f"The quotes have nothing for {_listed(hearing.unmatched)}.")
    if too_much:
        return Fault(f"The quotes have {_listed(unsupported)} only apart from the rest of the claim.")
    return None


def _unsupported(hearing: Hearing) -> list[Word]:
    """A word counts only in a quote that has one of its neighbours too. Alone, it could be about anything."""
    claim = hearing.claim
    telling = [word for word in claim.words if not word.is_light]
    supported = set(hearing.understood) | claim.found_in(hearing.lead.said)
    for sentence in hearing.quoted[1:]:
        found = claim.found_in(sentence.said if cues(claim.text) else asserted(sentence.said))
        for at, word in enumerate(telling):
            near = telling[max(0, at - tuning.NEIGHBOURS) : at + tuning.NEIGHBOURS + 1]
            if word in found and len(found.intersection(near)) > 1:
                supported |= {word} | {other for other in found if other.is_light}
    # The subject is often named once, and is "it" or "she" from then on.
    named = claim.names[0] if claim.names else ()
    return [word for word in claim.words if word not in supported and (word not in named or word in hearing.unmatched)]


def _empty_clauses(claim: Statement, unmatched: list[Word]) -> Iterator[list[Word]]:
    """However long the claim, no clause of it may be wholly the writer's own."""
    cuts = [0, *(mark.start() for mark in _CLAUSE_BREAK.finditer(claim.text)), len(claim.text)]
    figures = [quantity.span for quantity in claim.quantities] + [when.span for when in claim.dates]
    for clause in map(Span._make, pairwise(cuts)):
        words = [word for word in claim.within(clause) if not word.is_light]
        has_figure = any(clause.holds(span.start) for span in figures)
        if len(words) > 1 and not has_figure and all(word in unmatched for word in words):
            yield words


def _weight(words: Iterable[Word]) -> float:
    return sum({word.stem: word.weight for word in words}.values())


def _listed(words: list[Word]) -> str:
    texts = dict.fromkeys(word.text for word in sorted(words, key=lambda word: word.is_light))
    return ", ".join(f"“{text}”" for text in list(texts)[:5])
