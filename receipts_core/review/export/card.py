"""An image for social posts, and the alt text that says all that it shows."""

import io
import textwrap
from collections.abc import Sequence
from typing import NamedTuple, Self

import pypdfium2
from PIL.PngImagePlugin import PngInfo
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Frame, KeepInFrame

from receipts_core.english.sentences import sentences
from receipts_core.review.editor.rating import tone_of
from receipts_core.review.export.page import one_line
from receipts_core.review.export.story import COMPUTED, RATED, Story
from receipts_core.review.export.typesetting import ACCENT, BOLD, INK, SOFT, TONES, WARN, Typesetter, style

WIDTH, HEIGHT = 1200, 630
"""The size at which social sites show a picture whole."""
_MARGIN, _PANEL_WIDTH, _MARKS_HEIGHT = 56, 360, 64
_LONGEST_HEADLINE, _LONGEST_STATEMENT, _LONGEST_COUNTERARGUMENT, _LONGEST_BYLINE = 200, 190, 380, 130


class _CardText(NamedTuple):
    """The card's text. An image is shared without its story, so it has the warnings and counterargument too."""

    marks: str
    kind: str
    headline: str
    statement: str
    counterargument: str
    whose: str
    verdict: str
    byline: str
    computed: str

    @classmethod
    def of(cls, story: Story) -> Self:
        rating = story.rating
        against = _first_sentences(story.counterargument, _LONGEST_COUNTERARGUMENT)
        return cls(
            marks=" · ".join(story.short_marks),
            kind=_truncated(story.kind, _LONGEST_BYLINE),
            headline=_truncated(story.headline, _LONGEST_HEADLINE),
            statement=_truncated(story.statement or story.finding, _LONGEST_STATEMENT),
            counterargument=against and f"{story.counterargument_heading}: {against}",
            whose=RATED if rating else COMPUTED,
            verdict=rating.value if rating else story.outcome,
            byline=_truncated(rating.byline, _LONGEST_BYLINE) if rating else "",
            computed=f"{COMPUTED}: {story.outcome}" if rating else "",
        )


def _truncated(text: str, longest: int) -> str:
    text = one_line(text).strip()
    return text if len(text) <= longest else f"{textwrap.wrap(text[: 2 * longest], longest)[0]} …"


def _first_sentences(text: str, longest: int) -> str:
    """As many whole sentences as fit."""
    end = max((sentence.end for sentence in sentences(text) if sentence.end <= longest), default=len(text))
    return _truncated(text[:end], longest)


def alt_text(story: Story) -> str:
    words = _CardText.of(story)
    verdict = f"{words.whose}: {words.verdict}"
    parts = (words.marks, words.kind, words.headline, words.statement, verdict, words.byline, words.computed)
    said = filter(None, (*parts, words.counterargument))
    return " ".join(part if part.endswith((".", "?", "!", "…", ".”")) else f"{part}." for part in said)


def as_png(story: Story) -> bytes:
    """The image card as a PNG, with the alt text embedded as its description."""
    details = PngInfo()
    details.add_itxt("Description", alt_text(story))
    output = io.BytesIO()
    with pypdfium2.PdfDocument(_drawn(story)) as drawn:
        drawn[0].render(scale=1).to_pil().save(output, "PNG", pnginfo=details)
    return output.getvalue()


def _drawn(story: Story) -> bytes:
    words, plain, output = _CardText.of(story), Typesetter().plain, io.BytesIO()
    canvas = Canvas(output, pagesize=(WIDTH, HEIGHT))
    left, floor = WIDTH - _PANEL_WIDTH, _MARKS_HEIGHT if words.marks else 0

    def fill(colour: str, x: float, y: float, width: float, height: float) -> None:
        canvas.setFillColor(colour)
        canvas.rect(x, y, width, height, stroke=0, fill=1)

    def place(lines: Sequence[Flowable], x: float, y: float, width: float, height: float) -> None:
        fitted = KeepInFrame(width, height, list(lines), mode="shrink", fakeWidth=False)
        used = fitted.wrapOn(canvas, width, height)[1]
        Frame(x, y, width, height, 0, 0, 0, max(0, (height - used) / 2 - 1)).addFromList([fitted], canvas)

    text = [
        plain(words.kind, style(24, BOLD, ACCENT, spaceAfter=10)),
        plain(words.headline, style(48, BOLD, leading=55, spaceAfter=24)),
        plain(words.statement, style(28, colour=INK, spaceAfter=20)),
        plain(words.counterargument, style(22, colour=SOFT)),
    ]
    place(text, _MARGIN, floor + _MARGIN * 0.7, left - 2 * _MARGIN, HEIGHT - floor - _MARGIN * 1.4)
    fill(TONES[tone_of(story.rating.value)] if story.rating else INK, left, floor, _PANEL_WIDTH, HEIGHT - floor)
    verdict = [
        plain(words.whose, style(24, colour="#ffffff")),
        plain(words.verdict, style(50, BOLD, "#ffffff", leading=58, spaceAfter=14)),
        plain(words.byline, style(22, colour="#ffffff", spaceAfter=28)),
        plain(words.computed, style(19, colour="#ffffff")),
    ]
    place(verdict, left + 32, floor + _MARGIN, _PANEL_WIDTH - 56, HEIGHT - floor - 2 * _MARGIN)
    if words.marks:
        fill(WARN, 0, 0, WIDTH, floor)
        place([plain(words.marks, style(26, BOLD))], _MARGIN, 4, WIDTH - 2 * _MARGIN, floor - 4)
    canvas.save()
    return output.getvalue()
