import json

import pytest

from receipts_core.errors import InputError
from receipts_core.promise.case_trace import case_of
from receipts_core.promise.rules.decide import decide
from receipts_core.promise.wording import phrasing
from receipts_core.review.receipt import read_receipt
from receipts_core.review.verifying.verify import verify
from receipts_core.store.history import Filter, History
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.saved.desks import desk_for
from tests.review.scenes import EDITS, SENATOR, change_verdict, change_vote, finish, sign, tamper


def findings(cli, path):
    done = cli("verify", path, "--json")
    report = json.loads(done.stdout)
    assert done.exit_code == (0 if report["verified"] else 1)
    return [(run["run_id"], found["step"], found["check"]) for run in report["runs"] for found in run["findings"]]


def test_a_receipt_verifies_and_says_what_that_does_not_prove(cli, sent, home):
    done = cli("verify", sent[0])
    assert done.exit_code == 0
    assert done.stdout.startswith("Verified.\nIt agrees with the loaded record.\n")
    assert "cannot show that each text was read rightly" in done.stdout
    assert not home.database.exists()


@pytest.mark.parametrize("rechain", [False, True])
@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_fails_and_names_its_step_even_under_new_hashes(cli, sent, edit, rechain):
    path, _, signed = sent
    step = tamper(path, signed, edit, rechain=rechain)
    run_id, named, check = findings(cli, path)[0]
    assert (run_id, named, check == "chain") == (signed, step, not rechain)
    assert not verify(read_receipt(path), desk_for).passed


def forge(path, signed):
    """Change a vote, and the answer to match."""
    step = tamper(path, signed, change_vote)
    forged = decide(case_of(read_receipt(path)[1])).as_event().model_dump(mode="json")
    tamper(path, signed, lambda steps: steps[-1].update(event=forged) or steps[-1], rechain=True)
    return step


def test_a_forgery_that_agrees_with_itself_is_caught_only_by_the_record(cli, sent):
    path, _, signed = sent
    step = forge(path, signed)
    without_record = verify(read_receipt(path), desk_for)
    assert without_record.passed
    assert (without_record.shown, without_record.summary[:28]) == ("itself", "Verified only against itself")
    assert set(findings(cli, path)) == {(signed, step, "record")}


def test_a_rewritten_original_no_longer_fits_its_revision(cli, sent):
    path, original, signed = sent
    tamper(path, original, lambda steps: steps[1]["event"].update(title="Other") or steps[1], rechain=True)
    assert findings(cli, path) == [(signed, 1, "chain")]


def test_a_run_that_was_cut_short_fails(cli, sent):
    path, _, signed = sent
    step = tamper(path, signed, lambda steps: steps.pop() and steps[-1])
    assert findings(cli, path) == [(signed, step, "chain")]


@pytest.mark.parametrize("state", ["not_testable", "error"])
def test_a_verdict_cannot_hide_behind_an_early_stop(cli, sent, state):
    def early_stop(steps):
        steps[-1]["event"]["state"] = state
        steps[-1]["event"]["result"] |= {"state": state, "error": {"stage": "review", "cause": "None."}}
        return steps[-1]

    path, _, signed = sent
    step = tamper(path, signed, early_stop, rechain=True)
    assert findings(cli, path)[0] == (signed, step, "verdict")


def test_other_wording_still_verifies_and_is_pointed_out(cli, sent, monkeypatch):
    monkeypatch.setitem(phrasing.ANSWERS["broke"], "headline", "In a later release's words, {name} {act}.")
    done = cli("verify", sent[0])
    assert done.exit_code == 0
    assert done.stdout.startswith("Verified, except for its wording.")
    assert "In a later release's words" in done.stdout


def test_a_check_that_stopped_early_verifies(cli, workspace):
    run_id = finish(check_promise(workspace, "I will visit every county this year", SENATOR))["run_id"]
    assert cli("export", run_id, "--to", "stopped.receipt").exit_code == 0
    assert findings(cli, "stopped.receipt") == []


def test_a_file_that_fails_is_imported_only_on_request_and_stays_marked(cli, sent, workspace, tmp_path):
    path, _, signed = sent
    history = History(workspace.database)
    tamper(path, signed, change_verdict)
    assert cli("import", path, "--anyway").exit_code == 2
    tamper(path, signed, change_verdict, rechain=True)
    assert "Nothing was imported" in cli("import", path).stderr
    assert history.find(Filter()) == []
    assert cli("import", path, "--anyway").exit_code == 0
    assert history.find(Filter())[0].origin == "unverified"
    cli("export", signed, "--to", "out.txt")
    assert "Not verified" in (tmp_path / "out.txt").read_text(encoding="utf-8")
    assert cli("export", signed, "--to", "out.jsonld").exit_code == 2
    with pytest.raises(InputError, match="fails verification"):
        sign(workspace, signed)


def test_a_file_that_only_the_record_contradicts_stays_marked_too(cli, sent, workspace, tmp_path):
    path, _, signed = sent
    forge(path, signed)
    assert cli("import", path, "--anyway").exit_code == 0
    cli("export", signed, "--to", "out.txt")
    assert "Not verified" in (tmp_path / "out.txt").read_text(encoding="utf-8")
    assert cli("export", signed, "--to", "out.jsonld").exit_code == 2
    with pytest.raises(InputError, match="fails verification"):
        sign(workspace, signed)
