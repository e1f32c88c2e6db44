"""Reports and sources as plain text, whatever they were saved as.

Structure survives as marks that a person would type: "# " before a heading, "- " before a list item, " | " between
the cells of a row, a blank line between blocks, and a form feed between the pages of a PDF.
"""

import io
import re
import threading
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from receipts_core.errors import InputError
from receipts_core.files import MEGABYTE, decode, fingerprint, read_bytes

FILE_LIMIT = 100 * MEGABYTE
# About 3,000 pages. It also bounds what a small compressed file may unpack to.
TEXT_LIMIT = 10 * MEGABYTE
# Real pages nest a few dozen tags deep, and the time to read one grows with the square of its depth.
DEPTH_LIMIT = 2_000
PAGE_BREAK = "\f"

_BLOCKS = (
    "address article aside blockquote caption dd div dl dt figcaption footer form h1 h2 h3 h4 h5 h6 header hr li main "
    "nav ol p pre section table title tr ul"
)
_UNSEEN = ["script", "style", "noscript", "template", "svg", "del", "s", "strike"]
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# PDFium is not safe on two threads at once.
_PDFIUM = threading.Lock()
_OLE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    fingerprint: str
    """Of the file's bytes, or of the text where there was no file."""
    origin: str = ""
    """The path or address that it came from."""


def pasted(text: str, name: str = "Pasted text", origin: str = "") -> Document:
    if len(text) > TEXT_LIMIT:
        raise InputError(f"{name} has more than {TEXT_LIMIT:,} characters; split it into parts.")
    # Half of a surrogate pair, which JSON and clipboards allow, cannot be stored.
    name, whole = (part.encode("utf-8", "replace").decode() for part in (name, text))
    return Document(name, re.sub(r"\r\n?", "\n", whole), fingerprint(text), origin)


def read_document(path: Path) -> Document:
    """The text of a PDF, Word, HTML, Markdown or plain file. Raises `InputError` if it has none."""
    data = read_bytes(path, FILE_LIMIT)
    text = pasted(_reader(data, path)(data, path.name), path.name).text
    if not text.strip():
        raise InputError(f"{path.name} has no text.")
    return Document(path.name, text, fingerprint(data), str(path))


def _reader(data: bytes, path: Path) -> Callable[[bytes, str], str]:
    """Content outranks the extension: downloads are often misnamed."""
    if data.lstrip().startswith(b"%PDF-"):
        return _pdf
    if data.startswith(b"PK\x03\x04"):
        return _docx
    if data.startswith((_OLE, b"{\\rtf")):
        raise InputError(f"{path.name} is an old, rich-text or locked Office file; save it as DOCX or PDF.")
    if data[:200].lstrip().lower().startswith((b"<!doctype html", b"<html")):
        return _html
    return READERS.get(path.suffix.lower(), _plain)


def _plain(data: bytes, name: str) -> str:
    text = decode(data, name)
    if "\0" in text:
        raise InputError(f"{name} is not a text, Markdown, HTML, PDF or DOCX file.")
    # Text that was saved from a terminal.
    return re.sub(r"\x1b\[[\d;]*m", "", text)


def _markdown(data: bytes, name: str) -> str:
    from markdown_it import MarkdownIt

    # By default it drops, without a word, what is more than nine lists deep.
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    return _text_of_html(parser.render(_plain(data, name)), name)


def _html(data: bytes, name: str) -> str:
    return _text_of_html(_plain(data, name), name)


def _text_of_html(markup: str, name: str) -> str:
    from bs4 import BeautifulSoup

    # The wrapper keeps Beautiful Soup from warning that a short text looks like a file name or like XML.
    soup = BeautifulSoup(f"<html>{' '.join(markup.split())}</html>", "lxml")
    depths = {id(soup): 0}
    for tag in soup.find_all(True):
        depths[id(tag)] = depths[id(tag.parent)] + 1
    if max(depths.values()) > DEPTH_LIMIT:
        raise InputError(f"{name} nests its tags more than {DEPTH_LIMIT:,} deep; save it as text or PDF.")
    for tag in soup.find_all(_UNSEEN):
        tag.extract()
    for tag in soup.find_all("sup"):
        # A footnote mark must not run into the figure before it.
        if (mark := tag.get_text().strip()).isdigit():
            tag.string = f"[{mark}]"
    for row in soup.find_all("tr"):
        if not row.find("table"):
            row.string = _row([cell.get_text(" ") for cell in row.find_all(["td", "th"])])
    for tag in soup.find_all("br"):
        tag.string = " "
    for tag in soup.find_all(_BLOCKS.split()):
        lead = "# " if re.fullmatch(r"h\d|title", tag.name) else "- " if tag.name == "li" else ""
        tag.insert(0, f"\n{lead}")
        tag.append("\n")
    return _blocks(re.sub(r"\n([#-]) \s+", r"\n\1 ", soup.get_text()).split("\n"))


def _row(cells: list[str]) -> str:
    """Filings put a currency sign, its figure and a percent sign in cells of their own."""
    row = " | ".join(filter(None, (" ".join(cell.split()) for cell in cells)))
    return re.sub(r"(?<=[$€£(]) \| (?=\(?\d)|(?<=\d) \| (?=[%)])", "", row)


def _blocks(lines: list[str]) -> str:
    return "\n\n".join(block for line in lines if (block := " ".join(line.split())).strip("#- "))


def _pdf(data: bytes, name: str) -> str:
    import pypdfium2 as pdfium

    pages, size = [], 0
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as pdf:
            for page in pdf:
                with closing(page):
                    # PDFium joins a word that was hyphenated at the end of a line, and leaves a mark in it.
                    pages.append(re.sub("[\x02\ufffe]", "-\n", page.get_textpage().get_text_bounded()).strip())
                if (size := size + len(pages[-1])) > TEXT_LIMIT:
                    break
    except pdfium.PdfiumError as error:
        locked = error.err_code == pdfium.raw.FPDF_ERR_PASSWORD
        fault = "is locked with a password; save an unlocked copy" if locked else "is damaged or is not a PDF"
        raise InputError(f"{name} {fault}.") from error
    if not any(pages):
        raise InputError(f"{name} has no text: it looks like a scan. Run it through OCR and try again.")
    return PAGE_BREAK.join(pages)


def _docx(data: bytes, name: str) -> str:
    import docx
    from docx.oxml.parser import parse_xml

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > 3 * FILE_LIMIT:
                raise InputError(f"{name} unpacks to more than {3 * FILE_LIMIT // MEGABYTE} MB.")
            notes = [archive.read(n) for n in ("word/footnotes.xml", "word/endnotes.xml") if n in archive.namelist()]
        parts = [docx.Document(io.BytesIO(data)).element, *map(parse_xml, notes)]
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib, lxml and python-docx share no base class.
        raise InputError(f"{name} is damaged or is not a Word document.") from error
    return _blocks([line for part in parts for line in _word_blocks(part)])


def _word_blocks(element: Any) -> Iterator[str]:
    """Walks the XML, since python-docx's own `text` leaves out tracked insertions and content controls."""
    for child in element:
        if child.tag == f"{_WORD}p":
            style = "".join(child.xpath("./w:pPr/w:pStyle/@w:val"))
            listed = style.startswith("List") or child.xpath("./w:pPr/w:numPr")
            lead = "# " if style.startswith(("Heading", "Title")) else "- " if listed else ""
            runs = child.xpath(".//w:r[not(ancestor::w:del or ancestor::w:moveFrom)]")
            yield lead + "".join(run.text for run in runs)
        elif child.tag == f"{_WORD}tr":
            yield _row([" ".join(_word_blocks(cell)) for cell in child])
        else:
            yield from _word_blocks(child)


READERS: dict[str, Callable[[bytes, str], str]] = {
    ".txt": _plain,
    ".text": _plain,
    ".md": _markdown,
    ".markdown": _markdown,
    ".html": _html,
    ".htm": _html,
    ".xhtml": _html,
    ".pdf": _pdf,
    ".docx": _docx,
}
"""By extension. A folder is searched for these; a file that is named outright may have any extension."""
