"""R3: every number in the claim is in the quotes, as a number of the same thing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from receipts_core.briefing.language.dates import When
from receipts_core.briefing.language.figures import Figure, figures
from receipts_core.briefing.language.lexicon import lexicon
from receipts_core.briefing.language.quantities import CURRENCIES, table_scale
from receipts_core.briefing.language.statement import Statement, Word, stems_of
from receipts_core.briefing.referee.hearing import Fault, Hearing
from receipts_core.briefing.referee.quotes import Sentence


def numbers_agree(hearing: Hearing) -> Fault | None:
    faults = (number_fault(hearing.claim, mine, hearing.quoted) for mine in figures(hearing.claim))
    return next(filter(None, faults), None)


def number_fault(claim: Statement, mine: Figure, quoted: Sequence[Sentence]) -> Fault | None:
    shown = claim.show(mine.quantity.span)
    fault = Fault(f"The quotes do not give “{shown}”.")
    for sentence in quoted:
        stated = list(stated_figures(sentence, quoted))
        for theirs in stated:
            if not mine.quantity.follows_from(theirs.quantity):
                continue
            difference = what_differs(claim, mine, sentence.said, theirs) or _misplaced(mine, theirs, stated)
            if not difference:
                return None
            fault = Fault(f"The quote has “{sentence.said.show(theirs.quantity.span)}”, but {difference}.", sentence)
    return fault


def stated_figures(sentence: Sentence, quoted: Sequence[Sentence]) -> Iterator[Figure]:
    """A sentence's figures. Those in a table's row take their scale and dates from the quoted lines above it."""
    above = [s for s in quoted if s.source == sentence.source and s.position <= sentence.position]
    above.sort(key=lambda other: -other.position)
    scale = next(filter(None, (table_scale(other.text) for other in above)), None)
    row = figures(sentence.said)
    currency = next((figure.quantity.unit for figure in row if figure.quantity.unit in CURRENCIES), "")
    for figure in row:
        quantity, dates = figure.quantity, figure.dates
        if figure.column:
            at, columns = figure.column
            heads = next((other.said.dates for other in above if len(other.said.dates) == columns), ())
            quantity, dates = replace(quantity, unit=quantity.unit or currency), heads[at : at + 1]
        in_table = figure.column or " | " in sentence.text
        if scale and in_table and quantity.scale == 1 and quantity.unit in ("", *CURRENCIES):
            quantity = quantity if "per share" in sentence.text.lower() else quantity.scaled(scale)
        yield replace(figure, quantity=quantity, dates=dates)


def what_differs(claim: Statement, mine: Figure, said: Statement, theirs: Figure) -> str | None:
    """Why two figures are not figures of the same thing, whatever their values."""
    unit, stated_unit = mine.quantity.unit, theirs.quantity.unit
    if unit != stated_unit and not (theirs.column and not stated_unit and unit in CURRENCIES):
        return f"not in the unit or currency of “{claim.show(mine.quantity.span)}”"
    if not unit and mine.thing and not _counts(mine, said, theirs):
        return f"it does not count {mine.thing.text}"
    if not _same_role(mine, theirs):
        return "it has another part in the change (from, to or by)"
    if rival := _rival(mine.about, theirs.about):
        return f"of “{rival[1].text}”, not “{rival[0].text}”"
    found = claim.found_in(said)
    if absent := next((word for word in _measured(claim, mine) if word not in found), None):
        return f"not for “{absent.text}”"
    claimed = said.found_in(claim)
    narrowing = [word for word in _measured(said, theirs) if word not in claimed and word.stem not in lexicon().whole]
    if _measured(claim, mine) and (word := next((w for w in narrowing if w.stem not in lexicon().measures), None)):
        return f"only for “{word.text}”"
    if unit in (*CURRENCIES, "percent") and mine.dates and (period := _shorter_period(mine.dates, theirs.dates)):
        return f"only for {said.show(period.span)}"
    if claim.words and not found:
        return "in a sentence about something else"
    if (
        mine.dates
        and (theirs.dates or (theirs.column and unit != "place"))
        and not _share_a_date(mine.dates, theirs.dates)
    ):
        return f"not for {claim.show(mine.dates[0].span)}"
    return None


def _measured(said: Statement, figure: Figure) -> list[Word]:
    """What a figure measures, with the word that narrows it: "marketing expenses"."""
    words: list[Word] = []
    for before, word in zip((None, *figure.about), figure.about, strict=False):
        if word.stem in lexicon().measures and not word.is_past_verb and not word.is_name:
            words.append(word)
            joined = before and said.between(before.span, word.span).isspace()
            if before and joined and not (before.is_light or before.is_past_verb or before.stem in lexicon().opposites):
                words += [before] * (not before.is_name or before.text.endswith(("an", "ese", "ish")))
    return words


def _shorter_period(mine: Sequence[When], theirs: Sequence[When]) -> When | None:
    """One quarter's revenue is not the year's."""
    whole_years = not any(when.part or when.month for when in mine)
    return theirs[0] if whole_years and theirs and all(when.part for when in theirs) else None


def _same_role(mine: Figure, theirs: Figure) -> bool:
    """A level may be what something rose to, or what it rose from if the dates say so; never what it rose by."""
    if mine.role == theirs.role or {mine.role, theirs.role} == {None, "to"}:
        return True
    return {mine.role, theirs.role} == {None, "from"} and _share_a_date(mine.dates, theirs.dates)


def _counts(mine: Figure, said: Statement, theirs: Figure) -> bool:
    assert mine.thing
    if not theirs.thing:
        return not mine.thing.alike.isdisjoint(said.stems)
    return bool(mine.thing.alike & stems_of(theirs.counted) or theirs.thing.alike & stems_of(mine.counted))


def _share_a_date(mine: Sequence[When], theirs: Sequence[When]) -> bool:
    """Loosely: R4 judges precision. Here it is enough that the figure is not tied to another time."""
    return any(not (a.excludes(b) or (a.part and b.part and a.part != b.part)) for a in mine for b in theirs)


def _rival(mine: Sequence[Word], theirs: Sequence[Word]) -> tuple[Word, Word] | None:
    my_stems, their_stems = stems_of(mine), stems_of(theirs)
    clashes = (
        (word, other)
        for word in mine
        if not word.is_light and word.alike.isdisjoint(their_stems)
        for other in theirs
        if other.stem in lexicon().rivals.get(word.stem, ()) and other.alike.isdisjoint(my_stems)
    )
    return next(clashes, None)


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
        outdone = other.role == theirs.role and fit(other, theirs) == 1 > fit(theirs, other)
        if comparable and same_thing and (outdone or claims_the_part):
            return "the claim's words belong to another figure in that sentence"
    return None
