"""A table's row or a list's item says little alone. The lines above it give its years, its scale and its subject."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from receipts_core.briefing import tuning
from receipts_core.briefing.language.figures import SUPERSEDED, Figure, figures
from receipts_core.briefing.language.lexicon import lexicon
from receipts_core.briefing.language.measures import Measure, measures, narrows, periods
from receipts_core.briefing.language.rows import cells, could_head, has_cells, heading_of
from receipts_core.briefing.language.statement import Statement, Word, parse
from receipts_core.english.dates import WrittenDate
from receipts_core.english.quantity import Quantity
from receipts_core.english.table_figures import table_currency, table_scale
from receipts_core.english.units import CURRENCIES

_VERB = re.compile(r"\b(?:is|are|was|were|has|have|had|will|we|it|he|she|they)\b", re.IGNORECASE)
_CHANGE = re.compile(r"change|increase|decrease|growth|variance", re.IGNORECASE)
_IN_PERCENT = re.compile(r"(?<![\d\s])\s*%|^%|\(percent\)", re.IGNORECASE)
_PER_SHARE = re.compile(r"\bper\b.{0,15}\bshare|\bEPS\b|^\W*(?:Basic|Diluted)\b", re.IGNORECASE)


def head_lines(line: Callable[[int], str], at: int) -> list[int]:
    """Which of the lines above line `at` head it, the nearest first."""
    item = parse(line(at))
    if has_cells(item.text) and not _has_values(item):
        return _top_row(line, at)
    if not (_has_values(item) and _is_item(item) and (is_row(item) or measures(item))):
        return []
    lines = ((above, parse(line(above))) for above in range(at - 1, max(-1, at - 1 - tuning.LONGEST_TABLE), -1))
    return list(islice(_table_heads(item, lines), tuning.MOST_HEADS) if is_row(item) else _list_head(lines))


def _top_row(line: Callable[[int], str], at: int) -> list[int]:
    """The heading row of a table that has only words, which nothing but its place marks out."""
    rows = list(takewhile(lambda above: has_cells(line(above)), range(at - 1, -1, -1)[: tuning.LONGEST_TABLE]))
    return [
        top for top in rows[-1:] if len(rows) < tuning.LONGEST_TABLE and len(cells(line(top))) == len(cells(line(at)))
    ]


def _list_head(above: Iterator[tuple[int, Statement]]) -> Iterator[int]:
    for at, said in above:
        if not (_is_item(said) and _has_values(said)):
            if _is_item(said) or said.text.endswith(":"):
                yield at
            return


def _table_heads(row: Statement, above: Iterator[tuple[int, Statement]]) -> Iterator[int]:
    """The lines that head a row: its section's label, the column titles, then the caption and the scale."""
    titled, in_section = False, not _is_total(row)
    for at, said in above:
        if not _is_item(said):
            if said.text.endswith(":") or table_scale(said.text):
                yield at
            return
        if not any(map(str.isalnum, said.text)):
            continue
        if _is_data(said, row):
            if titled:
                return
            in_section &= not _is_total(said)
        elif titled or in_section or _is_header(said, row) or table_scale(said.text):
            titled, in_section = titled or _is_header(said, row), False
            yield at


def _is_total(row: Statement) -> bool:
    return row.text.lower().lstrip("| ").startswith("total")


def is_row(said: Statement) -> bool:
    return has_cells(said.text) or any(figure.column for figure in figures(said) if "respectively" not in said.text)


def _is_item(said: Statement) -> bool:
    """Whether a line is a row, a label or a phrase with no verb, and so not prose."""
    if said.text.endswith(":") and len(said.words) <= 4 and not _VERB.search(said.text):
        return True
    if has_cells(said.text) or not said.text.endswith((".", ":", "!", "?", '"', "”")):
        return has_cells(said.text) or len(said.text) <= tuning.LONGEST_HEADING
    tells = any(word.is_past_verb and word.stem not in lexicon().narrowing for word in said.words)
    return not (tells or _VERB.search(said.text)) and bool(measures(said)) and len(said.text) <= tuning.LONGEST_HEADING


def _has_values(said: Statement) -> bool:
    return any(quantity.unit not in ("month", "week", "place") for quantity in said.quantities)


def _is_data(said: Statement, row: Statement) -> bool:
    if has_cells(said.text):
        return any(cells(said.text)[1:]) and not could_head(said.text, row.text)
    return _has_values(said) and not table_scale(said.text)


def _is_header(said: Statement, row: Statement) -> bool:
    return could_head(said.text, row.text) if has_cells(said.text) else not _has_values(said) and len(said.dates) > 1


def header_among(heads: Sequence[Statement], row: Statement) -> Statement | None:
    return next((head for head in heads if _is_header(head, row)), None)


def label_of(row: Statement) -> str:
    """What a row is a row of: its cells that hold words."""
    if not has_cells(row.text):
        return row.text[: row.quantities[0].span.start].strip(" $€£(") if row.quantities else row.text
    return ", ".join(cell for cell in cells(row.text) if parse(cell).words)


def under(heads: Sequence[Statement], row: Statement) -> Iterator[Figure]:
    """A sentence's figures, with what its heads say of each."""
    in_table = is_row(row)
    for figure in figures(row):
        if in_table:
            yield _in_table(figure, row, heads)
        elif figure.column:
            at, columns = figure.column
            quantity = replace(figure.quantity, unit=figure.quantity.unit or _currency(row))
            yield replace(figure, quantity=quantity, dates=row.dates[at : at + 1] if len(row.dates) == columns else ())
        else:
            yield replace(figure, months=figure.months or _period(heads, 0, 1))


def _currency(row: Statement) -> str:
    return next((quantity.unit for quantity in row.quantities if quantity.unit in CURRENCIES), "")


def _in_table(figure: Figure, row: Statement, heads: Sequence[Statement]) -> Figure:
    at, columns = figure.column or (0, 1)
    header, span = header_among(heads, row), figure.quantity.span
    title = _title(header, row, figure) if header else ""
    titled, label = parse(title), tuple(word for word in row.words if word.text in label_of(row))
    dates = titled.dates if header else figure.dates
    # A column such as "Change" is for the first period.
    dates = dates or (header.dates[:1] if header and _CHANGE.search(title) else ())
    return replace(
        figure,
        quantity=_in_units(figure.quantity, row, title, heads),
        about=label,
        counted=(),
        column=(at, columns),
        heading=title,
        dates=_with_day(dates, heads) or row.dates or (_one_date(heads) if titled.words else ()),
        measures=_measured(label, titled.words, row, heads),
        months=next(iter(periods(title)), None) or figure.months or _period(heads, at, columns),
        role="by" if _CHANGE.search(title) or label_of(row).lower().endswith(" change") else figure.role,
        superseded=figure.superseded or bool(SUPERSEDED.search(title) or re.match(r"(?i)as reported|prior", title)),
        bracketed=bool(re.search(r"\([$€£ ]*$", row.text[: span.start]) or "(" in span.of(row.text)),
    )


def _title(header: Statement, row: Statement, figure: Figure) -> str:
    """The heading over a figure's column. Nothing, unless the two line up."""
    if has_cells(header.text) and has_cells(row.text):
        return heading_of(header.text, row.text, figure.quantity.span.start)
    # Without cell marks, the dated columns come first and a change in percent may follow.
    at, columns = figure.column or (0, 1)
    extra = figures(row)[len(header.dates) :]
    if len(header.dates) == columns or (extra and all("%" in row.text[f.quantity.span.start :][:12] for f in extra)):
        return "".join(header.show(when.span) for when in header.dates[at : at + 1])
    return ""


def _in_units(quantity: Quantity, row: Statement, title: str, heads: Sequence[Statement]) -> Quantity:
    """A cell's figure with the unit and scale that its own heading, its label or the caption gives."""
    own = [title, label_of(row)]
    if not quantity.unit and (_IN_PERCENT.search(" ".join(own)) or re.match(r"[ |)]*%", row.text[quantity.span.end :])):
        return replace(quantity, unit="percent")
    notes = [*own, *(cells(head.text)[0] if _notes_differ(head) else head.text for head in heads)]
    named_currency = next(filter(None, map(table_currency, notes)), "")
    quantity = replace(
        quantity, unit=quantity.unit or (_currency(row) if parse(title).dates or not title else "") or named_currency
    )
    scale = next(filter(None, map(table_scale, notes)), None)
    scales = (
        scale and quantity.scale == 1 and quantity.unit in ("", *CURRENCIES) and not _PER_SHARE.search(" ".join(own))
    )
    return quantity.scaled(scale) if scale and scales else quantity


def _notes_differ(head: Statement) -> bool:
    """Whether a row of headings gives units for some of its columns only: "GDP ($bn)" beside "Staff"."""
    return has_cells(head.text) and len({table_scale(cell) for cell in cells(head.text)[1:] if cell}) > 1


def _with_day(dates: tuple[WrittenDate, ...], heads: Sequence[Statement]) -> tuple[WrittenDate, ...]:
    """A column's years, completed by a line above them such as "Year ended June 30,"."""
    days = {(when.month, when.day) for head in heads for when in head.dates if when.day and not when.year}
    if len(days) != 1:
        return dates
    month, day = days.pop()
    return tuple(when if when.month else replace(when, month=month, day=day) for when in dates)


def _one_date(heads: Sequence[Statement]) -> tuple[WrittenDate, ...]:
    """The caption's date, where the columns are regions or segments."""
    dates = tuple(when for head in heads for when in head.dates)
    return dates if len(dates) == 1 else ()


def _period(heads: Sequence[Statement], at: int, columns: int) -> int | None:
    """How many months a column covers, where a line such as "Three months ended" spans some of the columns."""
    named = next(filter(None, (periods(head.text) for head in heads)), [])
    return named[at * len(named) // columns] if named and columns % len(named) == 0 else None


def _measured(
    label: Sequence[Word], column: Sequence[Word], row: Statement, heads: Sequence[Statement]
) -> tuple[Measure, ...]:
    """What a cell measures. Every word of its row's label and of its column's title narrows it."""
    captions = [head for head in heads if not _is_header(head, row) and not table_scale(head.text)]
    captions += [parse(head.text.partition("(")[0]) for head in heads if table_scale(head.text)]
    titled = [word for word in column if word.stem in lexicon().measures]
    # Under "Operating expenses:", a row's own label says all that narrows it.
    section = [
        head
        for head in takewhile(lambda head: not _is_header(head, row), heads)
        if head.text.rstrip("| ").endswith(":")
    ]
    own = [measure for measure in measures(row) if measure.head in label] or [Measure(word, ()) for word in titled[-1:]]
    own += [Measure(measure.head, ()) for head in section for measure in measures(head)]
    main = next(iter(own or [measure for caption in captions for measure in measures(caption)]), None)
    if not main:
        return ()
    aside = re.search(r"\(.*\)", row.text[: row.text.find(" | ")])
    named = [word for word in label if not (aside and aside.start() < word.span.start < aside.end())]
    rest = [word for word in (*named, *column) if narrows(word) and word.stem not in lexicon().column_words]
    return (Measure(main.head, tuple(word for word in (*main.narrowing, *rest) if word is not main.head)),)
