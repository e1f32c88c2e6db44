"""From words placed on a page to blocks in reading order: columns, boxes and tables."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from receipts_core.briefing.documents.grid import Cell, table_blocks
from receipts_core.briefing.documents.text import one_line, raised

# Distances, in heights of the line's type.
_WIDEST_SPACE = 1.0
_TOUCHING = 0.12
_WIDEST_LEADING = 1.0
_ROW_GAP = 3.0
_RAISED_BY = 0.15
_SMALLER = 0.87
# No page has this many columns and boxes side by side.
_OPEN_BLOCKS = 40

_LIST_MARK = re.compile(r"[-*•▪◦·–]|\(?\w{1,2}[.)]")


@dataclass(slots=True)
class Box:
    """A word or a line. Its place is in points from the page's top left corner."""

    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def is_level_with(self, other: "Box") -> bool:
        return min(self.bottom, other.bottom) - max(self.top, other.top) > min(self.height, other.height) / 3


@dataclass
class Block:
    lines: list[Box] = field(default_factory=list)
    is_table: bool = False

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @property
    def is_prose(self) -> bool:
        wordy = sum(len(re.findall(r"\b[a-z]{2,}", line.text)) >= 2 < len(line.text.split()) for line in self.lines)
        runs_on = any(line.text[0].islower() or line.text.endswith(".") for line in self.lines)
        return 2 * wordy >= len(self.lines) and runs_on


def lines_of(words: Iterable[Box]) -> list[Box]:
    """Joins words at one height into lines. A wide gap, as between columns or cells, ends a line."""
    lines: list[Box] = []
    for word in words:
        line = lines[-1] if lines else None
        if not (line and line.is_level_with(word) and _follows(line, word)):
            lines.append(Box(word.text, word.left, word.top, word.right, word.bottom))
            continue
        lifted = line.bottom - word.bottom > _RAISED_BY * line.height and len(word.text) < 9
        if lifted:
            line.text += raised(word.text)
        else:
            if word.bottom - line.bottom > _RAISED_BY * word.height and line.height < _SMALLER * word.height:
                line.text = f"{raised(line.text)} "
            line.text += word.text if word.left - line.right < _TOUCHING * line.height else f" {word.text}"
            line.top, line.bottom = (word.top, word.bottom) if word.height >= line.height else (line.top, line.bottom)
        line.right = word.right
    for line in lines:
        line.text = one_line(line.text)
    return [line for line in lines if line.text]


def _follows(line: Box, word: Box) -> bool:
    widest = (
        _WIDEST_SPACE
        * max(line.height, word.height)
        * (3 if len(line.text) < 5 and _LIST_MARK.fullmatch(line.text) else 1)
    )
    return -line.height < word.left - line.right < widest


def blocks_of(lines: Sequence[Box]) -> list[Block]:
    """A page's blocks, in the order in which the file begins them. That is nearly always the order of reading."""
    stacks = _stacks(lines)
    rows = _table_rows(lines, {id(line) for stack in stacks if stack.is_prose for line in stack.lines})
    in_table = {id(cell) for row in rows for cell in row}
    order = {id(line): at for at, line in enumerate(lines)}
    found = [
        (order[id(part[0])], Block(part))
        for stack in stacks
        for is_cell, group in groupby(stack.lines, key=lambda line: id(line) in in_table)
        if not is_cell and (part := list(group))
    ]
    found += [(min(order[id(cell)] for cell in table[0]), _as_block(table)) for table in _tables(rows)]
    return [block for _, block in sorted(found, key=lambda pair: pair[0])]


def _stacks(lines: Sequence[Box]) -> list[Block]:
    """Groups lines of one size of type, each straight under the last."""
    stacks: list[Block] = []
    for line in lines:
        stack = next((stack for stack in reversed(stacks[-_OPEN_BLOCKS:]) if _is_under(line, stack.lines[-1])), None)
        if stack:
            stack.lines.append(line)
        else:
            stacks.append(Block([line]))
    return stacks


def _is_under(line: Box, above: Box) -> bool:
    same_type = min(line.height, above.height) > _SMALLER * max(line.height, above.height)
    near = -line.height / 2 < line.top - above.bottom < _WIDEST_LEADING * line.height
    return same_type and near and line.left < above.right and above.left < line.right


def _table_rows(lines: Sequence[Box], prose: set[int]) -> list[list[Box]]:
    """Finds table rows: short pieces side by side, with a label to their left."""
    levels: list[list[Box]] = []
    for line in sorted(lines, key=lambda line: line.bottom):
        if levels and abs(levels[-1][0].bottom - line.bottom) < line.height / 3:
            levels[-1].append(line)
        else:
            levels.append([line])
    rows = []
    for level in (sorted(level, key=lambda line: line.left) for level in levels):
        if cells := [at for at, line in enumerate(level) if at and id(line) not in prose]:
            row = level[cells[0] - 1 : cells[-1] + 1]
            # A heading in one column beside the prose of another is no row.
            if id(row[0]) not in prose or any(character.isdigit() for cell in row[1:] for character in cell.text):
                rows.append(row)
    return rows


def _tables(rows: Sequence[list[Box]]) -> Iterator[list[list[Box]]]:
    table: list[list[Box]] = []
    for row in rows:
        if table and row[0].top - table[-1][0].bottom > _ROW_GAP * row[0].height:
            yield table
            table = []
        table.append(row)
    if table:
        yield table


def _as_block(table: Sequence[list[Box]]) -> Block:
    """Rows as a table. The fullest mark out the columns, and a heading that spans several belongs to each."""
    columns: list[list[float]] = []
    for cell in (cell for row in sorted(table, key=len, reverse=True) for cell in row):
        under = [column for column in columns if cell.left < column[1] and column[0] < cell.right]
        if len(under) == 1:
            under[0][:] = min(under[0][0], cell.left), max(under[0][1], cell.right)
        elif not under:
            columns.append([cell.left, cell.right])
    columns.sort()
    rows = [[Cell(_text_within(row, *column)) for column in columns] for row in table]
    first, last = table[0][0], table[-1][0]
    return Block([Box("\n\n".join(table_blocks(rows)), first.left, last.top, first.right, last.bottom)], is_table=True)


def _text_within(row: Sequence[Box], left: float, right: float) -> str:
    return " ".join(cell.text for cell in row if cell.left < right and left < cell.right)
