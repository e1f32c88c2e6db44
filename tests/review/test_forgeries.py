"""Forgeries that agree with themselves, and honest receipts from a record that is older, newer or absent."""

import asyncio
import json
import shutil
from datetime import date
from pathlib import Path

import pytest

from receipts_core.matching.word_reader.interpretation import as_typed
from receipts_core.promise.review.exhibit_comparison import ExhibitComparison
from receipts_core.promise.search.exhibits import SharedExhibit
from receipts_core.record.lookup.run_comparison import RecordCheck
from receipts_core.review.receipt import write_receipt
from receipts_core.store.history import Filter, History
from receipts_core.trace.tracer import new_run_id
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.checks.whole_senate import open_seat
from receipts_core.workspace.readers.matching import library_of
from receipts_core.workspace.saved import follow_ups, reviews
from receipts_core.workspace.saved.verification import verify_runs, verify_saved
from tests.review.forger import ADDED, answered_anew, chained, events, steps_of
from tests.review.scenes import accusation, finish, sign
from tests.review.test_released_files import RELEASED

FILE = Path("forged.receipt")
BILL = "s5-119"
ANOTHER_RECORD = {"record": "0" * 64}
CLAIMS = {"this record": {}, "another record": ANOTHER_RECORD, "the first release": {"record": "", "rules": 1}}


def as_a_strangers(workspace, run_id, **stamp):
    """The steps of a run that is not saved here, and is no revision."""
    steps, run_id = steps_of(workspace.runs.trace(run_id)), new_run_id()
    steps[0]["event"] |= {"run_id": run_id, "kind": "check", "parent_id": None}
    steps[0]["event"]["stamp"] |= stamp
    steps[-1]["event"]["result"]["run_id"] = run_id
    return steps


def bills(steps):
    return [kept["content"] for kept in events(steps, "source_kept") if kept["ref"].partition("#")[0] == BILL]


def votes(steps):
    return [vote for bill in bills(steps) for vote in bill["votes"]]


def flip_the_votes(steps):
    for vote in votes(steps):
        vote["position"] = {"Yea": "Nay", "Nay": "Yea"}[vote["position"]]


def change_the_senators_id(steps):
    flip_the_votes(steps)
    steps[0]["event"]["inputs"]["senator"]["bioguide"] += "1"


def date_the_votes_before_the_record(steps):
    flip_the_votes(steps)
    for vote in votes(steps):
        vote["date"] = "2022-12-01"


def name_no_record(steps):
    flip_the_votes(steps)
    steps[0]["event"]["record"] = ""


def call_it_a_sample(steps):
    flip_the_votes(steps)
    steps[0]["event"]["sample"] = True


def slip_the_votes_in_as_a_reading(steps):
    other = [vote | {"position": "Yea"} for vote in bills(steps)[0]["votes"]]
    next(said for said in events(steps, "proposed") if said["ref"] == bills(steps)[0]["text"]["item_id"])[
        "proposal"
    ] |= {"votes": other}


def hide_the_outcome_behind_a_bare_source(steps):
    votes(steps)[-1] |= {"result": "Bill Defeated", "lacks_detail": True}


def change_the_title(steps):
    bills(steps)[0]["text"]["title"] = "Puppy Protection Act"


def invent_a_roll_call(steps):
    bills(steps)[0]["votes"].append(votes(steps)[-1] | {"id": "s119-1-9999"})


def borrow_a_roll_call(steps):
    bills(steps)[0]["text"]["item_id"] = "s6-119"


def leave_out_the_last_vote(steps):
    bills(steps)[0]["votes"].pop()


def reorder_the_votes(steps):
    bills(steps)[0]["votes"].reverse()


FORGERIES = [
    flip_the_votes,
    change_the_senators_id,
    date_the_votes_before_the_record,
    name_no_record,
    call_it_a_sample,
    slip_the_votes_in_as_a_reading,
    hide_the_outcome_behind_a_bare_source,
    change_the_title,
    invent_a_roll_call,
    borrow_a_roll_call,
    leave_out_the_last_vote,
    reorder_the_votes,
]


@pytest.mark.parametrize("claim", CLAIMS)
def test_the_record_contradicts_each_forgery_whatever_it_claims(real, broke, claim):
    def contradicted(forge):
        steps = as_a_strangers(real, broke, **CLAIMS[claim])
        forge(steps)
        [run] = verify_runs(real, [answered_anew(steps)]).runs
        return "record" in {finding.check for finding in run.findings}

    assert not contradicted(lambda steps: None)
    assert [forge.__name__ for forge in FORGERIES if not contradicted(forge)] == []


def test_every_text_and_provision_that_was_voted_on_agrees_with_its_own_record(real):
    record, library = real.record, library_of(real, offline=True)
    check, goal = RecordCheck(record, same_record=True, same_rules=True), as_typed("I will protect Medicaid")
    candidates = [each for item in set(record.items_by_rollcall().values()) for each in library.candidates(item)]
    assert len(candidates) > 1000
    exhibits = (SharedExhibit.of(record, candidate, goal).seen_by("S000148") for candidate in candidates)
    found = (ExhibitComparison(check, exhibit, goal, date.max).differences(["S000148"]) for exhibit in exhibits)
    assert [difference.text for differences in found for difference in differences] == []


def test_a_guide_entry_of_the_senders_own_is_unconfirmed_and_marked(real, broke, cli):
    steps = as_a_strangers(real, broke)
    bills(steps)[0]["text"]["entry"]["yea"] = ADDED
    run_id = imported(cli, answered_anew(steps))
    assert "is not the one that comes with this release" in exported(cli, run_id)
    assert f"{ADDED} [unconfirmed]" in exported(cli, run_id, "json")


def test_the_leads_of_an_early_stop_are_held_against_the_record(real):
    early_stop = finish(check_promise(real, "I secured funding for Ukraine", "Durbin"))
    assert (early_stop["state"], bool(early_stop["leads"])) == ("not_testable", True)
    steps = as_a_strangers(real, early_stop["run_id"])
    assert verify_runs(real, [chained(steps)]).summary == "Verified."
    lead = next(kept for kept in events(steps, "source_kept") if kept["ref"] == early_stop["leads"][0]["item_id"])
    lead["content"]["votes"][-1]["position"] = "Present"
    assert not verify_runs(real, [chained(steps)]).passed
    assert not verify_runs(real, [answered_anew(steps)]).passed


def exported(cli, run_id, suffix="txt"):
    assert cli("export", run_id, "--to", f"out.{suffix}").exit_code == 0
    return " ".join(Path(f"out.{suffix}").read_text(encoding="utf-8").split())


def imported(cli, trace):
    write_receipt([trace], FILE)
    assert cli("import", FILE).exit_code == 0
    return trace.opening.run_id


def origin_of(workspace, run_id):
    return next(entry.origin for entry in History(workspace.database).find(Filter()) if entry.id == run_id)


def test_a_revised_summary_is_a_remark_unless_the_run_claims_this_very_record(real, broke, cli):
    def revised(**stamp):
        steps = as_a_strangers(real, broke, **stamp)
        bills(steps)[0]["text"]["passages"].append("An earlier summary said this.")
        return answered_anew(steps)

    assert not verify_runs(real, [revised()]).passed
    run_id = imported(cli, revised(**ANOTHER_RECORD))
    assert cli("verify", FILE).stdout.startswith("Verified only against itself.")
    assert "may have been revised" in exported(cli, run_id)
    assert origin_of(real, run_id) == "imported"


def test_a_vote_that_is_newer_than_the_record_is_unconfirmed(real, broke):
    steps = as_a_strangers(real, broke, **ANOTHER_RECORD)
    day = str(real.record.congress_dates()[1])
    bills(steps)[0]["votes"].append(votes(steps)[-1] | {"id": "s119-2-999", "date": day})
    verification = verify_runs(real, [answered_anew(steps)])
    assert (verification.passed, verification.shown) == (True, "itself")
    assert "no roll call s119-2-999" in verification.what_was_shown


def test_agreement_with_the_record_stays_with_the_run(real, broke, cli):
    run_id = imported(cli, chained(as_a_strangers(real, broke, **ANOTHER_RECORD)))
    assert origin_of(real, run_id) == "matched"
    real.close()
    shutil.rmtree(real.home.records)
    assert "agree with the Senate record" in exported(cli, run_id)
    assert json.loads(exported(cli, run_id, "json"))["verification"]["shown"] == "record"


def test_a_forgery_taken_in_with_no_record_says_so_and_is_caught_once_there_is_one(real, broke, cli, monkeypatch):
    steps = as_a_strangers(real, broke)
    change_the_title(steps)
    with monkeypatch.context() as no_record:
        no_record.setenv("FIXTURE_MODE", "1")
        run_id = imported(cli, answered_anew(steps))
        assert "agree only with itself" in exported(cli, run_id)
    assert origin_of(real, run_id) == "imported"
    assert "the Senate record contradicts this result" in exported(cli, run_id)
    assert cli("export", run_id, "--to", "out.jsonld").exit_code == 2
    verify_saved(real, real.runs.family(run_id))
    assert origin_of(real, run_id) == "unverified"


@pytest.mark.parametrize("field", ["explanation", "caveats", "headline", "coverage", "outcome"])
def test_a_sentence_that_code_would_not_write_is_marked(workspace, cli, field):
    steps = as_a_strangers(workspace, accusation(workspace))
    ending, result = steps[-1]["event"], steps[-1]["event"]["result"]
    match field:
        case "explanation":
            result[field].insert(0, {"text": ADDED, "item_ids": []})
        case "caveats":
            result[field].append(ADDED)
        case "headline":
            ending[field] = result[field] = ADDED
        case "coverage":
            steps[0]["event"]["inputs"][field] = result[field] = f"{result[field]} {ADDED}"
        case "outcome":
            ending[field] = ADDED
    run_id = imported(cli, chained(steps))
    assert cli("verify", FILE).stdout.startswith("Verified, except for its wording.")
    for suffix in ("txt", "html", "md"):
        text = exported(cli, run_id, suffix).replace("\\", "")
        assert "Unconfirmed wording" in text
        assert text.count(ADDED) == text.count(f"{ADDED} [unconfirmed]")
    assert cli("trace", run_id).stdout.startswith("This run came in a receipt.")
    marked = json.loads(exported(cli, run_id, "json"))["verification"]["unconfirmed"]
    assert sum(ADDED in sentence for sentence in marked) == 1
    [listed] = (entry for entry in History(workspace.database).find(Filter()) if entry.id == run_id)
    assert ADDED not in (listed.headline, listed.outcome)


def test_a_caveat_that_was_taken_out_is_said(workspace, cli):
    steps = as_a_strangers(workspace, accusation(workspace))
    caveat = steps[-1]["event"]["result"]["caveats"].pop()
    assert f"Receipts would say: {caveat}" in exported(cli, imported(cli, chained(steps)))


def test_a_readers_reason_is_marked_until_someone_signs_it(workspace, cli):
    steps = as_a_strangers(workspace, accusation(workspace))
    for said in events(steps, "proposed"):
        if "effect" in said["proposal"]:
            said["proposal"]["effect"]["reason"] = ADDED
    run_id = imported(cli, answered_anew(steps))
    assert ADDED in reviews.page_of(workspace, run_id).status.unconfirmed
    assert not reviews.page_of(workspace, sign(workspace, run_id)["run_id"]).status.unconfirmed


def test_a_signed_receipt_and_a_run_made_here_have_nothing_marked(workspace, cli, sent):
    cli("import", sent[0])
    for run_id in (sent[2], accusation(workspace)):
        assert "unconfirmed" not in exported(cli, run_id).lower()


def test_an_early_stop_cannot_carry_an_accusation(workspace, cli):
    early_stop = finish(check_promise(workspace, "I will visit every county this year", "Ashgrove"))["run_id"]
    steps = as_a_strangers(workspace, early_stop)
    assert verify_runs(workspace, [chained(steps)]).summary == "Verified."
    steps[-1]["event"]["headline"] = steps[-1]["event"]["result"]["headline"] = ADDED
    assert f"{ADDED} [unconfirmed]" in exported(cli, imported(cli, chained(steps)))


def test_the_answer_to_a_follow_up_in_a_receipt_is_marked(workspace, cli):
    run_id = accusation(workspace)
    finish(follow_ups.ask(workspace, run_id, "Which vote decided this?"))
    reviews.export_run(workspace, run_id, FILE)
    [own] = follow_ups.conversation(workspace, run_id)
    history = History(workspace.database)
    history.delete([run_id])
    history.empty_deleted()
    cli("import", FILE)
    [received] = follow_ups.conversation(workspace, run_id)
    assert received.sentences[0].text == f"{own.sentences[0].text} [unconfirmed]"


def test_a_seat_of_a_received_senate_is_received_too(workspace, cli):
    cli("import", RELEASED / "format-1-senate.receipt")
    [senate] = History(workspace.database).find(Filter())
    seat = asyncio.run(open_seat(workspace, senate.id, "X000007"))
    assert origin_of(workspace, seat) == senate.origin != "here"
