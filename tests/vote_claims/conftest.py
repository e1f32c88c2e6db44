import pytest

from receipts_core.record.storage import open_sample
from receipts_core.workspace.checks.vote_claims import check_vote_claim
from tests.review.scenes import finish


@pytest.fixture(scope="session")
def sample():
    record = open_sample()
    yield record
    record.close()


@pytest.fixture
def check(workspace):
    return lambda text="", **more: finish(check_vote_claim(workspace, text, **{"date": "2026-07-01"} | more))
