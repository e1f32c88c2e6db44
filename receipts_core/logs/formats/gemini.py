"""Gemini CLI: its saved sessions and chats, and its `json` and `stream-json` output."""

import re
from itertools import groupby
from typing import Any

from receipts_core.logs.formats.tool_calls import Call, Transcript, located, texts

# The shell tool labels each part of its result. Later versions leave out the parts that are empty, and an exit of 0.
_OPENING = re.compile(r"(?:<untrusted_context\b.*\n)?(?:Command: (?s:.*?)\nDirectory: .*\n)?(?:Output|Stdout): ")
_FILLER = re.compile(
    r"^(?:(?:Stderr|Error|Exit Code|Signal): \((?:none|empty)\)|\(empty\)|Background PIDs: .*|Process Group PGID: .*"
    r"|</untrusted_context>)$\n?|^Stderr: ",
    re.M,
)
_STOPPED = re.compile(r"^Signal: (?!\(none\))|^Command (?:was (?:automatically )?cancelled|moved to background)", re.M)


def is_session(entry: dict[str, Any]) -> bool:
    return "projectHash" in entry or entry.get("type") == "gemini"


def is_stream(entry: dict[str, Any]) -> bool:
    return (entry.get("type") == "init" and "session_id" in entry) or ("tool_id" in entry and "tool_name" in entry)


def is_chat(entry: dict[str, Any]) -> bool:
    return entry.get("role") == "model" and "parts" in entry


def is_reply(entry: dict[str, Any]) -> bool:
    return "response" in entry and "stats" in entry


def read_session(entries: Any, transcript: Transcript) -> None:
    """Reads a session: one object that holds `messages`, or one message a line, written again whenever it changes."""
    messages = {}
    for entry in entries:
        for message in entry.get("$set", entry).get("messages", [entry]):
            messages[message.get("id") or id(message)] = message
    for message in messages.values():
        if rewound := message.get("$rewindTo"):
            # Rewinding can put files back as they were.
            transcript.shell("/rewind", rewound.line, "edit")
        if message.get("type") != "gemini":
            continue
        transcript.remark(message.get("content"))
        for made in message.get("toolCalls") or []:
            call, result = transcript.tool(made["name"], made["args"]), made.get("result")
            for part in result if isinstance(result, list) else [result]:
                _answer(call, part)
            _end(call, made.get("status"))


def read_chat(turns: Any, transcript: Transcript) -> None:
    waiting: list[Call] = []
    for turn in turns:
        for part in turn.get("parts") or []:
            if made := part.get("functionCall"):
                waiting.append(transcript.tool(made["name"], made.get("args")))
            elif "functionResponse" in part and waiting:
                _answer(waiting.pop(0), part)
            elif turn["role"] == "model" and not part.get("thought"):
                transcript.remark(part)


def read_stream(events: Any, transcript: Transcript) -> None:
    calls: dict[str, Call] = {}
    for speaking, run in groupby(events, key=lambda event: event.get("role") == "assistant"):
        if speaking:
            pieces = [event["content"] for event in run]
            transcript.remark(located("".join(pieces), pieces[0].line))
            continue
        for event in run:
            if event.get("type") == "tool_use":
                calls[event["tool_id"]] = transcript.tool(event["tool_name"], event["parameters"])
            elif event.get("type") == "tool_result" and (call := calls.get(event["tool_id"])):
                call.answer(event.get("output") or (event.get("error") or {}).get("message"))
                _end(call, event["status"])


def read_reply(entries: Any, transcript: Transcript) -> None:
    """Reads `--output-format json`, which keeps the agent's last message and none of its commands."""
    for entry in entries:
        transcript.remark(entry.get("response"))


def _answer(call: Call, part: Any) -> None:
    response = part.get("functionResponse", {}).get("response", {}) if isinstance(part, dict) else {"output": part}
    for text in texts([response.get("output"), response.get("error")]):
        opening = _OPENING.match(text)
        call.answer(located(_FILLER.sub("", text[opening.end() :]), text.line) if opening else text)
        call.finished &= not _STOPPED.search(text)


def _end(call: Call, status: object) -> None:
    if status != "success":
        call.finished = False
        if call.tool == "edit":
            call.tool = "idle"
