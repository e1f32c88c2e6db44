"""A quote in its place in the source's own file, for as long as that very file is where it was checked."""

import re
from contextlib import closing, suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from receipts_core.briefing.documents import ocr, read_document
from receipts_core.briefing.documents.pdf import opened
from receipts_core.briefing.documents.pdf_words import PageWords
from receipts_core.briefing.documents.text import FILE_LIMIT
from receipts_core.disk.files import fingerprint, read_bytes
from receipts_core.errors import InputError

# Characters on each side of a quote: some thirty pages, which a text box shows at once.
_CONTEXT = 100_000

Mark = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


@dataclass(frozen=True)
class PagePicture:
    width: int
    height: int
    rgb: bytes
    marks: list[Mark]
    sides: tuple[int, int]
    """Where the page's text begins and ends, from left to right."""


def page_picture(origin: str, sha256: str, number: int, quote: str, pixels: int) -> PagePicture | None:
    """A picture of the quote's page, with the quote's place on it. `pixels` is the length of its longer side."""
    if not (data := _unchanged(origin, sha256)):
        return None
    with suppress(InputError), opened(data, origin) as pdf, closing(pdf[number - 1]) as page:
        scale = pixels / max(page.get_size())
        bitmap = page.render(scale=scale, rev_byteorder=True)
        words, to_bitmap = PageWords(page).placed(), bitmap.get_posconv(page).to_bitmap
        places = []
        for _, (left, bottom, right, top), _ in words:
            xs, ys = zip(to_bitmap(left, top), to_bitmap(right, bottom), strict=True)
            places.append((min(xs), min(ys), max(xs), max(ys)))
        marks = [places[at] for at in _matching([text for text, _, _ in words], quote)]
        sides = (min(p[0] for p in places), max(p[2] for p in places)) if marks else (0, bitmap.width)
        rgb = bitmap.to_numpy()[:, :, :3].tobytes()
        return PagePicture(bitmap.width, bitmap.height, rgb, marks or _recognised(page, quote, scale), sides)
    return None


def text_around(origin: str, sha256: str, start: int, quote: str) -> tuple[str, str] | None:
    """The source's text before the quote and after it."""
    with suppress(InputError):
        text = read_document(Path(origin)).text if _unchanged(origin, sha256) else ""
        if (at := start if text.startswith(quote, start) else text.find(quote)) >= 0:
            return text[max(0, at - _CONTEXT) : at], text[at + len(quote) :][:_CONTEXT]
    return None


def _unchanged(origin: str, sha256: str) -> bytes:
    # The path may come from someone else's receipt, and Windows signs in to any server that a path names.
    with suppress(InputError, OSError, ValueError):
        if not re.match(r"[\\/]{2}", origin) and Path(origin).is_file():
            data = read_bytes(Path(origin), FILE_LIMIT)
            return data if fingerprint(data) == sha256 else b""
    return b""


def _recognised(page: Any, quote: str, scale: float) -> list[Mark]:
    """The lines of a scanned page, which are marked whole since OCR gives no places for words."""
    words = [(word, line) for line in ocr.read_page(page) for word in line.text.split()]
    lines = (words[at][1] for at in _matching([word for word, _ in words], quote))
    return sorted(
        {(int(b.left * scale), int(b.top * scale), int(b.right * scale), int(b.bottom * scale)) for b in lines}
    )


def _matching(words: list[str], quote: str) -> list[int]:
    """Which of the page's words are the quote's. Those of another column may come between them."""
    on_page, wanted = ([re.sub(r"\W", "", word) for word in text] for text in (words, quote.replace("|", " ").split()))
    runs = SequenceMatcher(None, on_page, wanted, autojunk=False).get_matching_blocks()
    return [at for run in runs if run.size >= min(2, len(wanted)) for at in range(run.a, run.a + run.size)]
