"""A table's row or a list's item says little alone. The lines above it give its years, its scale and its subject."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from receipts_core.briefing import tuning
from receipts_core.briefing.language.figures import SUPERSEDED, Figure, figures
from receipts_core.briefing.language.lexicon import lexicon
from receipts_core.briefing.language.measures import Measure, measures, narrows, periods
from receipts_core.briefing.language.statement import Statement, Word, parse
from receipts_core.english.dates import When
from receipts_core.english.numbers import CURRENCIES, table_currency, table_scale

_VERB = re.compile(r"\b(?:is|are|was|were|has|have|had|will|we|it|he|she|they)\b", re.IGNORECASE)
_PER_SHARE = re.compile(r"\bper\b.{0,15}\bshare|\bEPS\b|^(?:Basic|Diluted)\b", re.IGNORECASE)


def head_lines(line: Callable[[int], str], at: int) -> list[int]:
    """Which of the lines above line `at` head it, the nearest first."""
    item = parse(line(at))
    if not (_has_values(item) and _is_item(item) and (is_row(item) or measures(item))):
        return []
    lines = ((above, parse(line(above))) for above in range(at - 1, max(-1, at - 1 - tuning.LONGEST_TABLE), -1))
    return list(islice(_table_heads(item, lines), tuning.MOST_HEADS) if is_row(item) else _list_head(lines))


def _list_head(above: Iterator[tuple[int, Statement]]) -> Iterator[int]:
    for at, said in above:
        if not (_is_item(said) and _has_values(said)):
            if _is_item(said) or said.text.endswith(":"):
                yield at
            return


def _table_heads(row: Statement, above: Iterator[tuple[int, Statement]]) -> Iterator[int]:
    """Its section's label ("Revenue:"), the column titles, then the caption and the scale."""
    titled, in_section = False, not _is_total(row)
    for at, said in above:
        if not _is_item(said):
            if said.text.endswith(":") or table_scale(said.text):
                yield at
            return
        if _has_values(said) and not table_scale(said.text):
            if titled:
                return
            in_section &= not _is_total(said)
        elif titled or in_section or _is_header(said) or table_scale(said.text):
            titled, in_section = titled or _is_header(said), False
            yield at


def _is_total(row: Statement) -> bool:
    return row.text.lower().startswith("total")


def is_row(said: Statement) -> bool:
    return " | " in said.text or any(figure.column for figure in figures(said) if "respectively" not in said.text)


def _is_item(said: Statement) -> bool:
    """A row, a label or a phrase with no verb."""
    if said.text.endswith(":") and len(said.words) <= 4 and not _VERB.search(said.text):
        return True
    if " | " in said.text or not said.text.endswith((".", ":", "!", "?", '"', "”")):
        return " | " in said.text or len(said.text) <= tuning.LONGEST_HEADING
    tells = any(word.is_past_verb and word.stem not in lexicon().narrowing for word in said.words)
    return not (tells or _VERB.search(said.text)) and bool(measures(said)) and len(said.text) <= tuning.LONGEST_HEADING


def _has_values(said: Statement) -> bool:
    return any(quantity.unit not in ("month", "week", "place") for quantity in said.quantities)


def _is_header(said: Statement) -> bool:
    return not _has_values(said) and (len(said.dates) > 1 or " | " in said.text)


def under(heads: Sequence[Statement], row: Statement) -> Iterator[Figure]:
    """A sentence's figures, with what its heads say of each."""
    in_table, values = is_row(row), figures(row)
    scale = next(filter(None, (table_scale(head.text) for head in (row, *heads))), None)
    currency = next((figure.quantity.unit for figure in values if figure.quantity.unit in CURRENCIES), "")
    currency = currency or next(filter(None, (table_currency(head.text) for head in heads)), "")
    for figure in values:
        quantity = figure.quantity
        if figure.column or in_table:
            quantity = replace(quantity, unit=quantity.unit or currency)
        if scale and in_table and quantity.scale == 1 and quantity.unit in ("", *CURRENCIES):
            quantity = quantity if _PER_SHARE.search(row.text) else quantity.scaled(scale)
        figure = replace(figure, quantity=quantity)
        if in_table:
            yield _in_table(figure, row, heads)
        elif figure.column:
            at, columns = figure.column
            yield replace(figure, dates=row.dates[at : at + 1] if len(row.dates) == columns else ())
        else:
            yield replace(figure, months=figure.months or _period(heads, 0, 1))


def _in_table(figure: Figure, row: Statement, heads: Sequence[Statement]) -> Figure:
    at, columns = figure.column or (0, 1)
    header = next((head for head in heads if _is_header(head)), None)
    dates, words, title = _column(header, row, at, columns) if header else (figure.dates, [], "")
    span = figure.quantity.span
    return replace(
        figure,
        column=(at, columns),
        dates=_with_day(dates, heads) or row.dates or (_one_date(heads) if words else ()),
        measures=_measured(figure.about, words, row, heads),
        months=next(iter(periods(title)), None) or figure.months or _period(heads, at, columns),
        role="by" if re.search(r"(?i)change|increase|decrease|growth", title) else figure.role,
        superseded=figure.superseded or bool(SUPERSEDED.search(title) or re.match(r"(?i)as reported|prior", title)),
        bracketed=bool(re.search(r"\([$€£ ]*$", row.text[: span.start]) or "(" in span.of(row.text)),
    )


def _column(header: Statement, row: Statement, at: int, columns: int) -> tuple[tuple[When, ...], list[Word], str]:
    """The dates, the words and the whole title over one column. Nothing, unless the counts agree."""
    cells = header.text.split(" | ")
    if len(cells) - columns in (0, 1) and len(cells) > 1:
        titles = [parse(cell) for cell in cells[-columns:]]
        # A column such as "Change" is for the first period.
        dates = titles[at].dates or next((title.dates for title in titles if title.dates), ())
        return dates, list(titles[at].words), titles[at].text
    # Without cell marks, as in a PDF, the dated columns come first and a change in percent may follow.
    extra = figures(row)[len(header.dates) :]
    if len(header.dates) == columns or (extra and all("%" in row.text[f.quantity.span.start :][:12] for f in extra)):
        return header.dates[at : at + 1], [], ""
    return (), [], ""


def _with_day(dates: tuple[When, ...], heads: Sequence[Statement]) -> tuple[When, ...]:
    """ "Year ended June 30," stands on the line above the years."""
    days = {(when.month, when.day) for head in heads for when in head.dates if when.day and not when.year}
    if len(days) != 1:
        return dates
    month, day = days.pop()
    return tuple(when if when.month else replace(when, month=month, day=day) for when in dates)


def _one_date(heads: Sequence[Statement]) -> tuple[When, ...]:
    """The caption's date, where the columns are regions or segments."""
    dates = tuple(when for head in heads for when in head.dates)
    return dates if len(dates) == 1 else ()


def _period(heads: Sequence[Statement], at: int, columns: int) -> int | None:
    """ "Three months ended" over the first two columns, and "Nine months ended" over the next two."""
    named = next(filter(None, (periods(head.text) for head in heads)), [])
    return named[at * len(named) // columns] if named and columns % len(named) == 0 else None


def _measured(
    label: Sequence[Word], column: Sequence[Word], row: Statement, heads: Sequence[Statement]
) -> tuple[Measure, ...]:
    """Every word of a row's label and of its column's title narrows what is measured."""
    captions = [head for head in heads if not _is_header(head) and not table_scale(head.text)]
    captions += [parse(head.text.partition("(")[0]) for head in heads if table_scale(head.text)]
    titled = [word for word in column if word.stem in lexicon().measures]
    # Under "Operating expenses:", a row's own label says all that narrows it.
    section = [head for head in takewhile(lambda head: not _is_header(head), heads) if head.text.endswith(":")]
    own = [measure for measure in measures(row) if measure.head in label] or [Measure(word, ()) for word in titled[-1:]]
    own += [Measure(measure.head, ()) for head in section for measure in measures(head)]
    main = next(iter(own or [measure for caption in captions for measure in measures(caption)]), None)
    if not main:
        return ()
    aside = re.search(r"\(.*\)", row.text.partition(" | ")[0])
    named = [word for word in label if not (aside and aside.start() < word.span.start < aside.end())]
    rest = [word for word in (*named, *column) if narrows(word) and word.stem not in lexicon().column_words]
    return (Measure(main.head, tuple(word for word in (*main.narrowing, *rest) if word is not main.head)),)
