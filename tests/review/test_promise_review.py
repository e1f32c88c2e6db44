from datetime import date

import pytest

from receipts_core.errors import InputError
from receipts_core.promise.judgement import ReviewTest
from receipts_core.promise.review import drafts
from receipts_core.promise.review.corrections import ItemCorrection, apply_correction
from receipts_core.promise.review.person_review import unreviewed
from receipts_core.review.steps import compare, details, step_behind
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.saved import promise_reviews
from receipts_core.workspace.saved.verification import verify_runs
from tests.review.scenes import ALL_PASS, COUNTER, DAY, ITEM, PROMISE, REVIEWER, SOURCE, accusation, finish, sign


def text_of(workspace, run_id, item_id):
    return promise_reviews.material_for(workspace, promise_reviews.saved_case(workspace, run_id), item_id).exhibit.text


def read(workspace, run_id, item_id=ITEM, **given):
    usual = {
        "match": "direct",
        "direction": "ADVANCE",
        "reason": "I read it.",
        "quote": text_of(workspace, run_id, item_id).title,
    }
    result = finish(
        promise_reviews.read_item(workspace, run_id, REVIEWER, ItemCorrection(item_id=item_id, **usual | given))
    )
    assert verify_runs(workspace, workspace.runs.family(run_id)).headline == "Verified."
    return result


def failing(note):
    return ALL_PASS.model_copy(update={"tests": (ReviewTest(name="procedure", passed=False, note=note),)})


def test_signing_publishes_broke_in_a_revision_and_leaves_the_original(workspace):
    original = accusation(workspace)
    before = workspace.runs.trace(original)
    result = sign(workspace, original, office_reply="No comment.")
    assert (result["verdict"], result["counterargument"]) == ("BROKE", COUNTER)
    assert result["review"]["office_reply"] == "No comment."
    revision = workspace.runs.trace(result["run_id"]).opening
    assert (revision.kind, revision.parent_id, revision.reader) == ("revision", original, REVIEWER)
    assert workspace.runs.trace(original) == before
    with pytest.raises(InputError, match="revised since"):
        sign(workspace, original)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"date": None}, "date and the source"),
        ({"said_at": " "}, "date and the source"),
        ({"reviewer": " "}, "your name"),
        ({"date": date(2200, 1, 1)}, "future"),
        ({"judgement": ALL_PASS.model_copy(update={"counterargument": "\n"})}, "counterargument"),
        ({"judgement": ALL_PASS.model_copy(update={"tests": ALL_PASS.tests[1:]})}, "1 is still open"),
        ({"judgement": failing("")}, "Say why"),
    ],
)
def test_an_incomplete_review_saves_nothing(workspace, given, message):
    original = accusation(workspace)
    with pytest.raises(InputError, match=message):
        sign(workspace, original, **given)
    assert len(workspace.runs.family(original)) == 1


def test_a_rejection_withholds_the_verdict(workspace, cli, tmp_path):
    result = sign(workspace, accusation(workspace), failing("It was a test vote."))
    assert (result["verdict"], result["review_cause"]) == ("NOT_DETERMINABLE", "failed_review")
    cli("export", result["run_id"], "--to", "out.txt")
    assert f"Rejected in review by {REVIEWER}: It was a test vote." in (tmp_path / "out.txt").read_text("utf-8")


def test_changing_the_evidence_or_the_date_voids_the_signature(workspace):
    reread = read(workspace, sign(workspace, accusation(workspace))["run_id"])
    assert (reread["verdict"], reread["review_cause"]) == ("NOT_DETERMINABLE", "awaiting_review")
    assert promise_reviews.earlier_review(workspace, reread["run_id"]).judgement.counterargument == COUNTER
    signed = sign(workspace, reread["run_id"])["run_id"]
    redated = finish(promise_reviews.set_source(workspace, signed, REVIEWER, DAY.replace(day=4), SOURCE))
    assert (redated["verdict"], redated["review_cause"]) == ("NOT_DETERMINABLE", "awaiting_review")


@pytest.mark.parametrize(
    ("given", "alignments"),
    [
        ({"direction": "HINDER"}, ["CONSISTENT"]),
        ({"direction": "NEUTRAL", "quote": ""}, ["NEUTRAL"]),
        ({"direction": "NOT_EVALUATED"}, ["NOT_EVALUATED"]),
        ({"match": "unrelated"}, []),
    ],
)
def test_a_corrected_card_is_weighed_by_the_same_rules(workspace, given, alignments):
    result = read(workspace, accusation(workspace), **given)
    assert [card["alignment"] for card in result["evidence"] if card["item_id"] == ITEM] == alignments
    assert result["reading"] != "BROKE"


@pytest.mark.parametrize(
    ("given", "message"),
    [({"quote": ""}, "Select"), ({"quote": "not there"}, "Quote words"), ({"reason": " "}, "reason")],
)
def test_a_person_needs_a_real_quote_and_a_reason(workspace, given, message):
    with pytest.raises(InputError, match=message):
        read(workspace, accusation(workspace), **given)


def test_a_missed_item_is_found_in_the_record_and_added(workspace):
    original = finish(check_promise(workspace, "I will legalize marijuana", "Noor Elderbank"))["run_id"]
    case = promise_reviews.saved_case(workspace, original)
    for words in ("school meals", "S. 114"):
        assert "s114-118" in [each.text.item_id for each in promise_reviews.search_record(workspace, case, words)]
    assert promise_reviews.search_record(workspace, case, '" *') == []
    result = read(workspace, original, "s114-118")
    assert (result["verdict"], result["evidence"][0]["item_id"]) == ("KEPT", "s114-118")
    assert "read_by_person" in result["evidence"][0]["flags"]


def test_only_quoting_the_provision_lifts_a_vehicle_gate(workspace):
    original = finish(check_promise(workspace, "I will increase funding for national parks", "Anselm Brackenfell"))
    assert original["state"] == "gated"
    provision = next(p for p in text_of(workspace, original["run_id"], "hr880-119").passages if "park" in p.lower())
    still_gated = read(workspace, original["run_id"], "hr880-119", quote=provision)
    assert still_gated["state"] == "gated"
    (card,) = [
        card
        for card in read(workspace, still_gated["run_id"], "hr880-119", quote=provision, lifts_gate=True)["evidence"]
        if card["item_id"] == "hr880-119"
    ]
    assert (card["gate"], card["quote"], card["weight"]) == (None, provision, 1)


def test_a_quote_from_a_part_of_the_summary_that_was_not_kept_is_kept(workspace):
    case = promise_reviews.saved_case(workspace, accusation(workspace))
    exhibit = next(each for each in case.exhibits if each.text.item_id == ITEM)
    reading = ItemCorrection(item_id=ITEM, match="direct", direction="ADVANCE", quote="ends the duty", reason="Plain.")
    revised = apply_correction(case, exhibit, reading, REVIEWER, ["Section 9 ends the duty on figs."]).case
    assert unreviewed(revised).evidence[0].passage == "Section 9 ends the duty on figs."


def test_the_draft_counterargument_points_out_a_procedural_vote(workspace):
    run_id = finish(check_promise(workspace, "I will require background checks on gun sales", "Sunniva Dunmarrow"))[
        "run_id"
    ]
    run_id = read(workspace, run_id, "s350-118")["run_id"]
    case = promise_reviews.saved_case(workspace, run_id)
    draft = drafts.counterargument(case, unreviewed(case))
    assert "S. 350 (Every Sale Checked Act) was on procedure" in draft


def test_two_runs_part_at_the_stage_that_differs(workspace):
    def first_difference(*run_ids):
        return next((pair.title for pair in compare(*map(workspace.runs.trace, run_ids)) if pair.differs), None)

    one, again = accusation(workspace), accusation(workspace)
    assert first_difference(one, again) is None
    assert first_difference(one, finish(check_promise(workspace, PROMISE, "Rufus Tanglewood"))["run_id"]) == "Question"


def test_a_card_or_a_sentence_leads_to_its_step(workspace):
    trace = workspace.runs.trace(accusation(workspace))
    card, sentence = trace.ending.result["evidence"][0], trace.ending.result["explanation"][0]["text"]
    behind_card = trace.steps[step_behind(trace, ITEM) - 1]
    assert (behind_card.event.stage, behind_card.event.ref) == ("effect", ITEM)
    assert dict(details(behind_card))["Quote"] == card["quote"]
    assert trace.steps[step_behind(trace, sentence) - 1].event.type == "narrated"
