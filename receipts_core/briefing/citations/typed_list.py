"""Finds the entries of a reference list in text, however it is numbered and wrapped."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from receipts_core.briefing.citations import tuning
from receipts_core.briefing.citations.names import PARTICLES
from receipts_core.briefing.citations.spelling import find_doi
from receipts_core.briefing.citations.styles import UNDATED, YEAR
from receipts_core.errors import InputError

_MARKS = r"[#*_\s]{0,12}(?:[\dIVX]{1,4}\.?\s{1,8})?"
_HEADING = re.compile(
    rf"{_MARKS}(?:references?(?: list| cited)?|(?:select(?:ed)? )?bibliography|(?:works|literature) cited|sources)"
    r"[*_:\s]*",
    re.IGNORECASE,
)
_NEXT_SECTION = re.compile(
    rf"{_MARKS}(?:appendix\b[^,]{{0,60}}|appendices|acknowledge?ments?|about the authors?)[*_:\s]*",
    re.IGNORECASE,
)
_PAGE_NUMBER_OR_RULE = re.compile(r"\s*(?:(?:page )?\d{1,3}(?: of \d+)?|[-=_*]{3,}|#+ .*)\s*", re.IGNORECASE)
_NUMBER = re.compile(r"\s*(?:\[\^?(\d{1,4})\]:?|\((\d{1,3})\)|(\d{1,4})(?:[.)](?!\d)|\t))\s*")
_BULLET = re.compile(r"\s*(?:[•▪◦·]\s*|[-*–]\s+)")
_DATED = re.compile(rf"\b{YEAR}[a-z]?\b|{UNDATED}|\b10\.\d{{4,9}}/")
_ENDED = re.compile(r"(?:(?<!\b[A-Z])(?<!\bpp)(?<!\bvol)(?<!\bno)\.[”\"*]?|[\d)\]]|(?:https?://|doi:)\S+)$")
_WORD = r"[^\W\da-z_][\w'’-]*"
_DITTO = r"[-—–_]{2,}|—"
_SURNAME = rf"(?:(?:{PARTICLES}) |[dl]['’])*{_WORD}(?: {_WORD}){{0,2}}"
_OPENINGS = (
    rf"{_SURNAME}, {_WORD}(?:[.,]| [A-Z]\.| {_WORD}[.,]| \()",  # Okafor, A.
    rf"{_SURNAME} [A-Z]{{1,3}}[,.] ",  # Okafor AB,
    rf"(?:[A-Z]\.[ -]?)+{_WORD}",  # A. Okafor
    rf"[^\W\da-z_][^\d()]{{1,90}}(?:\((?:{YEAR}|{UNDATED})[^()]*\)[.,]? \S|\. {YEAR}\. \S|\. [“\"])",  # Anyone (2020).
    rf"(?:{_DITTO})[.,]",
)
_OPENING = re.compile(rf"\**(?:{'|'.join(_OPENINGS)})")
_LINK_ALONE = re.compile(r"(?:https?://|doi: ?|10\.\d{4,9}/)\S+", re.IGNORECASE)


def split_entries(text: str, most: int) -> list[str]:
    """Each reference as one line. Of a whole document, only the part under a heading such as "References" is read."""
    lines = _reference_section(re.sub(r"\n{3,}", "\n\n", text).splitlines())
    if len(lines) > most * tuning.LINES_PER_ENTRY:
        raise InputError(f"{len(lines):,} lines are too many for a list of references; check it in parts.")
    # "These are my sources:" introduces a list and is no entry of it.
    if (first := next(filter(None, lines), "")).endswith(":") and not (_DATED.search(first) or _OPENING.match(first)):
        lines.remove(first)
    entries = _split_by_marks(lines) or _split_by_indents(lines) or _split_by_wording(lines)
    return _with_dittos_filled([joined for entry in entries if (joined := _unwrap(entry))])


def _reference_section(lines: list[str]) -> list[str]:
    headings = [place for place, line in enumerate(lines) if _HEADING.fullmatch(line)]
    # The first such heading may be in the table of contents, and later ones may be running heads.
    dated = (
        start
        for start, end in pairwise(headings)
        if any(map(_DATED.search, lines[start + 1 : min(end, start + 1 + tuning.LINES_TO_A_DATE)]))
    )
    if headings:
        lines = list(takewhile(lambda line: not _NEXT_SECTION.fullmatch(line), lines[next(dated, headings[-1]) + 1 :]))
    return [
        line.rstrip() for line in lines if not _PAGE_NUMBER_OR_RULE.fullmatch(line) and not _HEADING.fullmatch(line)
    ]


def _split_by_marks(lines: Sequence[str]) -> list[list[str]]:
    """The entries of a numbered or bulleted list, or none if it is not one."""
    entries: list[list[str]] = []
    preamble: list[str] = []
    last: int | None = None
    for line in lines:
        mark = _NUMBER.match(line)
        number = int(mark.group(mark.lastindex or 0)) if mark else 0
        if mark and (number < 1000 if last is None else number == 1 or 0 < number - last <= tuning.NUMBERING_GAP):
            entries.append([line[mark.end() :]])
            last = number
        elif last is None and (bullet := _BULLET.match(line)):
            entries.append([line[bullet.end() :]])
        else:
            (entries[-1] if entries else preamble).append(line)
    # A reference before the first mark shows that the mark was only the start of a wrapped line.
    dated = sum(bool(_DATED.search(line)) for line in preamble)
    return [] if dated and len(entries) <= 2 * dated else entries


def _split_by_indents(lines: Sequence[str]) -> list[list[str]]:
    """The entries of a list whose wrapped lines are indented, or none if it is not one."""
    indents = [(len(line) - len(line.lstrip()), line) for line in lines if line]
    entries: list[list[str]] = []
    for indent, line in indents:
        if not entries or indent <= indents[0][0]:
            entries.append([])
        entries[-1].append(line)
    wrapped = [line.strip() for entry in entries for line in entry[1:]]
    # A stray space before a whole reference is not an indent.
    return entries if any(not (_OPENING.match(line) and _is_whole(line)) for line in wrapped) else []


def _is_whole(text: str) -> bool:
    """Whether the text has a date and ends as a reference does."""
    return bool(_DATED.search(text) and _ENDED.search(text[-300:]))


def _split_by_wording(lines: Sequence[str]) -> list[list[str]]:
    """The entries of a list with no numbers or indents, by where one seems to end and an author's name to begin."""
    filled = [line.strip() for line in lines if line]
    whole = sum(_is_whole(line) and not line[0].islower() for line in filled if not _LINK_ALONE.fullmatch(line))
    one_a_line = whole >= tuning.WHOLE_LINES * sum(not _LINK_ALONE.fullmatch(line) for line in filled)
    entries: list[list[str]] = []
    after_gap = False
    for line in map(str.strip, lines):
        if line and (not entries or _starts_entry(line, entries[-1], after_gap, one_a_line)):
            entries.append([line])
        elif line:
            entries[-1].append(line)
        after_gap = not line
    return entries


def _starts_entry(line: str, entry: Sequence[str], after_gap: bool, one_a_line: bool) -> bool:
    so_far = " ".join(entry)
    if _LINK_ALONE.fullmatch(line):
        return bool(find_doi(so_far) and find_doi(line))
    opens, ended = _OPENING.match(line), _ENDED.search(entry[-1][-300:])
    if len(so_far) > tuning.LONGEST_REFERENCE:
        return True
    if one_a_line or after_gap:
        return bool(opens or (ended and not line[0].islower()))
    return bool(opens and ended and _DATED.search(so_far))


def _unwrap(lines: Sequence[str]) -> str:
    joined: list[str] = []
    for first, *rest in filter(None, map(str.split, lines)):
        if joined and _breaks_a_word(joined[-1][-300:], first, alone=not rest):
            first = joined.pop() + first
        joined += [first, *rest]
    return " ".join(joined)


def _breaks_a_word(last_word: str, next_word: str, *, alone: bool) -> bool:
    """Whether a line broke inside a link or at a hyphen, so that no space belongs there."""
    if re.search(r"https?:|\b10\.\d{4}", last_word) and not next_word.startswith(("http", "doi:")):
        return last_word[-1] in "/-_" or (alone and not next_word[0].isupper())
    return bool(re.search(r"\w[-–]$", last_word))


def _with_dittos_filled(entries: list[str]) -> list[str]:
    """Write out the authors where, as in MLA and Chicago style, dashes stand for those of the entry above."""
    for place in range(1, len(entries)):
        ditto = re.match(rf"(?:{_DITTO})[.,]? ", entries[place])
        authors = re.match(rf".+?(?:\w\w\. |\. (?=[“\"(]|{YEAR}))", entries[place - 1])
        if ditto and authors:
            entries[place] = authors.group() + entries[place][ditto.end() :]
    return entries
