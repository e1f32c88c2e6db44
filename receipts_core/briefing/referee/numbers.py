"""R3: every number in the claim is in the quotes as a number of the same thing, or follows from them."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from receipts_core.briefing.language.figures import Figure, figures
from receipts_core.briefing.language.statement import Statement, Word, stems_of
from receipts_core.briefing.referee.arithmetic import Working, worked_out
from receipts_core.briefing.referee.comparison import Comparison, Fault
from receipts_core.briefing.referee.quotes import Sentence
from receipts_core.briefing.referee.ranking import compared
from receipts_core.briefing.referee.same_figure import what_differs


def numbers_agree(comparison: Comparison) -> Fault | None:
    claim, quoted = comparison.claim, comparison.quoted
    if wrong := next((each for each in compared(claim, quoted) if not each.holds), None):
        return Fault(f"The figures do not bear out “{claim.show(wrong.span)}”. {wrong.working.shown}", comparison.lead)
    # "First" has many other wordings, such as "began" or "opening", which the reader judges.
    has_ordinal = any(quantity.unit == "place" for quantity in comparison.lead.said.quantities)
    checked = (mine for mine in figures(claim) if has_ordinal or claim.show(mine.quantity.span) != "first")
    return next(filter(None, (number_fault(claim, mine, quoted) for mine in checked)), None)


def workings(claim: Statement, quoted: Sequence[Sentence]) -> list[Working]:
    """The sums by which the quotes bear out what they do not state."""
    sums = [worked_out(claim, mine, quoted) for mine in figures(claim) if not matching_figure(claim, mine, quoted)]
    # A change that has been worked out needs no second note of its direction.
    used = [working.used for working in sums if working]
    others = [each.working for each in compared(claim, quoted) if each.holds and each.working.used not in used]
    return [*filter(None, sums), *others]


def matching_figure(claim: Statement, mine: Figure, quoted: Sequence[Sentence]) -> tuple[Sentence, Figure] | None:
    """The quoted figure that bears out one of the claim's. Of several, the one in the most similar words."""

    def distance(found: tuple[Sentence, Figure]) -> tuple[int, Decimal]:
        theirs = found[1]
        return -len(stems_of(mine.about) & stems_of(theirs.about)), abs(mine.quantity.value - theirs.quantity.value)

    agreeing = ((s, theirs) for s, theirs, difference in _equal_figures(claim, mine, quoted) if not difference)
    return min(agreeing, key=distance, default=None)


def number_fault(claim: Statement, mine: Figure, quoted: Sequence[Sentence]) -> Fault | None:
    if matching_figure(claim, mine, quoted) or worked_out(claim, mine, quoted):
        return None
    for sentence, theirs, difference in _equal_figures(claim, mine, quoted):
        if theirs.quantity.unit != mine.quantity.unit and mine.quantity.bound != "exactly":
            continue
        return Fault(f"The quote has “{sentence.said.show(theirs.quantity.span)}”, but {difference}.", sentence)
    return Fault(f"The quotes do not give “{claim.show(mine.quantity.span)}”.")


def _equal_figures(
    claim: Statement, mine: Figure, quoted: Sequence[Sentence]
) -> Iterator[tuple[Sentence, Figure, str | None]]:
    """Each quoted figure of the right size, and how it differs in what it is a figure of."""
    for sentence in quoted:
        for theirs in sentence.figures:
            if mine.quantity.follows_from(theirs.quantity):
                others = () if theirs.heading else sentence.figures
                difference = what_differs(claim, mine, sentence, theirs) or _misplaced(mine, theirs, others)
                yield sentence, theirs, difference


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
    """Whether the claim's verb belongs to another figure, as "own" does in "own 14 plants and lease 6 depots"."""
    verb, their_verb = _word_before(mine), _word_before(theirs)
    if not (verb and their_verb) or theirs.is_part or their_verb.is_light:
        return False
    return verb.alike.isdisjoint(stems_of(theirs.about)) and not verb.alike.isdisjoint(stems_of(other.about))


def _word_before(figure: Figure) -> Word | None:
    return next((word for word in figure.about if word.span.end + 1 == figure.quantity.span.start), None)
