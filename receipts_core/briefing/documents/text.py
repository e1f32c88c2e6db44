"""What the readers of every format share: limits, raised marks, and blocks of text."""

import io
import re
import zipfile
from collections.abc import Iterable
from typing import NamedTuple

from receipts_core.disk.files import MEGABYTE, check_unpacked, decode
from receipts_core.errors import InputError

FILE_LIMIT = 100 * MEGABYTE
# About 3,000 pages. It also bounds what a small compressed file may unpack to.
TEXT_LIMIT = 10 * MEGABYTE
PAGE_BREAK = "\f"
KINDS = "text, Markdown, HTML, PDF, DOCX, XLSX or CSV"

_RAISED = re.compile("\x0e([^\x0e\x0f]*)\x0f")
_TAKES_A_POWER = re.compile(r"(?:(?<![\d.,])(?:10|2)|(?<![A-Za-z$€£])(?<![$€£]\d)(?:[kcm]?m|ft|mi))$")
_SUPERSCRIPTS = str.maketrans("0123456789-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻")


class Content(NamedTuple):
    text: str
    scanned_pages: tuple[int, ...] = ()
    unread_pages: tuple[int, ...] = ()


def read_plain(data: bytes, name: str) -> Content:
    text = decode(data, name)
    if "\0" in text:
        raise InputError(f"{name} is not a {KINDS} file.")
    # Text that was saved from a terminal.
    return Content(re.sub(r"\x1b\[[\d;]*m", "", text))


def check_archive(data: bytes, name: str, limit: int) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_unpacked(name, sum(member.file_size for member in archive.infolist()), limit)


def raised(text: str) -> str:
    """Marks text as standing above the line. `one_line` decides what that means."""
    return f"\x0e{text}\x0f"


def one_line(text: str) -> str:
    """With single spaces, and with each raised mark written as a power, "10⁴", or as a footnote, "40[1]"."""
    if "\x0e" in text:
        text = re.sub("[\x0e\x0f]", "", _RAISED.sub(_power_or_footnote, text.replace("\x0f\x0e", "")))
    return " ".join(text.split())


def _power_or_footnote(found: re.Match[str]) -> str:
    mark = found[1].strip()
    if re.fullmatch(r"[-−–]?\d{1,2}", mark) and _TAKES_A_POWER.search(
        found.string[max(0, found.start() - 8) : found.start()]
    ):
        written = mark.translate(_SUPERSCRIPTS)
    elif re.fullmatch(r"[(\[]?(?:\d[\d,–\s-]*|[a-z])[)\]]?", mark):
        written = f"[{mark.strip('()[]')}]"
    else:
        written = mark
    return found[1].replace(mark, written)


def joined(blocks: Iterable[str]) -> str:
    return "\n\n".join(block for block in blocks if block.strip("#- "))
