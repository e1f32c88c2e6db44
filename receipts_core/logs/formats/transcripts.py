"""Coding agents' transcripts. What a tool returned is evidence; what the agent said is kept apart."""

import json
import re
from collections.abc import Callable
from typing import Any

from receipts_core.disk.files import decode
from receipts_core.errors import InputError
from receipts_core.logs.formats import codex, gemini
from receipts_core.logs.formats.tool_calls import Call, Transcript, parse_located, texts
from receipts_core.logs.record import Record

Reader = Callable[[Any, Transcript], None]

_FENCED = re.compile(r"```(?:bash|sh|mswea_bash_command)\s*\n(.*?)\n```", re.S)
_SWE_EDITS = re.compile(r"(?:edit|insert|create|append|str_replace_editor (?!view))\b")
_SWE_VIEWS = re.compile(r"(?:open|goto|scroll_\w+|search_\w+|find_file|submit|str_replace_editor)\b")


def read_transcript(data: bytes, name: str) -> Record | None:
    """Parse an agent's transcript. None for JSON that no known agent wrote."""
    try:
        document = _parse(decode(data, name))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(
            f"{name} is not valid JSON: it is cut off, or has other text in it. Part of a transcript is never judged."
        ) from error
    if not (known := _recognise(document)):
        return None
    kind, read, entries = known
    transcript = Transcript()
    try:
        read(entries, transcript)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"{name} looks like a transcript of {kind}, but part of it cannot be read.") from error
    return transcript.record(f"{kind} transcript")


def _parse(text: str) -> Any:
    try:
        return parse_located(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
    return [parse_located(line, number) for number, line in enumerate(text.split("\n"), start=1) if line.strip()]


def _recognise(document: Any) -> tuple[str, Reader, Any] | None:
    """The agent that wrote it, the function that reads it, and the part that the function is given."""
    if isinstance(document, dict):
        if str(document.get("schema_version")).startswith("ATIF"):
            return "ATIF", _atif, document
        if "trajectory" in document:
            return "SWE-agent", _swe_agent, document
        inner = None if gemini.is_session(document) else document.get("messages", document.get("history"))
        document = inner if isinstance(inner, list) else [document]
    entries = [entry for entry in document if isinstance(entry, dict)]
    agents: tuple[tuple[str, Callable[[dict[str, Any]], bool], Reader], ...] = (
        ("Claude Code", _is_claude_code_turn, _claude_code),
        ("Codex", codex.is_event, codex.read_events),
        ("Codex", codex.is_rollout, codex.read_rollout),
        ("Gemini CLI", gemini.is_session, gemini.read_session),
        ("Gemini CLI", gemini.is_stream, gemini.read_stream),
        ("Gemini CLI", gemini.is_chat, gemini.read_chat),
        ("Gemini CLI", gemini.is_reply, gemini.read_reply),
        ("OpenHands", _is_openhands_event, _openhands),
        ("mini-swe-agent", _is_tool_message, _mini_swe_agent),
    )
    return next(((name, read, entries) for name, wrote, read in agents if any(map(wrote, entries))), None)


def _is_openhands_event(entry: dict[str, Any]) -> bool:
    return "source" in entry and ("observation" in entry or "args" in entry)


def _is_tool_message(entry: dict[str, Any]) -> bool:
    """Whether a message is plainly a tool's call or result. In a chat with none, a reply may be a person's words."""
    return "role" in entry and bool(entry.get("tool_calls") or "<returncode>" in str(entry.get("content")))


def _is_claude_code_turn(entry: dict[str, Any]) -> bool:
    return entry.get("type") in ("user", "assistant") and isinstance(entry.get("message"), dict)


def _claude_code(entries: Any, transcript: Transcript) -> None:
    calls: dict[str, Call] = {}
    for entry in filter(_is_claude_code_turn, entries):
        content = entry["message"]["content"]
        if entry["type"] == "assistant" and not entry.get("isSidechain"):
            transcript.remark(content)
        for part in content if isinstance(content, list) else []:
            if part["type"] == "tool_use":
                calls[part["id"]] = transcript.tool(part["name"], part["input"])
            elif part["type"] == "tool_result" and (call := calls.get(part["tool_use_id"])):
                call.answer(part.get("content"))
                if part.get("is_error") and call.tool == "edit":
                    call.tool = "idle"


def _atif(document: Any, transcript: Transcript) -> None:
    for step in document["steps"]:
        calls = {
            call["tool_call_id"]: transcript.tool(call["function_name"], call["arguments"])
            for call in step.get("tool_calls") or []
        }
        if step["source"] == "agent" and not calls:
            transcript.remark(step.get("message"))
        for result in (step.get("observation") or {}).get("results") or []:
            if calls:
                calls.get(result.get("source_call_id"), transcript.calls[-1]).answer(result.get("content"))


def _swe_agent(document: Any, transcript: Transcript) -> None:
    for step in document["trajectory"]:
        action = step["action"]
        transcript.remark(step.get("thought"))
        call = transcript.shell(action, action.line)
        call.tool = "edit" if _SWE_EDITS.match(action) else "idle" if _SWE_VIEWS.match(action) else None
        call.answer(step.get("observation"))


def _mini_swe_agent(messages: Any, transcript: Transcript) -> None:
    """mini-swe-agent: a command is a fenced block that the next message answers or, since version 2, a tool call."""
    waiting: list[Call] = []
    for message in messages:
        if message.get("role") == "assistant":
            transcript.remark(message.get("content"))
            functions = [call["function"] for call in message.get("tool_calls") or []]
            waiting = [transcript.tool(function["name"], function["arguments"]) for function in functions]
            fenced = [(block, text.line) for text in texts(message.get("content")) for block in _FENCED.findall(text)]
            # The agent runs nothing from a message with several blocks.
            if not waiting and len(fenced) == 1:
                waiting = [transcript.shell(*fenced[0])]
        elif waiting:
            waiting.pop(0).answer(message.get("content"))


def _openhands(events: Any, transcript: Transcript) -> None:
    calls: dict[object, Call] = {}
    for event in events:
        action, arguments = event.get("action"), event.get("args") or {}
        if action in ("run", "run_ipython", "edit", "write", "read"):
            calls[event.get("id")] = transcript.tool(action, arguments)
        elif action in ("message", "finish") and event.get("source") == "agent":
            transcript.remark(arguments.get("content") or arguments.get("final_thought") or event.get("message"))
        elif "observation" in event and (call := calls.get(event.get("cause", -1))):
            extras = event.get("extras") or {}
            call.answer(event.get("content"), (extras.get("metadata") or extras).get("exit_code"))
