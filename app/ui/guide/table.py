"""Entries as a table, in which a line opens the entry's dialog."""

from collections.abc import Sequence

from app.ui.guide.actions import correct_entry
from app.ui.shell.window import Shell
from app.ui.widgets.grid import Destination, Grid, Line
from receipts_core.workspace.own_guide.own_entries import ListedEntry

_COLUMNS = {"Topic": 230, "A vote for the text was for": 0, "Where": 130, "Written by": 130}


def _line(each: ListedEntry) -> Line:
    entry = each.entry
    where = (each.passage and entry.kind == "provision" and each.passage.section) or entry.rollcalls[-1]
    cells = (entry.topic, "(Withdrawn)" if entry.withdrawn else entry.yea, where, entry.written_by or "A model")
    return Line(cells, Destination("entry", entry.id))


def entry_table(shell: Shell, name: str, entries: Sequence[ListedEntry], most: int = 8) -> Grid:
    return Grid(name, _COLUMNS, lambda place: correct_entry(shell, place.id), list(map(_line, entries)), most)
