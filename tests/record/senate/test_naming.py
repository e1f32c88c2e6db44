import pytest

from receipts_core.record.senate.naming import number_and_name, with_names

LUNCH = ("S. 114", "S. 114 (Full Lunch Tray Act)")
MILK = ("S.Amdt. 12 to S. 114", "S.Amdt. 12 to S. 114 (whole milk)")


@pytest.mark.parametrize(
    ("label", "name", "more", "inside"),
    [
        ("S. 114", "S. 114, the Full Lunch Tray Act", {"topic": "meals"}, "Full Lunch Tray Act"),
        ("S. 114", "S. 114, the Full Lunch Tray Act", {"part": "milk"}, "Full Lunch Tray Act: milk"),
        ("H.R. 9", "H.R. 9, a measure on aid to Valdoria", {}, "aid to Valdoria"),
        ("S.Amdt. 12 to S. 114", "an amendment to S. 114 “to allow whole milk”", {}, "“to allow whole milk”"),
        ("S.Amdt. 12 to S. 114", "an amendment to S. 114 “to allow whole milk”", {"topic": "milk"}, "milk"),
        ("PN7", "the nomination of Ida Fenn to be a judge", {}, "nomination of Ida Fenn to be a judge"),
    ],
)
def test_a_number_is_followed_by_the_name(label, name, more, inside):
    assert number_and_name(label, name, **more) == f"{label} ({inside})"


def test_a_text_with_no_name_keeps_its_number():
    assert number_and_name("S. 3", "S. 3") == "S. 3"


def test_a_long_purpose_is_cut_and_its_quotation_closed():
    short = number_and_name("S. 3", f"S. 3, a bill “to {'mend roads and ' * 12}bridges”")
    assert short.endswith("…”)")
    assert len(short) < 100


@pytest.mark.parametrize(
    ("sentence", "named"),
    [
        ("S. 114 binds. S. 114 passed.", "S. 114 (Full Lunch Tray Act) binds. S. 114 passed."),
        ("S. 114, the closest text, is not.", "S. 114 (Full Lunch Tray Act), the closest text, is not."),
        ("Not read: S.Amdt. 12 to S. 114.", "Not read: S.Amdt. 12 to S. 114 (whole milk)."),
        ("For S. 114, the Full Lunch Tray Act. S. 114 passed.", None),
        ("For an amendment to S. 114 “to add cheese”, and S. 1140.", None),
    ],
)
def test_a_bill_is_named_at_its_first_mention_only(sentence, named):
    assert with_names(sentence, [LUNCH, MILK]) == (named or sentence)


def test_a_number_that_two_bills_share_is_given_neither_name():
    assert with_names("S. 114 passed.", [LUNCH, ("S. 114", "S. 114 (Dry Dock Act)")]) == "S. 114 passed."
