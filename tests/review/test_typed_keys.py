"""A key pasted by mistake, wherever a person can type."""

import pytest

from receipts_core.briefing.documents import pasted
from receipts_core.config.keys import HIDDEN
from receipts_core.promise.review.corrections import ItemCorrection
from receipts_core.store.history import Filter, History
from receipts_core.workspace.checks import citations, logs
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.checks.whole_senate import check_senate
from receipts_core.workspace.saved import promise_reviews, reviews
from tests.review.scenes import ALL_PASS, ITEM, PROMISE, REVIEWER, SENATOR, accusation, finish, sign

KEY = "invented-key-0123456789"
TYPED = f"See {KEY} for more"


def a_log(workspace):
    return finish(logs.check_log(workspace, b"$ pytest\n3 passed in 0.1s\n", "a.log", "Do the tests pass?"))["run_id"]


def a_reading(workspace):
    reading = ItemCorrection(item_id=ITEM, match="unrelated", direction="NOT_EVALUATED", reason=TYPED)
    return finish(promise_reviews.read_item(workspace, accusation(workspace), REVIEWER, reading))


def a_reference(workspace):
    listed = pasted(f"Quill, A. (2020). Tides and {KEY}. Journal of Ferries, 3, 1-9.", "the list")
    return finish(citations.check_citations(workspace, listed, citations.SAMPLE_LIBRARY))


def a_library(workspace):
    library = workspace.home.prepare().folder / f"{KEY}.txt"
    library.write_text(f"Quill, A. (2020). Tides and ferries. Journal of {KEY}, 3, 1-9.", encoding="utf-8")
    listed = pasted("Quill, A. (2020). Tides and ferries. Journal of Ferries, 3, 1-9.", f"{KEY}.md")
    return finish(citations.check_citations(workspace, listed, library))


PLACES = {
    "senator": lambda w: finish(check_promise(w, PROMISE, KEY)),
    "library": a_library,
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


def test_it_never_reaches_a_sheet_of_results(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", KEY)
    rows = ["Senator,Promise,Date,Source", f"{SENATOR},{PROMISE},,{TYPED}", f"{SENATOR},{TYPED},{KEY},"]
    (tmp_path / "list.csv").write_text("\n".join(rows), encoding="utf-8")
    printed = cli("batch", "list.csv", "--to", "out.csv", "--json").output
    written = (tmp_path / "out.csv").read_text(encoding="utf-8-sig")
    assert HIDDEN in written
    assert KEY not in written + printed


def test_it_never_reaches_a_note_and_so_a_backup(workspace, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", KEY)
    history = History(workspace.database)
    history.set_note(a_log(workspace), TYPED)
    assert [entry.note for entry in history.find(Filter())] == [TYPED.replace(KEY, HIDDEN)]
