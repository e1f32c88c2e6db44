"""Writing CSV and xlsx files in which no cell can be run as a formula."""

import csv
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from receipts_core.config.keys import redact
from receipts_core.disk.files import replacing
from receipts_core.disk.outputs import check_output
from receipts_core.errors import InputError

_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NARROWEST, _WIDEST = 10, 60


def check_destination(path: Path) -> None:
    """Refuse a path that a sheet cannot be written to. Call it before any long work."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"Cannot write {path.name}: the name of a sheet must end in .csv or .xlsx.")
    check_output(path)


def write_sheet(path: Path, rows: Sequence[Mapping[str, str]]) -> None:
    """Write the rows as CSV or xlsx. The columns are the rows' keys, in the order that they first appear."""
    check_destination(path)
    header = list(dict.fromkeys(name for row in rows for name in row))
    lines = [header, *([row.get(name, "") for name in header] for row in rows)]
    lines = [[redact(_UNSTORABLE.sub("", cell)) for cell in line] for line in lines]
    with replacing(path) as scratch:
        (_write_csv if path.suffix.lower() == ".csv" else _write_workbook)(scratch, lines)


def _write_csv(path: Path, lines: list[list[str]]) -> None:
    # Without the byte-order mark, Excel reads UTF-8 as the local code page. Quotes hold where it splits at semicolons.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        defused = ([f"'{cell}" if _FORMULA.match(cell) else cell for cell in line] for line in lines)
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(defused)


def _write_workbook(path: Path, lines: list[list[str]]) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "Results", "A2"
    for place, column in enumerate(zip(*lines, strict=True), start=1):
        width = min(_WIDEST, max(_NARROWEST, *(len(words) + 3 for words in column)))
        sheet.column_dimensions[get_column_letter(place)].width = width
        for number, words in enumerate(column, start=1):
            cell = sheet.cell(number, place, words)
            # openpyxl takes "=…" for a formula. The prefix keeps it text after somebody edits the cell, too.
            cell.data_type, cell.quotePrefix = "s", True
        sheet.cell(1, place).font = Font(bold=True)
    sheet.auto_filter.ref = sheet.dimensions
    workbook.save(path)
