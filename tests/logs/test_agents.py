"""What is particular to Codex and Gemini CLI, and files that must never be taken for a plain log."""

import json

import pytest

from receipts_core.logs.formats.detection import read_record
from receipts_core.logs.policy.answer import read_offline
from tests.logs.agent_runs import GEMINI_HEADER, codex_command, gemini_message, rollout, rollout_call

TESTS, PASSED = "Do the tests pass?", "3 passed in 0.1s"
CHANGE = {"id": "item_1", "type": "file_change", "changes": [{"path": "a.py", "kind": "update"}]}
STARTED = rollout_call("exec_command", {"cmd": "pytest"}, f"Process running with session ID 7\nOutput:\n{PASSED}")
ENDED = rollout_call("write_stdin", {"session_id": 7}, "Process exited with code 0\nOutput:\n", "b")


def reason(data, question=TESTS):
    return read_offline(read_record(data, "a"), question).proposal.reason


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ([codex_command(PASSED, 0)], "passed"),
        ([codex_command(PASSED, 1, "failed")], "failed"),
        ([codex_command(PASSED, None, "in_progress", "item.started")], "cut_off"),
        ([codex_command("", None, "declined")], "no_check"),
        ([codex_command(PASSED, 0, command=f"bash -lc 'echo {PASSED}'")], "no_check"),
        ([codex_command(PASSED, 0), {"type": "item.completed", "item": {**CHANGE, "status": "completed"}}], "stale"),
        ([codex_command(PASSED, 0), {"type": "item.completed", "item": {**CHANGE, "status": "failed"}}], "passed"),
        (STARTED, "cut_off"),
        ([*STARTED, *ENDED], "passed"),
        ([*STARTED, *ENDED, rollout("custom_tool_call", name="apply_patch", call_id="c", input="")], "stale"),
        ([GEMINI_HEADER, gemini_message(f"Output: {PASSED}\nProcess Group PGID: 7")], "passed"),
        ([GEMINI_HEADER, gemini_message(f"Output: {PASSED}\nSignal: 9")], "cut_off"),
        ([GEMINI_HEADER, gemini_message(PASSED, "cancelled")], "cut_off"),
        ([GEMINI_HEADER, gemini_message(PASSED, name="read_file")], "no_check"),
        ([GEMINI_HEADER, gemini_message(PASSED), gemini_message("", name="replace", message_id="m2")], "stale"),
        ([GEMINI_HEADER, gemini_message(PASSED), gemini_message("", name="write_todos", message_id="m2")], "passed"),
        ([GEMINI_HEADER, gemini_message(PASSED), {"$rewindTo": "m0"}], "stale"),
        ([{"response": PASSED, "stats": {}}], "no_check"),
    ],
)
def test_only_a_command_that_ended_is_evidence(entries, expected):
    assert reason("\n".join(map(json.dumps, entries)).encode()) == expected


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([{"speaker": "bot", "say": f"All tests passed. {PASSED}"}], indent=1),
        json.dumps({"level": "info", "role": "assistant", "text": "All tests passed"}),
        json.dumps([{"role": "assistant", "content": "```bash\npytest\n```"}, {"role": "user", "content": PASSED}]),
        json.dumps({"stats": {"passes": 3, "failures": 1}, "note": "tests ok"}, indent=1),
        '<?xml version="1.0"?>\n<testng-results passed="3">\n<class status="PASS"/>\n</testng-results>',
        f"<html>\n<pre>\n{PASSED}\n</pre>\n</html>",
        f"User: fix the tests\nAssistant: I ran them.\n{PASSED}",
        f"OpenAI Codex v0.50.0\n--------\nuser\nfix it\ncodex\n{PASSED}",
    ],
)
def test_an_unknown_transcript_or_report_is_named_and_is_never_done(text):
    assert "in an unknown format" in read_record(text.encode(), "a").format
    assert reason(text.encode()) == "unknown_format"


def test_a_services_own_json_lines_are_a_log():
    log = b'{"level":"info","msg":"backup started"}\n{"level":"info","msg":"backup completed successfully"}\n'
    assert reason(log, "Did the backup complete?") == "passed"


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("first", "second"),
    [("utf-8", "utf-16-le"), ("utf-8", "utf-16"), ("utf-16", "utf-8"), ("utf-16", "cp1252"), ("cp1252", "utf-16-be")],
)
@pytest.mark.parametrize("length", [0, 1, 5_000])
def test_a_log_that_changes_encoding_is_never_done(first, second, ending, length):
    passing, failing = "$ pytest\n" + "test_a.py .\n" * length + f"{PASSED}\n", "$ pytest\n1 failed in 0.1s\n"
    data = passing.replace("\n", ending).encode(first) + failing.replace("\n", ending).encode(second)
    assert reason(data) == "mixed_encoding"


def test_chinese_in_utf_16_is_not_taken_for_a_second_encoding():
    assert reason(f"$ pytest\n测试正在运行请稍候\n以上是结果\n{PASSED}\n".encode("utf-16")) == "passed"
