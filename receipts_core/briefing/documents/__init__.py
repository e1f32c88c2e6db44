"""Reports and sources as plain text, whatever they were saved as.

Structure survives as marks that a person would type: "# " before a heading, "- " before a list item, Markdown's bars
round the cells of a row, "[1]" for a footnote mark, a blank line between blocks, and a form feed between pages.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from receipts_core.briefing.documents.text import FILE_LIMIT, PAGE_BREAK, TEXT_LIMIT, Content
from receipts_core.disk.files import fingerprint, read_bytes
from receipts_core.errors import InputError

__all__ = ["FILE_LIMIT", "FORMATS", "PAGE_BREAK", "Document", "pasted", "read_document"]

FORMATS = {
    ".txt": "text.read_plain",
    ".text": "text.read_plain",
    ".md": "html.read_markdown",
    ".markdown": "html.read_markdown",
    ".html": "html.read_html",
    ".htm": "html.read_html",
    ".xhtml": "html.read_html",
    ".pdf": "pdf.read_pdf",
    ".docx": "word.read_word",
    ".xlsx": "sheets.read_workbook",
    ".xlsm": "sheets.read_workbook",
    ".csv": "sheets.read_csv",
    ".tsv": "sheets.read_csv",
}
"""What reads each extension, imported on use. A folder is searched for these; a named file may have any extension."""

_OLE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    fingerprint: str
    """Of the file's bytes, or of the text where there was no file."""
    origin: str = ""
    """The path or address that it came from."""
    scanned_pages: tuple[int, ...] = ()
    """Pages whose text was recognised in a picture, and may be misread."""
    unread_pages: tuple[int, ...] = ()
    """Pages that are pictures, and gave no text."""


def pasted(text: str, name: str = "Pasted text", origin: str = "") -> Document:
    if len(text) > TEXT_LIMIT:
        raise InputError(f"{name} has more than {TEXT_LIMIT:,} characters; split it into parts.")
    # Half of a surrogate pair, which JSON and clipboards allow, cannot be stored.
    name, whole = (part.encode("utf-8", "replace").decode() for part in (name, text))
    return Document(name, re.sub(r"\r\n?", "\n", whole), fingerprint(text), origin)


def read_document(path: Path) -> Document:
    """The text of a PDF, Word, Excel, CSV, HTML, Markdown or plain file. Raises `InputError` if it has none."""
    data = read_bytes(path, FILE_LIMIT)
    module, function = _format(data, path).split(".")
    read: Callable[[bytes, str], Content] = getattr(import_module(f"{__name__}.{module}"), function)
    content = read(data, path.name)
    text = pasted(content.text, path.name).text
    if not text.strip():
        raise InputError(f"{path.name} has no text.")
    return Document(path.name, text, fingerprint(data), str(path), content.scanned_pages, content.unread_pages)


def _format(data: bytes, path: Path) -> str:
    """The file's format. Its content outranks its extension, since downloads are often misnamed."""
    start = data[:1000].lstrip().lower()
    if start.startswith(b"%pdf-"):
        return FORMATS[".pdf"]
    if data.startswith(b"PK\x03\x04"):
        return FORMATS[".xlsx" if b"xl/workbook.xml" in data and b"word/document" not in data else ".docx"]
    if data.startswith((_OLE, b"{\\rtf")):
        raise InputError(f"{path.name} is an old, rich-text or locked Office file; save it as DOCX, XLSX or PDF.")
    if start.startswith((b"<!doctype html", b"<html")):
        return FORMATS[".html"]
    return FORMATS.get(path.suffix.lower(), FORMATS[".txt"])
