"""Receipts and databases of format 2, and a guide file of format 1, as released. Never write them again.

They were made from the invented sample. If one fails after a change to a desk's rules, raise its RULES_VERSION.
"""

import gzip
import json
import shutil
import zipfile

import pytest

from receipts_core.review.receipt import read_receipt
from receipts_core.store.history import Filter, History
from receipts_core.workspace.checks.claim_labels import saved_claims
from receipts_core.workspace.saved import follow_ups, reviews
from receipts_core.workspace.saved.verification import verify_runs
from tests.review.scenes import COUNTER, REVIEWER
from tests.review.test_released_files import RELEASED

# The kinds of run in each receipt, and how its last revision came out.
RECEIPTS = {
    "promise": (["check", "revision", "follow_up", "attachment", "rating"], "Broke"),
    "vote-claim": (["check", "revision", "rating"], "Inaccurate"),
    "briefing": (["check", "revision", "revision"], "0 of 3 verified"),
    "citations": (["citations", "revision", "revision"], "3 of 8 match"),
    "log": (["check", "revision"], "Done"),
    "senate": (["senate"], "Whole Senate"),
}
GUIDE = RELEASED / "format-1-guide.toml"


def family_of(desk):
    return read_receipt(RELEASED / f"format-2-{desk}.receipt")


def unpacked(name):
    return gzip.decompress((RELEASED / name).read_bytes())


def check_the_promise(workspace, cli, tmp_path):
    latest = family_of("promise")[1].opening.run_id
    page = reviews.page_of(workspace, latest)
    assert (page.edit.value, page.edit.headline) == ("Broken", "Ashgrove voted to keep the tariffs")
    assert [evidence.file_name for evidence in page.outside] == ["reply.txt"]
    assert [turn.question for turn in follow_ups.conversation(workspace, latest)] == ["Which vote decided this?"]
    assert cli("export", latest, "--to", "story.txt").exit_code == 0
    assert COUNTER in (tmp_path / "story.txt").read_text(encoding="utf-8")


def check_the_tracker(cli):
    rows = json.loads(cli("tracker", "show", "Sample promises", "--json").stdout)["rows"]
    assert [(row["senator"], row["verdict"], row["rating"]) for row in rows] == [
        ("Corwin Ashgrove", "BROKE", "Broken"),
        ("Dashiell Cobblewick", "NOT_DETERMINABLE", "Not yet rated"),
    ]


def check_the_guide(cli):
    def shown(entry_id):
        return cli("guide", "show", entry_id, "--json").stdout

    assert "insulin pens" in shown("s101-118")
    assert "requiring the Pentagon to pass an audit" in shown("s118-1-13")
    assert "withdrawn" in cli("guide", "list").stdout
    assert cli("guide", "check").exit_code == 0


def check_the_database(workspace, cli, tmp_path):
    for desk in RECEIPTS:
        family = family_of(desk)
        stored = workspace.runs.family(family[0].opening.run_id)
        assert [trace.steps for trace in stored] == [trace.steps for trace in family]
        assert verify_runs(workspace, stored).passed
    notes = [entry.note for entry in History(workspace.database).find(Filter())]
    assert sorted(notes) == [*[""] * 6, "Ask the office again."]
    assert [saved.supported for saved in saved_claims(workspace)] == [True, None, None]
    assert REVIEWER in cli("signers", "list").stdout
    check_the_promise(workspace, cli, tmp_path)
    check_the_tracker(cli)


@pytest.mark.parametrize("desk", RECEIPTS)
def test_a_receipt_verifies_and_leaves_again_as_it_came(desk, workspace, cli, tmp_path):
    path, (kinds, outcome) = RELEASED / f"format-2-{desk}.receipt", RECEIPTS[desk]
    family = family_of(desk)
    assert [trace.opening.kind for trace in family] == kinds
    assert cli("import", path).exit_code == 0
    (entry,) = History(workspace.database).find(Filter())
    assert entry.outcome == outcome
    for name in ("out.html", "out.json", "out.receipt"):
        assert cli("export", entry.latest_id, "--to", name).exit_code == 0
    with zipfile.ZipFile(path) as released, zipfile.ZipFile(tmp_path / "out.receipt") as written:
        for name in set(released.namelist()) - {"manifest.json"}:
            assert json.loads(written.read(name)) == json.loads(released.read(name))


@pytest.mark.parametrize("desk", sorted(RECEIPTS.keys() - {"senate"}))
def test_a_signature_still_holds(desk, workspace, cli):
    assert cli("import", RELEASED / f"format-2-{desk}.receipt").exit_code == 0
    latest = workspace.runs.latest_id(family_of(desk)[0].opening.run_id)
    assert workspace.runs.trace(latest).signature.name == REVIEWER
    assert reviews.sign_off_in(workspace, latest).reviewer == REVIEWER


def test_a_promise_keeps_its_rating_evidence_and_follow_up(workspace, cli, tmp_path):
    assert cli("import", RELEASED / "format-2-promise.receipt").exit_code == 0
    check_the_promise(workspace, cli, tmp_path)


def test_a_tracker_comes_in_whole(workspace, cli, tmp_path):
    assert cli("import", RELEASED / "format-2-tracker.receipt").exit_code == 0
    check_the_tracker(cli)
    check_the_promise(workspace, cli, tmp_path)


def test_a_database(home, workspace, cli, tmp_path):
    home.prepare().database.write_bytes(unpacked("format-2.db.gz"))
    check_the_database(workspace, cli, tmp_path)


def test_a_backup(workspace, cli, tmp_path):
    (tmp_path / "backup.db").write_bytes(unpacked("format-2-backup.db.gz"))
    assert cli("restore", "backup.db").exit_code == 0
    check_the_database(workspace, cli, tmp_path)
    check_the_guide(cli)


def test_a_guide_file_in_the_home(home, cli):
    shutil.copy(GUIDE, home.prepare().guide(sample=True))
    check_the_guide(cli)


def test_a_colleagues_guide_file(cli):
    assert cli("guide", "import", GUIDE).exit_code == 0
    check_the_guide(cli)
