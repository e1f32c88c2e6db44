"""No path gives a traceback. `cli` lets any exception through, which fails the test."""

import json
import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from tests.record.invented import model_at, pack_at

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse to make such names")

NOT_UTF8 = os.fsdecode(b"caf\xe9")
UNUSABLE = {
    "this folder": ".",
    "no name": "",
    "a long name": "x" * 300 + "{}",
    "a long path": "folder/" * 700 + "x{}",
    "a loop of links": "loop/x{}",
    "under a file": "notes.txt/x{}",
    "missing, and not UTF-8": f"{NOT_UTF8}/x{{}}",
}
READS = {
    "restore PATH": ".db",
    "import PATH": ".receipt",
    "verify PATH": ".receipt",
    "log PATH --question 'Did the tests pass?'": ".log",
    "briefing PATH --source notes.txt": ".txt",
    "claim 'The ferry sailed.' --source PATH": ".txt",
    "citations PATH --library notes.txt": ".txt",
    "citations notes.txt --library PATH": ".txt",
    "batch PATH": ".jsonl",
    "record import PATH": ".zip",
}
WRITES = {
    "backup PATH": ".db",
    "export RUN --to PATH": ".receipt",
    "export RUN --to PATH ": ".html",
    "record export PATH": ".zip",
    "record export PATH ": "",
    "eval --offline --to PATH": ".json",
}


@pytest.fixture
def run(cli):
    Path("notes.txt").write_text("The ferry sailed on May 3, 2025.\n\nReferences\nDoe, J. (2020). Ferries. Boats, 1.")
    Path("job.log").write_text("1 passed in 0.1s\n")
    Path("loop").symlink_to("loop")
    saved = json.loads(cli("log", "job.log", "--question", "Did the tests pass?", "--json").stdout)["run_id"]
    return lambda command, path: cli(*({"PATH": path, "RUN": saved}.get(arg, arg) for arg in shlex.split(command)))


@pytest.fixture(autouse=True)
def offline(workspace):
    workspace.change_settings(network_forbidden=True)


@pytest.mark.parametrize(("command", "suffix"), [*READS.items(), *WRITES.items()])
def test_an_unusable_path_gets_a_sentence(run, command, suffix):
    for kind, path in UNUSABLE.items():
        result = run(command, path.format(suffix))
        if not ("--source PATH" in command and path in (".", "")):
            assert (kind, result.exit_code) == (kind, 2)
            assert result.stderr.strip()


@pytest.mark.parametrize(("command", "suffix"), WRITES.items())
@pytest.mark.parametrize("name", [NOT_UTF8, "x" * 245])
def test_an_odd_name_can_be_written(run, command, suffix, name):
    assert run(command, name + suffix).exit_code == 0
    assert Path(name + suffix).exists()


@pytest.mark.parametrize(("command", "suffix"), READS.items())
def test_a_name_that_is_not_utf8_can_be_read(run, tmp_path, command, suffix):
    path = NOT_UTF8 + suffix
    match suffix:
        case ".db" | ".receipt":
            run("backup PATH" if suffix == ".db" else "export RUN --to PATH", path)
        case ".zip":
            shutil.make_archive(NOT_UTF8, "zip", pack_at(tmp_path / "pack"))
        case ".jsonl":
            Path(path).write_text(json.dumps({"kind": "log", "question": "Did the tests pass?", "log": "1 passed"}))
        case _:
            shutil.copy("notes.txt", path)
    assert run(command, path).exit_code == 0


def test_a_pipe_is_not_replaced(run):
    os.mkfifo("pipe.db")
    assert "pipe" in run("backup PATH", "pipe.db").stderr
    assert Path("pipe.db").is_fifo()


@pytest.mark.parametrize("place", ["loop", "x" * 300, "notes.txt/home"])
@pytest.mark.parametrize("command", ["backup b.db", "log job.log --question Done?", "record import pack", "doctor"])
def test_an_unusable_home_gets_a_sentence(run, monkeypatch, tmp_path, place, command):
    pack_at(tmp_path / "pack")
    monkeypatch.setenv("RECEIPTS_HOME", place)
    assert "Cannot " in run(command, "").output


def test_a_home_whose_name_is_not_utf8_works(run, monkeypatch, tmp_path):
    pack_at(tmp_path / "pack")
    model_at(tmp_path / "model")
    run("backup PATH", "b.db")
    monkeypatch.setenv("RECEIPTS_HOME", NOT_UTF8)
    for command in ("restore b.db", "backup c.db", "record import pack", "doctor --json"):
        assert (command, run(command, "").exit_code) == (command, 0)
    assert "not UTF-8" in run("record index --model model", "").stderr
