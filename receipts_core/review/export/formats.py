"""Which extension gives which export."""

from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from receipts_core.errors import InputError
from receipts_core.files import replacing
from receipts_core.review.export.page import Page

RECEIPT = ".receipt"
CLAIM_REVIEW = ".jsonld"


class Format(NamedTuple):
    name: str
    module: str
    """Imported on use: the PDF and Word libraries are slow to load."""
    function: str


FORMATS = {
    ".html": Format("Web page", "html", "as_html"),
    ".pdf": Format("PDF", "pdf", "as_pdf"),
    ".docx": Format("Word document", "word", "as_docx"),
    ".md": Format("Markdown", "text", "as_markdown"),
    ".txt": Format("Text with citations", "text", "as_text"),
    ".json": Format("JSON", "data", "as_json"),
    CLAIM_REVIEW: Format("ClaimReview", "data", "as_claim_review"),
}


def write_page(page: Page, path: Path) -> None:
    chosen = FORMATS.get(path.suffix.lower())
    if chosen is None:
        raise InputError(f"End the file's name with one of {', '.join([RECEIPT, *FORMATS])}.")
    content: str | bytes = getattr(import_module(f"{__package__}.{chosen.module}"), chosen.function)(page)
    with replacing(path) as scratch:
        scratch.write_bytes(content.encode() if isinstance(content, str) else content)
