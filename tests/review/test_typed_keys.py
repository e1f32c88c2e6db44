"""A key pasted by mistake, wherever a person can type."""

import pytest

from receipts_core.briefing.documents import pasted
from receipts_core.keys import HIDDEN
from receipts_core.promise.review.reader import Reading
from receipts_core.workspace import citations, logs, promise_reviews, reviews
from receipts_core.workspace.promises import check_promise
from receipts_core.workspace.senate import check_senate
from tests.review.scenes import ALL_PASS, ITEM, PROMISE, REVIEWER, SENATOR, accusation, finish, sign

KEY = "invented-key-0123456789"
TYPED = f"See {KEY} for more"


def a_log(workspace):
    return finish(logs.check_log(workspace, b"$ pytest\n3 passed in 0.1s\n", "a.log", "Do the tests pass?"))["run_id"]


def a_reading(workspace):
    reading = Reading(item_id=ITEM, match="unrelated", direction="NOT_EVALUATED", reason=TYPED)
    return finish(promise_reviews.read_item(workspace, accusation(workspace), REVIEWER, reading))


def a_reference(workspace):
    listed = pasted(f"Quill, A. (2020). Tides and {KEY}. Journal of Ferries, 3, 1-9.", "the list")
    return finish(citations.check_citations(workspace, listed, citations.SAMPLE_LIBRARY))


PLACES = {
    "whole Senate": lambda w: finish(check_senate(w, f"{PROMISE}. {TYPED}")),
    "source": lambda w: finish(check_promise(w, PROMISE, SENATOR, said_at=TYPED)),
    "counterargument": lambda w: sign(w, accusation(w), ALL_PASS.model_copy(update={"counterargument": TYPED})),
    "reply": lambda w: sign(w, accusation(w), office_reply=TYPED),
    "note": lambda w: finish(reviews.sign(w, a_log(w), REVIEWER, passed=True, note=TYPED)),
    "reason": a_reading,
    "reference": a_reference,
}


@pytest.mark.parametrize("place", PLACES)
def test_it_never_reaches_the_trace(place, workspace, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", KEY)
    stored = str([step.payload for step in workspace.runs.trace(PLACES[place](workspace)["run_id"]).steps])
    assert HIDDEN in stored
    assert KEY not in stored
