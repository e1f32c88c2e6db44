"""Test reports in XML: JUnit, TRX, NUnit and xUnit.net. Many are written on one line, so each tag is given a row."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from xml.parsers import expat

from receipts_core.disk.files import decode
from receipts_core.errors import InputError
from receipts_core.logs.commands import Command
from receipts_core.logs.record import Case, CaseOutcome, Record, Step
from receipts_core.logs.text import Text

# The XML declaration is replaced by spaces before parsing, because expat refuses one after a blank line.
_DECLARATION = re.compile(rb"<\?xml[^>\n]*>")
_BAD_COUNTS = ("failures", "errors", "failed", "error", "timeout", "invalid", "notRunnable")
_STOPPED_COUNTS = ("aborted", "passedButRunAborted", "disconnected", "inProgress", "pending")
_OUTCOMES: dict[CaseOutcome, str] = {
    "passed": "passed pass success run completed warning",
    "failed": "failed fail failure error timeout notrunnable invalid",
    "skipped": "skipped skip ignored disabled explicit notexecuted inconclusive suppressed",
}
_OUTCOME_OF = {word: outcome for outcome, words in _OUTCOMES.items() for word in words.split()}


@dataclass(frozen=True, slots=True)
class Tag:
    name: str
    attributes: Mapping[str, str]
    row: int

    def __getitem__(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")


def _outcome(word: str) -> CaseOutcome:
    """What a report's word for a result means. An unknown one, such as Aborted, counts as not run."""
    return _OUTCOME_OF.get(word.lower(), "not_run")


def _totals(tag: Tag, result: str = "") -> Case:
    def counted(attributes: Sequence[str]) -> bool:
        return any(tag[attribute].strip("0 ") for attribute in attributes)

    if counted(_BAD_COUNTS):
        return Case(tag["name"], tag.row, "failed", is_total=True)
    outcome = "not_run" if counted(_STOPPED_COUNTS) else _outcome(result or "passed")
    return Case(tag["name"], tag.row, outcome, is_total=True)


def _junit(tags: Sequence[Tag]) -> list[Case]:
    cases: list[Case] = []
    status = ""
    for tag in tags:
        inside = cases[-1] if cases and not cases[-1].is_total else None
        if tag.name in ("testsuites", "testsuite"):
            cases.append(_totals(tag))
        elif tag.name == "testcase":
            # CTest writes "notrun" for a test that it could not start. GoogleTest adds a result to a disabled one.
            status = tag["result"] if tag["result"] in ("suppressed", "skipped") else tag["status"]
            outcome = _outcome(status) if status.isalpha() else "passed"
            cases.append(Case(f"{tag['classname']} {tag['name']}".strip(), tag.row, outcome))
        elif tag.name in ("failure", "error"):
            # One outside any test, such as a failed set-up, counts as well. A <flakyFailure> passed on its rerun.
            cases[len(cases) - bool(inside) :] = [Case(inside.name if inside else "", tag.row, "failed")]
        elif tag.name == "skipped" and inside and inside.outcome != "failed":
            # Of CTest's tests that did not run, only those that asked to be skipped have a reason that starts so.
            asked = status != "notrun" or tag["message"].startswith("SKIP_")
            cases[-1] = inside._replace(outcome="skipped" if asked else "not_run")
    return cases


def _trx(tags: Sequence[Tag]) -> Iterator[Case]:
    for tag in tags:
        if tag.name.endswith("TestResult"):
            yield Case(tag["testName"], tag.row, _outcome(tag["outcome"]))
        elif tag.name in ("ResultSummary", "Counters"):
            yield _totals(tag, tag["outcome"])
        elif tag.name == "RunInfo" and tag["outcome"] == "Error":
            yield Case("", tag.row, "failed", is_total=True)
    if not any(tag.name == "ResultSummary" for tag in tags):
        yield Case("", tags[0].row, "not_run", is_total=True)


def _nunit(tags: Sequence[Tag]) -> Iterator[Case]:
    for tag in tags:
        # Before version 2.5 there was no result, only these two flags.
        flags = "skipped" if tag["executed"] == "False" else {"True": "passed", "False": "failed"}.get(tag["success"])
        result = "cancelled" if tag["label"] == "Cancelled" else tag["result"] or flags or ""
        if tag.name == "test-case":
            yield Case(tag["fullname"] or tag["name"], tag.row, _outcome(result))
        elif tag.name in ("test-run", "test-results", "test-suite"):
            yield _totals(tag, result.partition("(")[0])


def _xunit(tags: Sequence[Tag]) -> Iterator[Case]:
    for tag in tags:
        if tag.name == "test":
            # NotRun is an explicit test that nobody asked for.
            yield Case(tag["name"], tag.row, "skipped" if tag["result"] == "NotRun" else _outcome(tag["result"]))
        elif tag.name == "assembly":
            yield _totals(tag)
        elif tag.name == "error":
            yield Case(tag["name"], tag.row, "failed", is_total=True)


class Dialect(NamedTuple):
    name: str
    read: Callable[[Sequence[Tag]], Iterable[Case]]


_JUNIT, _NUNIT, _XUNIT = Dialect("JUnit XML", _junit), Dialect("NUnit XML", _nunit), Dialect("xUnit XML", _xunit)
DIALECTS = {
    "testsuites": _JUNIT,
    "testsuite": _JUNIT,
    "TestRun": Dialect("TRX report", _trx),
    "test-run": _NUNIT,
    "test-results": _NUNIT,
    "assemblies": _XUNIT,
    "assembly": _XUNIT,
}
"""The report formats, by the name of the document's root element."""


def read_xml_report(data: bytes, name: str) -> Record:
    data = decode(data, name).encode()
    rows: list[bytes] = []
    origins: list[int] = []
    tags: list[Tag] = []
    line, start = 1, 0
    for offset, tag, attributes in [*_opening_tags(data, name), (len(data), "", {})]:
        indented = data.rfind(b"\n", start, offset) + 1
        end = indented if indented and not data[indented:offset].strip() else offset
        if piece := data[start:end]:
            lines = piece.removesuffix(b"\n").split(b"\n")
            rows += lines
            origins += range(line, line + len(lines))
            line, start = line + piece.count(b"\n"), end
        tags.append(Tag(tag, attributes, len(rows) + 1))
    text = Text(b"\n".join(rows) + b"\n")
    if not (dialect := DIALECTS.get(tags[0].name)):
        raise InputError(f"{name} starts like a test report, but its root is <{tags[0].name}>.")
    step = Step(1, Command("Test report"), 1, 1, text.rows, "check")
    return Record(dialect.name, text, [step], origins, cases=list(dialect.read(tags)))


def _opening_tags(data: bytes, name: str) -> list[tuple[int, str, dict[str, str]]]:
    tags: list[tuple[int, str, dict[str, str]]] = []
    parser = expat.ParserCreate("utf-8")

    def opened(tag: str, attributes: dict[str, str]) -> None:
        tags.append((parser.CurrentByteIndex, tag, attributes))

    def refuse(*declaration: object) -> None:
        raise InputError(f"{name} declares XML entities, which a test report never needs.")

    parser.StartElementHandler = opened
    parser.EntityDeclHandler = refuse
    try:
        parser.Parse(_DECLARATION.sub(lambda found: b" " * len(found[0]), data, count=1), True)
    except expat.ExpatError as error:
        raise InputError(f"{name} is damaged or cut off ({error}); part of a report is never judged.") from error
    return tags
