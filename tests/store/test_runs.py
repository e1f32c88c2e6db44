import asyncio
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from receipts_core.disk.home import Home
from receipts_core.errors import InputError, StorageError
from receipts_core.store.history import Filter, History
from receipts_core.trace.events import Noted, RunStopped
from receipts_core.trace.tracer import final
from receipts_core.workspace.workspace import Workspace
from tests.store.made_up import events, opening, save

PRELUDE = """
import asyncio, sys
from receipts_core.workspace.workspace import Workspace
from tests.store.made_up import events, opening, save
workspace = Workspace()
"""
STALLS = """
async def stall():
    async for event in workspace.runs.keep(events(opening(run_id="stalled"))):
        if event.type == "stage_started":
            print("saved", flush=True)
            sys.stdin.read()
asyncio.run(stall())
"""


@contextmanager
def another_process(code):
    command, root = [sys.executable, "-c", PRELUDE + code], Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield process


def states(workspace):
    workspace.runs.mark_interrupted()
    return [entry.state for entry in History(workspace.database).find(Filter())]


def test_a_saved_run_reads_back_whole(workspace):
    trace = workspace.runs.trace(save(workspace))
    assert (len(trace.steps), trace.ending.outcome, trace.first_break()) == (4, "Done", None)
    with pytest.raises(InputError, match="no saved run"):
        workspace.runs.trace("nothing")


async def test_a_cancelled_run_says_so(workspace):
    kept = workspace.runs.keep(events(start := opening()))
    await anext(kept)
    await kept.aclose()
    trace = workspace.runs.trace(start.run_id)
    assert trace.steps[-1].event == RunStopped(reason="cancelled")
    assert (trace.ending, trace.first_break()) == (None, None)


def test_a_killed_run_is_interrupted_and_a_living_one_is_left_alone(workspace):
    save(workspace)
    with another_process(STALLS) as process:
        assert process.stdout.readline() == "saved\n"
        assert states(workspace) == ["running", "decided"]
        process.kill()
    assert states(workspace) == ["interrupted", "decided"]
    trace = workspace.runs.trace("stalled")
    assert [step.event.type for step in trace.steps] == ["run_started", "stage_started", "run_stopped"]
    assert trace.first_break() is None


def test_two_processes_on_a_new_home_lose_nothing(workspace):
    code = "print(flush=True); input()\nfor _ in range(40): save(workspace)"
    with another_process(code) as one, another_process(code) as other:
        for process in (one, other):
            process.stdout.readline()
        for process in (one, other):
            print(file=process.stdin, flush=True)
        assert (one.wait(), other.wait()) == (0, 0)
    assert states(workspace) == ["decided"] * 80


def limit_pages(workspace, spare):
    """SQLite then fails just as it does on a full disk, with SQLITE_FULL."""
    with workspace.database.reading() as db:
        (used,) = db.execute("PRAGMA page_count").fetchone()
        db.execute(f"PRAGMA max_page_count = {used + spare}")


def test_a_full_disk_loses_nothing_that_was_saved(workspace):
    async def long_run():
        yield opening()
        yield Noted(stage="reading", text="x" * 500_000)

    earlier = save(workspace)
    limit_pages(workspace, 5)
    with pytest.raises(StorageError, match=r"disk is full.*nothing already saved was changed"):
        asyncio.run(final(workspace.runs.keep(long_run())))
    assert states(workspace) == ["interrupted", "decided"]
    assert workspace.runs.trace(earlier).first_break() is None


async def test_a_run_that_could_not_even_be_marked_is_marked_once_there_is_room(workspace):
    kept = workspace.runs.keep(events(opening()))
    await anext(kept)
    with workspace.database.reading() as db:
        db.execute("PRAGMA query_only = ON")
        with pytest.raises(StorageError):
            await anext(kept)
        assert states(workspace) == ["running"]
        db.execute("PRAGMA query_only = OFF")
    assert states(workspace) == ["interrupted"]


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() == 0, reason="permissions do not bind this user")
def test_a_read_only_home_gets_one_sentence(home):
    home.folder.mkdir(mode=0o500)
    with Workspace(home) as workspace, pytest.raises(StorageError, match="Cannot use"):
        save(workspace)


def test_a_home_that_cannot_be_made_gets_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    with Workspace(Home(tmp_path / "file" / "home")) as workspace, pytest.raises(StorageError, match="RECEIPTS_HOME"):
        save(workspace)


def test_a_newer_database_is_refused_and_left_alone(workspace, home):
    save(workspace)
    workspace.close()
    with closing(sqlite3.connect(home.database)) as connection, connection:
        connection.execute("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('receipts', 'from_later')")
    before = home.database.read_bytes()
    with pytest.raises(StorageError, match="newer Receipts"):
        save(workspace)
    assert home.database.read_bytes() == before
