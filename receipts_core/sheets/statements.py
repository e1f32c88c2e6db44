"""Reading a spreadsheet of promises or vote claims, one a row, under any of the usual column headings."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from receipts_core.errors import InputError
from receipts_core.sheets.tables import SheetRow, SheetTable, read_tables
from receipts_core.text.dates import parse_date

# Accepted headings for the columns that any sheet may have. If a sheet has two, the one listed first is used.
_HEADINGS = {
    "date": (
        "date",
        "date said",
        "promise date",
        "date of promise",
        "date made",
        "claim date",
        "date of claim",
        "date promised",
        "said on",
        "day",
        "when",
    ),
    "said_at": ("source", "said at", "source url", "where", "link", "url"),
    "id": ("id",),
}
_LONGEST_HEADING = 80
_CELLS_SAMPLED = 20
_NO_VALUE = {"", "-", "–", "—", "?", "n/a", "#n/a", "na", "none", "null", "unknown"}


@dataclass(frozen=True)
class Layout:
    noun: str
    """What a row holds, in lower case."""
    headings: Mapping[str, tuple[str, ...]]
    """Accepted headings for the "text" and "senator" columns, and for any others of this kind of sheet."""
    needs_senator: bool = True

    @property
    def columns(self) -> dict[str, tuple[str, ...]]:
        return {**self.headings, **_HEADINGS}

    def is_header(self, cells: Sequence[str]) -> bool:
        found = {_heading(cell) for cell in cells if len(cell) <= _LONGEST_HEADING}
        needed = ("text", "senator") if self.needs_senator else ("text",)
        return all(found.intersection(self.headings[name]) for name in needed)


@dataclass(frozen=True)
class StatementRow:
    number: int
    senator: str
    text: str
    date: str = ""
    """ISO 8601, or as typed if it could not be parsed."""
    said_at: str = ""
    id: str = ""
    sheet: str = ""
    """Its tab, where a workbook has statements on several."""
    fault: str | None = None
    """Why it cannot be checked, if it cannot."""
    speaker: str = ""

    @property
    def place(self) -> str:
        return f"Row {self.number}" + (f" of “{self.sheet}”" if self.sheet else "")


def has_header(path: Path, layout: Layout) -> bool:
    return bool(read_tables(path, layout.is_header))


def read_statements(path: Path, layout: Layout, *, day_first: bool | None = None) -> list[StatementRow]:
    """Read every row. An invalid row gets a `fault` and does not stop the others.

    `day_first` says how to read an ambiguous date such as 03/04/2024.
    """
    tables = read_tables(path, layout.is_header)
    if not tables:
        senator = "a “Senator” and " if layout.needs_senator else ""
        raise InputError(f"{path.name} has no header row with {senator}a “{layout.noun.title()}” column.")
    rows = [row for table in tables for row in _rows(table, layout, day_first, several=len(tables) > 1)]
    if not rows:
        raise InputError(f"{path.name} has no rows under its header.")
    return rows


def _heading(cell: str) -> str:
    """Normalise a heading, so that "Date_Said (optional):" becomes "date said"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", cell)
    words = re.findall(r"[^\W_]+", re.sub(r"\([^()]*\)|['’]s\b", "", spaced.casefold()))
    return " ".join(word for word in words if word != "the").removesuffix("s")


def _columns(table: SheetTable, layout: Layout) -> dict[str, int]:
    found, columns = [_heading(cell) for cell in table.header], {}
    for name, headings in layout.columns.items():
        if heading := next((heading for heading in headings if heading in found), None):
            if found.count(heading) > 1:
                raise InputError(f"Two columns are headed “{heading}”; rename the one that is not to be read.")
            columns[name] = found.index(heading)
    # If a date column went unnoticed, votes from before each promise would count against it.
    for place, cell in enumerate(() if "date" in columns else table.header):
        if place not in columns.values() and ("date" in found[place].split() or _holds_dates(table, place)):
            raise InputError(
                f"Is “{cell.strip() or f'column {place + 1}'}” the day of each {layout.noun}? "
                "If so, head it “Date”; if not, add an empty column headed “Date”."
            )
    return columns


def _holds_dates(table: SheetTable, place: int) -> bool:
    filled = [line.cells[place] for line in table.lines if place < len(line.cells) and line.cells[place].strip()]
    sample = filled[:_CELLS_SAMPLED]
    return 2 * sum(map(_is_date, sample)) > len(sample)


def _is_date(cell: str) -> bool:
    with suppress(InputError):
        return not cell.strip().isdecimal() and bool(parse_date(cell, day_first=True))
    return False


def _rows(table: SheetTable, layout: Layout, day_first: bool | None, several: bool) -> Iterator[StatementRow]:
    columns = _columns(table, layout)
    for line in table.lines:
        cells = {name: " ".join(line.cells[n].split()) if n < len(line.cells) else "" for name, n in columns.items()}
        cells = {name: "" if cell.casefold() in _NO_VALUE else cell for name, cell in cells.items()}
        fault, senator = _fault(table, layout, line, cells), cells.pop("senator", "")
        row = StatementRow(line.number, senator, sheet=table.sheet if several else "", fault=fault, **cells)
        try:
            yield replace(row, date=parse_date(row.date, day_first=day_first).isoformat()) if row.date else row
        except InputError as error:
            yield replace(row, fault=row.fault or str(error))


def _fault(table: SheetTable, layout: Layout, line: SheetRow, cells: dict[str, str]) -> str | None:
    if not table.sheet and any(map(str.strip, line.cells[len(table.header) :])):
        return "It has more cells than the header; put quotation marks around a cell that holds the separator."
    if layout.needs_senator and not cells["senator"]:
        return "It names no senator."
    if re.fullmatch(r"\d{5}(\.\d+)?", cells.get("date", "")):
        return f"Its date is a spreadsheet's day number ({cells['date']}); format the column as dates."
    return None if cells["text"] else f"It has no {layout.noun}."
