"""PDF files, page by page. A page that is only a picture is read by OCR, or else named as unread."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import pypdfium2 as pdfium

from receipts_core.briefing.documents import ocr
from receipts_core.briefing.documents.layout import lines_of
from receipts_core.briefing.documents.pages import Page, text_of_pages
from receipts_core.briefing.documents.pdf_words import PageWords
from receipts_core.briefing.documents.text import TEXT_LIMIT, Content
from receipts_core.errors import InputError

MOST_SCANNED_PAGES = 100
"""Of one file. Each takes a few seconds."""
# A scan may carry a typed stamp or page number. Letters drawn as outlines make more shapes than any ruled page.
_STAMP_WORDS = 25
_OUTLINED_TEXT = 200

# PDFium is not safe on two threads at once.
_PDFIUM = threading.Lock()


@contextmanager
def opened(data: bytes, name: str) -> Iterator[Any]:
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as pdf:
            yield pdf
    except pdfium.PdfiumError as error:
        locked = error.err_code == pdfium.raw.FPDF_ERR_PASSWORD
        fault = "is locked with a password; save an unlocked copy" if locked else "is damaged or is not a PDF"
        raise InputError(f"{name} {fault}.") from error


def read_pdf(data: bytes, name: str) -> Content:
    pages: list[Page] = []
    scanned: list[int] = []
    unread: list[int] = []
    size = recognised = 0
    with opened(data, name) as pdf:
        for number, page in enumerate(pdf, start=1):
            with closing(page):
                found = PageWords(page)
                words, height = found.upright()
                if _is_a_picture(found, len(words)):
                    recognised += 1
                    seen = ocr.read_page(page) if recognised <= MOST_SCANNED_PAGES else []
                    is_read = sum(len(line.text) for line in seen) > sum(len(word.text) + 1 for word in words)
                    (scanned if is_read else unread).append(number)
                    words, height = (seen, page.get_height()) if is_read else (words, height)
                elif found.is_scan:
                    scanned.append(number)
            pages.append((lines_of(words), height))
            if (size := size + sum(len(word.text) for word in words)) > TEXT_LIMIT:
                break
    if not size:
        remedy = "No words could be made out in it." if ocr.is_installed() else ocr.HOW_TO_INSTALL
        raise InputError(f"{name} has no text: it looks like a scan. {remedy}")
    return Content(text_of_pages(pages), tuple(scanned), tuple(unread))


def _is_a_picture(page: PageWords, words: int) -> bool:
    if words > _STAMP_WORDS or page.is_scan:
        return False
    # A page number alone does not make a page of text.
    return page.is_mostly_picture or (words < 5 and (bool(page.pictures) or len(page.shapes) > _OUTLINED_TEXT))
