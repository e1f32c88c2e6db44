"""Gathering the files that a report is checked against."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from receipts_core.briefing import tuning
from receipts_core.briefing.claims import Draft, extract_claims
from receipts_core.briefing.documents import FORMATS, Document, read_document
from receipts_core.briefing.documents.text import KINDS
from receipts_core.errors import InputError
from receipts_core.frozen import Frozen


class Skipped(Frozen):
    """A file or a page that was offered as a source and not used."""

    title: str
    reason: str


def gather(given: Sequence[Path | Document]) -> list[Document | Skipped]:
    """Reads each file, and the files of each folder.

    A file that is named outright must be readable. In a folder, one bad file does not stop the rest.
    """
    opened: list[Document | Skipped] = []
    size = 0
    for item in given:
        for found in _folder(item) if isinstance(item, Path) and item.is_dir() else [_named(item)]:
            opened.append(found)
            size += len(found.text) if isinstance(found, Document) else 0
            if size > tuning.MOST_SOURCE_TEXT or len(opened) > tuning.MOST_FILES:
                raise InputError(
                    f"The sources pass the limit of {tuning.MOST_FILES:,} files or {tuning.MOST_SOURCE_TEXT:,} "
                    "characters; choose fewer."
                )
    return opened


def _named(item: Path | Document) -> Document:
    return read_document(item) if isinstance(item, Path) else item


def _folder(folder: Path) -> Iterator[Document | Skipped]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        # "~$" marks the lock file that Word leaves beside an open document.
        for path in sorted(Path(parent, name) for name in names if not name.startswith((".", "~$"))):
            title = path.relative_to(folder).as_posix()
            if path.suffix.lower() not in FORMATS or not path.is_file():
                yield Skipped(title=title, reason=f"It is not a {KINDS} file.")
                continue
            try:
                yield replace(read_document(path), name=title)
            except InputError as error:
                yield Skipped(title=title, reason=str(error))


def is_the_report(document: Document, draft: Draft) -> bool:
    """Whether a source is the report itself, or a copy of it in another format or on the web."""
    if document.fingerprint == draft.fingerprint:
        return True
    if len(draft.text) < tuning.COPY_SHARE * len(document.text):
        return False
    letters = _letters(document.text)
    if not (draft.claims and all(_letters(claim.text) in letters for claim in draft.claims)):
        return False
    return len(draft.claims) >= tuning.COPY_SHARE * len(extract_claims(document).claims)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()
