"""Evidence from outside the Senate's record: a link, a quotation or a file."""

import base64

from pydantic import Field

from receipts_core.disk.files import MEGABYTE, fingerprint
from receipts_core.review.editor.addition import Addition
from receipts_core.trace.chain import Trace
from receipts_core.trace.events import SourceKept

LONGEST_TITLE, LONGEST_LINK, LONGEST_QUOTATION = 300, 2_000, 10_000
LARGEST_FILE = 20 * MEGABYTE
"""A budget office's estimate is under 5 MB. The file is stored in the database and sent in every receipt."""


class OutsideEvidence(Addition):
    KIND = "attachment"

    title: str = Field(min_length=1, max_length=LONGEST_TITLE)
    """Who said or published it, and when."""
    url: str | None = Field(default=None, max_length=LONGEST_LINK)
    quote: str = Field(default="", max_length=LONGEST_QUOTATION)
    file_name: str | None = None
    fingerprint: str
    is_reply: bool = False
    """Whether it is a reply from the senator's office, which is printed beside the counterargument."""

    @property
    def ref(self) -> str:
        """The id by which a rating lists this evidence."""
        return self.run_id

    @property
    def outcome(self) -> str:
        return self.title

    @property
    def fingerprinted(self) -> str:
        """Words for what the fingerprint covers. A linked page is never fetched."""
        return "the file" if self.file_name else "the quotation" if self.quote else "the address, not of the page"


def fingerprint_of(file: bytes | None, quote: str, url: str | None) -> str:
    return fingerprint(file if file is not None else quote or url or "")


def kept_file(evidence: OutsideEvidence, file: bytes) -> SourceKept:
    return SourceKept(
        stage=evidence.KIND,
        ref=evidence.run_id,
        label=evidence.file_name or "",
        fingerprint=evidence.fingerprint,
        content={"base64": base64.b64encode(file).decode()},
    )


def file_in(trace: Trace) -> bytes | None:
    kept = next(trace.events(SourceKept), None)
    return base64.b64decode(kept.content["base64"], validate=True) if kept else None
