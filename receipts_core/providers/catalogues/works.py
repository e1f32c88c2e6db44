"""A published work, in one shape for a reference, Crossref, OpenAlex and a user's library."""

import html
import re

from receipts_core.frozen import Frozen

_TAG = re.compile(r"</?[a-z][\w:-]*(?:\s[^<>]*)?/?>", re.IGNORECASE)


class Author(Frozen):
    family: str
    """The surname, or the whole name of an organisation."""
    given: str = ""

    def __str__(self) -> str:
        return f"{self.given} {self.family}".strip()


class Work(Frozen):
    """A published work, as a reference or a catalogue describes it. An empty field was not given."""

    title: str = ""
    authors: tuple[Author, ...] = ()
    more_authors: bool = False
    """The list is cut short with "et al." or the like."""
    years: tuple[int, ...] = ()
    """A work can have several years: online, in print, first edition."""
    may_precede_print: bool = False
    """The year is that of a preprint or of first appearance online."""
    doi: str = ""
    venue: str = ""
    retracted: bool = False


def plain(markup: str | None) -> str:
    """The text without the HTML tags and entities that catalogues leave in titles."""
    return " ".join(_TAG.sub("", html.unescape(markup or "")).split())
