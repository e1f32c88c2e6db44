"""Claims that compare without a figure: "the most", "most of", "doubled", "rose". Quoted figures can settle them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from receipts_core.briefing import tuning
from receipts_core.briefing.language.figures import Figure
from receipts_core.briefing.language.lexicon import lexicon
from receipts_core.briefing.language.rows import has_cells
from receipts_core.briefing.language.statement import Statement, parse
from receipts_core.briefing.referee.arithmetic import (
    Stated,
    Working,
    changes,
    direction_of,
    is_the_period,
    movement,
    parts_and_wholes,
    stated_in,
)
from receipts_core.briefing.referee.quotes import Sentence, sentences_of
from receipts_core.english.sentences import Span

_RANK = re.compile(
    r"\b(?:the|its|their) (?:(?P<top>most|highest|largest|biggest|greatest)|least|fewest|lowest|smallest)\b"
)
_MAJORITY = re.compile(r"\b(?:(?<!the )most|(?:the|a) majority) of\b", re.IGNORECASE)
_MULTIPLE = re.compile(r"\b(?:(?P<bound>more than|nearly|almost) )?(?P<verb>doubled|tripled|quadrupled|halved)\b")
_TIMES = {"doubled": 2, "tripled": 3, "quadrupled": 4, "halved": 2}
# How far from twice a thing may be and still have "doubled".
_LEEWAY = Decimal("0.05")


@dataclass(frozen=True)
class Compared:
    span: Span
    """The claim's words that make the comparison."""
    holds: bool
    working: Working


def compared(claim: Statement, quoted: Sequence[Sentence]) -> list[Compared]:
    """Each comparison that the claim makes, that the quotes do not make in words, and that their figures settle."""
    stated = [each for each in stated_in(quoted) if each.figure.role != "by"]
    said = " ".join(sentence.text for sentence in quoted)
    ways = ((_RANK, _rank), (_MAJORITY, _majority), (_MULTIPLE, _multiple))
    found = [
        way(claim, words, stated) for cue, way in ways if (words := cue.search(claim.text)) and words[0] not in said
    ]
    found.append(
        _movement(claim, [each for each in stated if lexicon().movements.isdisjoint(each.sentence.said.stems)])
    )
    return [first for results in found if (first := next(results, None))]


def _rank(claim: Statement, words: re.Match[str], stated: Sequence[Stated]) -> Iterator[Compared]:
    leader = {word for word in claim.words if word.is_name and word.span.start < words.start()}
    leader = leader or set(next((name for name in claim.names if name[0].span.start > words.end()), ()))
    for own in stated:
        if leader.isdisjoint(claim.found_in(parse(own.name))) or not _fits(claim, own):
            continue
        if rivals := [other for other in _beside(own, stated) if not other.name.lower().startswith("total")]:
            best = (max if words["top"] else min)(rivals, key=lambda other: other.value)
            holds = own.value > best.value if words["top"] else own.value < best.value
            order = "highest" if words["top"] else "lowest"
            shown = f"{own.name} has {own}. The {order} of the others is {best}, for {best.name}."
            finding = f"That is, {own.name} is {words[0]}."
            # A figure that is outdone is no leader, but one that leads a part of the field may not be either.
            if not holds or _is_whole_table(own):
                yield Compared(Span(*words.span()), holds, Working(shown, finding, (own, best)))


def _fits(claim: Statement, own: Stated) -> bool:
    """Whether the claim names this figure's column and its time."""
    heading = parse(own.figure.heading)
    timely = not own.figure.dates or any(when.agrees_with(own.figure.dates[0]) for when in claim.dates)
    return timely and (not heading.words or bool(heading.found_in(claim)))


def _beside(own: Stated, stated: Sequence[Stated]) -> list[Stated]:
    """The rest of its column; or, in prose, the figures that are given in the same words for other names."""

    def wording(figure: Figure) -> set[str]:
        return {word.stem for word in figure.about if not word.is_name and word.span.end < figure.quantity.span.start}

    if own.figure.heading:
        rows = [row for row in sentences_of(own.sentence.passage) if row.heads[-1:] == own.sentence.heads[-1:]]
        column = (Stated(f, row) for row in rows for f in row.figures if f.heading == own.figure.heading)
        return [each for each in column if each != own and each.figure.dates == own.figure.dates]
    alike = (each for each in stated if each.unit == own.unit and wording(each.figure) & wording(own.figure))
    return [each for each in alike if each != own and not (each.figure.dates or own.figure.dates)]


def _is_whole_table(own: Stated) -> bool:
    passage = own.sentence.passage
    rows = [line for line in sentences_of(passage) if has_cells(line.text)]
    return bool(own.figure.heading) and not passage.table_top and len(rows) < tuning.LONGEST_TABLE - tuning.MOST_HEADS


def _majority(claim: Statement, words: re.Match[str], stated: Sequence[Stated]) -> Iterator[Compared]:
    for part, whole in parts_and_wholes(claim, stated):
        shown = f"{part} out of {whole} is {part.value / whole.value:.1%}."
        finding = f"That is {words[0].lower()} them."
        yield Compared(Span(*words.span()), 2 * part.value > whole.value, Working(shown, finding, (part, whole)))


def _changes_of(claim: Statement, stated: Sequence[Stated]) -> Iterator[tuple[Stated, Stated]]:
    for old, new in changes(stated):
        name = parse(re.sub(r"\(.*?\)", "", new.name))
        is_named = name.words and all(
            w in name.found_in(claim) or w.is_light or w.stem in lexicon().movements for w in name.words
        )
        if is_named and old.value * new.value > 0 and is_the_period(claim, old, new):
            yield old, new


def _multiple(claim: Statement, words: re.Match[str], stated: Sequence[Stated]) -> Iterator[Compared]:
    for old, new in _changes_of(claim, stated):
        reached = (old.value / new.value if words["verb"] == "halved" else new.value / old.value) / _TIMES[
            words["verb"]
        ]
        bounds = {"more than": reached > 1, None: 1 - _LEEWAY <= reached < 1 + 4 * _LEEWAY}
        shown = f"{new} is {new.value / old.value:.2f} times {old}."
        working = Working(shown, f"That is, {new.name} {words[0]}.", (old, new))
        yield Compared(Span(*words.span()), bounds.get(words["bound"], 1 - 2 * _LEEWAY <= reached < 1), working)


def _movement(claim: Statement, stated: Sequence[Stated]) -> Iterator[Compared]:
    moves = [word for word in claim.words if word.stem in lexicon().movements]
    for old, new in _changes_of(claim, stated) if len(moves) == 1 else ():
        moved = int(movement(old, new).compare(0))
        noun, verb = {1: ("a rise", "rose"), -1: ("a fall", "fell"), 0: ("no change", "was unchanged")}[moved]
        working = Working(f"From {old} to {new} is {noun}.", f"That is, {new.name} {verb}.", (old, new))
        yield Compared(moves[0].span, moved == direction_of(claim), working)
