"""Coding agents' transcripts. What a tool returned is evidence; what the agent said is kept apart."""

import json
import re
from collections.abc import Callable
from typing import Any

from receipts_core.errors import InputError
from receipts_core.files import decode
from receipts_core.logs.formats.layout import Call, Layout, parse_located, texts
from receipts_core.logs.record import Record

# One under a code fence or a comment must not pass for a terminal log, where the agent's claims would be evidence.
_OPENS_JSON = re.compile(rb'\s*+(?:(?:```|//|#).*\s++)*+(?:\[\s*)?\{\s*"')
_TELLTALE = re.compile(
    rb'"(?:sessionId|parentUuid|leafUuid|messageId|session_id|schema_version|trajectory|trajectory_format|mini_version'
    rb'|messages|history|exit_status|observation|tool_use)"|"source":\s*"(?:agent|user|environment)"'
    rb'|"role":\s*"(?:system|user|assistant)"'
)
_FENCED = re.compile(r"```(?:bash|sh|mswea_bash_command)\s*\n(.*?)\n```", re.S)
_SWE_EDITS = re.compile(r"(?:edit|insert|create|append|str_replace_editor (?!view))\b")
_SWE_VIEWS = re.compile(r"(?:open|goto|scroll_\w+|search_\w+|find_file|submit|str_replace_editor)\b")


def looks_like_transcript(head: bytes) -> bool:
    return bool(_OPENS_JSON.match(head) and _TELLTALE.search(head))


def read_transcript(data: bytes, name: str) -> Record | None:
    """None for JSON that no known agent wrote, such as a service's structured log."""
    try:
        document = _parse(decode(data, name))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(
            f"{name} is not valid JSON: it is cut off, or has other text in it. Part of a transcript is never judged."
        ) from error
    if not (known := _recognise(document)):
        return None
    kind, read = known
    layout = Layout()
    try:
        read(document, layout)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"{name} looks like a transcript of {kind}, but part of it cannot be read.") from error
    return layout.record(f"{kind} transcript")


def _parse(text: str) -> Any:
    try:
        return parse_located(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
    return [parse_located(line, number) for number, line in enumerate(text.split("\n"), start=1) if line.strip()]


def _recognise(document: Any) -> tuple[str, Callable[[Any, Layout], None]] | None:
    if isinstance(document, dict):
        if str(document.get("schema_version")).startswith("ATIF"):
            return "ATIF", _atif
        if "trajectory" in document:
            return "SWE-agent", _swe_agent
        if "messages" in document:
            return "mini-swe-agent", lambda whole, layout: _chat(whole["messages"], layout)
        if "history" in document:
            return "OpenHands", lambda whole, layout: _openhands(whole["history"], layout)
        return ("Claude Code", lambda one, layout: _claude_code([one], layout)) if _is_turn(document) else None
    entries = [entry for entry in document if isinstance(entry, dict)]
    if any(map(_is_turn, entries)):
        return "Claude Code", _claude_code
    if any("source" in entry and ("observation" in entry or "args" in entry) for entry in entries):
        return "OpenHands", _openhands
    return ("mini-swe-agent", _chat) if any(entry.get("role") == "assistant" for entry in entries) else None


def _is_turn(entry: dict[str, Any]) -> bool:
    return entry.get("type") in ("user", "assistant") and isinstance(entry.get("message"), dict)


def _claude_code(entries: Any, layout: Layout) -> None:
    calls: dict[str, Call] = {}
    for entry in filter(_is_turn, entries):
        content = entry["message"]["content"]
        if entry["type"] == "assistant" and not entry.get("isSidechain"):
            layout.remark(content)
        for part in content if isinstance(content, list) else []:
            if part["type"] == "tool_use":
                calls[part["id"]] = layout.tool(part["name"], part["input"])
            elif part["type"] == "tool_result" and (call := calls.get(part["tool_use_id"])):
                call.answer(part.get("content"))
                if part.get("is_error") and call.tool == "edit":
                    call.tool = "idle"


def _atif(document: Any, layout: Layout) -> None:
    for step in document["steps"]:
        calls = {
            call["tool_call_id"]: layout.tool(call["function_name"], call["arguments"])
            for call in step.get("tool_calls") or []
        }
        if step["source"] == "agent" and not calls:
            layout.remark(step.get("message"))
        for result in (step.get("observation") or {}).get("results") or []:
            if calls:
                calls.get(result.get("source_call_id"), layout.calls[-1]).answer(result.get("content"))


def _swe_agent(document: Any, layout: Layout) -> None:
    for step in document["trajectory"]:
        action = step["action"]
        layout.remark(step.get("thought"))
        call = layout.shell(action, action.line)
        call.tool = "edit" if _SWE_EDITS.match(action) else "idle" if _SWE_VIEWS.match(action) else None
        call.answer(step.get("observation"))


def _chat(messages: Any, layout: Layout) -> None:
    """mini-swe-agent: a command is a fenced block that the next message answers or, since version 2, a tool call."""
    waiting: list[Call] = []
    for message in messages:
        if message.get("role") == "assistant":
            layout.remark(message.get("content"))
            functions = [call["function"] for call in message.get("tool_calls") or []]
            waiting = [layout.tool(function["name"], function["arguments"]) for function in functions]
            fenced = [(block, text.line) for text in texts(message.get("content")) for block in _FENCED.findall(text)]
            # The agent runs nothing from a message with several blocks.
            if not waiting and len(fenced) == 1:
                waiting = [layout.shell(*fenced[0])]
        elif waiting:
            waiting.pop(0).answer(message.get("content"))


def _openhands(events: Any, layout: Layout) -> None:
    calls: dict[object, Call] = {}
    for event in events:
        action, arguments = event.get("action"), event.get("args") or {}
        if action in ("run", "run_ipython", "edit", "write", "read"):
            calls[event.get("id")] = layout.tool(action, arguments)
        elif action in ("message", "finish") and event.get("source") == "agent":
            layout.remark(arguments.get("content") or arguments.get("final_thought") or event.get("message"))
        elif "observation" in event and (call := calls.get(event.get("cause", -1))):
            extras = event.get("extras") or {}
            call.answer(event.get("content"), (extras.get("metadata") or extras).get("exit_code"))
