"""What each number in a sentence is a number of: the thing counted, the thing measured, and when."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from receipts_core.briefing.language.lexicon import lexicon
from receipts_core.briefing.language.measures import BASIS, PLACE, Measure, measures, narrows, periods
from receipts_core.briefing.language.statement import Statement, Word
from receipts_core.english.dates import WrittenDate
from receipts_core.english.quantity import Quantity
from receipts_core.english.sentences import Span

_CAUSE = re.compile(r", as\b|\b(?:because|due to|thanks to|(?:driven|helped|offset) by|reflecting|despite|amid)\b")
# Where the words about one figure end and those about the next begin, the surest mark first.
_DIVIDERS = [
    _CAUSE,
    re.compile(r";|\b(?:while|whereas|but|compared|versus|vs|against|including)\b|,(?= (?:\S+ )?of wh(?:ich|om)\b)"),
    re.compile(r"\band\b|\b(?:up |down |restated |revised )?from\b"),
    re.compile(r",\s|\("),
    re.compile(r"\bto\b"),
]
_MOVED = (
    r"(?:rose|risen|rise|rises|fell|fallen|fall|falls|gr[eo]w\w*|(?:in|de)creas\w+|declin\w+|drop\w*|climb\w*|jump\w*"
    r"|shr[aiu]nk|slid|surg\w+|gained|soared|slumped|plunged|tumbled"
    r"|down|cut|rais\w+|reduc\w+|improv\w+|narrow\w+|widen\w+"
    r"|(?<!made )(?<!make )(?<!makes )(?<!making )(?<!set )(?<!sets )(?<!setting )(?<!signed )(?<!picked )up)"
)
_MOVEMENT = re.compile(rf"\b{_MOVED}\b|\b(?:compar|revis|restat|correct)ed\b", re.IGNORECASE)
_ROLE = re.compile(rf"\b(?:(?P<to>to)|(?P<from>from|compared\s+(?:with|to)|versus)|(?P<by>by|{_MOVED}(?:\s+of)?))\s+$")
_CHANGE_AFTER = re.compile(
    r"\s+(?:increase|decrease|rise|fall|drop|decline|growth|reduction|gain|jump|cut|higher|lower|more|less|over)\b"
)
_CHANGE_BEFORE = re.compile(
    r"\b(?:increase|decrease|change|difference|growth|rise|decline|reduction|drop|fall)(?: rate)? (?:in|of|between)\b"
    r"[^;$%]*? (?:is|was|of|amount(?:s|ed) to) $"
)
_PART = re.compile(r"\b(?:of wh(?:ich|om)|including)\b")
_OF_THESE = re.compile(r"Of (?:these|those|them|this|that|the total)\b")
_LAST_YEAR = re.compile(r"\((?:FY ?)?[\d/]{2,7}(?: restated)?:\s*$")
_BASELINE = re.compile(r"\b(?:from|compared|versus|than)\b")
_REVISED = re.compile(r"\b(?:revis|restat|correct)ed\b")
SUPERSEDED = re.compile(
    r"\b(?:(?:previous|original|initial)ly\s+(?:reported|stated|estimated|announced)|(?:restated|revised)\s+from"
    r"|(?:previous|prior|earlier|original)\s+(?:range|guidance|estimate|forecast|outlook))\b",
    re.IGNORECASE,
)
_NEW_CLAUSE = re.compile(r"(?:; |, (?:and|but|while|whereas) )(?=(?:the|its|their|our) )")
_JOINED = re.compile(r"[\s-]*")
_CELL_GAP = re.compile(r"[\s|()$€£%]*")


@dataclass(frozen=True)
class Figure:
    quantity: Quantity
    counted: tuple[Word, ...]
    """The words straight after it: "new stores"."""
    about: tuple[Word, ...]
    """The words of its own part of the sentence, or of the part before if it has none."""
    dates: tuple[WrittenDate, ...]
    role: str | None
    """"from", "to" or "by", in a sentence about a change."""
    is_part: bool
    """It is a share of the figure before it: "four of which"."""
    column: tuple[int, int] | None = None
    """Which of how many, in a table's row or a list that runs "respectively"."""
    heading: str = ""
    """The title of its column."""
    measures: tuple[Measure, ...] = ()
    months: int | None = None
    """The length of the period that it is for, where that is said."""
    superseded: bool = False
    """It is given as what was reported or expected before a correction."""
    bracketed: bool = False
    """Accounts write a negative figure in brackets."""

    @property
    def thing(self) -> Word | None:
        """The noun among the counted words."""
        plain = [word for word in self.counted if not word.is_name]
        return next((word for word in plain if re.search(r"[^isu]s$", word.text)), plain[-1] if plain else None)


@lru_cache(maxsize=20_000)
def figures(said: Statement) -> tuple[Figure, ...]:
    cuts = [
        _clause_start(said),
        *(_divide(said, first.span, second.span) for first, second in pairwise(said.quantities)),
        _clause_end(said),
    ]
    found: list[Figure] = []
    for quantity, part in zip(said.quantities, map(Span._make, pairwise(cuts)), strict=False):
        cause = _CAUSE.search(said.text, quantity.span.end, part.end)
        about = tuple(said.within(Span(part.start, cause.start() if cause else part.end)))
        if found and all(word.is_light or word.stem in lexicon().opposites for word in about):
            undone = frozenset().union(*(lexicon().opposites.get(word.stem, ()) for word in about))
            about += tuple(word for word in found[-1].about if word.stem not in undone)
        dates = tuple(when for when in said.dates if part.holds(when.span.start))
        # In "rose by $14m, or 9%", the second figure restates the first.
        restates = found and re.fullmatch(r",? or |\s*\(", said.between(found[-1].quantity.span, quantity.span))
        role = found[-1].role if restates else _role(said, quantity)
        # "Up 9% from 2023" is no figure for 2023.
        if role == "by" and (baseline := _BASELINE.search(said.text, quantity.span.end, part.end)):
            dates = tuple(when for when in dates if when.span.start < baseline.start())
        revised = role == "from" and _REVISED.search(said.text, 0, quantity.span.start)
        around = said.text[part.start : quantity.span.end + 12]
        is_part = bool(_PART.search(around) if found else _OF_THESE.match(said.text))
        figure = Figure(
            quantity,
            _counted(said, quantity),
            about,
            dates,
            role,
            is_part,
            measures=_measures(said, quantity, about) or (found[-1].measures if found else ()),
            months=next(iter(periods(part.of(said.text))), found[-1].months if found and not dates else None),
            superseded=bool(revised or SUPERSEDED.search(said.text, part.start, part.end)),
        )
        found.append(figure)
    for at in reversed(range(len(found) - 1)):
        # "Rose 8% to $2bn in 2024" dates both figures.
        if found[at].role == "by" and found[at + 1].role in ("by", "to") and not found[at].dates:
            found[at] = replace(found[at], dates=found[at + 1].dates)
    for at in range(1, len(found)):
        # So does "Sales in 2024 were $2bn, up 8%".
        if found[at].role == "by" and found[at - 1].role != "from" and not found[at].dates:
            found[at] = replace(found[at], dates=found[at - 1].dates)
    return tuple(_in_columns(said, found))


def _clause_start(said: Statement) -> int:
    """Where the words about the first figure begin: in "income fell, and the margin shrank to 3%", at "the"."""
    first = said.quantities[0].span.start if said.quantities else 0
    return max((joint.end() for joint in _NEW_CLAUSE.finditer(said.text, 0, first)), default=0)


def _clause_end(said: Statement) -> int:
    """Where the words about the last figure end. What follows a semicolon is another statement."""
    semicolon = said.text.find("; ", said.quantities[-1].span.end) if said.quantities else -1
    return semicolon if semicolon >= 0 else len(said.text)


def _measures(said: Statement, quantity: Quantity, about: tuple[Word, ...]) -> tuple[Measure, ...]:
    """What a figure measures, narrowed by any phrase such as "in China" or "excluding fuel"."""
    phrases = filter(None, [PLACE.match(said.text, quantity.span.end), *BASIS.finditer(said.text)])
    where = tuple(word for phrase in phrases for word in said.within(Span(*phrase.span())) if word in about)
    where = tuple(filter(narrows, where))
    return tuple(replace(m, narrowing=m.narrowing + where) for m in measures(said) if m.head in about)


def _divide(said: Statement, first: Span, second: Span) -> int:
    for divider in _DIVIDERS:
        marks = [mark.start() for mark in divider.finditer(said.text, first.end, second.start)]
        if outside := [at for at in marks if not any(when.span.holds(at) for when in said.dates)]:
            return outside[0]
    return second.start


def _counted(said: Statement, quantity: Quantity) -> tuple[Word, ...]:
    run: list[Word] = []
    last = quantity.span
    for word in said.within(Span(last.end, len(said.text)))[:4]:
        if not _JOINED.fullmatch(said.between(last, word.span)) or (run and word.is_past_verb):
            break
        run.append(word)
        last = word.span
    return tuple(run)


def _role(said: Statement, quantity: Quantity) -> str | None:
    if _CHANGE_AFTER.match(said.text, quantity.span.end):
        return "by"
    before = said.text[: quantity.span.start]
    if _CHANGE_BEFORE.search(before[-200:]):
        return "by"
    if _LAST_YEAR.search(before[-20:]):
        return "from"
    role = _ROLE.search(before[-40:])
    return role.lastgroup if role and _MOVEMENT.search(before) else None


def _in_columns(said: Statement, found: list[Figure]) -> list[Figure]:
    listed = "respectively" in said.text
    runs: list[list[Figure]] = []
    for figure in found:
        last = runs[-1][-1].quantity if runs else None
        gap = said.between(last.span, figure.quantity.span) if last else ""
        in_list = listed and last and last.unit == figure.quantity.unit and re.fullmatch(r",?\s*(?:and\s+)?", gap)
        if last and (in_list or (gap and _CELL_GAP.fullmatch(gap) and (" | " in said.text or said.text[-1] != "."))):
            runs[-1].append(figure)
        else:
            runs.append([figure])
    return [
        replace(
            figure,
            column=(at, len(run)),
            about=run[0].about,
            dates=(),
            superseded=run[0].superseded,
            months=run[0].months or run[-1].months,
        )
        if len(run) > 1
        else figure
        for run in runs
        for at, figure in enumerate(run)
    ]
