"""Finished runs are compressed, and share their sources."""

import asyncio
import errno
import gzip
import json
import sqlite3
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from receipts_core.disk.home import Home
from receipts_core.errors import StorageError
from receipts_core.store.history import History
from receipts_core.trace.events import RunFinished, SourceKept
from receipts_core.trace.tracer import final
from receipts_core.workspace.backups import back_up, restore
from receipts_core.workspace.workspace import Workspace
from tests.review.test_released_files import RELEASED
from tests.store.made_up import opening

TIMETABLE, FARES = "The ferry sails at “nine”. " * 10, "A fare costs two crowns. " * 10


def save(workspace, *texts):
    start = opening()

    async def events():
        yield start
        yield SourceKept(stage="reading", ref="1", label="Notice", fingerprint="", content={"texts": texts})
        yield RunFinished(state="decided", outcome="Done", headline="It sailed.", result={"quoted": texts})

    asyncio.run(final(workspace.runs.keep(events())))
    return start.run_id


def sources(workspace):
    with workspace.database.reading() as db:
        return db.table("sources").count


def test_a_source_is_stored_once_and_goes_with_the_last_run_that_uses_it(workspace):
    first, second = save(workspace, TIMETABLE, FARES), save(workspace, TIMETABLE)
    history = History(workspace.database)
    assert sources(workspace) == 2
    for gone, left in ((first, 1), (second, 0)):
        assert workspace.runs.trace(second).ending.result["quoted"] == [TIMETABLE]
        history.delete([gone])
        history.empty_deleted()
        assert sources(workspace) == left


@settings(max_examples=40, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text('\0"\\,]0é\n', max_size=8).flatmap(lambda text: st.sampled_from([text, text * 170]))))
def test_any_text_reads_back_as_it_was(workspace, texts):
    trace = workspace.runs.trace(save(workspace, *texts))
    assert (trace.ending.result["quoted"], trace.first_break()) == (texts, None)


def test_a_restore_brings_the_sources_along(workspace, tmp_path):
    with Workspace(Home(tmp_path / "other")) as other:
        theirs = save(other, TIMETABLE, FARES)
        back_up(other, tmp_path / "backup.db")
        steps = other.runs.trace(theirs).steps
    save(workspace, TIMETABLE)
    assert restore(workspace, tmp_path / "backup.db").added == 1
    assert (workspace.runs.trace(theirs).steps, sources(workspace)) == (steps, 2)


def test_a_damaged_source_is_named_and_mended_by_the_next_run_that_keeps_it(workspace):
    run_id = save(workspace, TIMETABLE)
    with workspace.database.writing() as db:
        db.execute("UPDATE sources SET text = x'00'")
    with pytest.raises(StorageError, match="is damaged"):
        workspace.runs.trace(run_id)
    save(workspace, TIMETABLE)
    assert workspace.runs.trace(run_id).first_break() is None


@pytest.fixture
def released_steps(home):
    home.prepare().database.write_bytes(gzip.decompress((RELEASED / "format-1.db.gz").read_bytes()))
    with closing(sqlite3.connect(home.database)) as db:
        return db.execute("SELECT run_id, number, at, event, hash FROM steps ORDER BY 1, 2").fetchall()


def test_the_migration_keeps_every_step_and_gives_room_back(released_steps, home):
    with Workspace(home) as workspace:
        traces = {run_id: workspace.runs.trace(run_id) for run_id, *_ in released_steps}
        assert sources(workspace) > 0
        with workspace.database.reading() as db:
            assert db.table("steps").count == len(traces)
            assert db.execute("PRAGMA freelist_count").fetchone() == (0,)
    read = [(key, s.number, s.at, s.payload, s.hash) for key, trace in traces.items() for s in trace.steps]
    assert read == [(key, number, at, json.loads(event), digest) for key, number, at, event, digest in released_steps]


def test_a_migration_that_fails_midway_changes_nothing(released_steps, home, monkeypatch):
    def full_disk(data):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("zlib.compress", full_disk)
    with Workspace(home) as workspace, pytest.raises(StorageError):
        _ = workspace.database
    with closing(sqlite3.connect(home.database)) as db:
        assert db.execute("SELECT * FROM steps ORDER BY 1, 2").fetchall() == released_steps


@pytest.mark.parametrize("event", ['{"type":"noted","stage":"scope","text":"Edited."}', "{damaged"])
def test_the_migration_neither_mends_nor_trips_on_an_edited_step(released_steps, home, workspace, event):
    edited, whole = released_steps[0][0], released_steps[-1][0]
    with closing(sqlite3.connect(home.database)) as db, db:
        db.execute("UPDATE steps SET event = ? WHERE run_id = ? AND number = 3", [event, edited])
    assert workspace.runs.trace(whole).first_break() is None
    if "Edited" in event:
        assert workspace.runs.trace(edited).first_break().number == 3
