"""What follows from the quoted figures by simple arithmetic: a change, a share, a sum, or which is the most."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations, permutations

from receipts_core.briefing.language.figures import Figure
from receipts_core.briefing.language.lexicon import lexicon
from receipts_core.briefing.language.statement import Statement, parse
from receipts_core.briefing.language.tables import is_row, label_of
from receipts_core.briefing.referee.quotes import Sentence
from receipts_core.briefing.referee.same_figure import what_differs
from receipts_core.english.quantity import Quantity, as_text
from receipts_core.english.sentences import Span
from receipts_core.english.units import CURRENCIES

_SUMS = re.compile(r"\b(?:combined|together|total(?:l?ed|l?ing)?|altogether|between them|sum)\b", re.IGNORECASE)
_OF = re.compile(r" of (?:the |all |its |their |our )*")
# Pairs grow with the square of this.
_MOST_FIGURES = 30


@dataclass(frozen=True)
class Stated:
    """A figure, and the quoted sentence that gives it."""

    figure: Figure
    sentence: Sentence

    @property
    def value(self) -> Decimal:
        value = self.figure.quantity.value
        return -value if self.figure.bracketed else value

    @property
    def unit(self) -> str:
        return self.figure.quantity.unit

    @property
    def name(self) -> str:
        """What it is a figure of."""
        return (
            label_of(self.sentence.said) if is_row(self.sentence.said) else " ".join(w.text for w in self.figure.about)
        )

    def __str__(self) -> str:
        return as_text(replace(self.figure.quantity, value=self.value))


@dataclass(frozen=True)
class Working:
    shown: str
    """The sum, as the user sees it."""
    finding: str
    """What it comes to, as a sentence that a model can read beside the quotes."""
    used: tuple[Stated, ...]


def stated_in(quoted: Sequence[Sentence]) -> list[Stated]:
    exact = (
        Stated(f, s)
        for s in sorted(quoted, key=lambda s: s.position)
        for f in s.figures
        if f.quantity.bound in ("exactly", "about")
    )
    return [each for each in exact if each.unit != "place" and not each.figure.superseded][:_MOST_FIGURES]


def worked_out(claim: Statement, mine: Figure, quoted: Sequence[Sentence]) -> Working | None:
    """How a figure of the claim, which no quote gives, follows from two that they do give."""
    stated = [each for each in stated_in(quoted) if each.figure.role != "by"]
    ways = (_change(claim, mine, stated), _share(claim, mine, stated), _sum(claim, mine, stated))
    return next((working for way in ways for working in way), None)


def changes(stated: Sequence[Stated]) -> Iterator[tuple[Stated, Stated]]:
    """Each pair that gives one thing at an earlier and at a later time."""
    for old, new in permutations(stated, 2):
        same_sentence = old.sentence == new.sentence
        from_to = same_sentence and old.figure.role == "from" and new.figure.role in ("to", None)
        dated = any(then.precedes(now) for then in old.figure.dates[:1] for now in new.figure.dates[:1])
        was, now = ({w.stem for w in each.figure.about if not w.is_light} - lexicon().movements for each in (old, new))
        headings = [parse(each.figure.heading).stems - lexicon().column_words for each in (old, new)]
        same_thing = (was <= now or now <= was if same_sentence else was == now) and headings[0] == headings[1]
        comparable = old.unit == new.unit and len({old.figure.months, new.figure.months} - {None}) < 2
        if comparable and same_thing and (dated or (from_to and _are_neighbours(old, new))):
            yield old, new


def _are_neighbours(old: Stated, new: Stated) -> bool:
    levels = [figure for figure in old.sentence.figures if figure.role != "by"]
    return abs(levels.index(old.figure) - levels.index(new.figure)) == 1


def is_the_period(claim: Statement, old: Stated, new: Stated) -> bool:
    """Whether a change covers the claim's period.

    A claim that names one time means the change up to it from the time before. One that names two means between them.
    """
    ends = [[when for when in claim.dates if any(map(when.agrees_with, each.figure.dates))] for each in (old, new)]
    if ends[0] and ends[1]:
        return True
    if ends[0]:
        return len(claim.dates) == 1 and bool(
            re.search(r"(?:since|from|than in|with|to) $", claim.text[: ends[0][0].span.start])
        )
    years = [next((when.year for when in each.figure.dates if when.year), None) for each in (old, new)]
    consecutive = not (years[0] and years[1]) or years[1] - years[0] <= 1
    later = (
        any(new.figure.dates[0].precedes(when) for f in new.sentence.figures for when in f.dates)
        if new.figure.dates
        else False
    )
    return consecutive and (bool(ends[1]) or not new.figure.dates or not (claim.dates or later))


def is_about(claim: Statement, mine: Figure, theirs: Stated) -> bool:
    """Whether the claim's figure, were it this one, would be a figure of the same thing."""
    quantity = replace(theirs.figure.quantity, span=mine.quantity.span)
    level = replace(mine, quantity=quantity, role=theirs.figure.role, dates=(), counted=())
    return not what_differs(claim, level, theirs.sentence, replace(theirs.figure, bracketed=False))


def _change(claim: Statement, mine: Figure, stated: Sequence[Stated]) -> Iterator[Working]:
    for old, new in changes(stated) if mine.role == "by" else ():
        moved = movement(old, new)
        if direction_of(claim, mine) * moved < 0 or not moved or not is_the_period(claim, old, new):
            continue
        gap = replace(new.figure.quantity, value=abs(moved), unit="points" if new.unit == "percent" else new.unit)
        word = "rise" if moved > 0 else "fall"
        shown = f"From {old} to {new} is a {word} of {as_text(gap)}"
        if mine.quantity.unit == "percent" != new.unit and old.value * new.value > 0:
            gap = _percent(abs(moved / old.value))
            shown += f", or {as_text(gap)}"
        if _gives(gap, replace(mine, quantity=replace(mine.quantity, value=abs(mine.quantity.value)))) and is_about(
            claim, mine, new
        ):
            verb = "rose" if moved > 0 else "fell"
            yield Working(f"{shown}.", f"That is, {new.name} {verb} by {claim.show(mine.quantity.span)}.", (old, new))


def movement(old: Stated, new: Stated) -> Decimal:
    """By how much a figure moved. A loss that goes from (5) to (9) has grown."""
    return old.value - new.value if old.value < 0 and new.value < 0 else new.value - old.value


def direction_of(claim: Statement, mine: Figure | None = None) -> int:
    """1 for a rise and -1 for a fall, by the word nearest to the figure. 0 if the claim says neither."""
    if mine and mine.quantity.value < 0:
        return -1
    at = mine.quantity.span.start if mine else 0
    moves = [word for word in claim.words if word.stem in lexicon().movements]
    nearest = min(moves, key=lambda word: abs(word.span.start - at), default=None)
    return 0 if not nearest else 1 if nearest.stem in lexicon().rises else -1


def _share(claim: Statement, mine: Figure, stated: Sequence[Stated]) -> Iterator[Working]:
    of = _OF.match(claim.text, mine.quantity.span.end)
    if not of or mine.quantity.unit != "percent":
        return
    for part, whole in parts_and_wholes(claim, stated):
        share = _percent(part.value / whole.value)
        if _gives(share, mine):
            finding = f"That is, {part.name} is {claim.show(mine.quantity.span)} of {whole.name}."
            yield Working(f"{part} out of {whole} is {as_text(share)}.", finding, (part, whole))


def parts_and_wholes(claim: Statement, stated: Sequence[Stated]) -> Iterator[tuple[Stated, Stated]]:
    """Pairs for one time, both of which the claim speaks of: "30 of its 40 shops", or a row and its total."""
    for part, whole in permutations(stated, 2):
        if part.unit != whole.unit or part.unit == "percent" or not 0 < part.value < whole.value:
            continue
        dated = [each.figure.dates for each in (part, whole) if each.figure.dates]
        same_time = all(any(map(when.agrees_with, dates)) for dates in dated for when in claim.dates[:1])
        if not same_time or len({dates[0].fields for dates in dated}) > 1:
            continue
        if part.sentence == whole.sentence and not part.figure.column:
            between = part.sentence.said.between(part.figure.quantity.span, whole.figure.quantity.span)
            if part.figure.is_part or re.fullmatch(r"(?: \w+)?(?: out)? of (?:the |its |their |our )?", between):
                yield part, whole
        elif (part.sentence == whole.sentence) != (part.figure.heading == whole.figure.heading) and all(
            _is_named(claim, each) for each in (part, whole)
        ):
            yield part, whole


def _is_named(claim: Statement, figure: Stated) -> bool:
    """Whether the claim has every telling word of a figure's label and heading. A total needs no name."""
    named = parse(f"{figure.name} | {figure.figure.heading}")
    return all(w in named.found_in(claim) or w.is_light or w.stem in lexicon().column_words for w in named.words)


def _sum(claim: Statement, mine: Figure, stated: Sequence[Stated]) -> Iterator[Working]:
    for first, second in combinations(stated, 2) if _SUMS.search(claim.text) and not mine.role else ():
        dates = [when for each in (first, second) for when in each.figure.dates]
        in_time = all(any(own.agrees_with(when) for own in claim.dates) for when in dates) or not claim.dates
        total = replace(first.figure.quantity, value=first.value + second.value)
        is_one_thing = first.sentence == second.sentence and first.name == second.name and len(claim.dates) > 1
        named = all(is_about(claim, mine, each) if is_one_thing else _is_named(claim, each) for each in (first, second))
        if first.unit == second.unit and in_time and named and _gives(total, mine):
            finding = f"That is {claim.show(mine.quantity.span)} in total."
            yield Working(f"{first} and {second} make {as_text(total)}.", finding, (first, second))


def _percent(share: Decimal) -> Quantity:
    return Quantity(Span(0, 0), 100 * share, Decimal("0.1"), "percent")


def _gives(result: Quantity, mine: Figure) -> bool:
    same_unit = mine.quantity.unit == result.unit or (not result.unit and mine.quantity.unit in CURRENCIES)
    return same_unit and mine.quantity.follows_from(replace(result, bound="exactly"))
