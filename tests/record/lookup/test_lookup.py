from contextlib import closing, suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from receipts_core.errors import InputError
from receipts_core.record.index_text import text_key
from receipts_core.record.lookup import browse
from receipts_core.record.lookup.browse import subject_of
from receipts_core.record.lookup.profile import profile_of
from receipts_core.record.lookup.senators import (
    AmbiguousSenatorError,
    UnknownSenatorError,
    find_senator,
    matching_senators,
    senator_label,
)
from receipts_core.record.search import Pool
from receipts_core.record.senate.congresses import congress_on
from receipts_core.record.storage import open_in_memory
from tests.record import invented
from tests.record.invented import MEASURES, SENATORS, VOTES, pack, vote


def found(record, terms, pool):
    return [hit.item_id for hit in record.keyword_search(terms, pool, 10)]


def test_titles_outrank_a_mention_deep_in_a_summary_and_an_item_is_found_once(record):
    assert found(record, ["lighthouses"], Pool()) == ["s1-119", "s2-119"]
    assert found(record, ["pears"], Pool()) == ["s2-119"]


def test_a_term_of_several_words_is_a_phrase(record):
    assert found(record, ["coast guard"], Pool()) == ["s1-119"]
    assert found(record, ["guard coast"], Pool()) == []


@pytest.mark.parametrize(
    ("pool", "expected"),
    [
        (Pool(sponsor="Z1"), {"s3-119"}),
        (Pool(sponsor="Z2"), {"s3-119"}),
        (Pool(sponsor="Z3"), set()),
        (Pool(sponsor="Z1", congresses=(118,)), set()),
        (Pool(any_sponsor=True), {"s3-119", "s4-119"}),
        (Pool(congresses=(118,)), set()),
    ],
)
def test_a_senators_pool_is_their_own_bills_with_no_vote(record, pool, expected):
    assert set(found(record, ["ferry", "lighthouse"], pool)) == expected
    assert {titles.item_id for titles in record.titles(pool)} == expected


@given(st.lists(st.text() | st.sampled_from(["H.R. 1", "didn't", "pre-existing", '"', "NEAR(", "titles:*", "\ud800"])))
def test_nothing_typed_is_read_as_query_syntax(record, terms):
    assert "hr9-119" in found(record, [*terms, "canal"], Pool())
    assert len(browse.find(record, " ".join(terms))) <= browse.MOST_FOUND


def test_items_with_the_same_text_share_a_key(record):
    lighthouse, beacon, ferry, nominee = record.items(["s1-119", "s4-119", "s3-119", "pn11-7-119"])
    assert text_key(lighthouse) == text_key(beacon) != text_key(ferry)
    assert text_key(ferry) == text_key(ferry.model_copy(update={"id": "s8-118", "title": "Ferry Safety Act of 2023"}))
    for item in (nominee, ferry.model_copy(update={"title": "To improve the bill."})):
        assert text_key(item) != text_key(item.model_copy(update={"id": "other"}))


def test_service_is_taken_from_the_roll_calls(record):
    assert record.service("Z8") == (date(2025, 3, 2), date(2026, 3, 1))
    assert record.service("nobody") is None
    assert record.congress_dates([119]) == (date(2025, 3, 1), date(2026, 3, 1))


def test_a_congress_begins_on_the_third_of_january():
    assert [congress_on(date(2025, 1, day)) for day in (2, 3)] == [118, 119]


@pytest.mark.parametrize(
    ("typed", "bioguide"),
    [
        *[(typed, "Z1") for typed in ("z1", "Ada", "U.S. Sen. Quillfeather", "Quilfeather", "Vermont", "D-Vt.")],
        *[(typed, "Z2") for typed in ("Bob Marrow", "Marrow (FL)", "Marrow, Robert", "R-FL", "Robert Marow")],
        *[(typed, "Z3") for typed in ("T. Marrow", "Ms. Tess Marrow, R-W.Va.", "Marrow of West Virginia")],
        *[(typed, "Z4") for typed in ("Sen. Penalba", "NESSA", "Inés Peñalba’s")],
        *[(typed, "Z6") for typed in ("VanBrack", "Van Brack (D-MS)", "MS")],
        ("Virginia", "Z5"),
        ("JT Hallard", "Z7"),
        *[(senator_label(senator), senator.bioguide) for senator in SENATORS],
    ],
)
def test_senators_are_found_as_people_type_them(record, typed, bioguide):
    assert find_senator(record, typed).bioguide == bioguide


@pytest.mark.parametrize(("typed", "fits"), [("Marrow", "Z2 Z3"), ("Florida", "Z7 Z2"), ("Hellard", "Z7 Z8")])
def test_a_name_that_fits_several_asks_which(record, typed, fits):
    with pytest.raises(AmbiguousSenatorError) as raised:
        find_senator(record, typed)
    assert [senator.bioguide for senator in raised.value.candidates] == fits.split()
    assert all(senator.name in str(raised.value) for senator in raised.value.candidates)


@pytest.mark.parametrize("typed", ["Ida Quillfeather", "Tess Marrow (FL)", "Tall", "Jess Marrow", "Senator", "D"])
def test_somebody_else_is_never_taken_for_a_senator(record, typed):
    with pytest.raises(UnknownSenatorError):
        find_senator(record, typed)


@given(st.text())
def test_any_text_finds_a_senator_or_is_refused(record, typed):
    with suppress(InputError):
        assert find_senator(record, typed) in SENATORS
    assert set(matching_senators(record, typed)) <= set(SENATORS)


def test_completion_puts_surnames_first(record):
    assert [senator.bioguide for senator in matching_senators(record, "t")] == ["Z5", "Z7", "Z3"]


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        ("H.R. 9", ["hr9-119"]),
        ("s.amdt. 7", ["samdt7-119"]),
        ("PN11-7", ["pn11-7-119"]),
        ("vote 1", ["s119-2-1", "s119-1-1"]),
        ("s119-1-4", ["s119-1-4"]),
        ("ferry safety", ["s3-119"]),
        ("S. 77", []),
    ],
)
def test_browsing_by_citation_or_words(record, typed, ids):
    assert [entry.id for entry in browse.find(record, typed)] == ids


def test_a_profile_counts_only_what_the_senator_was_there_for(record):
    assert profile_of(record, "Z4").attendance == [(119, 6, 1)]
    newcomer = profile_of(record, "Z8")
    assert newcomer.attendance == [(119, 5, 0)]
    assert [(broken.vote.number, broken.position) for broken in newcomer.breaks] == [(3, "Yea")]
    assert {topic: len(votes) for topic, votes in newcomer.topics.items()} == {
        "Transport": 1,
        "No topic given": 2,
        "Amendments": 1,
        "Nominations": 1,
    }


def test_a_profile_shows_where_sponsorship_and_votes_differ(record):
    profile = profile_of(record, "Z2")
    assert [pattern[1:] for pattern in profile.patterns] == [
        ("Sponsor", "Yea", "Nay", "Backed it, then voted against passage")
    ]
    assert [item.id for item in profile.sponsored] == ["s1-119"]
    assert profile.votes_with_party_line == 0


def test_a_leaders_switch_is_not_a_break_with_the_party():
    failed = vote(6, "NNNYYYYY", "On the Cloture Motion", measure_id="s3-119", result="Cloture Motion Rejected")
    with closing(open_in_memory(pack([*VOTES, failed], MEASURES))) as record:
        leader = profile_of(record, "Z1")
    assert leader.breaks == []
    assert leader.patterns[0].remark == "Likely a leader's procedural Nay"


@pytest.mark.parametrize(
    ("changes", "subject"),
    [
        ({"question": "On the Nomination"}, "A nomination; the record does not name the nominee"),
        ({"question": "On the Motion to Table"}, "On the Motion to Table; the record does not give its subject"),
        ({"measure_id": "s1-119"}, f"S. 1: {invented.MEASURES[0].title}"),
        ({"measure_id": "s1-119", "amendment_purpose": "To exempt buoys."}, "Amendment to S. 1: To exempt buoys."),
    ],
)
def test_a_roll_call_with_no_title_is_named_as_far_as_the_record_allows(changes, subject):
    bare = dict.fromkeys(["title", "description", "question_text", "measure_id"])
    vote = invented.VOTES[1].model_copy(update=bare | changes)
    with closing(open_in_memory(invented.pack(votes=[vote]))) as record:
        assert subject_of(record, vote) == subject
