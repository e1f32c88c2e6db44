"""References from text in any format that Receipts reads. The content decides, not the file's name."""

import html
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from receipts_core.briefing.citations import formats, tuning
from receipts_core.briefing.citations.result import Reference
from receipts_core.briefing.citations.styles import read_reference
from receipts_core.briefing.citations.typed_list import split_entries
from receipts_core.errors import InputError

_FORMATS = (
    (re.compile(r"(?m)^[ \t]*@[A-Za-z]+\s*[{(]"), formats.read_bibtex),
    (re.compile(r"(?m)^[ \t]*TY[ \t]{1,3}[-–] "), formats.read_ris),
    (re.compile(r"(?m)^[ \t]*(?:\[\s*)?\{\s*\""), formats.read_csl),
)
# Byte-order marks, soft hyphens, terminal colours, and the fences that a chat puts round what it writes.
_NOT_CONTENT = re.compile(r"[\ufeff\u200b\u00ad\x1a\ud800-\udfff]|\x1b\[[\d;]*m|```[\w-]*")


def read_references(text: str, name: str, most: int = tuning.MOST_REFERENCES) -> list[Reference]:
    """Every entry, in order. One that cannot be understood is kept, with its fault."""
    if "\0" in text:
        raise InputError(f"{name} is not text; give a reference list, BibTeX, RIS or CSL-JSON.")
    text = _NOT_CONTENT.sub("", text).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    read = next((read for looks_like, read in _FORMATS if looks_like.search(text)), partial(_read_typed, most=most))
    references = list(islice(read(text), most + 1))
    if not references:
        raise InputError(f"There are no references in {name}.")
    if len(references) > most:
        raise InputError(f"{name} has more than {most:,} entries; check it in parts.")
    return references


def _read_typed(text: str, most: int) -> Iterator[Reference]:
    # Text copied from a page's source keeps its entities. Only whole ones: a link may hold "&copy=1".
    for entry in split_entries(re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity.group()), text), most):
        yield Reference(text=entry, work=read_reference(entry), typed=True)
