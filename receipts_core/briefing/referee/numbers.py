"""R3: every number in the claim is in the quotes, as a number of the same thing."""

from collections.abc import Sequence

from receipts_core.briefing.language.figures import Figure, figures
from receipts_core.briefing.language.statement import Statement, Word, stems_of
from receipts_core.briefing.referee.comparison import Comparison, Fault
from receipts_core.briefing.referee.quotes import Sentence
from receipts_core.briefing.referee.same_figure import what_differs


def numbers_agree(comparison: Comparison) -> Fault | None:
    faults = (number_fault(comparison.claim, mine, comparison.quoted) for mine in figures(comparison.claim))
    return next(filter(None, faults), None)


def number_fault(claim: Statement, mine: Figure, quoted: Sequence[Sentence]) -> Fault | None:
    shown = claim.show(mine.quantity.span)
    fault = Fault(f"The quotes do not give “{shown}”.")
    for sentence in quoted:
        for theirs in sentence.figures:
            if not mine.quantity.follows_from(theirs.quantity):
                continue
            difference = what_differs(claim, mine, sentence, theirs) or _misplaced(mine, theirs, sentence.figures)
            if not difference:
                return None
            fault = Fault(f"The quote has “{sentence.said.show(theirs.quantity.span)}”, but {difference}.", sentence)
    return fault


def _misplaced(mine: Figure, theirs: Figure, stated: Sequence[Figure]) -> str | None:
    """Whether another figure of the sentence is the one that the claim's words describe."""
    my_stems = stems_of(mine.about)

    def fit(figure: Figure, other: Figure) -> float:
        own = [word for word in figure.about if word.stem not in stems_of(other.about) and not word.is_light]
        # A subject that is named once is the subject of both figures.
        if all(word.is_name for word in own) and not any(word.is_name for word in other.about):
            return 0
        return sum(not word.alike.isdisjoint(my_stems) for word in own) / len(own) if own else 0

    for other in stated:
        comparable = other.quantity.unit == theirs.quantity.unit and not mine.quantity.follows_from(other.quantity)
        same_thing = other.quantity.unit or not (other.thing and theirs.thing) or other.thing.stem == theirs.thing.stem
        own_words = stems_of(word for word in other.about if not word.is_light) - stems_of(theirs.about)
        claims_the_part = other.is_part and own_words and own_words <= my_stems
        outdone = other.role == theirs.role and fit(other, theirs) == 1 > fit(theirs, other) and not theirs.is_part
        if comparable and ((same_thing and (outdone or claims_the_part)) or _takes_its_verb(mine, theirs, other)):
            return "the claim's words belong to another figure in that sentence"
    return None


def _takes_its_verb(mine: Figure, theirs: Figure, other: Figure) -> bool:
    """ "We own 14 plants and lease 6 depots" does not say that we own the depots."""
    verb, their_verb = _word_before(mine), _word_before(theirs)
    if not (verb and their_verb) or theirs.is_part or their_verb.is_light:
        return False
    return verb.alike.isdisjoint(stems_of(theirs.about)) and not verb.alike.isdisjoint(stems_of(other.about))


def _word_before(figure: Figure) -> Word | None:
    return next((word for word in figure.about if word.span.end + 1 == figure.quantity.span.start), None)
