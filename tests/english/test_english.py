import re

import pytest

from receipts_core.english.months import MONTH, month_number, newspaper_month
from receipts_core.english.negation import has_negation
from receipts_core.english.number_words import NUMBER, value_of
from receipts_core.english.sentences import split_sentences, typed_sentences


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("0", 0),
        ("zero", 0),
        ("1,200", 1200),
        ("2.5", 2.5),
        ("Sixteen", 16),
        ("twenty-one", 21),
        ("a dozen", 12),
        ("half a dozen", 6),
        ("two hundred", 200),
        ("a hundred and twenty", 120),
    ],
)
def test_a_number_is_found_whole_and_valued(words, value):
    assert re.search(NUMBER, f"{words} votes", re.IGNORECASE)[0] == words
    assert value_of(words) == value


@pytest.mark.parametrize(("words", "value"), [("a", 1), ("hundred", 100), ("2.5 million", 2_500_000)])
def test_a_scale_or_an_article_is_valued_too(words, value):
    assert value_of(words) == value


def test_months():
    printed = [newspaper_month(number) for number in range(1, 13)]
    assert " ".join(printed) == "Jan. Feb. March April May June July Aug. Sept. Oct. Nov. Dec."
    assert [month_number(name) for name in printed] == list(range(1, 13))
    assert all(re.fullmatch(MONTH, name) for name in printed)
    with pytest.raises(ValueError, match="not a month"):
        month_number("Smarch")


@pytest.mark.parametrize("text", ["It did not pass", "It didn’t", "She Never did", "no votes", "He refused to sign"])
def test_negations(text):
    assert has_negation(text)


@pytest.mark.parametrize("text", ["A notable knot", "Nevertheless, it passed", "The tests failed today"])
def test_words_that_only_look_like_negations(text):
    assert not has_negation(text)


@pytest.mark.parametrize(
    "expected",
    [
        ["She voted no.", "Then she left."],
        ["See No. 5 and no. 6.", "They differ."],
        ["The rule is at 89 Fed. Reg. 1234.", "It took effect on Sept. 5."],
        ["Sen. Roakes backed H.J. Res. 7 in the U.S. Senate.", "I did not."],
    ],
)
def test_sentences_end_at_full_stops_and_not_at_abbreviations(expected):
    assert split_sentences(" ".join(expected)) == typed_sentences(" ".join(expected)) == expected


def test_typed_sentences_need_no_capitals_and_end_with_their_line():
    assert typed_sentences("it passed. all done\nnext: more") == ["it passed.", "all done", "next: more"]
    assert typed_sentences("My plan: cut it; keep it", also_at=";:") == ["My plan:", "cut it;", "keep it"]
