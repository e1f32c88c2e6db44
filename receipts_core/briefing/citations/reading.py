"""References from text in any format that Receipts reads. The content decides, not the file's name."""

import re

from receipts_core.briefing.citations import exchange
from receipts_core.briefing.citations.result import Reference
from receipts_core.briefing.citations.styles import read_reference
from receipts_core.briefing.citations.typed_list import split_entries
from receipts_core.errors import InputError

_FORMATS = (
    (re.compile(r"\A\s*(?:\[\s*)?\{\s*\""), exchange.read_csl),
    (re.compile(r"(?m)^[ \t]*@[A-Za-z]+\s*[{(]"), exchange.read_bibtex),
    (re.compile(r"(?m)^[ \t]*TY[ \t]{1,3}- "), exchange.read_ris),
)
_INVISIBLE = re.compile(r"[\ufeff\u200b\u00ad\x1a\ud800-\udfff]")


def read_references(text: str, name: str) -> list[Reference]:
    """Every entry, in order. One that cannot be understood is kept, with its fault."""
    if "\0" in text:
        raise InputError(f"{name} is not text; give a reference list, BibTeX, RIS or CSL-JSON.")
    text = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    read = next((read for looks_like, read in _FORMATS if looks_like.search(text)), _read_typed)
    references = list(read(text))
    if not references:
        raise InputError(f"There are no references in {name}.")
    return references


def _read_typed(text: str) -> list[Reference]:
    return [Reference(text=entry, work=read_reference(entry), typed=True) for entry in split_entries(text)]
