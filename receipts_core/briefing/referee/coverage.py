"""The last part of R5: how much of a claim a paraphrase may leave unmatched."""

import re
from collections.abc import Iterable
from itertools import pairwise

from receipts_core.briefing import tuning
from receipts_core.briefing.language.lexicon import lexicon
from receipts_core.briefing.language.measures import measures
from receipts_core.briefing.language.statement import Word
from receipts_core.briefing.referee.comparison import Comparison, Fault, numbers_in, shared, states
from receipts_core.english.sentences import Span

_A_TRIFLE = 2 * tuning.LIGHT_WORD_WEIGHT
_CAUSE = re.compile(
    r"\b(?:because|(?:due|thanks|owing) to|(?:driven|helped) by|reflecting|as a result of|amid|despite"
    r"|after(?= an? ))\b"
)
_CLAUSE_BREAK = re.compile(rf",\s|[;:()—]|\b(?:and|but|which|who|after|while)\b|{_CAUSE.pattern}")


def enough_said(comparison: Comparison) -> Fault | None:
    if not comparison.claim.words:
        return Fault("The claim does not say enough to be looked for.")
    additions = (_bolder_words, _new_events, _borrowed_movement, _inserted, _own_clause, _too_much)
    if missing := next(filter(None, (addition(comparison) for addition in additions)), None):
        return Fault(f"The quotes have nothing for {listed(missing)}.")
    unsupported = _unsupported(comparison)
    if _weight(unsupported) <= _allowance(comparison):
        return None
    if _weight(comparison.unmatched) > _A_TRIFLE:
        return Fault(f"The quotes have nothing for {listed(comparison.unmatched)}.")
    return Fault(f"The quotes have {listed(unsupported)} only apart from the rest of the claim.")


def listed(words: Iterable[Word]) -> str:
    texts = dict.fromkeys(word.text for word in sorted(words, key=lambda word: word.is_light))
    return ", ".join(f"“{text}”" for text in list(texts)[:5])


def _bolder_words(comparison: Comparison) -> list[Word]:
    return [word for word in _unsupported(comparison) if word.stem in lexicon().emphatic and not word.is_name]


def _new_events(comparison: Comparison) -> list[Word]:
    """A verb that no quote has is most often an event that no quote has."""
    verbs = (word for word in comparison.unmatched if word.is_past_verb and not word.is_light)
    # "Spent $5m on…" says only that there was a cost.
    return [word for word in verbs if word.text != "spent"]


def _borrowed_movement(comparison: Comparison) -> list[Word]:
    """That something else fell does not show that this did."""
    claim = comparison.claim
    measured = {word for measure in measures(claim)[:1] for word in (measure.head, *measure.narrowing)}
    if not (measured or claim.quantities):
        return []
    telling = [s for s in comparison.quoted if numbers_in(claim, s) or (measured and measured <= s.has(claim))]
    found = comparison.understood.union(*(sentence.has(claim) for sentence in telling))
    return [word for word in claim.words if word.stem in lexicon().movements and word not in found]


def _inserted(comparison: Comparison) -> list[Word]:
    """A word put between two that stand together in the quote is no paraphrase of anything."""
    claim, said = comparison.claim, comparison.lead.said
    together = {
        (a.stem, b.stem) for a, b in pairwise(said.words) if said.between(a.span, b.span) in (" ", " a ", " an ")
    }
    if numbers_in(claim, comparison.lead):
        # Beside a figure, a light word between the two does not part them: "the state regulator".
        together |= {(a.stem, b.stem) for a, b in pairwise(word for word in said.words if not word.is_light)}
    return [
        word
        for before, word, after in zip(claim.words, claim.words[1:], claim.words[2:], strict=False)
        if word in comparison.unmatched and not word.is_light
        if (before.stem, after.stem) in together and claim.between(word.span, after.span) == " "
    ]


def _own_clause(comparison: Comparison) -> list[Word]:
    """However long the claim, no clause of it may be wholly the writer's own, nor half of a cause that it gives."""
    claim = comparison.claim
    cuts = [0, *(mark.start() for mark in _CLAUSE_BREAK.finditer(claim.text)), len(claim.text)]
    figures = [quantity.span for quantity in claim.quantities] + [when.span for when in claim.dates]
    for clause in map(Span._make, pairwise(cuts)):
        cause = _CAUSE.match(claim.text, clause.start)
        words = claim.within(Span(cause.end(), clause.end) if cause else clause)
        absent = [word for word in words if word in comparison.unmatched]
        has_figure = any(clause.holds(span.start) for span in figures)
        wanting = 2 * _weight(absent) >= _weight(words) if cause else absent == words and not has_figure
        if wanting and _weight(absent) >= 1:
            return absent
    return []


def _too_much(comparison: Comparison) -> list[Word]:
    unmatched = comparison.unmatched
    ordinary = {word for word in comparison.claim.words if not word.is_name}
    most_of_it = _weight(ordinary.intersection(unmatched)) > max(
        _A_TRIFLE, tuning.MOST_MISSING_SHARE * _weight(ordinary)
    )
    return unmatched if most_of_it or _weight(unmatched) > tuning.MOST_MISSING else []


def _allowance(comparison: Comparison) -> float:
    claim = comparison.claim
    size = _weight(word for word in claim.words if word not in (comparison.assumed or ()))
    size += len(claim.quantities) + len(claim.dates)
    return max(_A_TRIFLE, tuning.PARAPHRASE_SHARE * size - tuning.SHORT_CLAIM_MARGIN)


def _unsupported(comparison: Comparison) -> list[Word]:
    """The words that the main quotes lack. In a long source, any one word can be found somewhere."""
    claim, lead = comparison.claim, comparison.lead
    supported = comparison.understood | lead.has(claim)
    further = [
        states(claim, sentence)
        for sentence in comparison.quoted[1:]
        if shared(claim, sentence) >= tuning.SAME_MATTER or sentence.text in (lead.before, lead.after)
    ]
    for place in range(len(further)):
        new = max((found - supported for found in further), key=_weight)
        if place == 0 or _weight(new) >= tuning.FURTHER_QUOTE_WORDS:
            supported |= new
    return [word for word in claim.words if word not in supported]


def _weight(words: Iterable[Word]) -> float:
    return sum({word.stem: word.weight for word in words}.values())
