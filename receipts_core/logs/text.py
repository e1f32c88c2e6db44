"""A log's lines, as written and as a terminal would have shown them, quick to search at any size."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from receipts_core.disk.files import decode
from receipts_core.logs import tuning

GAP = " […] "

_COLOUR = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|\][^\x07\x1b\n]{0,500}(?:\x07|\x1b\\)|\([A-Z])")
_CI_MARKER = re.compile(r"travis_(?:time|fold):(?:start|end):[\w.:=,-]*|section_(?:start|end):\d+:[\w.\[\]=,-]*")
_CLOCK = r"\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?"
_MOMENT = rf"(?:\d{{4}}-\d\d-\d\d[T ])?{_CLOCK}"
_TIMESTAMP = re.compile(rf"\n\ufeff?(?:\[{_MOMENT}\]|{_MOMENT}(?: \d\d[OE]\+?)?(?= |\n))[ ]?")
# `gh run view --log` sets the job's and the step's name before each line.
JOB_COLUMNS = re.compile(rf"\n([^\t\n]{{1,200}})\t[^\t\n]{{1,200}}\t(?=\ufeff?{_MOMENT})")


class Line(NamedTuple):
    row: int
    """Counted from 1."""
    text: str


def _as_shown(written: str) -> str:
    text = "\n" + _CI_MARKER.sub("", written) if "travis_" in written or "section_" in written else "\n" + written
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    # A log that was copied from a web page has no-break spaces.
    text = text.replace("\r\n", "\n").replace("\xa0", " ")
    if JOB_COLUMNS.match(text):
        text = JOB_COLUMNS.sub("\n", text)
    text = _TIMESTAMP.sub("\n", text)[1:]
    if "\r" in text:
        # A progress bar redraws its line, and only the last drawing stays.
        text = "\n".join(line.rstrip("\r ").rpartition("\r")[2] for line in text.split("\n"))
    return text


def _whole_characters(cut: bytes) -> bytes:
    return cut.decode("utf-8", "ignore").encode()


class Text:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._spans: list[tuple[int, int]] = []
        self._first_rows: list[int] = []
        self._shown: list[bytes] = []
        self.rows = 0
        self.overlong = 0
        """How many lines were so long that only their start and end were kept."""
        start, size = 0, len(data) - data.endswith(b"\n")
        while start <= size:
            end = data.find(b"\n", start + tuning.BLOCK_BYTES, size)
            end = size if end < 0 else end
            self._spans.append((start, end))
            self._first_rows.append(self.rows + 1)
            written = self._written(start, end)
            self._shown.append(_as_shown(written).encode())
            self.overlong += end - self._last_line(start, end) > tuning.BLOCK_BYTES
            self.rows += written.count("\n") + 1
            start = end + 1
        shown = self._shown
        self._block = lru_cache(maxsize=8)(lambda index: shown[index].decode().split("\n"))

    def _last_line(self, start: int, end: int) -> int:
        return max(start, self._data.rfind(b"\n", start, end) + 1)

    def _written(self, start: int, end: int) -> str:
        data, last, half = self._data, self._last_line(start, end), tuning.BLOCK_BYTES // 2
        if end - last > tuning.BLOCK_BYTES:
            ends = _whole_characters(data[last : last + half]), _whole_characters(data[end - half : end])
            block = data[start:last] + GAP.encode().join(ends)
        else:
            block = data[start:end]
        # The line feed keeps the first bytes of a block from being taken for a byte-order mark.
        return block.decode() if block.isascii() else decode(b"\n" + block, "The log")[1:]

    def _index(self, row: int) -> int:
        return bisect_right(self._first_rows, row) - 1

    def shown(self, row: int) -> str:
        index = self._index(row)
        return self._block(index)[row - self._first_rows[index]]

    def quotes(self, rows: Sequence[int]) -> dict[int, str]:
        """Each line as it was written, less its colour codes."""
        quotes: dict[int, str] = {}
        held, lines = -1, [""]
        for row in sorted(rows):
            if (index := self._index(row)) != held:
                held, lines = index, self._written(*self._spans[index]).split("\n")
            quotes[row] = _COLOUR.sub("", lines[row - self._first_rows[index]]).rstrip("\r")
        return quotes

    def blocks(self) -> Iterator[tuple[int, str]]:
        """The text as shown, in runs of whole lines, each with its first row."""
        return ((row, block.decode()) for row, block in zip(self._first_rows, self._shown, strict=True))

    def backwards(self, first: int, last: int, cues: Sequence[str] = ()) -> Iterator[Line]:
        """The lines from `last` up to `first` that are not blank and, given cues, that hold one.

        A cue may start with a line feed to mean the start of a line. Looking for plain strings in whole blocks is
        what lets the slower rules see only a handful of a million lines.
        """
        if first > last:
            return
        for index in range(self._index(last), self._index(first) - 1, -1):
            base = self._first_rows[index]
            skipped = max(first - base, 0)
            lines = self._block(index)[skipped : last - base + 1]
            joined = "\n" + "\n".join(lines)
            present = [cue for cue in cues if cue in joined]
            if cues and not present:
                continue
            wanted = _any_of(tuple(present)).search
            for offset in range(len(lines) - 1, -1, -1):
                if wanted(lines[offset]):
                    yield Line(base + skipped + offset, lines[offset][: tuning.LONGEST_READ_LINE].rstrip())


@lru_cache(maxsize=256)
def _any_of(cues: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(re.escape(cue).replace("\\\n", "^") for cue in cues) or r"\S")
