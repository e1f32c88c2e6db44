"""Text without the case, accents and punctuation that differ between two typings of it, and the DOI in a text."""

import re
from urllib.parse import unquote

from anyascii import anyascii

_DOI = re.compile(r"\b10\.\d{4,9}(?:/|%2[fF])[^\s\"“”]+")
_CLOSERS = {")": "(", "]": "[", ">": "<", "}": "{"}


def words(text: str) -> list[str]:
    """The words, without case, accents or punctuation."""
    return re.findall(r"[a-z0-9]+", anyascii(text).lower().replace("&", " and ").replace("'", ""))


def folded(text: str) -> str:
    return " ".join(words(text))


def letters(text: str) -> str:
    """The words run together, so that a hyphen or a line break makes no difference."""
    return "".join(words(text))


def find_doi(text: str) -> str:
    """The first DOI, bare or in a link, in lower case and without the punctuation that follows it."""
    found = _DOI.search(text)
    doi = unquote(found.group()).lower().split("](")[0] if found else ""
    while doi and (doi[-1] in ".,;:'’*" or (doi[-1] in _CLOSERS and doi.count(doi[-1]) > doi.count(_CLOSERS[doi[-1]]))):
        doi = doi[:-1]
    return doi
