"""A pasted speech as paragraphs and list items, without time stamps, "(applause)" or an email's quote marks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"
_NOT_SPOKEN = re.compile(
    r"[(\[](?:applause|laughter|cheer|boo|inaudible|crosstalk|music)[^()\[\]]{0,40}[)\]]\.?"
    rf"|[(\[]{_TIME}[)\]]"
    # A subtitle's number and times, or a time on a line of its own. The speaker's sentence runs on across them.
    rf"|^\n?(?:\d{{1,5}}\n)?{_TIME}(?: --> .*)?(?:\n|\Z)"
    r"|^(?:> ?)+|^#+ |\*\*|\x1b\[[\d;]*m|[\x00-\x08\xad\u200b\ufeff]",
    re.IGNORECASE | re.MULTILINE,
)
_BULLET = re.compile(r"[•▪◦●○■·✓✔\uf0b7] ?|(?:[-*–]|\(?\d{1,2}[.)]) ")
_PUNCTUATED = re.compile(r"[.!?][\"”]?(?: [A-Z]|$)")
_BROKEN_WORD = re.compile(r"[a-z]-$")
FIRST_PERSON = re.compile(r"[\"“]?(?:I|We|we|WE)\b")


class Passage(NamedTuple):
    text: str
    listed: bool
    """It is an item of a list, and may depend on the words that introduce the list, such as "I will never:"."""


def passages(speech: str) -> Iterator[Passage]:
    tidied = _NOT_SPOKEN.sub("", "\n".join(" ".join(line.split()) for line in speech.splitlines()))
    for lines in _paragraphs(tidied.split("\n")):
        if bullet := _BULLET.match(lines[0]):
            lines[0] = lines[0][bullet.end() :]
        yield from (Passage(_unwrapped(part), bool(bullet)) for part in _split_if_unpunctuated(lines))


def _paragraphs(lines: list[str]) -> list[list[str]]:
    paragraphs: list[list[str]] = []
    after_gap = False
    for line in map(str.strip, lines):
        if line:
            # A page can end in mid-sentence, and what is left of "I will not | raise taxes" says the opposite.
            runs_on = paragraphs and (not after_gap or (line[0].islower() and paragraphs[-1][-1][-1] not in ".!?"))
            if not runs_on or _BULLET.match(line):
                paragraphs.append([])
            paragraphs[-1].append(line)
        after_gap = not line
    return paragraphs


def _split_if_unpunctuated(lines: list[str]) -> list[list[str]]:
    """The lines of a paragraph, split at each "I" or "we" if they have no full stops, as on a leaflet."""
    starts = [place for place, line in enumerate(lines) if FIRST_PERSON.match(line)]
    if len(starts) < 2 or any(map(_PUNCTUATED.search, lines)):
        return [lines]
    return [lines[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True) if lines[start:end]]


def _unwrapped(lines: list[str]) -> str:
    # The hyphen stays: only a dictionary could tell "mini-mum" from "year-round".
    return " ".join("".join(line if _BROKEN_WORD.search(line[-2:]) else f"{line} " for line in lines).split())
