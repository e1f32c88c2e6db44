"""Where sentences begin and end, in prose that may be wrapped, paginated or scraped."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from receipts_core.english.months import SHORT_MONTHS

LONGEST_SENTENCE = 1500
"""Characters. Longer stretches are lists or tables, and are cut so that no quote is a page long."""
# Two-column PDFs wrap at about 35 characters; shorter lines with no full stop are headings or menus.
_SHORTEST_WRAPPED_LINE = 30
_MOST_UNEVEN_WRAP = 1.5


class Span(NamedTuple):
    start: int
    end: int

    def holds(self, position: int) -> bool:
        return self.start <= position < self.end

    def of(self, text: str) -> str:
        return text[self.start : self.end]


# A row is one sentence, whatever full stops its cells have.
_CANDIDATE = re.compile(
    r"(?m)(?P<row>^\|[^\n\f]*)"
    r"|(?P<stop>(?<![.!?])[.!?]++[\"'”’)]*(?:\[[\d,– ]{1,12}\]|[⁰¹²³⁴-⁹]){0,9})(?P<gap>\s+)|[\n\f]\s*"
)
_SHORT_FORMS = (
    "mr|mrs|ms|dr|prof|st|mt|ft|sen|rep|gov|gen|lt|col|sgt|capt|rev|hon|vs|v|approx|est|fig|vol|pp|dept|cf|ca|c|al"
    "|e\\.g|i\\.e"
)
_NEVER_LAST = re.compile(
    rf"(?:\b(?i:{_SHORT_FORMS})|(?<![\w.&'’-])[A-Z]|\b[HS]\.(?: ?(?:J|Con)\.)? ?(?:Res|Amdt|Con|J|Rept)) ?\.$"
)
# These may close a sentence, so they do only where a usual opening word comes next.
_SOMETIMES_LAST = re.compile(
    rf"\b(?:(?i:inc|corp|co|ltd|plc|bros|jr|sr|etc|[ap]\.m|{'|'.join(SHORT_MONTHS)})|No|[A-Z]\.[A-Z]) ?\.$"
)
_BEFORE_A_NUMBER = re.compile(r"\b(?i:res|amdt|art|sec|ch|para|prop|nos?|p|reg|stat|pub|doc|ord|ex|rs)\.$")
_OPENER = re.compile(r"(?:The|It|Its|He|She|They|We|Our|This|That|These|I|In|On|At|But|However|An?)\b")
_MARKER = re.compile(r"(?:#+|[-*•▪◦·>]|\d{1,2}[.)])[ \t]+")
_ROW = re.compile(r"^\s*\||\|$| \| |\t|\d[%)]? +[$€£(]* ?\d[\d.,]*[%)]{0,2}$|\b20\d\d (?:Fiscal |FY ?)?20\d\d\b")
_BARE_HEADING = re.compile(r"[A-Z][\w&-]*(?<!\d)(?: [A-Za-z&-]+){0,4}")
_BROKEN_WORD = re.compile(r"(?:-[\n\f]|\u00ad)\s*(?=[a-z])")
_DANGLING = re.compile(r"(?:[,(-]|\b(?:the|an?|of|in|on|to|for|by|and|or|that|with|from|at|not|is|was|were|has|had))$")


def sentences(text: str) -> list[Span]:
    """The place of each sentence, without the white space or the list mark around it."""
    spans: list[Span] = []
    start = 0
    for end in [*_boundaries(text), len(text)]:
        spans += _trimmed_pieces(text, start, end)
        start = end
    return spans


def split_sentences(text: str) -> list[str]:
    """The words of each of `sentences`, for a caller that does not need their places."""
    return [span.of(text) for span in sentences(text)]


def typed_sentences(text: str, *, also_at: str = "") -> list[str]:
    """The sentences of a typed note or a chat message, each with its closing mark.

    Unlike in prose, a sentence may begin in lower case, and a line break always ends one. So does any mark in
    `also_at`, such as ";:".
    """
    ends = [
        mark.end()
        for mark in re.finditer(rf"(?<![.!?])([.!?{re.escape(also_at)}]++[\"”]?)\s+|\n", text)
        if "\n" in mark[0]
        or not _is_abbreviation(text[max(0, mark.end(1) - 12) : mark.end(1)], text[mark.end() : mark.end() + 12])
    ]
    return [piece for start, end in pairwise([0, *ends, len(text)]) if (piece := text[start:end].strip())]


def unwrapped(text: str) -> str:
    """The text on one line, with the words that were broken at the end of a line made whole."""
    return " ".join((_BROKEN_WORD.sub("", text) if "-" in text or "\u00ad" in text else text).split())


def is_heading(text: str, span: Span) -> bool:
    """Whether the span is a Markdown heading or, as in a PDF, a few words on a line of their own."""
    if text.endswith("# ", 0, span.start):
        return True
    on_its_own = text.endswith(("\n", "\f"), 0, span.start) and text.startswith("\n", span.end)
    return on_its_own and bool(_BARE_HEADING.fullmatch(text, span.start, span.end))


def _boundaries(text: str) -> Iterator[int]:
    for found in _CANDIDATE.finditer(text):
        if found["row"]:
            continue
        gap = found["gap"] or found[0]
        gap_start = found.end() - len(gap)
        before = text[max(0, gap_start - 200) : gap_start].rsplit("\n", 1)[-1].rstrip()
        after = text[found.end() : found.end() + 200].split("\n", 1)[0]
        new_block = gap.count("\n") > 1 or ("\n" in gap and _MARKER.match(after))
        if new_block or (_ends_at_stop(before, after) if found["stop"] else _ends_at_line(before, after)):
            yield found.end()


def _ends_at_stop(before: str, after: str) -> bool:
    is_list_number = re.fullmatch(r"\s*\d{1,2}\.", before)
    return not (after[:1].islower() or is_list_number or _is_abbreviation(before[-12:], after))


def _is_abbreviation(before: str, after: str) -> bool:
    """Whether the full stop that ends `before` only shortens a word, so that the sentence goes on with `after`."""
    if _NEVER_LAST.search(before) or (before.endswith("Fed.") and after.startswith("Reg")):
        return True
    if after[:1].isdigit() and _BEFORE_A_NUMBER.search(before):
        return True
    return bool(_SOMETIMES_LAST.search(before)) and not _OPENER.match(after)


def _ends_at_line(line: str, following: str) -> bool:
    """Whether a line with no full stop ends a sentence: a heading or a row does, and wrapped prose does not."""
    if line.startswith("#") or _ROW.search(line) or _ROW.search(following):
        return True
    if following[:1].islower() or _DANGLING.search(line[-8:]):
        return False
    # Wrapped lines are of nearly one length. A headline is much shorter than the paragraph under it.
    if len(following) > _MOST_UNEVEN_WRAP * len(line):
        return True
    words = line.split()
    in_prose = 2 * sum(word[0].islower() for word in words) > len(words) or bool(
        re.search(r"\b[a-z\d]{3,}\. [A-Z]", line)
    )
    return not (in_prose and len(line) >= _SHORTEST_WRAPPED_LINE)


def _trimmed_pieces(text: str, start: int, end: int) -> Iterator[Span]:
    while start < end:
        stop = end
        if end - start > LONGEST_SENTENCE:
            limit = start + LONGEST_SENTENCE
            stop = next((at for mark in ("\n", "; ", " ") if (at := text.rfind(mark, start + 1, limit) + 1)), limit)
        piece = text[start:stop]
        first, last = stop - len(piece.lstrip()), start + len(piece.rstrip())
        if marker := _MARKER.match(text, first, last):
            first = marker.end()
        if first < last:
            yield Span(first, last)
        start = stop
