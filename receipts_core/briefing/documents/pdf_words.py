"""The words that a PDF page shows, each with its place. Those that are struck out or cannot be seen are left out."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import Any

from pypdfium2 import raw

from receipts_core.briefing.documents.layout import Box

# In points. Nobody is meant to read smaller type.
_SMALLEST_TYPE = 2.0
# A picture over this share of the page may be a scan, whose text lies unseen on top of it.
_SCAN_SHARE = 0.5
# PDFium joins a word that was hyphenated at the end of a line, and leaves one of these marks in it.
_WORD = re.compile(r"[^\s\0\x02\ufffe]+[\x02\ufffe]?")
_STRUCK = (raw.FPDF_ANNOT_STRIKEOUT, raw.FPDF_ANNOT_REDACT)

Rectangle = tuple[float, float, float, float]
"""Left, bottom, right and top, as PDF has them: from the bottom of the page."""


class PageWords:
    def __init__(self, page: Any) -> None:
        self._page, self._text = page, page.get_textpage()
        self._edges: Rectangle = page.get_bbox()
        self._rectangle = raw.FS_RECTF()
        self.is_scan = False
        """Its text was recognised in a picture by some other program."""

    @cached_property
    def pictures(self) -> list[Rectangle]:
        return [_bounds(picture) for picture in self._page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]

    @cached_property
    def is_mostly_picture(self) -> bool:
        return sum(map(_area, self.pictures)) > _SCAN_SHARE * _area(self._edges)

    @cached_property
    def shapes(self) -> list[Rectangle]:
        return [_bounds(shape) for shape in self._page.get_objects([raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_SHADING])]

    def placed(self) -> list[tuple[str, Rectangle, int]]:
        """Each word, where it is, and how many degrees it is turned."""
        count, handle = self._text.count_chars(), self._text.raw
        text = self._text.get_text_range() if count > 0 else ""
        if len(text) != count:
            text = "".join(chr(min(raw.FPDFText_GetUnicode(handle, at), 0x10FFFF)) for at in range(count))
        looks: dict[int | None, tuple[int, str]] = {}
        found = []
        for word in _WORD.finditer(text):
            drawn = ctypes.cast(raw.FPDFText_GetTextObject(handle, word.start()), ctypes.c_void_p).value
            angle, ink = looks.get(drawn) or looks.setdefault(drawn, self._look(word.start()))
            for piece, place in self._pieces(word, upright=angle % 180 == 0):
                if self._is_seen(place, ink):
                    found.append((re.sub("[\x02\ufffe]", "-", piece), place, angle))
        return found

    def upright(self) -> tuple[list[Box], float]:
        """The words that run the way most do, as if the page were turned to read them; and its height, so turned.

        The others are stamps, watermarks and the labels of charts.
        """
        words = self.placed()
        [(angle, _)] = Counter(angle for _, _, angle in words).most_common(1) or [(0, 0)]
        page = _turned("", self._edges, angle)
        boxes = [_turned(text, place, angle) for text, place, turn in words if turn == angle]
        for box in boxes:
            box.top, box.bottom = box.top - page.top, box.bottom - page.top
        return boxes, page.height

    def _look(self, at: int) -> tuple[int, str]:
        handle, colour = self._text.raw, [ctypes.c_uint() for _ in range(4)]
        angle = round(math.degrees(raw.FPDFText_GetCharAngle(handle, at)) / 45) * 45 % 360
        mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(handle, at))
        known = raw.FPDFText_GetFillColor(handle, at, *colour)
        if mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or (known and not colour[3].value):
            return angle, "none"
        return angle, "white" if known and all(part.value > 245 for part in colour[:3]) else "dark"

    def _place(self, at: int) -> Rectangle:
        box = self._rectangle
        raw.FPDFText_GetLooseCharBox(self._text.raw, at, box)
        return box.left, box.bottom, box.right, box.top

    def _pieces(self, word: re.Match[str], upright: bool) -> Iterator[tuple[str, Rectangle]]:
        """Cuts a word where its type rises, as at a footnote mark, and a figure where a stroke through it ends."""
        first, last = self._place(word.start()), self._place(word.end() - 1)
        even = abs(first[1] - last[1]) < 0.5 and self._is_struck(first) == self._is_struck(last)
        if not upright or (even and (word[0].isalpha() or len(word[0]) < 3 or not re.search(r"\d", word[0]))):
            yield word[0], _around(first, last)
            return
        letters = [(word.string[at], self._place(at)) for at in range(*word.span())]
        height = max(place[3] - place[1] for _, place in letters) or 1

        def kind(letter: tuple[str, Rectangle]) -> tuple[int, bool]:
            return round(4 * (letter[1][1] - first[1]) / height), self._is_struck(letter[1])

        for _, group in groupby(letters, key=kind):
            run = list(group)
            yield "".join(letter for letter, _ in run), _around(run[0][1], run[-1][1])

    def _is_seen(self, place: Rectangle, ink: str) -> bool:
        if ink == "none":
            self.is_scan |= self.is_mostly_picture
            return self.is_mostly_picture
        if ink == "white" and not any(_holds(ground, place) for ground in (*self.shapes, *self.pictures)):
            return False
        legible = max(place[3] - place[1], place[2] - place[0] if place[3] == place[1] else 0) > _SMALLEST_TYPE
        return legible and _holds(self._edges, place) and not self._is_struck(place)

    def _is_struck(self, place: Rectangle) -> bool:
        if not self._strokes:
            return False
        left, bottom, right, top = place
        low, high, middle = bottom + 0.3 * (top - bottom), bottom + 0.7 * (top - bottom), (left + right) / 2
        near = (stroke for level in range(int(low), int(high) + 1) for stroke in self._strokes.get(level, ()))
        return any(start < middle < end and low < level < high for start, end, level in near)

    @cached_property
    def _strokes(self) -> dict[int, list[tuple[float, float, float]]]:
        """Level lines, and reviewers' strike-outs, by their height on the page."""
        thin = [shape for shape in self.shapes if shape[3] - shape[1] < 3 < shape[2] - shape[0]]
        strokes: dict[int, list[tuple[float, float, float]]] = {}
        for left, bottom, right, top in (*thin, *self._marked_out()):
            strokes.setdefault(int((bottom + top) / 2), []).append((left, right, (bottom + top) / 2))
        return strokes

    def _marked_out(self) -> Iterator[Rectangle]:
        for number in range(raw.FPDFPage_GetAnnotCount(self._page)):
            note, corners, box = raw.FPDFPage_GetAnnot(self._page, number), raw.FS_QUADPOINTSF(), raw.FS_RECTF()
            if raw.FPDFAnnot_GetSubtype(note) in _STRUCK:
                lines = raw.FPDFAnnot_CountAttachmentPoints(note)
                for line in range(lines):
                    raw.FPDFAnnot_GetAttachmentPoints(note, line, corners)
                    xs, ys = ([getattr(corners, f"{axis}{n}") for n in range(1, 5)] for axis in "xy")
                    yield min(xs), min(ys), max(xs), max(ys)
                if not lines and raw.FPDFAnnot_GetRect(note, box):
                    yield box.left, box.bottom, box.right, box.top
            raw.FPDFPage_CloseAnnot(note)


def _bounds(drawn: Any) -> Rectangle:
    """Where an object is on the page, even if it is drawn within a form."""
    bounds: Rectangle = drawn.get_bounds()
    while drawn := drawn.container:
        bounds = drawn.get_matrix().on_rect(*bounds)
    return bounds


def _turned(text: str, place: Rectangle, angle: int) -> Box:
    left, bottom, right, top = place
    sides = {90: (-top, -right, -bottom, -left), 180: (-right, bottom, -left, top), 270: (bottom, left, top, right)}
    return Box(text, *sides.get(angle, (left, -top, right, -bottom)))


def _around(first: Rectangle, last: Rectangle) -> Rectangle:
    return min(first[0], last[0]), min(first[1], last[1]), max(first[2], last[2]), max(first[3], last[3])


def _holds(outer: Rectangle, inner: Rectangle) -> bool:
    return outer[0] <= (inner[0] + inner[2]) / 2 <= outer[2] and outer[1] <= (inner[1] + inner[3]) / 2 <= outer[3]


def _area(rectangle: Rectangle) -> float:
    return (rectangle[2] - rectangle[0]) * (rectangle[3] - rectangle[1])
