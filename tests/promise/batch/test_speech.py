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


@pytest.mark.parametrize(
    "pasted",
    [
        "Our pledge to Tamarack\nI will raise the minimum wage\nI will end the tariffs on Valdoria",
        "0:12\nI will raise the\n0:15\nminimum wage. [00:00:19] I will end the tariffs on Valdoria.",
        "1\n00:00:01,000 --> 00:00:03,000\nI will raise the\n\n"
        "2\n00:00:03,000 --> 00:00:05,000\nminimum wage. I will end the tariffs on Valdoria.\n",
        "> I will raise the\n> minimum wage.\n>\n> I will end the tariffs on Valdoria.",
        "**I will raise the mini\xadmum wage.** I will end the\n\n\ftariffs on Valdoria.",
        "◦ I will raise the minimum wage\n◦ I will end the tariffs on Valdoria",
        "I will:\n1. Raise the minimum wage, and\n2. End the tariffs on Valdoria.",
        "SEN. ROAKES: I will raise the minimum wage. I will end the tariffs on Valdoria.",
    ],
    ids=["leaflet", "transcript", "subtitles", "email", "page break", "bullets", "lead-in", "speaker"],
)
def test_talk_as_people_paste_it_gives_the_same_promises(pasted):
    found = [promise.rstrip(".") for promise in promises_in(pasted)]
    assert found == ["I will raise the minimum wage", "I will end the tariffs on Valdoria"]


@pytest.mark.parametrize(
    ("pasted", "found"),
    [
        (
            "I will never:\n- Raise the gas tax\n- cut Medicare",
            ["I will never raise the gas tax", "I will never cut Medicare"],
        ),
        ("I won't: raise the gas tax; or cut Medicare.", ["I won't raise the gas tax", "I won't cut Medicare."]),
        ("I oppose:\n• the tariffs on Valdoria", ["I oppose the tariffs on Valdoria"]),
        ("I will not\n\nraise the gas tax.", ["I will not raise the gas tax."]),
        ("My plan:\n- Raise the minimum wage", ["Raise the minimum wage"]),
        ("Things I will never do\n- Raise the gas tax", []),
        ("My opponent will:\n- Raise the gas tax", []),
        ("Here is her plan: raise the gas tax.", []),
    ],
)
def test_an_item_is_never_parted_from_the_words_that_give_its_sense(pasted, found):
    assert promises_in(pasted) == found


def test_a_book_is_refused():
    with pytest.raises(InputError, match="limit"):
        promises_in("a" * (LONGEST_SPEECH + 1))


@given(
    st.lists(
        st.sampled_from([*SPEECH.split(" "), "\n", ";", "“", "\0", "never", ":", "0:12", "\n- "]), max_size=40
    ).map(" ".join)
)
def test_any_talk_gives_distinct_single_lines(talk):
    found = promises_in(talk)
    assert len(set(found)) == len(found)
    assert all(promise.strip() and "\n" not in promise for promise in found)
