"""A table of any format as Markdown rows, in which every cell stays under its own heading."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from receipts_core.english.table_figures import is_bare_figure

MOST_COLUMNS = 200

_MOST_HEADING_ROWS = 4
# A table with a longer cell than this, in characters, lays out prose.
_LONGEST_CELL = 600
_BEFORE_A_FIGURE = re.compile(r"\(?(?:[A-Z]{0,2}\$|[€£¥])\(?|\(")
_AFTER_A_FIGURE = re.compile(r"\)?%\)?|\)")

Row = list[str]


class Cell(NamedTuple):
    text: str
    columns: int = 1
    rows: int = 1


def table_blocks(cells: Sequence[Sequence[Cell]]) -> list[str]:
    """A table as one block, after any title. One that only lays out a page gives a block for each cell."""
    texts = [cell.text for row in cells for cell in row]
    if max(map(len, texts), default=0) > _LONGEST_CELL or all(sum(bool(c.text) for c in row) < 2 for row in cells):
        return texts
    rows = [_with_signs(row) for row in _spread(cells) if any(row)]
    width = max(map(len, rows))
    rows = [row + [""] * (width - len(row)) for row in rows]
    rows = [
        [row[0], *[""] * (width - 1)] if set(row) <= {row[0], ""} and not is_bare_figure(row[0]) else row
        for row in rows
    ]
    titles = []
    while len(rows) > 1 and not any(rows[0][1:]):
        titles.append(rows.pop(0)[0])
    heading, *body = _without_spacers(_one_heading(rows))
    lined_up = _without_spacers([heading, *(_lined_up(row, heading) for row in body)])
    lined_up = [list(row) for row in zip(*map(_with_thousands, zip(*lined_up, strict=True)), strict=True)]
    lines = (" ".join(["|", *(f"{text} |".lstrip() for text in row)]) for row in lined_up)
    return [*titles, "\n".join(lines)]


def _spread(cells: Sequence[Sequence[Cell]]) -> Iterator[Row]:
    """The rows, with a merged cell's text in each place that it covers."""
    from_above: dict[int, tuple[str, int]] = {}
    for number, given in enumerate(cells):
        row: dict[int, str] = {column: text for column, (text, until) in from_above.items() if number < until}
        column = 0
        for cell in given:
            while column in row:
                column += 1
            text = " ".join(cell.text.replace("|", "/").split())
            for covered in range(column, min(column + cell.columns, MOST_COLUMNS)):
                row[covered] = text
                if cell.rows > 1:
                    from_above[covered] = (text, number + cell.rows)
        yield [row.get(column, "") for column in range(max(row, default=-1) + 1)]


def _with_signs(row: Row) -> Row:
    """Joins a figure to the currency or percent sign that filings put in a cell of its own."""
    for at in range(1, len(row)):
        if _BEFORE_A_FIGURE.fullmatch(row[at - 1]) and is_bare_figure(row[at]):
            row[at - 1 : at + 1] = "", row[at - 1] + row[at]
        elif _AFTER_A_FIGURE.fullmatch(row[at]) and is_bare_figure(figure := row[at - 1]):
            start = at - 2 if at > 1 and row[at - 2] == figure else at - 1
            row[start : at + 1] = [*[figure + row[at]] * (at - start), ""]
    return row


def _one_heading(rows: list[Row]) -> list[Row]:
    """Joins rows of headings: "Cases" over "2023" and "2024" becomes "Cases 2023" and "Cases 2024"."""
    depth = 1
    while depth < min(len(rows) - 1, _MOST_HEADING_ROWS) and _continues_heading(rows[depth - 1], rows[depth]):
        depth += 1
    heading = [" ".join(dict.fromkeys(filter(None, column))) for column in zip(*rows[:depth], strict=True)]
    return [heading, *rows[depth:]]


def _continues_heading(above: Row, row: Row) -> bool:
    if any(map(is_bare_figure, [*above, *row])) or not any(row[1:]):
        return False
    divides = any(above[at] == above[at - 1] != "" and row[at] != row[at - 1] for at in range(1, len(row)))
    return divides or row[0] in ("", above[0])


def _with_thousands(column: Sequence[str]) -> Sequence[str]:
    """Writes 1940 as 1,940 where it stands among amounts, so that it is not taken for a year."""
    heading, *body = column
    if not any(is_bare_figure(text) and not re.fullmatch(r"1[5-8]\d\d", text) for text in body):
        return column
    return [heading, *(re.sub(r"^([12])(\d{3})$", r"\1,\2", text) for text in body)]


def _lined_up(row: Row, heading: Row) -> Row:
    """Fits a row to its headings, where extra cells for brackets ran it past them and it has a value for each."""
    values = [text for text in row[1:] if text]
    strays = any(text and not title for text, title in zip(row[1:], heading[1:], strict=True))
    if not strays or len(values) != sum(map(bool, heading[1:])):
        return row
    return [row[0], *(values.pop(0) if title else "" for title in heading[1:])]


def _without_spacers(rows: list[Row]) -> list[Row]:
    """Drops empty columns, and joins those under one heading that never hold two different things."""
    columns: list[tuple[str, ...]] = []
    filled = (column for column in zip(*rows, strict=True) if any(column))
    for _, group in groupby(filled, key=lambda column: column[0]):
        first, *others = group
        columns.append(first)
        for column in others:
            pairs = list(zip(columns[-1], column, strict=True))
            if any(left and right and left != right for left, right in pairs):
                columns.append(column)
            else:
                columns[-1] = tuple(left or right for left, right in pairs)
    return [list(row) for row in zip(*columns, strict=True)]
