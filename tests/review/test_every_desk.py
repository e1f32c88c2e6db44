"""What is built once must work on each desk's own runs."""

import pytest

from receipts_core.errors import InputError
from receipts_core.review.desk import Correction
from receipts_core.review.export.formats import CLAIM_REVIEW, FORMATS
from receipts_core.store.history import Filter, History
from receipts_core.workspace.checks import briefings, citations, logs
from receipts_core.workspace.saved import reviews
from receipts_core.workspace.saved.desks import desk_for
from receipts_core.workspace.saved.verification import verify_runs
from tests.review.scenes import REVIEWER, finish

LOG = b"$ pytest\ntest_ferry.py ...\n===== 3 passed in 0.12s =====\n"
STARTS = {
    "briefing": briefings.check_sample,
    "citations": citations.check_sample,
    "log": lambda workspace: logs.check_log(workspace, LOG, "ferry.log", "Did the tests pass?"),
}


@pytest.fixture(params=STARTS)
def run_id(request, workspace):
    return finish(STARTS[request.param](workspace))["run_id"]


def sign(workspace, run_id, passed=True, note=""):
    return finish(reviews.sign(workspace, run_id, REVIEWER, passed=passed, note=note))["run_id"]


def a_correction(workspace, run_id, **given):
    trace = workspace.runs.trace(run_id)
    reading = desk_for(trace.opening).correctables(trace)[0]
    choice = next(choice for choice in reading.choices if choice not in reading.need_quote)
    return Correction(**{"ref": reading.ref, "choice": choice, "reason": "I looked."} | given)


def test_a_run_is_stamped(workspace, run_id):
    opening = workspace.runs.trace(run_id).opening
    assert opening.stamp.rules == desk_for(opening).rules
    assert opening.reader in opening.stamp.readers
    assert len(opening.stamp.record) == 64


def test_a_signed_run_leaves_the_queue_exports_and_verifies(workspace, run_id, cli):
    assert not reviews.page_of(workspace, run_id).reviewed
    signed = sign(workspace, run_id)
    assert reviews.page_of(workspace, signed).reviewed
    assert History(workspace.database).count(Filter("queue")) == 0
    for suffix in [".receipt", *FORMATS.keys() - {CLAIM_REVIEW}]:
        assert cli("export", signed, "--to", f"out{suffix}").exit_code == 0
    assert cli("verify", "out.receipt").stdout.startswith("Verified.\n")


def test_a_rejection_needs_a_reason_and_puts_the_run_in_the_queue(workspace, run_id):
    with pytest.raises(InputError, match="Say why"):
        sign(workspace, run_id, passed=False)
    rejected = sign(workspace, run_id, passed=False, note="Wrong year.")
    assert f"Rejected in review by {REVIEWER}: Wrong year." in reviews.page_of(workspace, rejected).marks
    assert History(workspace.database).count(Filter("queue")) == 1


def test_a_correction_voids_the_signature(workspace, run_id):
    signed = sign(workspace, run_id)
    corrected = finish(reviews.correct(workspace, signed, REVIEWER, a_correction(workspace, signed)))["run_id"]
    assert not reviews.page_of(workspace, corrected).reviewed
    assert verify_runs(workspace, workspace.runs.family(run_id)).headline == "Verified."


@pytest.mark.parametrize(
    ("given", "message"),
    [({"reason": ""}, "reason"), ({"choice": "other"}, "Choose"), ({"quote": "made up"}, "not at that place")],
)
def test_a_correction_is_checked_before_anything_is_saved(workspace, run_id, given, message):
    with pytest.raises(InputError, match=message):
        reviews.correct(workspace, run_id, REVIEWER, a_correction(workspace, run_id, **given))
    assert len(workspace.runs.family(run_id)) == 1
