import pytest
from hypothesis import given
from hypothesis import strategies as st

from receipts_core.errors import InputError
from receipts_core.promise.batch.speech import LONGEST_SPEECH, promises_in

SPEECH = """Thank you, Tamarack! (Applause.) I grew up two streets from here. Last year I passed a bridge bill.\r
I will cap the cost of\r
insulin at $35 a month. I will be in Norhaven on Tuesday. Do you think I will raise the gas tax?\r
\r
- I will end the tariffs on Valdoria and I will raise the minimum wage\r
- I will vote for S. 140. I will cap the cost of insulin at $35 a month."""


def test_promises_are_found_in_order_and_nothing_else_is():
    assert promises_in(SPEECH) == [
        "I will cap the cost of insulin at $35 a month.",
        "I will end the tariffs on Valdoria.",
        "I will raise the minimum wage.",
        "I will vote for S. 140.",
    ]


@pytest.mark.parametrize("opening", ["Within 100 days", "If Harbor controls the Senate,"])
def test_promises_keep_the_deadline_or_condition_that_they_share(opening):
    sentence = f"{opening} I will end the tariffs on Valdoria and I will raise the minimum wage."
    assert promises_in(sentence) == [sentence]


def test_a_book_is_refused():
    with pytest.raises(InputError, match="limit"):
        promises_in("a" * (LONGEST_SPEECH + 1))


@given(st.lists(st.sampled_from([*SPEECH.split(" "), "\n", ";", "“", "\0", "never"]), max_size=40).map(" ".join))
def test_any_talk_gives_distinct_single_lines(talk):
    found = promises_in(talk)
    assert len(set(found)) == len(found)
    assert all(promise.strip() and "\n" not in promise for promise in found)
