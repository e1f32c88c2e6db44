"""`receipts batch` with a spreadsheet."""

import csv
import json

import pytest

from receipts_core.workspace.readers.hosted_models import spend
from receipts_core.workspace.tracking import tracker_updates
from tests.promise.test_model_readers import PROMISE, models  # noqa: F401


@pytest.fixture
def sheet(tmp_path):
    def write(*lines):
        (tmp_path / "list.csv").write_text("\n".join(["Senator;Promise;Date;Source", *lines]), encoding="utf-8")
        return tmp_path / "list.csv"

    return write


def results(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_bad_rows_name_themselves_and_the_rest_go_on(cli, sheet, tmp_path):
    file = sheet(
        f"Elderbank;{PROMISE};13 Jan 2023;A rally",
        f"Roakes;{PROMISE};03/01/2023",
        f"Larkspur;{PROMISE}",
        f"Roakes;{PROMISE};2023-01-03;=A debate",
    )
    done = cli("batch", file, "--json", "--to", tmp_path / "out.csv")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.exit_code == 1
    assert [(line["id"], line["state"]) for line in lines] == [
        ("Row 2", "decided"),
        ("Row 3", "error"),
        ("Row 4", "error"),
        ("Row 5", "withheld_review"),
    ]
    kept, undated, vague, withheld = results(tmp_path / "out.csv")
    assert (kept["Answer"], kept["Date"], kept["Run"]) == ("Kept", "2023-01-13", lines[0]["run_id"])
    assert "invented" in kept["Bear in mind"]
    assert "Voice votes" in kept["Coverage"]
    assert undated["Sentence"].startswith("Row 3: The date “03/01/2023” could be")
    assert "fits 2 senators" in vague["Sentence"]
    assert (withheld["Answer"], withheld["Source"]) == ("Awaiting review", "'=A debate")
    assert "broke" not in str(withheld).lower()


def test_the_order_of_dates_can_be_given(cli, sheet):
    done = cli("batch", sheet(f"Roakes;{PROMISE};03/01/2023"), "--day-first", "--json")
    assert (done.exit_code, json.loads(done.stdout)["promise"]["date"]) == (0, "2023-01-03")


def test_the_results_never_replace_the_list(cli, sheet):
    file = sheet(f"Roakes;{PROMISE}")
    before = file.read_bytes()
    assert cli("batch", file, "--to", file).exit_code == 2
    assert file.read_bytes() == before


def test_an_interrupted_batch_still_writes_what_it_has(cli, sheet, tmp_path, monkeypatch):
    check_row = tracker_updates.check_row

    async def stopped_at_the_second(workspace, tracker_id, row):
        if row.place == "Row 3":
            raise KeyboardInterrupt
        return await check_row(workspace, tracker_id, row)

    monkeypatch.setattr(tracker_updates, "check_row", stopped_at_the_second)
    cli("batch", sheet(f"Elderbank;{PROMISE}", f"Roakes;{PROMISE}"), "--to", tmp_path / "out.csv")
    assert [row["Answer"] for row in results(tmp_path / "out.csv")] == ["Acted for", "Not checked"]


@pytest.mark.parametrize(
    ("options", "typed", "status", "paid"),
    [([], "", 2, 0), ([], "n\n", 2, 0), ([], "y\n", 0, 1), (["--yes"], "", 0, 1), (["--offline"], "", 0, 0)],
)
def test_paid_models_are_used_only_with_consent(cli, sheet, workspace, models, options, typed, status, paid):  # noqa: F811
    done = cli("batch", sheet(f"Elderbank;{PROMISE}"), *options, input=typed)
    assert done.exit_code == status
    assert ("up to 1 paid check." in done.stderr) == (not options)
    assert len(models.asked("promise_scope")) == paid
    assert set(spend(workspace).used().values()) == {paid}
