"""Ratings and outside evidence."""

import base64
import json

import pytest

from receipts_core.disk.files import fingerprint
from receipts_core.disk.home import Home
from receipts_core.errors import InputError
from receipts_core.review.editor import outside
from receipts_core.review.editor.saved_additions import current_ratings, outside_evidence, rating_history
from receipts_core.review.export.page import REVISED_SINCE
from receipts_core.review.receipt import read_receipt
from receipts_core.store.history import Filter, History
from receipts_core.workspace.checks.briefings import check_sample
from receipts_core.workspace.saved import editing, promise_reviews, reviews
from receipts_core.workspace.saved.verification import import_runs, verify_runs
from receipts_core.workspace.workspace import Workspace
from tests.review.scenes import (
    ALL_PASS,
    COUNTER,
    DAY,
    REVIEWER,
    SOURCE,
    accusation,
    both_sides,
    finish,
    sign,
    step_of,
    tamper,
)


def send(workspace, run_id, path):
    reviews.export_run(workspace, run_id, path)
    return path


def take_in(workspace, path):
    family = read_receipt(path)
    return import_runs(workspace, family, verify_runs(workspace, family), anyway=False)


def test_ratings_make_a_history_and_leave_the_computed_verdict_alone(workspace):
    original = accusation(workspace)
    before = workspace.runs.trace(original)
    editing.rate(workspace, original, REVIEWER, " in the WORKS", headline="One\n line")
    signed = sign(workspace, original)["run_id"]
    editing.rate(workspace, signed, "Bo Inkwell", "Broken")
    history = rating_history(workspace.database, original)
    assert [(each.value, each.editor, each.revision_id) for each in history] == [
        ("In the works", REVIEWER, original),
        ("Broken", "Bo Inkwell", signed),
    ]
    assert history[0].headline == "One line"
    unrated = accusation(workspace)
    assert current_ratings(workspace.database, [original, signed, unrated]) == dict.fromkeys(
        (original, signed), history[1]
    )
    assert (workspace.runs.trace(original), workspace.runs.latest_id(original)) == (before, signed)
    assert [version.id for version in History(workspace.database).versions(original)] == [original, signed]
    assert len(History(workspace.database).find(Filter())) == 2


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"value": "Broken"}, "needs a signed review"),
        ({"value": "False"}, "Choose one of these ratings: Kept"),
        ({"editor": " "}, "your name"),
        ({"headline": "x" * 201}, "limit is 200"),
        ({"evidence": ["s999-119"]}, "not in this check's evidence"),
    ],
)
def test_a_rating_that_cannot_be_given_saves_nothing(workspace, given, message):
    run_id = accusation(workspace)
    with pytest.raises(InputError, match=message):
        editing.rate(workspace, run_id, **{"editor": REVIEWER, "value": "Kept"} | given)
    assert len(workspace.runs.family(run_id)) == 1


def test_both_sides_can_be_rated_broken_only_after_a_review_with_its_counterargument(workspace):
    original = both_sides(workspace)
    editing.rate(workspace, original, REVIEWER, "Compromise")
    silent = sign(workspace, original, ALL_PASS.model_copy(update={"counterargument": ""}))
    with pytest.raises(InputError, match="Write the counterargument"):
        editing.rate(workspace, silent["run_id"], REVIEWER, "Broken")
    unsourced = sign(workspace, silent["run_id"], said_at="")
    with pytest.raises(InputError, match="date and the source"):
        editing.rate(workspace, unsourced["run_id"], REVIEWER, "Broken")
    signed = sign(workspace, unsourced["run_id"])
    editing.rate(workspace, signed["run_id"], REVIEWER, "Broken")
    assert (signed["state"], signed["verdict"]) == ("ranked", "NOT_DETERMINABLE")
    story = reviews.story_of(workspace, signed["run_id"])
    assert (story.rating.value, story.outcome) == ("Broken", signed["label"])
    assert not any("Not reviewed" in mark for mark in story.marks)
    assert verify_runs(workspace, workspace.runs.family(original)).passed


def test_broken_keeps_its_counterargument_and_is_marked_once_the_review_is_voided(workspace):
    signed = sign(workspace, accusation(workspace))["run_id"]
    editing.rate(workspace, signed, REVIEWER, "Broken")
    redated = finish(promise_reviews.set_source(workspace, signed, REVIEWER, DAY.replace(day=4), SOURCE))["run_id"]
    story = reviews.story_of(workspace, redated)
    assert (story.rating.value, story.counterargument) == ("Broken", COUNTER)
    assert REVISED_SINCE in story.marks
    editing.rate(workspace, redated, REVIEWER, "Stalled")
    assert reviews.story_of(workspace, signed).rating.value == "Broken"


def test_ratings_and_files_travel_signed_and_two_editors_work_merges(workspace, tmp_path):
    (letter := tmp_path / "letter.bin").write_bytes(content := bytes(range(256)))
    run_id = sign(workspace, accusation(workspace))["run_id"]
    rating = editing.rate(workspace, run_id, REVIEWER, "Broken")
    kept = editing.attach(workspace, run_id, REVIEWER, "A letter", file=letter)
    assert kept.fingerprint == fingerprint(content)
    with Workspace(Home(tmp_path / "colleague")) as colleague:
        take_in(colleague, send(workspace, run_id, tmp_path / "out.receipt"))
        page = reviews.page_of(colleague, run_id)
        assert (page.rating, page.edit_signed_by.status) == (rating, "unknown")
        editing.save_file(colleague, kept.run_id, tmp_path / "copy.bin")
        editing.rate(colleague, run_id, "Bo Inkwell", "Compromise")
        assert take_in(workspace, send(colleague, run_id, tmp_path / "back.receipt")) == 1
    assert (tmp_path / "copy.bin").read_bytes() == content
    assert [each.value for each in rating_history(workspace.database, run_id)] == ["Broken", "Compromise"]


def forge_rating(steps):
    steps[-1]["event"].pop("signature")
    steps[-1]["event"]["result"]["value"] = "Broken"
    return steps[-1]


def forge_editor(steps):
    steps[-1]["event"]["result"]["editor"] = "Someone Else"
    return steps[-1]


def forge_file(steps):
    steps[-1]["event"].pop("signature")
    step_of(steps, "source_kept")["event"]["content"]["base64"] = base64.b64encode(b"other").decode()
    return steps[-1]


@pytest.mark.parametrize(
    ("forge", "message"),
    [(forge_rating, "could not have been given"), (forge_editor, "who added it"), (forge_file, "its fingerprint")],
)
def test_a_forged_addition_fails_verification_though_its_chain_is_whole(workspace, tmp_path, forge, message):
    (letter := tmp_path / "letter.txt").write_text("Dear editor")
    run_id = accusation(workspace)
    rating = editing.rate(workspace, run_id, REVIEWER, "Stalled")
    kept = editing.attach(workspace, run_id, REVIEWER, "A letter", file=letter)
    path = send(workspace, run_id, tmp_path / "sent.receipt")
    tamper(path, (kept if forge is forge_file else rating).run_id, forge, rechain=True)
    verification = verify_runs(workspace, read_receipt(path))
    assert not verification.passed
    assert message in "\n".join(verification.lines())


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "Give a link, a quotation or a file"),
        ({"url": "javascript:alert(1)"}, "must begin with https"),
        ({"quote": "Words", "title": " "}, "name of the source is empty"),
        ({"file": "absent.pdf"}, "Cannot read"),
        ({"file": "empty.pdf"}, "is empty"),
        ({"file": "large.pdf"}, "larger than the limit"),
    ],
)
def test_unusable_outside_evidence_saves_nothing(workspace, tmp_path, monkeypatch, given, message):
    monkeypatch.setattr(outside, "LARGEST_FILE", 10)
    (tmp_path / "empty.pdf").touch()
    (tmp_path / "large.pdf").write_bytes(b"x" * 11)
    run_id, file = accusation(workspace), {"file": tmp_path / given["file"]} if "file" in given else {}
    with pytest.raises(InputError, match=message):
        editing.attach(workspace, run_id, REVIEWER, **{"title": "A source"} | given | file)
    assert outside_evidence(workspace.database, run_id) == []


def test_removed_evidence_is_in_no_later_receipt_or_story(workspace, tmp_path):
    run_id = accusation(workspace)
    kept = editing.attach(workspace, run_id, REVIEWER, "A private memo", quote="Not for print")
    editing.rate(workspace, run_id, REVIEWER, "Stalled", evidence=[kept.ref])
    editing.detach(workspace, kept.run_id)
    family = read_receipt(send(workspace, run_id, tmp_path / "sent.receipt"))
    assert "Not for print" not in repr((family, reviews.story_of(workspace, run_id, appendix=True)))
    assert verify_runs(workspace, family).passed


def test_a_backup_restores_ratings_and_outside_evidence(workspace, cli, tmp_path, monkeypatch):
    run_id = accusation(workspace)
    rating = editing.rate(workspace, run_id, REVIEWER, "Stalled")
    kept = editing.attach(workspace, run_id, REVIEWER, "A statement", quote="Words")
    cli("backup", "mine.db")
    monkeypatch.setenv("RECEIPTS_HOME", str(tmp_path / "new"))
    assert cli("restore", "mine.db").exit_code == 0
    with Workspace() as restored:
        page = reviews.page_of(restored, run_id)
    assert (page.ratings, page.outside) == ([rating], [kept])


def test_a_new_headline_keeps_the_evidence_that_was_added_since_the_last_choice(workspace, cli):
    run_id = accusation(workspace)
    editing.rate(workspace, run_id, REVIEWER, "Stalled", evidence=[])
    kept = editing.attach(workspace, run_id, REVIEWER, "A statement", quote="Words")
    cli("rate", run_id, "--headline", "New")
    assert rating_history(workspace.database, run_id)[-1].evidence == (kept.ref,)


def test_a_briefing_takes_outside_evidence_and_no_rating(workspace):
    run_id = finish(check_sample(workspace))["run_id"]
    editing.attach(workspace, run_id, REVIEWER, "The agency's page", url="www.example.org/page")
    (entry,) = reviews.story_of(workspace, run_id).sections[-1].blocks
    assert entry.citations[0].url == "https://www.example.org/page"
    with pytest.raises(InputError, match="can be rated"):
        editing.rate(workspace, run_id, REVIEWER, "Kept")


def test_the_commands_keep_what_is_left_out(cli, workspace):
    run_id = accusation(workspace)
    assert cli("rate", run_id).stdout == "Not yet rated.\n"
    assert cli("rate", run_id, "Stalled").exit_code == 2
    cli("rate", run_id, "stalled", "--editor", REVIEWER, "--headline", "No movement")
    kept = json.loads(cli("attach", run_id, "The office", "--quote", "No comment.", "--reply", "--json").stdout)
    last = json.loads(cli("rate", run_id, "--summary", "Nothing yet.", "--json").stdout)["ratings"][-1]
    assert [last[name] for name in ("value", "editor", "headline", "summary")] == [
        "Stalled",
        REVIEWER,
        "No movement",
        "Nothing yet.",
    ]
    assert kept["fingerprint"] == fingerprint("No comment.")
    assert "1. Ashgrove voted against S.J.Res. 7" in cli("request", run_id).stdout
    assert "This is a rating" in cli("export", last["run_id"], "--to", "out.md").stderr
