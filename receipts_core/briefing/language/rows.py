"""The cells of a table's row, and which heading each stands under."""

import re
from itertools import pairwise

from receipts_core.english.sentences import Span
from receipts_core.english.table_figures import is_bare_figure

_NO_VALUE = re.compile(r"(?i)[-–—:*. $€£%)]*|n/?a|n\.a\.|nil|none|n/?m")


def has_cells(line: str) -> bool:
    return line.startswith("|") or " | " in line


def cell_spans(line: str) -> list[Span]:
    """Where each cell of a row is, blank ones included. The bars at the two ends are optional, as in Markdown."""
    bars = [-1, *(bar.start() for bar in re.finditer(r"\|", line)), len(line)]
    spans = [Span(start + 1, end) for start, end in pairwise(bars)]
    return spans[line.startswith("|") : len(spans) - line.endswith("|")]


def cells(line: str) -> list[str]:
    return [span.of(line).strip() for span in cell_spans(line)]


def is_blank(cell: str) -> bool:
    return bool(_NO_VALUE.fullmatch(cell))


def could_head(line: str, row: str) -> bool:
    """Whether a line has words or years, and no amounts, over the columns in which a row has its amounts."""
    theirs, mine = cells(line), cells(row)
    if not has_cells(line) or any(map(is_bare_figure, theirs[1:])):
        return False
    over = [cell for cell, own in zip(theirs, mine, strict=False) if is_bare_figure(own)]
    return not all(map(is_blank, over if len(theirs) == len(mine) and over else theirs[1:]))


def heading_of(header: str, row: str, position: int) -> str:
    """The heading over the cell at a position in the row. Empty where the two do not line up."""
    titles, spans = cells(header), cell_spans(row)
    at = next((at for at, span in enumerate(spans) if span.holds(position)), 0)
    values = [n for n, span in enumerate(spans) if n and not is_blank(span.of(row).strip())]
    if len(titles) == len(spans) and all(titles[n] for n in values):
        return titles[at]
    # Text that was copied from a filing has cells for signs and for spacing, or no cell over the labels.
    named = [title for title in titles if title]
    values = [n for n, span in enumerate(spans) if n and span.of(row).strip(" $€£%)")]
    is_label = len(named) == len(values) + 1 and titles[0] and not re.search(r"\b(?:19|20)\d\d\b", titles[0])
    return named[-len(values) :][values.index(at)] if at in values and (len(named) == len(values) or is_label) else ""
