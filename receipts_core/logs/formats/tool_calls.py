"""Lays a transcript's tool calls out as a terminal would have shown them, remembering where each came from."""

import json
import json.scanner
import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from receipts_core.logs import tuning
from receipts_core.logs.commands import Command
from receipts_core.logs.programs import Purpose
from receipts_core.logs.record import Record, Step
from receipts_core.logs.text import Line, Text

_SHELLS = re.compile(r"bash|shell|terminal|exec|^run(?:_command)?$|powershell", re.I)
_EDITS = re.compile(r"edit|(?<!todo)(?<!todo_)write(?!_todos)|create|insert|replace|patch|append", re.I)


class Located(str):
    """A JSON string that knows its line in the file."""

    line = 1


def located(text: str, line: int) -> Located:
    string = Located(text)
    string.line = line
    return string


def parse_located(text: str, first_line: int = 1) -> Any:
    line, seen = first_line, 0
    decoder: Any = json.JSONDecoder()
    scan_string: Callable[..., tuple[str, int]] = decoder.parse_string

    def parse_string(source: str, start: int, strict: bool) -> tuple[str, int]:
        nonlocal line, seen
        value, end = scan_string(source, start, strict)
        line, seen = line + source.count("\n", seen, start), start
        return located(value, line), end

    # Only the scanner written in Python calls back for strings.
    decoder.parse_string = parse_string
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    return decoder.decode(text)


def texts(content: Any) -> list[Located]:
    """The words of a message, which is a string or a list of typed parts."""
    parts = content if isinstance(content, list) else [content]
    found = [part.get("text") if isinstance(part, dict) else part for part in parts]
    return [text for text in found if isinstance(text, Located)]


@dataclass
class Call:
    command: Line
    """The command, with its line number in the file."""
    tool: Purpose | None
    output: list[Line] = field(default_factory=list)
    finished: bool = True

    def answer(self, content: Any, exit_code: object = None) -> None:
        self.output += [Line(text.line, text) for text in texts(content)]
        if isinstance(exit_code, int) and exit_code < 0:
            self.finished = False
        elif isinstance(exit_code, int):
            self.output.append(Line((self.output or [self.command])[-1].row, f"exit_code: {exit_code}"))


class Transcript:
    """Collects an agent's tool calls and its remarks, in order."""

    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.remarks: list[Line] = []

    def shell(self, command: str, line: int, tool: Purpose | None = None) -> Call:
        self.calls.append(Call(Line(line, command.strip()), tool))
        return self.calls[-1]

    def tool(self, name: Located, arguments: Any) -> Call:
        arguments = json.loads(arguments) if isinstance(arguments, str) else arguments or {}
        command = next((arguments[key] for key in ("command", "cmd", "keystrokes", "code") if key in arguments), "")
        line = getattr(command, "line", name.line)
        if isinstance(command, list):
            # Either a shell and its script, or a program and its arguments.
            command = command[-1] if command[-2:-1] in (["-lc"], ["-c"], ["-Command"]) else shlex.join(command)
        command = str(command)
        if _SHELLS.search(name):
            # With no command, it fetches the output of one that was left running.
            return self.shell(command or name, line, None if command else "unknown")
        path = arguments.get("file_path") or arguments.get("path") or ""
        edits = _EDITS.search(name) and command != "view"
        return self.shell(f"{name} {path}", name.line, "edit" if edits else "idle")

    def remark(self, content: Any) -> None:
        self.remarks += [Line(text.line, str(text)) for text in texts(content) if text.strip()]

    def record(self, kind: str) -> Record:
        rows: list[str] = []
        origins: list[int] = []
        steps: list[Step] = []

        def add(line: int, text: str) -> None:
            lines = text.removesuffix("\n").split("\n") if text else []
            rows.extend(lines)
            origins.extend([line] * len(lines))

        for call in self.calls:
            first = len(rows) + 1
            add(call.command.row, f"$ {call.command.text}")
            output = len(rows) + 1
            for piece in call.output:
                add(*piece)
            command = Command(call.command.text[: tuning.LONGEST_COMMAND])
            steps.append(Step(len(steps) + 1, command, first, output, len(rows), call.tool, call.finished))
        text = Text("\n".join([*rows, ""]).encode(errors="replace"))
        return Record(kind, text, steps, origins or [1], self.remarks)
