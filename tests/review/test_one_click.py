"""Counting, flipping and setting aside with one click, on the sample record."""

import pytest

from receipts_core.errors import InputError
from receipts_core.promise.result import PromiseResult
from receipts_core.promise.review.one_click import clicks_for
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.saved import promise_reviews
from receipts_core.workspace.saved.verification import verify_runs
from tests.review.scenes import ITEM, REVIEWER, accusation, finish, sign

MEALS = "s114-118"


def check(workspace, text, senator, date=None):
    return PromiseResult.model_validate(finish(check_promise(workspace, text, senator, date)))


def click(workspace, run_id, item_id, how):
    result = finish(promise_reviews.click_item(workspace, run_id, REVIEWER, item_id, how))
    assert verify_runs(workspace, workspace.runs.family(run_id)).headline == "Verified."
    return PromiseResult.model_validate(result)


def card(cards, item_id):
    return next(each for each in cards if each.item_id == item_id)


@pytest.mark.parametrize("senator", ["Noor Elderbank", "Wilhelmina Roakes"], ids=["a Yea", "a Nay"])
@pytest.mark.parametrize("side", ["CONSISTENT", "INCONSISTENT"])
def test_a_lead_on_an_early_stop_is_counted_on_the_side_that_was_clicked(workspace, senator, side):
    early_stop = check(workspace, "I secured free school meals for our kids", senator)
    lead = card(early_stop.leads, MEALS)
    assert (early_stop.state, early_stop.verdict) == ("not_testable", None)
    revised = click(workspace, early_stop.run_id, MEALS, side)
    counted = card(revised.evidence, MEALS)
    assert (counted.alignment, counted.quote) == (side, lead.quote)
    assert counted.weight
    assert counted.reason.endswith("with one click.")
    assert MEALS not in [each.item_id for each in revised.leads]
    assert revised.verdict != "BROKE"


def test_a_deadline_needs_its_date_before_a_lead_is_counted(workspace):
    early_stop = check(workspace, "I will vote for free school meals within 100 days", "Noor Elderbank")
    assert early_stop.state == "date_required"
    with pytest.raises(InputError, match="Give the date"):
        click(workspace, early_stop.run_id, MEALS, "CONSISTENT")


def test_a_card_is_flipped_set_aside_and_brought_back(workspace):
    flipped = click(workspace, accusation(workspace), ITEM, "CONSISTENT")
    assert (flipped.verdict, card(flipped.evidence, ITEM).reason) == ("KEPT", "Flipped with one click.")
    assert clicks_for(card(flipped.evidence, ITEM)) == ["INCONSISTENT", "SET_ASIDE"]
    aside = click(workspace, flipped.run_id, ITEM, "SET_ASIDE")
    assert ITEM not in [each.item_id for each in (*aside.evidence, *aside.leads)]
    assert ITEM in [each.text.item_id for each in promise_reviews.not_counted(workspace, aside.run_id)]
    undone = PromiseResult.model_validate(finish(promise_reviews.undo(workspace, aside.run_id, REVIEWER)))
    assert undone.evidence == flipped.evidence
    assert verify_runs(workspace, workspace.runs.family(undone.run_id)).headline == "Verified."


def test_undo_does_not_bring_back_a_signature(workspace):
    signed = sign(workspace, accusation(workspace))
    flipped = click(workspace, signed["run_id"], ITEM, "CONSISTENT")
    undone = finish(promise_reviews.undo(workspace, flipped.run_id, REVIEWER))
    assert (signed["verdict"], undone["reading"], undone["state"]) == ("BROKE", "BROKE", "withheld_review")


def test_no_click_counts_an_act_from_before_the_promise(workspace):
    result = check(workspace, "I will vote for free school meals", "Noor Elderbank", "2025-06-01")
    assert clicks_for(card(result.evidence, MEALS)) == ["SET_ASIDE"]
    with pytest.raises(InputError, match="before the promise"):
        click(workspace, result.run_id, MEALS, "CONSISTENT")


def test_a_gated_provision_is_counted_with_one_click(real):
    result = check(real, "I will end taxes on tips", "Schumer")
    gated = next(each for each in result.evidence if each.item_id.startswith("hr1-119#") and each.gate == "vehicle")
    assert clicks_for(gated.model_copy(update={"effect": "ADVANCE"})) == ["INCONSISTENT", "CONSISTENT", "SET_ASIDE"]
    counted = card(click(real, result.run_id, gated.item_id, "INCONSISTENT").evidence, gated.item_id)
    assert (counted.gate, counted.alignment, counted.effect) == (None, "INCONSISTENT", "ADVANCE")
    assert counted.quote.startswith("(Sec. 70201)")


def test_the_search_for_a_missed_item_finds_provisions_by_everyday_words(real):
    case = promise_reviews.saved_case(real, check(real, "I will protect Social Security", "Schumer").run_id)
    found = promise_reviews.search_record(real, case, "food stamps")
    assert any(each.text.provision and each.measure_id == "hr1-119" and each.votes for each in found[:10])
    by_number = promise_reviews.search_record(real, case, "H.R. 815")
    assert "hr815-118#ukraine-aid" in [each.text.item_id for each in by_number]
