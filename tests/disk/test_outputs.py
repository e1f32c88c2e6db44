import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from receipts_core.disk.files import replacing
from receipts_core.disk.home import Home
from receipts_core.disk.outputs import scratch_folder, write_output
from receipts_core.disk.sqlite import connect_read_only, is_on_network, uri_of
from receipts_core.errors import StorageError
from receipts_core.store import database
from receipts_core.workspace.backups import back_up, restore
from receipts_core.workspace.workspace import Workspace
from tests.store.made_up import save


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def write(home, path, content):
    return write_output(home.prepare(), path, lambda to: to.write_bytes(content))


def test_only_what_is_empty_or_an_untouched_output_is_replaced(home, folder):
    (path := folder / "story.docx").touch()
    assert [write(home, path, content).kept for content in (b"first", b"second")] == [None, None]
    for edit in (b"edited", b"edited again"):
        path.write_bytes(edit)
        written = write(home, path, b"third")
    assert written.sentence.endswith("kept as story (old 2).docx.")
    assert contents(folder) == {
        "story.docx": b"third",
        "story (old).docx": b"edited",
        "story (old 2).docx": b"edited again",
    }


@pytest.mark.parametrize(
    "command",
    [
        "backup {}.docx",
        "export RUN --to {}.md",
        "export RUN --to {}.receipt",
        "record export {}.zip",
        "senate I_will_vote_to_ban_assault_weapons --to {}.csv",
        "eval --offline --to {}.json",
    ],
)
def test_each_command_keeps_the_users_file_and_says_so(cli, workspace, folder, command):
    Path("job.log").write_text("1 passed in 0.1s\n")
    cli("log", "job.log", "--question", "Did the tests pass?")
    with workspace.database.reading() as db:
        [(run,)] = db.execute("SELECT id FROM runs")
    args = command.format("out/mine").split()
    (path := Path(args[-1])).write_text("my own words")
    args = [run if arg == "RUN" else arg.replace("_", " ") for arg in args]
    assert f"kept as mine (old){path.suffix}" in cli(*args).output
    assert "kept as mine" not in cli(*args).output
    assert contents(folder).keys() == {path.name, f"mine (old){path.suffix}"}
    assert contents(folder)[f"mine (old){path.suffix}"] == b"my own words" != path.read_bytes()


def test_a_failed_write_changes_nothing_and_names_the_users_path(home, folder):
    def fail(to):
        with replacing(to):
            raise OSError(28, "No space left on device")

    (path := folder / "story.docx").write_bytes(b"mine")
    with pytest.raises(StorageError) as raised:
        write_output(home, path, fail)
    assert str(raised.value) == f"Cannot write {path} (No space left on device)."
    assert contents(folder) == {"story.docx": b"mine"}


def test_the_longest_name_can_be_written_and_kept(home, folder):
    (path := folder / ("é" * 125 + ".txt")).write_bytes(b"mine")

    def through_a_scratch_file(to):
        with replacing(to) as scratch:
            scratch.write_bytes(b"new")

    assert write_output(home, path, through_a_scratch_file).kept.read_bytes() == b"mine"


def test_what_a_killed_job_left_is_removed_and_a_running_jobs_is_not(home, folder):
    die = "with scratch_folder(Path(sys.argv[1])) as f: (f / 'half.db').touch(); os._exit(9)"
    imports = "import os, sys; from pathlib import Path; from receipts_core.disk.outputs import scratch_folder"
    subprocess.run([sys.executable, "-c", f"{imports}\n{die}", folder], cwd=Path(__file__).parents[2], check=False)
    [left] = folder.iterdir()
    assert not left.name.startswith(".")
    with scratch_folder(folder) as running:
        write(home, folder / "backup.db", b"whole")
        assert running.is_dir()
    assert contents(folder) == {"backup.db": b"whole"}


def test_a_backup_needs_no_room_in_the_home(home, folder, tmp_path):
    with Workspace(home) as first:
        run = save(first)
    # As on a full disk, neither SQLite's shared memory nor the note of the output can be written.
    Path(f"{home.database}-shm").symlink_to(tmp_path / "nowhere" / "shm")
    (home.folder / "outputs").touch()
    with Workspace(home) as full:
        back_up(full, folder / "backup.db")
    with Workspace(Home(tmp_path / "other")) as other:
        restore(other, folder / "backup.db")
        assert other.runs.trace(run).first_break() is None


@pytest.mark.parametrize(
    ("path", "uri", "on_network"),
    [
        (r"\\desk\share\Receipts\a b.db", "file:////desk/share/Receipts/a%20b.db", True),
        (r"C:\Users\Inés\50%?.db", "file:///C:/Users/In%C3%A9s/50%25%3F.db", False),
        (r"\\?\C:\long.db", "file:////%3F/C:/long.db", False),
        (r"\\?\UNC\desk\share\long.db", "file:////%3F/UNC/desk/share/long.db", True),
    ],
)
def test_windows_paths_are_named_to_sqlite_without_a_host(path, uri, on_network):
    assert (uri_of(PureWindowsPath(path)), is_on_network(PureWindowsPath(path))) == (uri, on_network)


def test_sqlite_takes_that_form(folder):
    with closing(sqlite3.connect(path := folder / "a #1?.db")) as db:
        db.execute("CREATE TABLE here (x)")
    with closing(connect_read_only(path)) as db:
        assert db.execute("SELECT name FROM sqlite_master").fetchall() == [("here",)]
    if os.name == "posix":
        with closing(sqlite3.connect(f"{uri_of(Path(f'/{path}'))}?mode=ro", uri=True)) as db:
            assert db.execute("SELECT count(*) FROM here").fetchone() == (0,)


def test_a_home_that_moves_to_a_network_drive_gives_up_the_write_ahead_log(home, monkeypatch):
    with Workspace(home) as local:
        run = save(local)
    monkeypatch.setattr(database, "is_on_network", lambda path: True)
    with Workspace(home) as shared, shared.database.reading() as db:
        assert (db.journal_mode, shared.runs.trace(run).first_break()) == ("delete", None)
