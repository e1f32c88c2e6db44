"""A key that turns up in a user's log stays in the stored record, and gets no further."""

import hashlib
import json
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from receipts_core.config.keys import HIDDEN
from receipts_core.logs import tuning
from receipts_core.logs.formats import redaction
from receipts_core.workspace.checks.logs import stored_record

KEY = "lk-invented-0f3a9c71d2b84e65"
TELLING = KEY[3:15]
TESTS = "Do the tests pass?"
OUTPUT = f"E   ValueError: bad key {KEY}\n1 failed in 0.2s"
LOG = f"$ TOKEN={KEY} pytest\n{OUTPUT}\n"
COLOURED = f"\x1b[01;31m\x1b[K{KEY[:3]}\x1b[m\x1b[K{KEY[3:]}"
TRAJECTORY = [
    {"action": f"TOKEN={KEY} pytest", "observation": OUTPUT.replace(KEY, COLOURED)},
    {"action": "submit", "thought": f"It works with {KEY}."},
]
RECORDS = {
    "plain": LOG.encode(),
    "UTF-16": LOG.encode("utf-16"),
    "coloured by grep": LOG.replace(KEY, COLOURED).encode(),
    "where a long line is cut": f"$ pytest\n{'x' * (tuning.LONGEST_CONTEXT_LINE - 16)}{KEY}\n{OUTPUT}".encode(),
    "transcript": json.dumps({"trajectory": TRAJECTORY}).encode(),
    "JUnit": f'<testsuite><testcase name="a"><failure message="{KEY}"/></testcase></testsuite>'.encode(),
}


@pytest.fixture(autouse=True)
def _configured(monkeypatch):
    monkeypatch.setenv("LINKUP_API_KEY", KEY)


@pytest.mark.parametrize("kind", RECORDS)
def test_a_key_reaches_no_trace_prompt_or_export(cli, loopback, workspace, home, kind):
    reply = {"status": "not_shown", "step": None, "line": None, "quote": None, "cause_line": None}
    loopback.use("openai").on("log_reading", reply)
    Path("job.log").write_bytes(RECORDS[kind])
    done = cli("log", "job.log", "--question", f"Do the tests pass with {KEY}?", "--json")
    result = json.loads(done.stdout)
    for name in ("a.receipt", "a.json", "a.html", "a.md"):
        assert cli("export", result["run_id"], "--to", name).exit_code == 0
    with zipfile.ZipFile("a.receipt") as receipt:
        packed = "".join(receipt.read(name).decode() for name in receipt.namelist())
    sent = json.dumps(loopback.asked("log_reading")[0].data["steps"])
    record = stored_record(workspace, workspace.runs.trace(result["run_id"]).opening)
    shown = "".join(block for _, block in record.text.blocks())
    assert all(HIDDEN in text and TELLING not in text for text in (packed, sent, shown))
    assert TELLING not in done.stdout + done.stderr
    written = [*home.folder.rglob("*"), *Path().glob("a.*")]
    holders = [path for path in written if path.is_file() and TELLING.encode() in path.read_bytes()]
    stored = home.folder / "logs" / hashlib.sha256(RECORDS[kind]).hexdigest()
    assert set(holders) <= {stored}
    assert stored.read_bytes() == RECORDS[kind]
    assert cli("verify", "a.receipt").exit_code == 0


def test_the_answer_keeps_its_lines(cli):
    Path("job.log").write_text(LOG, encoding="utf-8")
    result = json.loads(cli("log", "job.log", "--question", TESTS, "--json").stdout)
    assert (result["status"], result["line"], result["cause"]) == ("failed", 3, f"E   ValueError: bad key {HIDDEN}")


def test_the_self_test_prints_no_key(cli):
    Path("job.log").write_text(f"$ ./verify\n{KEY}: OK\n", encoding="utf-8")
    done = cli("log", "job.log", "--question", "Does it pass?", "--self-test", "--json")
    assert json.loads(done.stdout)["plants"][1]["planted"] == f"{HIDDEN}: FAILED"


def test_a_comparison_holds_no_key(cli):
    row = {"question": TESTS, "log": LOG, "truth": {"status": "failed", "line": 3}}
    Path("set.jsonl").write_text(json.dumps(row), encoding="utf-8")
    assert cli("eval", "set.jsonl", "--to", "kept.json").exit_code == 0
    kept = Path("kept.json").read_text(encoding="utf-8")
    assert TELLING not in kept
    assert json.loads(kept)["scores"]["policy"]["credited"] == {"failed": 100}


@given(st.lists(st.sampled_from([KEY.encode(), b" ", b"\n", b"\xe9\xff", b"ward", "🎉".encode()])))
def test_only_the_key_changes_wherever_the_pieces_end(parts):
    data = b"".join(parts)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(redaction, "MEGABYTE", 7)
        hidden = redaction.without_keys(data, lambda text: text.replace(KEY, HIDDEN))
    assert hidden == data.replace(KEY.encode(), HIDDEN.encode())
