"""JUnit XML. Many runners write it on one line, so each tag is given a row of its own."""

import re
from xml.parsers import expat

from receipts_core.errors import InputError
from receipts_core.files import decode
from receipts_core.logs.commands import Command
from receipts_core.logs.record import Case, Record, Step
from receipts_core.logs.text import Text

FORMAT = "JUnit XML"
# Blanked before parsing, offsets unmoved, because expat refuses one that follows a stray blank line.
_DECLARATION = re.compile(rb"<\?xml[^>\n]*>")
_OWN_ROW = ("testsuites", "testsuite", "testcase", "failure", "error", "skipped", "system-out", "system-err")


def read_junit(data: bytes, name: str) -> Record:
    data = decode(data, name).encode()
    tags = _tags(data, name)
    rows: list[bytes] = []
    origins: list[int] = []
    cases: list[Case] = []
    line, start = 1, 0
    for offset, tag, attributes in [*tags, (len(data), "", {})]:
        indented = data.rfind(b"\n", start, offset) + 1
        end = indented if indented and not data[indented:offset].strip() else offset
        if piece := data[start:end]:
            lines = piece.removesuffix(b"\n").split(b"\n")
            rows += lines
            origins += range(line, line + len(lines))
            line, start = line + piece.count(b"\n"), end
        row = len(rows) + 1
        if tag == "testcase":
            ran = attributes.get("status") not in ("notrun", "disabled", "skipped")
            title = f"{attributes.get('classname', '')} {attributes.get('name', '')}".strip()
            cases.append(Case(title, row, "passed" if ran else "skipped"))
        elif tag in ("failure", "error"):
            # One outside any test, such as a failed set-up, counts as well.
            cases[-1:] = [Case(cases[-1].name if cases else "", row, "failed")]
        elif tag == "skipped" and cases and cases[-1].outcome != "failed":
            cases[-1] = cases[-1]._replace(outcome="skipped")
    text = Text(b"\n".join(rows) + b"\n")
    return Record(FORMAT, text, [Step(1, Command("JUnit report"), 1, 1, text.rows, "check")], origins, cases=cases)


def _tags(data: bytes, name: str) -> list[tuple[int, str, dict[str, str]]]:
    tags: list[tuple[int, str, dict[str, str]]] = []
    parser = expat.ParserCreate("utf-8")

    def opened(tag: str, attributes: dict[str, str]) -> None:
        if tag in _OWN_ROW:
            tags.append((parser.CurrentByteIndex, tag, attributes))

    def refuse(*declaration: object) -> None:
        raise InputError(f"{name} declares XML entities, which a JUnit report never needs.")

    parser.StartElementHandler = opened
    parser.EntityDeclHandler = refuse
    try:
        parser.Parse(_DECLARATION.sub(lambda found: b" " * len(found[0]), data, count=1), True)
    except expat.ExpatError as error:
        raise InputError(f"{name} is damaged or cut off ({error}); part of a report is never judged.") from error
    return tags
