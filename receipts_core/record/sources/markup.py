"""Reading the government's XML safely."""

import html
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

_MEASURE = re.compile(r"(s|hr|[sh](?:j|con)?res)(\d{1,6})")


class UnusableFileError(Exception):
    """A file is not what its name or address promised. The message completes "The file ..."."""


@contextmanager
def parsing_errors(kind: str) -> Iterator[None]:
    """Turn a missing or malformed field, wherever it is met, into one error."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError, ParseError) as error:
        raise UnusableFileError(f"is not a whole {kind}") from error


def check_is_requested(found: object, asked: object) -> None:
    if found != asked:
        raise UnusableFileError("is not the one asked for")


def root_of(data: bytes, tag: str) -> Element:
    # No official file has a DTD, and without one there are no entities to expand.
    root = fromstring(data.lstrip(), forbid_dtd=True)
    if root.tag != tag:
        raise ValueError(root.tag)
    return root


def text_of(element: Element, *paths: str) -> str | None:
    """The text at the first of these paths that has any."""
    return next(filter(None, (" ".join(element.findtext(path, "").split()) for path in paths)), None)


def date_of(element: Element, path: str) -> date | None:
    return date.fromisoformat(text[:10]) if (text := text_of(element, path)) else None


def measure_id(citation: str | None, congress: int) -> str | None:
    """The measure's id from a citation such as "H.J.Res. 7" or "HJRES7"."""
    named = _MEASURE.fullmatch(re.sub(r"[.\s]", "", citation or "").lower())
    return f"{named[1]}{int(named[2])}-{congress}" if named else None


def html_to_text(markup: str) -> str:
    """A line for each paragraph or list item. Only white space and tags are lost, so quotes stay verbatim."""
    flat = " ".join(markup.replace("<![CDATA[", "").replace("]]>", "").split())
    flat = re.sub(r"(?i)<li\b[^<>]*>( ?<p\b[^<>]*>)?", "\n- ", flat)
    flat = re.sub(r"(?i)</?(p|br|div|ul|ol|li|tr|h\d)\b[^<>]*>", "\n", flat)
    lines = html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", flat)).split("\n")
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))
