from typing import get_args

import pytest

from receipts_core.promise.judgement import TestName as NameOfTest
from receipts_core.promise.result import Flag, Gate, Hold, ReviewCause, State
from receipts_core.promise.wording import phrasing
from receipts_core.text.wording_guard import objection


def test_everything_that_can_happen_has_its_own_sentence():
    by_cause = {"decided", "withheld_review", "withheld_low_confidence"}
    assert set(phrasing.ANSWERS) >= {*get_args(State), *get_args(Hold), *get_args(ReviewCause)} - by_cause
    assert (set(phrasing.GATES), set(phrasing.FLAGS)) == (set(get_args(Gate)), set(get_args(Flag)))
    assert set(phrasing.TESTS) == set(get_args(NameOfTest))
    assert len({answer["next_step"] + answer["headline"] for answer in phrasing.ANSWERS.values()}) == len(
        phrasing.ANSWERS
    )


@pytest.mark.parametrize("key", sorted(set(phrasing.ANSWERS) - {"kept", "kept_so_far", "broke"}))
def test_every_answer_passes_the_guard(key):
    for sentence in phrasing.ANSWERS[key].values():
        assert objection(sentence, first_level=True, withheld=True) is None
