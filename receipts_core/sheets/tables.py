"""Reading a CSV or xlsx file as rows of text cells."""

import csv
import datetime as dt
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from receipts_core.disk.files import MEGABYTE, check_unpacked, decode, read_bytes
from receipts_core.errors import InputError

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm")
LIMIT = 20 * MEGABYTE
UNPACKED_LIMIT = 200 * MEGABYTE
MOST_ROWS = 20_000
# A sheet's stray formatting can reach its last column, thousands away.
_MOST_COLUMNS = 200
_SEPARATORS = ",;\t|"
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")

Cells = Sequence[str]


@dataclass(frozen=True)
class SheetRow:
    number: int
    """The row number that a spreadsheet program shows."""
    cells: Cells


@dataclass(frozen=True)
class SheetTable:
    sheet: str
    """Its tab in a workbook. A CSV file has none."""
    header: Cells
    lines: list[SheetRow]
    """The rows under the header, without empty ones."""


def read_tables(path: Path, is_header: Callable[[Cells], bool]) -> list[SheetTable]:
    """A table for each visible sheet that has a header row. The format is detected from the file's content."""
    data = read_bytes(path, LIMIT)
    if data.startswith(_OLD_EXCEL):
        raise InputError(f"{path.name} is in Excel's old format or has a password; save it as a plain .xlsx or .csv.")
    if data.startswith(_ZIP):
        return _from_workbook(data, path.name, is_header)
    return _from_csv(decode(data, path.name), path.name, is_header)


def _table(sheet: str, rows: Iterable[Cells], is_header: Callable[[Cells], bool]) -> SheetTable | None:
    table = None
    filled = (SheetRow(number, cells) for number, cells in enumerate(rows, start=1) if any(map(str.strip, cells)))
    for count, line in enumerate(filled):
        if count > MOST_ROWS:
            raise InputError(f"A sheet may have {MOST_ROWS:,} rows at most; split this one.")
        if is_header(line.cells):
            # Of a header in two rows, the lower names the columns.
            if not (table and table.lines):
                table = SheetTable(sheet, line.cells, [])
            # Lists that were pasted together repeat the same header, which is skipped.
            elif line.cells != table.header:
                raise InputError(f"Row {line.number} is a second, different header; give each list its own sheet.")
        elif table:
            table.lines.append(line)
    return table


def _from_csv(text: str, name: str, is_header: Callable[[Cells], bool]) -> list[SheetTable]:
    # The last, empty line lets a quotation mark that is left open in the last row be seen like any other.
    lines = [*io.StringIO(text, newline=""), "\n"]
    # Try each separator until one yields a header. Counting separators would be misled by commas in prose.
    for separator in _SEPARATORS:
        try:
            if not any(map(is_header, islice(_csv_rows(lines, separator, name), MOST_ROWS))):
                continue
        except InputError:
            continue
        return list(filter(None, [_table("", _csv_rows(lines, separator, name), is_header)]))
    return []


def _csv_rows(lines: Sequence[str], separator: str, name: str) -> Iterator[Cells]:
    parse = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader, number, start = parse(lines), 1, 0
    try:
        for cells in reader:
            # Stray quotation marks within a line are forgiven. One that runs on would swallow the rows after it.
            if reader.line_num > start + 1:
                list(parse(lines[start : reader.line_num], strict=True))
            yield cells
            number, start = number + 1, reader.line_num
    except csv.Error as error:
        raise InputError(
            f"Row {number} of {name} has a quotation mark that is not closed, or a cell that is far too long."
        ) from error


def _from_workbook(data: bytes, name: str, is_header: Callable[[Cells], bool]) -> list[SheetTable]:
    import openpyxl
    from openpyxl.utils import range_boundaries

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_unpacked(name, sum(part.file_size for part in archive.infolist()), UNPACKED_LIMIT)
        # openpyxl warns of every feature that it skips, and none of them holds a cell's value.
        with (
            warnings.catch_warnings(action="ignore"),
            closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as workbook,
        ):
            tables = []
            for sheet in workbook.worksheets:
                if sheet.sheet_state == "visible":
                    # Some programs state the size of a sheet wrongly.
                    sheet.reset_dimensions()
                    rows = (list(map(_as_text, row[:_MOST_COLUMNS])) for row in sheet.iter_rows(values_only=True))
                    # A sheet that is read row by row has no list of its merged cells, and no public way to its XML.
                    with sheet._get_source() as source:  # type: ignore[attr-defined]
                        merged = [range_boundaries(span.decode()) for span in _MERGED.findall(source.read())]
                    tables.append(_table(sheet.title, _filled_down(rows, merged), is_header))
            return list(filter(None, tables))
    except InputError:
        raise
    except Exception as error:
        # A damaged workbook raises whatever the zip, XML or number parser under openpyxl does.
        raise InputError(f"{name} cannot be read as an Excel workbook; save it again as .xlsx or .csv.") from error


def _filled_down(rows: Iterable[list[str]], merged: Iterable[Sequence[Any]]) -> Iterator[Cells]:
    """Copy the text of each vertically merged cell into every row that it spans."""
    bottoms = {(top, left - 1): bottom for left, top, _, bottom in merged}
    spanning: dict[int, tuple[str, int]] = {}
    for number, cells in enumerate(rows, start=1):
        if any(cells):
            for column, (text, bottom) in spanning.items():
                if number <= bottom:
                    cells.extend([""] * (column + 1 - len(cells)))
                    cells[column] = text
            spanning |= {n: (text, bottoms[number, n]) for n, text in enumerate(cells) if (number, n) in bottoms}
        yield cells


def _as_text(value: object) -> str:
    if isinstance(value, dt.datetime):
        return value.date().isoformat()
    return "" if value is None else str(value)
