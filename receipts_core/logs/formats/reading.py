"""From a file's bytes to a record, whatever its kind."""

import codecs
import re

from receipts_core.errors import InputError
from receipts_core.files import MEGABYTE
from receipts_core.logs import tuning
from receipts_core.logs.formats.hiding import Hide, without_keys
from receipts_core.logs.formats.junit import read_junit
from receipts_core.logs.formats.terminal import read_terminal
from receipts_core.logs.formats.transcripts import looks_like_transcript, read_transcript
from receipts_core.logs.record import Record

_HEAD = 8_000
_JUNIT = re.compile(rb"\s*(?:<\?xml[^>]*>\s*|<!--(?:(?!-->).)*-->\s*|<!DOCTYPE[^<]*(?:<![^<]*)*)*+<testsuites?\b", re.S)
_PACKED = (b"PK\x03\x04", b"\x1f\x8b")


def read_record(data: bytes, name: str, hide: Hide | None = None) -> Record:
    if data.startswith(_PACKED):
        raise InputError(f"{name} is an archive; unpack it and give the log of one job.")
    data = _without_byte_order_mark(data, name)
    if hide:
        data = without_keys(data, hide)
    head = data[:_HEAD]
    if head.startswith(b"%PDF") or head.count(0) > len(head) // 20:
        raise InputError(f"{name} is not a text file; give the log itself, saved as UTF-8.")
    if not data or data.isspace():
        raise InputError(f"{name} is empty.")
    if _JUNIT.match(head):
        return read_junit(_small_enough(data, name), name)
    if looks_like_transcript(head) and (transcript := read_transcript(_small_enough(data, name), name)):
        return transcript
    if b"\n" not in data and re.search(rb"(?:^|\r)\$ ", head):
        # Lines that end in a bare carriage return would otherwise read as one progress bar.
        data = data.replace(b"\r", b"\n")
    return read_terminal(data, name)


def _without_byte_order_mark(data: bytes, name: str) -> bytes:
    """PowerShell's UTF-16 becomes UTF-8, a piece at a time so that the whole is never held as one wide string."""
    from bs4.dammit import EncodingDetector

    rest, encoding = EncodingDetector.strip_byte_order_mark(data[:_HEAD])
    if encoding is None:
        return data
    start = len(data[:_HEAD]) - len(rest)
    if encoding == "utf-8":
        return data[start:]
    pieces = (data[at : at + MEGABYTE] for at in range(start, len(data), MEGABYTE))
    try:
        return b"".join(piece.encode() for piece in codecs.iterdecode(pieces, encoding))
    except UnicodeError as error:
        raise InputError(f"{name} is damaged or cut off in the middle of a character; copy it again.") from error


def _small_enough(data: bytes, name: str) -> bytes:
    if len(data) > tuning.LARGEST_STRUCTURED:
        limit = tuning.LARGEST_STRUCTURED // MEGABYTE
        raise InputError(f"{name} is larger than the limit of {limit} MB for a transcript or a JUnit report.")
    return data
