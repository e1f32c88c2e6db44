from typing import get_args

import pytest

from receipts_core.guard import objection
from receipts_core.promise import wording
from receipts_core.promise.proposals import TestName as NameOfTest
from receipts_core.promise.result import Flag, Gate, Hold, ReviewCause, State


def test_everything_that_can_happen_has_its_own_sentence():
    by_cause = {"decided", "withheld_review", "withheld_low_confidence"}
    assert set(wording.ANSWERS) >= {*get_args(State), *get_args(Hold), *get_args(ReviewCause)} - by_cause
    assert (set(wording.GATES), set(wording.FLAGS)) == (set(get_args(Gate)), set(get_args(Flag)))
    assert set(wording.TESTS) == set(get_args(NameOfTest))
    assert len({answer["next_step"] + answer["headline"] for answer in wording.ANSWERS.values()}) == len(
        wording.ANSWERS
    )


@pytest.mark.parametrize("key", sorted(set(wording.ANSWERS) - {"kept", "broke"}))
def test_every_answer_passes_the_guard(key):
    for sentence in wording.ANSWERS[key].values():
        assert objection(sentence, first_level=True, withheld=True) is None
