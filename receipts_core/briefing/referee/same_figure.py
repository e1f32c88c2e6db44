"""Whether two figures are figures of the same thing, whatever their values. R3 and R9 both ask."""

import re
from collections.abc import Sequence

from receipts_core.briefing.language.figures import Figure
from receipts_core.briefing.language.lexicon import lexicon, stem
from receipts_core.briefing.language.measures import Measure, periods
from receipts_core.briefing.language.rows import cells, has_cells
from receipts_core.briefing.language.statement import Name, Statement, Word, parse, span_of, stems_of, subject
from receipts_core.briefing.language.tables import label_of
from receipts_core.briefing.referee.comparison import named_by_title
from receipts_core.briefing.referee.quotes import Sentence, sentences_of
from receipts_core.english.dates import WrittenDate
from receipts_core.english.units import CURRENCIES

_ACCOUNTED_IN = frozenset([*CURRENCIES, "percent", "points"])


def what_differs(claim: Statement, mine: Figure, sentence: Sentence, theirs: Figure) -> str | None:
    """How a quoted figure differs from the claim's in what it is a figure of, or None if it does not."""
    said, unit, stated_unit = sentence.said, mine.quantity.unit, theirs.quantity.unit
    if unit != stated_unit and not (theirs.column and not stated_unit and unit in CURRENCIES):
        return f"not in the unit or currency of “{claim.show(mine.quantity.span)}”"
    if difference := _other_cell(claim, mine, sentence, theirs):
        return difference
    if not unit and mine.thing and not _counts(mine, sentence, theirs):
        return f"it does not count {mine.thing.text}"
    if theirs.superseded != mine.superseded:
        return f"it {'is' if theirs.superseded else 'is not'} an earlier figure that has since been changed"
    if theirs.quantity.ends_range and mine.quantity.bound == "exactly" and not _in_a_range(claim, mine):
        return "only as one end of a range"
    if not _same_role(mine, theirs):
        return "it has another part in the change (from, to or by)"
    if (rival := _rival(mine.about, theirs.about)) and not (rival[0].is_past_verb and is_converse(claim, said)):
        return f"of “{rival[1].text}”, not “{rival[0].text}”"
    if unit in _ACCOUNTED_IN and (difference := _other_account(claim, mine, sentence, theirs)):
        return difference
    if theirs.is_part and (own := _own_words(theirs, sentence)) and said.found_in(claim).isdisjoint(own):
        return f"only for the part that is “{own[0].text}”"
    if theirs.column and claim.words and not sentence.has(claim):
        return "in a row about something else"
    return None if _same_time(mine, sentence, theirs) else f"not for {claim.show(mine.dates[0].span)}"


def _other_cell(claim: Statement, mine: Figure, sentence: Sentence, theirs: Figure) -> str | None:
    """How a table's figure differs, if the claim names another column or row than the figure's own."""
    if not has_cells(sentence.text):
        return None
    label = label_of(sentence.said)
    captions = (head.text for head in sentence.heads if head.said is not sentence.header)
    own = claim.found_in(parse(" | ".join([theirs.heading, label, *captions]))) | named_by_title(claim, sentence)
    unmet = {word for word in mine.about if word not in own and not word.is_light}
    if sentence.header:
        titles = [
            title
            for title, cell in zip(cells(sentence.header.text), cells(sentence.text), strict=False)
            if not parse(cell).words
        ]
        if theirs.heading and any(unmet & claim.found_in(parse(title)) for title in titles):
            return f"under “{theirs.heading}”"
        if not theirs.heading and unmet & claim.found_in(sentence.header):
            return "in a column whose heading cannot be told"
    others = (
        line.said for line in sentences_of(sentence.passage) if has_cells(line.text) and line not in sentence.heads
    )
    named = {word for word in unmet if word.is_name or not claim.found_in(parse(label))}
    return f"in the row for “{label}”" if any(named & claim.found_in(row) for row in others) else None


def is_converse(claim: Statement, said: Statement) -> bool:
    """Whether the sentence tells the same deal from the other side: "we sold it to Acme" for "Acme bought it"."""
    doer = subject(claim)
    deal = doer and rf"\b(?:sold|bought|acquired|purchased)\b[^;]*\b(?:to|from) {re.escape(doer[0].text)}\b"
    return bool(deal and re.search(deal, said.text))


def _same_time(mine: Figure, sentence: Sentence, theirs: Figure) -> bool:
    if not mine.dates or (mine.quantity.unit == "place" and not theirs.column):
        return True
    if theirs.dates or (theirs.column and mine.quantity.unit != "place"):
        # "Down 17% since 2019" is no fall of 17% in 2019.
        dates = [when for when in theirs.dates if theirs.role != "by" or when.since == mine.dates[0].since]
        return _share_a_date(mine.dates, dates)
    # In "$5m, compared with $4m in 2023" and "$5m; in 2023, $4m", the only date is the other figure's.
    said, span = sentence.said, theirs.quantity.span
    later = (other for other in sentence.figures if other.quantity.span > span)
    apart = (other for other in later if other.role == "from" or ";" in said.between(span, other.quantity.span))
    return theirs.role == "from" or not _share_a_date(mine.dates, [when for other in apart for when in other.dates])


def other_measure(
    claim: Statement, mine: Sequence[Measure], sentence: Sentence, theirs: Sequence[Measure]
) -> str | None:
    """How the claim and the sentence narrow a measure differently. Adjusted income is not income."""
    found = sentence.has(claim) | named_by_title(claim, sentence)
    stated = stems_of(word for measure in theirs for word in (measure.head, *measure.narrowing))
    for word in (word for measure in mine for word in (measure.head, *measure.narrowing)):
        elsewhere = theirs and word.stem in lexicon().narrowing and word.alike.isdisjoint(stated)
        if (word not in found and (theirs or word.stem not in lexicon().measures)) or (
            elsewhere and word not in claim.found_in(sentence.said)
        ):
            return f"not for “{word.text}”"
    if not (mine and theirs):
        return None
    claimed = {
        word for said in (sentence.said, *(head.said for head in sentence.heads)) for word in said.found_in(claim)
    }
    known = (
        claim.stems
        | stems_of(claimed)
        | stems_of(w for w in sentence.title.words if w.is_name and w.stem not in lexicon().known)
    )
    same = [measure for measure in theirs if any(measure.head.stem in own.head.alike for own in mine)]
    for measure in same[:1] or theirs[:1]:
        if unclaimed := [word for word in measure.narrowing if word.alike.isdisjoint(known)]:
            return f"only for “{unclaimed[0].text}”"
    return None


def _other_account(claim: Statement, mine: Figure, sentence: Sentence, theirs: Figure) -> str | None:
    if difference := other_measure(claim, mine.measures, sentence, theirs.measures):
        return difference
    if mine.quantity.unit in CURRENCIES and (party := _other_party(claim, sentence)):
        return f"for {sentence.said.show(span_of(party))}"
    months, stated_months = _months(mine), _months(theirs)
    if months and stated_months and months != stated_months:
        return f"for {stated_months} months, not {months}"
    if mine.months and mine.months < 12 and not stated_months and not periods(sentence.before + sentence.title.text):
        return f"not for {mine.months} months"
    if theirs.bracketed and mine.quantity.value > 0 and lexicon().negative.isdisjoint(claim.stems):
        return "in brackets, which make it a loss or a fall"
    if theirs.column and not theirs.bracketed and "(loss)" in sentence.text.lower() and stem("loss") in claim.stems:
        return "not in the brackets that would make it a loss"
    return None


def _in_a_range(claim: Statement, mine: Figure) -> bool:
    return sum(quantity.unit == mine.quantity.unit for quantity in claim.quantities) > 1


def _other_party(claim: Statement, sentence: Sentence) -> Name | None:
    """Somebody to whom the sentence gives the sum, where it leaves out somebody whom the claim names."""
    near = sentence.has(claim) | named_by_title(claim, sentence)
    if not any(near.isdisjoint(name) for name in claim.names if name != subject(claim)):
        return None
    known = sentence.said.found_in(claim) | sentence.said.found_in(sentence.title)
    return next((name for name in sentence.said.names if known.isdisjoint(name)), None)


def _months(figure: Figure) -> int | None:
    """How many months a figure covers, where that can be told."""
    whole_years = figure.dates and not any(when.part or when.month for when in figure.dates)
    return figure.months or (12 if whole_years else None)


def _own_words(part: Figure, sentence: Sentence) -> list[Word]:
    first = sentence.figures[0]
    whole = first.counted[:1] if first.is_part else first.about
    return sorted((word for word in part.about if word not in whole), key=lambda word: word.is_light)


def _same_role(mine: Figure, theirs: Figure) -> bool:
    """Whether two figures play the same part in a change. A level is never the amount by which a thing rose."""
    if mine.role == theirs.role or {mine.role, theirs.role} == {None, "to"}:
        return True
    # "Cut 200 jobs" is "laid off 200 staff".
    if mine.role == "by" and not (theirs.role or theirs.column) and mine.thing and not mine.quantity.unit:
        return any(
            word.is_past_verb and not word.is_light and word.stem not in mine.thing.alike for word in theirs.about
        )
    return {mine.role, theirs.role} == {None, "from"} and _share_a_date(mine.dates, theirs.dates)


def _counts(mine: Figure, sentence: Sentence, theirs: Figure) -> bool:
    """Whether both figures may count the same thing. Unless the nouns are known to differ, the reader judges."""
    assert mine.thing
    if theirs.heading:
        counted = stems_of((*parse(theirs.heading).words, *theirs.about)) & lexicon().synonyms.keys()
        return not (counted and mine.thing.stem in lexicon().synonyms and mine.thing.alike.isdisjoint(counted))
    if not theirs.thing or theirs.thing.alike & stems_of(mine.about) or mine.thing.alike & stems_of(theirs.counted):
        return True
    # "People" may be staff, residents or pupils.
    both_known = {mine.thing.stem, theirs.thing.stem} <= lexicon().synonyms.keys() - {stem("people")}
    return not both_known and mine.thing.alike.isdisjoint(sentence.said.stems)


def _share_a_date(mine: Sequence[WrittenDate], theirs: Sequence[WrittenDate]) -> bool:
    """Whether any two of the dates may be the same time. How precise they are is for R4."""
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
