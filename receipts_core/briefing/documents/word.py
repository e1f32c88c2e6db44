"""Word documents. It walks the XML, since python-docx's own `text` leaves out tracked insertions and text boxes."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml.parser import parse_xml

from receipts_core.briefing.documents.grid import Cell, table_blocks
from receipts_core.briefing.documents.text import FILE_LIMIT, Content, check_archive, joined, one_line, raised
from receipts_core.errors import InputError

UNPACKED_LIMIT = 3 * FILE_LIMIT

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Word saves a text box twice: the second copy is for old programs.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_LEFT_OUT = (f"{_W}del", f"{_W}moveFrom", _FALLBACK)
_OFF = ("0", "false", "off")

Properties = dict[str, str]


def read_word(data: bytes, name: str) -> Content:
    try:
        check_archive(data, name, UNPACKED_LIMIT)
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            notes = [archive.read(n) for n in ("word/footnotes.xml", "word/endnotes.xml") if n in archive.namelist()]
        document = docx.Document(io.BytesIO(data))
        reader = _Reader(document.styles.element)
        return Content(joined(b for part in [document.element, *map(parse_xml, notes)] for b in reader.blocks(part)))
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib, lxml and python-docx share no base class.
        raise InputError(f"{name} is damaged or is not a Word document.") from error


class _Reader:
    def __init__(self, styles: Any) -> None:
        self._styles = {style.get(f"{_W}styleId"): style for style in styles.iter(f"{_W}style")}

    def blocks(self, element: Any) -> Iterator[str]:
        for child in _within(element, "p", "tbl"):
            if child.tag == f"{_W}p":
                yield from self._paragraph(child)
            else:
                yield from table_blocks(self._rows(child))

    def _paragraph(self, paragraph: Any) -> Iterator[str]:
        """A paragraph's own text, and then that of the text boxes that are anchored in it."""
        style = _properties(paragraph, "pPr").get("pStyle", "")
        listed = style.startswith("List") or "numPr" in _properties(paragraph, "pPr")
        lead = "# " if style.startswith(("Heading", "Title")) else "- " if listed else ""
        runs = list(_within(paragraph, "r"))
        inherited = self._of_style(style)
        yield lead + one_line("".join(self._shown(run, inherited) for run in runs))
        for box in (box for run in runs for box in _within(run, "txbxContent")):
            yield from self.blocks(box)

    def _shown(self, run: Any, inherited: Properties) -> str:
        own = _properties(run, "rPr")
        look = inherited | self._of_style(own.get("rStyle", "")) | own
        if any(look.get(name, "0") not in _OFF for name in ("strike", "dstrike", "vanish")) or _is_white(run, own):
            return ""
        lift = look.get("position", "")
        is_raised = look.get("vertAlign") == "superscript" or (lift.isdecimal() and int(lift) > 2)
        return raised(run.text) if is_raised else str(run.text)

    def _of_style(self, name: str) -> Properties:
        found: Properties = {}
        seen = set()
        while name in self._styles and name not in seen:
            seen.add(name)
            found = _properties(self._styles[name], "rPr") | found
            name = _values(self._styles[name]).get("basedOn", "")
        return found

    def _rows(self, table: Any) -> list[list[Cell]]:
        rows = []
        above: dict[int, str] = {}
        for row in _within(table, "tr"):
            if "del" in (about := _properties(row, "trPr")):
                continue
            cells = [Cell("", column)] if (column := int(about.get("gridBefore", 0))) else []
            for cell in _within(row, "tc"):
                merging = _properties(cell, "tcPr")
                if merging.get("vMerge", "restart") == "restart":
                    above[column] = joined(self.blocks(cell))
                cells.append(Cell(above.get(column, ""), int(merging.get("gridSpan", 1))))
                column += cells[-1].columns
            rows.append(cells)
        return rows


def _within(element: Any, *names: str) -> Iterator[Any]:
    """The nearest descendants with these names, whatever wraps them, less those that were deleted."""
    for child in element:
        if str(child.tag).removeprefix(_W) in names:
            yield child
        elif child.tag not in _LEFT_OUT:
            yield from _within(child, *names)


def _values(element: Any) -> Properties:
    return {str(child.tag).removeprefix(_W): child.get(f"{_W}val", "") for child in element}


def _properties(element: Any, name: str) -> Properties:
    found = element.find(f"{_W}{name}")
    return {} if found is None else _values(found)


def _is_white(run: Any, own: Properties) -> bool:
    """Whether a run is white text on the bare page. In a cell, a box or a shaded paragraph it may be visible."""
    if own.get("color", "").upper() != "FFFFFF" or "shd" in own or "highlight" in own:
        return False
    around = list(run.iterancestors())
    return not any(e.tag in (f"{_W}tc", f"{_W}txbxContent") or "shd" in _properties(e, "pPr") for e in around)
