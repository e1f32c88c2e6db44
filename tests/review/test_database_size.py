from itertools import pairwise

import pytest

from receipts_core.workspace.checks.promises import check_promise
from tests.review.scenes import finish


@pytest.mark.parametrize("promise", ["I will vote against any cut to Medicaid", "I will support aid to Ukraine"])
def test_a_second_check_on_the_same_bills_adds_under_20_kb(real, promise):
    def size_after_checking(senator):
        assert finish(check_promise(real, promise, senator))["evidence"]
        real.close_database()
        return real.home.database.stat().st_size

    sizes = [size_after_checking(senator) for senator in ("Hawley", "Hawley", "Hawley")]
    assert max(after - before for before, after in pairwise(sizes)) < 20_000
