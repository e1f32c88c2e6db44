"""From a file's bytes to a record, whatever its kind."""

import codecs
import re
from dataclasses import replace

from receipts_core.disk.files import MEGABYTE
from receipts_core.errors import InputError
from receipts_core.logs import tuning
from receipts_core.logs.commands import Command
from receipts_core.logs.formats.redaction import Hide, without_keys
from receipts_core.logs.formats.terminal import read_terminal
from receipts_core.logs.formats.transcripts import read_transcript
from receipts_core.logs.formats.xml_reports import DIALECTS, read_xml_report
from receipts_core.logs.record import Flaw, Record, Step

_HEAD = 8_000
_ARCHIVES = (b"PK\x03\x04", b"\x1f\x8b")
_XML_ROOT = re.compile(
    rb"\s*(?P<prolog>(?:<\?[^>]*>\s*|<!--(?:(?!-->).)*-->\s*|<!(?i:DOCTYPE)[^<]*(?:<![^<]*)*)*+)<(?P<root>[A-Za-z][\w:.-]*)",
    re.S,
)
# JSON under a code fence or a comment must not pass for a terminal log, where the agent's claims would be evidence.
_OPENS_JSON = re.compile(rb'\s*+(?:(?:```|//|#).*\s++)*+(?:\[\s*)?\{\s*"')
_LOG_ENTRY = re.compile(rb'"(?:level|lvl|levelname|log\.level|severity|priority)"\s*:|"(?:msg|message)"\s*:\s*"', re.I)
_CONVERSATION_FIELD = re.compile(
    rb'"(?:role|speaker|author|assistant|agent|agent_message|content|text|say|tool\w*|messages|session_?[iI]d|history)"'
)
_USER_SPEAKS = re.compile(r"^[#*_> ]*(?:User|USER|Human|You)\b[*_]*(?::|\s*$)|^user$", re.M)
_AGENT_SPEAKS = re.compile(
    r"^[#*_> ]*(?:Assistant|ASSISTANT|Agent|AI|Claude|Gemini|ChatGPT|(?:GitHub )?Copilot|Cursor|Codex)\b"
    r"[*_]*(?::|\s*$)",
    re.M,
)
_AGENT_BANNER = re.compile(r"\A\s*(?:\[.*\] )?OpenAI Codex v|^# aider chat started|^[⏺●] (?:Bash|Read|Update)\(", re.M)
# In UTF-16 every other byte of English text is zero, and no line feed stands beside a run of letters.
_UTF_16_TEXT = re.compile(rb"\0[ -~]\0[ -~]\0[ -~]\0[ -~\r\n]\0")
_ONE_BYTE_LINE = re.compile(rb"\n(?!\0)(?:(?<=[ -~\r]{6}\n)|(?<=\r\n))")
_ONE_BYTE_END = re.compile(rb"[ -~]{8}")


def read_record(data: bytes, name: str, hide: Hide | None = None) -> Record:
    if data.startswith(_ARCHIVES):
        raise InputError(f"{name} is an archive; unpack it and give the log of one job.")
    data, mixed = _without_utf_16(data, name)
    if hide:
        data = without_keys(data, hide)
    head = data[:_HEAD]
    if head.startswith(b"%PDF") or head.count(0) > len(head) // 20:
        raise InputError(f"{name} is not a text file; give the log itself, saved as UTF-8.")
    if not data or data.isspace():
        raise InputError(f"{name} is empty.")
    if mixed:
        return _unreadable(read_terminal(data, name), "log in two encodings", "mixed_encoding")
    if (xml := _XML_ROOT.match(head)) and (root := xml["root"].decode()) in DIALECTS:
        return read_xml_report(_within_limit(data, name), name)
    if xml and (xml["prolog"] or data[-_HEAD:].rstrip().endswith(b"</%s>" % xml["root"])) and root != "returncode":
        return _unreadable(read_terminal(data, name), f"<{root}> document in an unknown format", "unknown_format")
    if _OPENS_JSON.match(head) and not _is_structured_log(head):
        transcript = read_transcript(_within_limit(data, name), name)
        return transcript or _unreadable(read_terminal(data, name), "JSON in an unknown format", "unknown_format")
    if b"\n" not in data and re.search(rb"(?:^|\r)\$ ", head):
        # Lines that end in a bare carriage return would otherwise read as one progress bar.
        data = data.replace(b"\r", b"\n")
    record = read_terminal(data, name)
    return _unreadable(record, "transcript in an unknown format", "unknown_format") if _is_chat(record) else record


def _is_structured_log(head: bytes) -> bool:
    """Whether JSON is a service's own log, each line with a level or a message, and nobody's conversation."""
    return bool(_LOG_ENTRY.search(head.lstrip().partition(b"\n")[0])) and not _CONVERSATION_FIELD.search(head)


def _is_chat(record: Record) -> bool:
    """Whether plain text is a conversation with an agent, in which its words cannot be told from a tool's output."""
    _, start = next(record.text.blocks())
    if record.is_ci or record.steps[0].command.text:
        return False
    return bool(_AGENT_BANNER.search(start) or (_USER_SPEAKS.search(start) and _AGENT_SPEAKS.search(start)))


def _unreadable(record: Record, kind: str, flaw: Flaw) -> Record:
    """The record marked so that it can be viewed, while no line of it counts as evidence."""
    return replace(record, format=kind, flaw=flaw, steps=[Step(1, Command(""), 1, 1, record.text.rows, "idle")])


def _without_utf_16(data: bytes, name: str) -> tuple[bytes, bool]:
    """The file with no byte-order mark and PowerShell's UTF-16 made UTF-8, and whether it changes encoding midway."""
    if not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.removeprefix(codecs.BOM_UTF8)
        wide = _UTF_16_TEXT.search(data)
        # With the zeros gone it can be shown, and keys in it can be found.
        return (data.replace(b"\0", b""), True) if wide and b"\n" in data[: wide.start()] else (data, False)
    if _ONE_BYTE_LINE.search(data) or _ONE_BYTE_END.fullmatch(data[-8:]):
        return data[2:].replace(b"\0", b""), True
    # A piece at a time, so that the whole is never held as one wide string.
    pieces = (data[at : at + MEGABYTE] for at in range(0, len(data), MEGABYTE))
    try:
        return b"".join(piece.encode() for piece in codecs.iterdecode(pieces, "utf-16")), False
    except UnicodeError as error:
        raise InputError(f"{name} is damaged or cut off in the middle of a character; copy it again.") from error


def _within_limit(data: bytes, name: str) -> bytes:
    if len(data) > tuning.LARGEST_STRUCTURED:
        limit = tuning.LARGEST_STRUCTURED // MEGABYTE
        raise InputError(f"{name} is larger than the limit of {limit} MB for a transcript or a test report.")
    return data
