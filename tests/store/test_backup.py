import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from receipts_core.disk.home import Home
from receipts_core.errors import InputError
from receipts_core.store.history import Filter, History
from receipts_core.store.missing_senators import log_missing, missing_senators
from receipts_core.trace.tracer import final
from receipts_core.workspace.backups import back_up, restore
from receipts_core.workspace.workspace import Workspace
from tests.store.made_up import events, opening, save


@pytest.fixture
def backup(tmp_path):
    with Workspace(Home(tmp_path / "elsewhere")) as other:
        save(other, opening(run_id="old"))
        save(other, opening(run_id="signed", kind="revision", parent_id="old"), outcome="Signed")
        History(other.database).set_note("old", "From the backup")
        log_missing(other.database, "Nobody Atall")
        back_up(other, tmp_path / "backup.db")
    return tmp_path / "backup.db"


def entries(workspace, words=""):
    return {entry.id: entry for entry in History(workspace.database).find(Filter(words=words))}


def test_a_restore_adds_and_keeps_later_work(workspace, backup):
    before, later = backup.read_bytes(), save(workspace)
    assert restore(workspace, backup).added == 2
    assert set(entries(workspace)) == {"old", later}
    assert entries(workspace, "backup")["old"].outcome == "Signed"
    assert workspace.runs.trace("signed").first_break() is None
    assert backup.read_bytes() == before

    history = History(workspace.database)
    history.set_note("old", "Written since")
    history.delete(["old"])
    save(workspace, opening(kind="revision", parent_id="signed"), outcome="Corrected")
    assert [restore(workspace, backup).added for _ in range(2)] == [0, 0]
    old = entries(workspace)["old"]
    assert (old.note, old.outcome) == ("Written since\nFrom the backup", "Corrected")
    assert missing_senators(workspace.database)[0].times_asked == 1


async def test_a_run_caught_midway_is_restored_as_interrupted(workspace, tmp_path):
    kept = workspace.runs.keep(events(opening(run_id="midway")))
    await anext(kept)
    back_up(workspace, tmp_path / "now.db")
    await kept.aclose()
    with Workspace(Home(tmp_path / "new")) as other:
        restore(other, tmp_path / "now.db")
        assert entries(other)["midway"].state == "interrupted"


async def test_a_later_backup_finishes_a_run_that_an_earlier_one_caught_midway(workspace, tmp_path):
    kept = workspace.runs.keep(events(opening(run_id="midway")))
    await anext(kept)
    back_up(workspace, tmp_path / "earlier.db")
    await final(kept)
    back_up(workspace, tmp_path / "later.db")
    with Workspace(Home(tmp_path / "new")) as other:
        for name in ("earlier.db", "later.db", "earlier.db"):
            restore(other, tmp_path / name)
        assert entries(other, "sailed")["midway"].outcome == "Done"
        assert other.runs.trace("midway") == workspace.runs.trace("midway")


def test_a_damaged_database_is_kept_aside(home, backup, cli):
    home.prepare().database.write_bytes(b"ruined" * 1000)
    assert "receipts restore" in cli("trace", "old").stderr
    assert "damaged" in cli("restore", backup).stdout
    assert cli("trace", "old").exit_code == 0
    assert [path.read_bytes() for path in home.folder.glob("damaged-*.db")] == [b"ruined" * 1000]


def test_a_clash_of_ids_restores_nothing(workspace, backup):
    save(workspace, opening("Another question", run_id="old"))
    with pytest.raises(InputError, match="different run"):
        restore(workspace, backup)
    assert len(workspace.runs.family("old")) == 1


def test_a_newer_backup_is_refused(workspace, backup):
    with closing(sqlite3.connect(backup)) as connection, connection:
        connection.execute("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('receipts', 'from_later')")
    with pytest.raises(InputError, match="newer Receipts"):
        restore(workspace, backup)


@settings(max_examples=25)
@given(data=st.data())
def test_what_is_no_whole_backup_changes_nothing(workspace, backup, tmp_path, data):
    whole = backup.read_bytes()
    cut = st.integers(0, len(whole) - 4096).map(lambda length: whole[:length])
    (tmp_path / "bad.db").write_bytes(data.draw(st.binary() | cut))
    with pytest.raises(InputError, match="not a whole Receipts backup"):
        restore(workspace, tmp_path / "bad.db")
    assert entries(workspace) == {}


def test_a_backup_never_takes_the_place_of_the_database(workspace, home, cli, tmp_path):
    run = save(workspace)
    assert cli("backup", home.database).exit_code == 2
    assert cli("backup", tmp_path / "no-such-folder" / "b.db").exit_code == 2
    assert cli("backup", "b.db").exit_code == 0
    assert set(entries(workspace)) == {run}
