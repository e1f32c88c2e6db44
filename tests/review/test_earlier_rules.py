"""Runs are stamped, and one that claims earlier rules is shown beside today's answer."""

import json

import pytest

from receipts_core.errors import InputError
from receipts_core.promise.tuning import RULES_VERSION
from receipts_core.review.receipt import read_receipt
from receipts_core.review.verifying.verify import verify
from receipts_core.trace.stamp import Stamp, release
from receipts_core.workspace.checks import logs
from receipts_core.workspace.saved import reviews
from receipts_core.workspace.saved.desks import desk_for
from tests.review.scenes import EDITS, ITEM, REVIEWER, accusation, finish, later_rules, sign, step_of, tamper
from tests.review.test_every_desk import LOG


def test_a_run_is_stamped_with_its_rules_readers_and_record(workspace, cli):
    run_id = accusation(workspace)
    opening = workspace.runs.trace(run_id).opening
    assert (opening.stamp.rules, opening.stamp.record) == (RULES_VERSION, workspace.record.id)
    assert ", ".join(opening.stamp.readers) == opening.reader
    assert f"Rules: version {RULES_VERSION}" in cli("trace", run_id).stdout


def test_a_reader_with_no_version_of_its_own_has_the_releases():
    class Local:
        name, version = "local", "model 1f2e, guide 9a0b"

    assert Stamp.of(1, Local(), "offline", None).readers == {"local": Local.version, "offline": f"Receipts {release()}"}


def test_later_rules_that_agree_change_nothing(cli, sent, monkeypatch):
    later_rules(monkeypatch, stricter=False)
    assert cli("verify", sent[0]).stdout.startswith("Verified.\n")


def test_later_rules_that_disagree_show_both_answers(cli, sent, workspace, monkeypatch, tmp_path):
    path, _, signed = sent
    later_rules(monkeypatch)
    checked, imported = cli("verify", path), cli("import", path)
    assert (checked.exit_code, imported.exit_code) == (0, 0)
    assert checked.stdout.startswith("Verified, except for its answer")
    for suffix in ("txt", "json"):
        cli("export", signed, "--to", f"out.{suffix}")
    for shown in (checked.stdout, imported.stdout, (tmp_path / "out.txt").read_text(encoding="utf-8")):
        assert f"Today's rules (version {RULES_VERSION + 1}) give" in shown
        assert "The answer “Broke” is stored as the work of earlier rules" in shown
    both = json.loads((tmp_path / "out.json").read_text())["both_answers"]
    assert both["stored"] == "Broke" != both["today"]
    assert "today's rules decide otherwise" in cli("export", signed, "--to", "out.jsonld").stderr


def test_a_revision_is_stamped_with_todays_rules(cli, sent, workspace, monkeypatch):
    cli("import", sent[0])
    later_rules(monkeypatch, stricter=False)
    revised = workspace.runs.trace(sign(workspace, sent[2], reviewer="Bo Marsh")["run_id"])
    assert revised.opening.stamp == workspace.runs.trace(sent[2]).opening.stamp.with_rules(RULES_VERSION + 1)


def test_a_sign_off_does_not_bring_an_earlier_answer_under_todays_rules(workspace, monkeypatch):
    run_id = finish(logs.check_log(workspace, LOG, "ferry.log", "Did the tests pass?"))["run_id"]
    later_rules(monkeypatch, "logs.desk", status="not_shown")
    with pytest.raises(InputError, match="Today's rules decide this otherwise"):
        reviews.sign(workspace, run_id, REVIEWER, passed=True, note="")


def change_card(**changes):
    def edit(steps):
        next(card for card in steps[-1]["event"]["result"]["evidence"] if card["item_id"] == ITEM).update(changes)
        return steps[-1]

    return edit


def change_reading(steps):
    steps[-1]["event"]["result"] |= {"verdict": "KEPT", "reading": "KEPT"}
    return steps[-1]


def fail_a_test(steps):
    for holder in (step_of(steps, "proposed", stage="review")["event"]["proposal"], steps[-1]["event"]["result"]):
        holder["review"]["judgement"]["tests"][0]["passed"] = False
    return steps[-1]


@pytest.mark.parametrize(
    "edit", [*EDITS, change_reading, fail_a_test, change_card(title="Other"), change_card(alignment="CONSISTENT")]
)
def test_earlier_rules_do_not_excuse_an_edit(cli, sent, monkeypatch, edit):
    later_rules(monkeypatch)
    tamper(sent[0], sent[2], edit, rechain=True)
    assert cli("verify", sent[0]).exit_code == 1


def test_newer_rules_excuse_nothing(cli, sent):
    def edit(steps):
        steps[0]["event"]["stamp"]["rules"] = RULES_VERSION + 1
        steps[-1]["event"]["result"]["band"] = "Low"
        return steps[-1]

    tamper(sent[0], sent[2], edit, rechain=True)
    done = cli("verify", sent[0])
    assert done.exit_code == 1
    assert "upgrade Receipts" in done.stdout


@pytest.mark.parametrize(
    ("changes", "same"), [({"label": "Broken", "band": "Low"}, True), ({"verdict": "NOT_DETERMINABLE"}, False)]
)
def test_an_answer_is_the_same_by_its_verdict_and_not_by_its_name(sent, monkeypatch, changes, same):
    later_rules(monkeypatch, **changes)
    assert verify(read_receipt(sent[0]), desk_for).runs[1].both_answers.same_outcome is same
