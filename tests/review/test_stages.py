import re

import pytest

from receipts_core.review.receipt import read_receipt
from receipts_core.review.stages import stages_of
from receipts_core.trace.events import Dropped
from receipts_core.workspace.checks.promises import check_promise
from tests.review.forger import chained, steps_of
from tests.review.scenes import ITEM, PROMISE, SENATOR, accusation, finish
from tests.review.test_released_files import RELEASED


def outcomes(stages, name):
    [stage] = (stage for stage in stages if getattr(stage.steps[0].event, "stage", None) == name)
    return {outcome.ref: outcome for outcome in stage.outcomes}


def test_a_promise_has_ten_stages_that_say_what_became_of_each_item(workspace):
    trace = workspace.runs.trace(accusation(workspace))
    stages = stages_of(trace)
    assert [stage.numbered for stage in stages] == [False, *[True] * 10, False]
    assert outcomes(stages, "retrieval")[ITEM].fate == "Found"
    assert outcomes(stages, "gates")[ITEM].fate == "Stays in"
    assert outcomes(stages, "effect")[ITEM].quote == trace.ending.result["evidence"][0]["quote"]
    assert outcomes(stages, "scoring")[ITEM].reasons == ["A vote on passage weighs 1 against the position."]


def test_what_was_dropped_comes_first_with_its_reason():
    trace = read_receipt(RELEASED / "format-1.receipt")[0]
    dropped = next(trace.events(Dropped))
    first = next(iter(outcomes(stages_of(trace), "relevance").values()))
    assert (first.fate, first.reasons[-1]) == ("Dropped", dropped.reason.capitalize())


def test_a_gate_is_given_in_words(workspace):
    run_id = finish(check_promise(workspace, PROMISE, SENATOR, "2026-12-01"))["run_id"]
    stages = stages_of(workspace.runs.trace(run_id))
    gated = outcomes(stages, "gates")[ITEM]
    assert (gated.fate, "before" in gated.reasons[0]) == ("Set aside", True)
    told = [words for stage in stages for _, words in stage.went_in] + gated.reasons
    assert [words for words in told if re.search(r"[a-z]_[a-z]|[A-Z]_[A-Z]", words)] == []


@pytest.mark.parametrize("path", sorted(RELEASED.glob("format-1*.receipt")), ids=lambda path: path.stem)
def test_every_step_of_every_desk_is_in_one_stage_and_no_item_is_blank(path):
    for trace in read_receipt(path):
        stages = stages_of(trace)
        assert [step for stage in stages for step in stage.steps] == list(trace.steps)
        assert all(stage.decision for stage in stages)
        assert all(outcome.name or outcome.reasons for stage in stages for outcome in stage.outcomes)


def test_a_run_that_was_cut_short_says_where(workspace):
    steps = steps_of(workspace.runs.trace(accusation(workspace)))[:2]
    assert stages_of(chained(steps))[-1].decision == "The run stopped during this stage."
