"""Files written by release 1.0 from the sample record. Every later release must open them: never write them again."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from receipts_core.review.receipt import read_receipt
from receipts_core.review.verifying.verify import verify
from receipts_core.store.history import Filter, History
from receipts_core.workspace.saved.desks import desk_for
from tests.review.scenes import COUNTER

RELEASED = Path(__file__).parent / "released"


@pytest.fixture
def database():
    return gzip.decompress((RELEASED / "format-1.db.gz").read_bytes())


def check_that_it_reads(workspace, cli, tmp_path):
    (entry,) = History(workspace.database).find(Filter(words="valdoria"))
    assert (entry.outcome, entry.reader) == ("Broke", "Ada Quill")
    assert verify(workspace.runs.family(entry.id), desk_for).passed
    assert cli("export", entry.latest_id, "--to", "out.txt").exit_code == 0
    assert COUNTER in (tmp_path / "out.txt").read_text(encoding="utf-8")
    return entry


def test_a_receipt_of_format_1(workspace, cli, tmp_path):
    family = read_receipt(RELEASED / "format-1.receipt")
    assert [trace.opening.kind for trace in family] == ["check", "revision"]
    assert verify(family, desk_for).passed
    workspace.runs.add(family, "imported")
    check_that_it_reads(workspace, cli, tmp_path)


def test_a_database_of_format_1(database, home, workspace, cli, tmp_path):
    home.prepare().database.write_bytes(database)
    assert check_that_it_reads(workspace, cli, tmp_path).note == "Ask the office again."


def test_a_backup_of_format_1(database, workspace, cli, tmp_path):
    (tmp_path / "backup.db").write_bytes(database)
    assert cli("restore", "backup.db").exit_code == 0
    check_that_it_reads(workspace, cli, tmp_path)


@pytest.mark.parametrize("desk", ["briefing", "citations", "log", "senate"])
def test_a_receipt_of_format_1_from_each_other_desk(desk, workspace, cli):
    """If this fails after a change to a desk's rules, raise its RULES_VERSION."""
    family = read_receipt(RELEASED / f"format-1-{desk}.receipt")
    assert verify(family, desk_for).passed
    workspace.runs.add(family, "imported")
    assert cli("export", family[-1].opening.run_id, "--to", "out.html").exit_code == 0


def test_a_database_of_format_1_gains_trackers_and_loses_no_step(database, home, workspace, cli, tmp_path):
    (tmp_path / "released.db").write_bytes(database)
    with closing(sqlite3.connect(tmp_path / "released.db")) as released:
        steps = released.execute(
            "SELECT run_id, hash FROM steps JOIN runs ON id = run_id ORDER BY runs.number, steps.number"
        )
        steps = steps.fetchall()
    home.prepare().database.write_bytes(database)
    assert cli("tracker", "add", "Old work", "--run", steps[0][0]).exit_code == 0
    family = workspace.runs.family(steps[0][0])
    assert [(trace.opening.run_id, step.hash) for trace in family for step in trace.steps] == steps
    (row,) = json.loads(cli("tracker", "update", "Old work", "--json").stdout)["rows"]
    assert (row["run_id"], row["verdict"], row["new_rollcalls"]) == (family[-1].opening.run_id, "BROKE", [])


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.receipt")), ids=lambda path: path.stem)
def test_an_honest_receipt_verifies_and_imports_as_it_is(path, cli):
    assert (cli("verify", path).exit_code, cli("import", path).exit_code) == (0, 0)
