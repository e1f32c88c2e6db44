from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from receipts_core.errors import InputError
from receipts_core.text.dates import in_words, parse_date


@pytest.mark.parametrize(
    "typed",
    [
        "2024-03-25",
        "2024/3/25",
        "2024–03–25",
        "3/25/24",
        "20240325",
        "25.03.2024",
        "3/25/2024",
        " 25 Mar 2024 ",
        "March 25th, 2024",
        "2024-03-25T09:30:00Z",
    ],
)
def test_a_date_as_people_type_it(typed):
    assert parse_date(typed) == date(2024, 3, 25)


@pytest.mark.parametrize("typed", ["24-03-25", "240325"])
def test_a_short_year_may_come_first_or_last(typed):
    with pytest.raises(InputError, match="March 25, 2024 or March 24, 2025"):
        parse_date(typed)
    assert parse_date(typed, day_first=True) == date(2025, 3, 24)


def test_an_ambiguous_date_names_both_readings():
    with pytest.raises(InputError, match="March 4, 2024 or April 3, 2024"):
        parse_date("03/04/2024")
    assert parse_date("03/04/2024", day_first=True) == date(2024, 4, 3)
    assert parse_date("2024-03-04", day_first=True) == date(2024, 3, 4)


@pytest.mark.parametrize(
    "typed",
    ["", "March 2024", "25 March", "2024-02-30", "soon", "March 3-5, 2024", "2024-03-25 - 2024-03-27", "9" * 500],
)
def test_part_of_a_date_is_not_guessed_at(typed):
    with pytest.raises(InputError, match="YYYY-MM-DD"):
        parse_date(typed)


@given(st.dates(date(1789, 1, 1), date(2200, 1, 1)))
def test_it_reads_what_it_prints(day):
    assert parse_date(in_words(day)) == parse_date(day.isoformat()) == day
