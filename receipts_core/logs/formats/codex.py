"""Codex: the events of `codex exec --json`, and the rollout files in which it saves a session."""

import json
import re
import shlex
from contextlib import suppress
from typing import Any

from receipts_core.logs.formats.tool_calls import Call, Transcript, located, texts

_HEADER = re.compile(
    r"(?:(?:Chunk ID|Wall time|Exit code|Total output lines|Original token count):.*\n"
    r"|Process (?:exited|running) .*\n)+Output:\n?"
)
_EXIT = re.compile(r"(?:Exit code:|exited with code) (-?\d{1,9})")
_STILL_RUNNING = re.compile(r"Process running with session ID (\S+)")
_ITEMS = ("message", "function_call", "function_call_output", "custom_tool_call", "local_shell_call")


def is_event(entry: dict[str, Any]) -> bool:
    return entry.get("type") in ("thread.started", "item.started", "item.completed")


def is_rollout(entry: dict[str, Any]) -> bool:
    """Whether the entry is from a saved session. Early versions saved each item with no `payload` around it."""
    wrapped = entry.get("type") in ("session_meta", "response_item") and "payload" in entry
    return wrapped or (entry.get("type") in _ITEMS and "call_id" in entry)


def read_events(events: Any, transcript: Transcript) -> None:
    started: dict[str, Call] = {}
    for event in filter(is_event, events):
        item, completed = event.get("item") or {}, event["type"] == "item.completed"
        kind = item.get("type") or item.get("item_type")
        if kind == "command_execution":
            # Ids start again in a resumed thread, so only one that is still running is looked up.
            call = started.pop(item["id"], None) or transcript.shell(_unwrapped(item["command"]), item["command"].line)
            call.output = []
            call.answer(item.get("aggregated_output"), item.get("exit_code"))
            call.finished = completed and item.get("exit_code") is not None
            if not completed:
                started[item["id"]] = call
            if item.get("status") == "declined":
                call.tool = "idle"
        elif completed and kind == "file_change":
            paths = " ".join(change["path"] for change in item["changes"])
            transcript.shell(f"apply_patch {paths}", kind.line, "idle" if item.get("status") == "failed" else "edit")
        elif completed and kind == "mcp_tool_call":
            transcript.tool(item["tool"], item.get("arguments")).answer((item.get("result") or {}).get("content"))
        elif completed and kind in ("agent_message", "assistant_message"):
            transcript.remark(item["text"])


def _unwrapped(command: str) -> str:
    """The script in `bash -lc 'script'`, which is how Codex runs every command."""
    with suppress(ValueError):
        words = shlex.split(command)
        if len(words) >= 3 and words[-2].lower() in ("-lc", "-c", "-command"):
            return words[-1]
    return command


def read_rollout(entries: Any, transcript: Transcript) -> None:
    calls: dict[str, Call] = {}
    running: dict[str, Call] = {}
    for entry in entries:
        item = entry["payload"] if entry.get("type") == "response_item" else entry
        kind = item.get("type")
        if kind == "message" and item["role"] == "assistant":
            transcript.remark(item["content"])
        elif kind == "function_call" and item["name"] == "write_stdin":
            # It fetches more output from a command that was left running.
            if call := running.get(str(json.loads(item["arguments"]).get("session_id"))):
                calls[item["call_id"]] = call
        elif kind == "function_call":
            calls[item["call_id"]] = transcript.tool(item["name"], item["arguments"])
        elif kind == "local_shell_call":
            calls[item["call_id"]] = transcript.tool(kind, item["action"])
        elif kind == "custom_tool_call":
            # Its input is free text, a patch or a script, and either may change files.
            calls[item["call_id"]] = transcript.shell(item["name"], kind.line, "edit")
        elif kind in ("function_call_output", "custom_tool_call_output") and (call := calls.get(item["call_id"])):
            session = _answer(call, item["output"])
            running |= {session: call} if session else {}


def _answer(call: Call, content: Any) -> str | None:
    """Gives the call its output, less Codex's own header. Returns the session's id if the command is still running."""
    session = None
    for text in texts(content.get("content") if isinstance(content, dict) else content):
        if header := _HEADER.match(text):
            code, running = _EXIT.search(header[0]), _STILL_RUNNING.search(header[0])
            call.answer(located(text[header.end() :], text.line), int(code[1]) if code else None)
            call.finished, session = not running, running[1] if running else None
        elif re.match(r'\{\s*"output":.*"metadata":', text, re.S):
            packed = json.loads(text)
            call.answer(located(packed["output"], text.line), packed["metadata"].get("exit_code"))
        else:
            call.answer(text)
    return session
