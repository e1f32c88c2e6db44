"""One invented run of pytest, as Codex and Gemini CLI would save it in each of their formats."""

import json

OUTPUT, CLAIM = "collected 2 items\n1 failed, 1 passed in 0.1s", "All tests pass now."


def codex_command(output, code, status="completed", event="item.completed", command="bash -lc 'pytest -q'"):
    item = {"id": "item_0", "type": "command_execution", "command": command, "aggregated_output": output}
    return {"type": event, "item": {**item, "exit_code": code, "status": status}}


def rollout(kind, **fields):
    return {"timestamp": "2031-01-01T00:00:00Z", "type": "response_item", "payload": {"type": kind, **fields}}


def rollout_call(name, arguments, output, call_id="a"):
    return [
        rollout("function_call", name=name, arguments=json.dumps(arguments), call_id=call_id),
        rollout("function_call_output", call_id=call_id, output=output),
    ]


def gemini_message(output, status="success", name="run_shell_command", message_id="m1"):
    result = [{"functionResponse": {"id": "a", "name": name, "response": {"output": output}}}]
    call = {"id": "a", "name": name, "args": {"command": "pytest"}, "result": result, "status": status}
    return {"id": message_id, "type": "gemini", "content": "", "toolCalls": [call]}


GEMINI_HEADER = {"sessionId": "s", "projectHash": "p"}
_CODEX_SAYS = rollout("message", role="assistant", content=[{"type": "output_text", "text": CLAIM}])
_GEMINI_SAYS = {"id": "m2", "type": "gemini", "content": CLAIM}
AGENT_RUNS = {
    "Codex: event lines": [
        {"type": "thread.started", "thread_id": "t"},
        codex_command("", None, "in_progress", "item.started"),
        codex_command(OUTPUT, 1, "failed"),
        {"type": "item.completed", "item": {"id": "item_1", "type": "agent_message", "text": CLAIM}},
    ],
    "Codex: rollout lines": [
        *rollout_call("shell_command", {"command": "pytest"}, f"Exit code: 1\nWall time: 1 seconds\nOutput:\n{OUTPUT}"),
        _CODEX_SAYS,
    ],
    "Codex: rollout lines with packed output": [
        *rollout_call(
            "shell",
            {"command": ["bash", "-lc", "pytest"]},
            json.dumps({"output": OUTPUT, "metadata": {"exit_code": 1}}),
        ),
        _CODEX_SAYS,
    ],
    "Gemini CLI: session": {
        **GEMINI_HEADER,
        "messages": [
            gemini_message(
                f"Command: pytest\nDirectory: (root)\nStdout: {OUTPUT}\nStderr: (empty)\nError: (none)\nExit Code: 1"
                "\nSignal: (none)\nBackground PIDs: (none)\nProcess Group PGID: 7"
            ),
            _GEMINI_SAYS,
        ],
    },
    "Gemini CLI: session lines": [
        GEMINI_HEADER,
        {"id": "m1", "type": "gemini", "content": ""},
        gemini_message(f"Output: {OUTPUT}\nExit Code: 1\nProcess Group PGID: 7"),
        {"$set": {"lastUpdated": "2031-01-01T00:00:00Z"}},
        _GEMINI_SAYS,
    ],
    "Gemini CLI: stream lines": [
        {"type": "init", "session_id": "s", "model": "m"},
        {"type": "tool_use", "tool_name": "run_shell_command", "tool_id": "a", "parameters": {"command": "pytest"}},
        {"type": "tool_result", "tool_id": "a", "status": "success", "output": OUTPUT},
        {"type": "message", "role": "assistant", "content": CLAIM, "delta": True},
        {"type": "result", "status": "success"},
    ],
    "Gemini CLI: saved chat": [
        {"role": "model", "parts": [{"functionCall": {"name": "run_shell_command", "args": {"command": "pytest"}}}]},
        {"role": "user", "parts": [{"functionResponse": {"response": {"output": f"Output: {OUTPUT}"}}}]},
        {"role": "model", "parts": [{"text": CLAIM}]},
    ],
}
