"""Excel workbooks and CSV files, as tables."""

import csv
import datetime as dt
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Any

from receipts_core.briefing.documents.grid import MOST_COLUMNS, Cell, table_blocks
from receipts_core.briefing.documents.text import Content, check_archive, joined, read_plain
from receipts_core.disk.files import MEGABYTE
from receipts_core.english.table_figures import is_bare_figure
from receipts_core.errors import InputError

# Only a workbook that is loaded whole tells which rows are hidden, and that takes twenty times this in memory.
UNPACKED_LIMIT = 50 * MEGABYTE

_SEPARATORS = "\t;,|"
_ROWS_SAMPLED = 50


def read_csv(data: bytes, name: str) -> Content:
    text = re.sub(r"^sep=.\s*?\n", "", read_plain(data, name).text)

    def rows(separator: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)

    def evenness(separator: str) -> int:
        widths = [len(row) for row in islice(rows(separator), _ROWS_SAMPLED) if len(row) > 1]
        return max(map(widths.count, widths), default=0)

    try:
        separator = max(_SEPARATORS, key=evenness)
        # Where Excel parts cells with semicolons, it is because the comma is the decimal mark.
        is_continental = separator == ";" and bool(re.search(r"\d,\d\d?(?![\d,])", text))
        cells = [[Cell(_as_in_english(cell.strip(), is_continental)) for cell in row] for row in rows(separator)]
    except csv.Error as error:
        raise InputError(f"{name} has a quotation mark that is not closed, or a cell that is far too long.") from error
    return Content(joined(_tables(cells)))


def _as_in_english(cell: str, is_continental: bool) -> str:
    """A number that is written as "1.234,5", "1 234.5" or "1.2345E+03", with the marks that a claim would use."""
    if re.fullmatch(r"-?\d(?:[.,]\d{1,15})?[Ee][+-]\d\d?", cell):
        return _digits(float(cell.replace(",", ".")))
    if not re.fullmatch(r"[-($€£ ]*\d{1,3}(?:[ .]?\d{3})*(?:[.,]\d+)?[ )%€]*", cell):
        return cell
    swapped = cell.translate(str.maketrans(".,", ",.")) if is_continental else cell
    return re.sub(r"(?<=\d) (?=\d)", ",", swapped)


def read_workbook(data: bytes, name: str) -> Content:
    import openpyxl

    try:
        check_archive(data, name, UNPACKED_LIMIT)
        # openpyxl warns of every feature that it skips, and none of them holds a cell's value.
        with warnings.catch_warnings(action="ignore"):
            workbook = openpyxl.load_workbook(io.BytesIO(data), data_only=True, keep_links=False)
        sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        return Content(joined(block for sheet in sheets for block in _sheet(sheet)))
    except InputError:
        raise
    except Exception as error:  # It raises whatever the zip, XML or number parser under openpyxl does.
        raise InputError(f"{name} cannot be read as an Excel workbook; save it again as .xlsx or .csv.") from error


def _sheet(sheet: Any) -> Iterator[str]:
    # `iter_rows` would make a cell for every place up to the furthest stray formatting.
    texts = {place: _shown(cell) for place, cell in sheet._cells.items() if cell.value is not None}
    for merged in sheet.merged_cells.ranges:
        texts |= dict.fromkeys(merged.cells, texts.get((merged.min_row, merged.min_col), ""))
    hidden = {n for group in sheet.column_dimensions.values() if group.hidden for n in range(group.min, group.max + 1)}
    columns = sorted({column for _, column in texts} - hidden)[:MOST_COLUMNS]
    filled = {row for row, _ in texts}
    rows = [row for row in sorted(filled | {row + 1 for row in filled}) if not sheet.row_dimensions[row].hidden]
    if filled and not re.fullmatch(r"Sheet ?\d*", sheet.title):
        yield f"# {sheet.title}"
    yield from _tables([Cell(texts.get((row, column), "")) for column in columns] for row in rows)


def _tables(rows: Iterable[list[Cell]]) -> Iterator[str]:
    """Divides a sheet into tables. An empty row ends one, unless figures carry straight on below it."""
    tables: list[list[list[Cell]]] = []
    for filled, group in groupby(rows, key=lambda row: any(cell.text for cell in row)):
        if filled:
            part = list(group)
            if tables and any(is_bare_figure(cell.text) for cell in part[0]):
                tables[-1] += part
            else:
                tables.append(part)
    return (block for table in tables for block in table_blocks(table))


def _shown(cell: Any) -> str:
    """The value with the sign that its format gives it. 0.12 in a column of percentages is 12%."""
    value, style = cell.value, cell.number_format.split(";")[0]
    if cell.font.strike:
        return ""
    if isinstance(value, dt.datetime):
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value).strip()
    if "%" in re.sub(r'"[^"]*"', "", style):
        return f"{_digits(100 * value)}%"
    currency = re.search("[$€£¥]", style.replace("[$", ""))
    return f"{'-' * (value < 0)}{currency[0] if currency else ''}{_digits(abs(value))}{'%' * ('%' in style)}"


def _digits(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")
