"""The pages of a PDF as one text, in which a sentence runs on past running heads, page numbers and footnotes."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median

from receipts_core.briefing.documents.layout import Block, Box, blocks_of
from receipts_core.briefing.documents.text import PAGE_BREAK

# The share of a page's height, at its top and at its foot, in which running heads stand.
_MARGIN = 0.11
_FOOTNOTE_TYPE = 0.9
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:(?:page|p\.)\s*)?(?:\d{1,4}|[ivx]{1,6})(?:\s*(?:of|/)\s*\d{1,4})?\W*")
_FINISHED = re.compile(r"[.!?:|][\"”’)]*(?:\[[^\]]{1,9}\])*$")
_LEADS_ON = re.compile(r"(?:[,-]|\b[a-z]+)$")

Page = tuple[list[Box], float]
"""Its lines, and its height."""


def text_of_pages(pages: Sequence[Page]) -> str:
    margins = [_in_margins(*page) for page in pages]
    repeats = Counter(wording for lines in margins for wording in {_wording(line) for line in lines})
    pieces: list[str] = []
    last: Block | None = None
    for number, ((lines, _), margin) in enumerate(zip(pages, margins, strict=True)):
        furniture = [line for line in margin if _PAGE_NUMBER.fullmatch(line.text) or _is_running(line, repeats)]
        dropped = set(map(id, furniture))
        # The first running head is kept, since it often says whose document this is.
        heads = [Block([line]) for line in furniture if not number and not _PAGE_NUMBER.fullmatch(line.text)]
        blocks = [*heads, *_in_order(blocks_of([line for line in lines if id(line) not in dropped]))]
        pieces.append(PAGE_BREAK if number else "")
        for at, block in enumerate(blocks):
            if last:
                pieces.append(("\n" if at else "") if _runs_on(last, block) else "\n\n")
            pieces.append((last := block).text)
    return "".join(pieces)


def _in_margins(lines: Sequence[Box], height: float) -> list[Box]:
    """Lines at the very top or foot that stand apart from the body."""
    near = [line for line in lines if line.bottom < _MARGIN * height or line.top > (1 - _MARGIN) * height]
    if not near:
        return []
    first, last = min(lines, key=lambda line: line.top), max(lines, key=lambda line: line.top)

    def stands_apart(line: Box) -> bool:
        gaps = (abs(other.top - line.top) for other in lines if not other.is_level_with(line))
        return min(gaps, default=height) > 1.6 * line.height

    def is_outermost(line: Box) -> bool:
        return min(abs(line.top - first.top), abs(line.top - last.top)) < 1.6 * line.height

    apart = [line for line in near if is_outermost(line) and (stands_apart(line) or not line.text.endswith("."))]
    # Three or more pieces at one height are a table's row.
    return [line for line in apart if sum(map(line.is_level_with, near)) < 3 or not _PAGE_NUMBER.fullmatch(line.text)]


def _wording(line: Box) -> str:
    """A line without the page number at either end, so that running heads can be compared."""
    return re.sub(r"(?i)^\d{1,4}\b|\b(?:page )?\d{1,4}(?: of \d+)?$", "", line.text).strip()


def _is_running(line: Box, repeats: Counter[str]) -> bool:
    return repeats[_wording(line)] > 1 and bool(re.search(r"[^\W\d]{3}", _wording(line)))


def _in_order(blocks: list[Block]) -> list[Block]:
    """A box, a table or a footnote that interrupts a sentence is moved ahead of the block where it begins."""
    sizes = [line.height for block in blocks for line in block.lines for _ in line.text.split()]
    small = _FOOTNOTE_TYPE * median(sizes) if sizes else 0
    ordered: list[Block] = []
    for at, block in enumerate(blocks):
        if ordered and _is_unfinished(open_block := ordered[-1]) and not _runs_on(open_block, block):
            later = blocks[at + 1 : at + 4]
            if block.lines[0].height < small <= open_block.lines[-1].height or any(
                _runs_on(open_block, b) for b in later
            ):
                ordered.insert(-1, block)
                continue
        ordered.append(block)
    return ordered


def _is_unfinished(block: Block) -> bool:
    return not _FINISHED.search(block.lines[-1].text[-30:]) and len(block.text.split()) > 3


def _runs_on(block: Block, following: Block) -> bool:
    end, start = block.lines[-1], following.lines[0]
    if following.is_table or not _is_unfinished(block) or abs(end.height - start.height) > end.height / 8:
        return False
    # In the middle of a page, only a small letter shows that the sentence goes on.
    turns = start.top < end.top - 10 * end.height
    return start.text[0].islower() or (turns and bool(_LEADS_ON.search(end.text[-30:])))
