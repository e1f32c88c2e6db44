"""Which extension gives which export."""

import re
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from anyascii import anyascii

from receipts_core.disk.files import replacing
from receipts_core.errors import InputError
from receipts_core.review.export.page import Page
from receipts_core.review.export.story import story_from
from receipts_core.trace.events import RunStarted

RECEIPT = ".receipt"
CLAIM_REVIEW = ".jsonld"
IMAGE_CARD = ".png"
_WORDS_IN_A_NAME, _LONGEST_NAME = 10, 80


class Format(NamedTuple):
    name: str
    module: str
    """The module to import on first use, since the PDF and Word libraries are slow to load."""
    function: str

    @property
    def for_programs(self) -> bool:
        """Whether this is a data format, which is rendered from the `Page` and not from the `Story`."""
        return self.module == "data"


FORMATS = {
    ".pdf": Format("PDF", "pdf", "as_pdf"),
    ".html": Format("Web page", "html", "as_html"),
    ".docx": Format("Word document", "word", "as_docx"),
    ".md": Format("Markdown", "text", "as_markdown"),
    ".txt": Format("Text with citations", "text", "as_text"),
    IMAGE_CARD: Format("Image card", "card", "as_png"),
    ".json": Format("JSON", "data", "as_json"),
    CLAIM_REVIEW: Format("ClaimReview", "data", "as_claim_review"),
}


def write_page(page: Page, path: Path, *, appendix: bool = False) -> None:
    chosen = FORMATS.get(path.suffix.lower())
    if chosen is None:
        raise InputError(f"End the file's name with one of {', '.join([RECEIPT, *FORMATS])}.")
    render = getattr(import_module(f"{__package__}.{chosen.module}"), chosen.function)
    content: str | bytes = render(page if chosen.for_programs else story_from(page, appendix=appendix))
    with replacing(path) as scratch:
        scratch.write_bytes(content.encode() if isinstance(content, str) else content)


def file_name(opening: RunStarted, suffix: str) -> str:
    """A name to suggest, such as "josh-hawley-i-will-not-cut-medicaid.pdf"."""
    words = re.findall(r"[a-z0-9]+", anyascii(f"{opening.subject} {opening.question[:200]}").lower())
    return ("-".join(words[:_WORDS_IN_A_NAME])[:_LONGEST_NAME] or opening.run_id) + suffix
