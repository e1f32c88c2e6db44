"""The offline parser, on the sample record's invented senators."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from receipts_core.vote_claims.claim import Fields
from receipts_core.vote_claims.parsing.figures import parse_figure
from receipts_core.vote_claims.parsing.periods import parse_period
from receipts_core.vote_claims.parsing.sentence import parse

ACT = "the Ferry Act"
WORDINGS = {
    "voted for": {"kind": "voted", "subject": ACT},
    "voted yes on": {"kind": "voted", "subject": ACT},
    "joined Prairie senators in voting for": {"kind": "voted", "subject": ACT},
    "turned her back on sailors by voting against": {"kind": "voted", "way": "against", "subject": ACT},
    'was a "no" on': {"kind": "voted", "way": "against", "subject": ACT},
    "voted with Ashgrove to kill": {"kind": "voted", "subject": f"to kill {ACT}"},
    "broke with her party to oppose": {"kind": "voted", "way": "against", "subject": ACT},
    "didn’t vote for": {"kind": "voted", "way": "not_for", "subject": ACT},
    "skipped the final vote on": {"kind": "voted", "way": "absent", "subject": ACT},
    "voted present on": {"kind": "voted", "way": "present", "subject": ACT},
    "has never once voted against": {"kind": "never", "way": "against", "subject": ACT},
    "voted at least five times against": {"kind": "times", "way": "against", "subject": ACT, "figure": "at least five"},
    "twice blocked": {"kind": "times", "way": "against", "subject": ACT, "figure": "twice"},
    "is a co-sponsor of": {"kind": "sponsored", "role": "cosponsor", "subject": ACT},
    "wrote": {"kind": "sponsored", "role": "author", "subject": ACT},
    "never sponsored": {"kind": "sponsored", "way": "not_for", "subject": ACT},
    "was the lone Harbor senator to oppose": {
        "kind": "only",
        "way": "against",
        "subject": ACT,
        "group": "Harbor senator",
    },
    "was one of just three senators who backed": {
        "kind": "only",
        "subject": ACT,
        "group": "senators",
        "figure": "just three",
    },
    "cast the deciding vote against": {"kind": "deciding", "way": "against", "subject": ACT},
    "cast the vote that sank": {"kind": "deciding", "subject": f"to sink {ACT}"},
    "flip-flopped on": {"kind": "reversed", "way": "either", "subject": ACT},
}


@pytest.mark.parametrize("words", WORDINGS)
def test_each_way_of_saying_it(sample, words):
    assert parse(f"Roakes {words} {ACT}.", sample).fields == Fields(senator="Roakes", **WORDINGS[words])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Last year Roakes blew off nearly 40% of votes.",
            {"kind": "missed", "figure": "nearly 40%", "period": "Last year"},
        ),
        (
            "Roakes failed to show up for one in five votes.",
            {"kind": "missed", "way": "absent", "figure": "one in five"},
        ),
        ("Roakes has not missed a single vote.", {"kind": "missed", "figure": "0"}),
        ("Roakes has a 99% attendance record.", {"kind": "missed", "way": "present", "figure": "99%"}),
        (
            "Roakes votes with Ashgrove only 60% of the time.",
            {"kind": "agreement", "group": "Ashgrove", "figure": "only 60%"},
        ),
        ("Roakes and Ashgrove vote together 9 times out of 10.", {"kind": "agreement", "group": "Ashgrove"}),
        ("Roakes broke with her party 12 times.", {"kind": "agreement", "way": "against", "figure": "12"}),
        (
            "Roakes voted for the Ferry Act before she voted against it.",
            {"kind": "reversed", "way": "for", "subject": ACT},
        ),
        ("Roakes voted for the Ferry Act after opposing it.", {"kind": "reversed", "way": "against"}),
        ("When the Ferry Act came up, Roakes voted no.", {"way": "against", "subject": ACT}),
        ("The Ferry Act was introduced by Roakes.", {"kind": "sponsored", "subject": "The Ferry Act"}),
        ("Just one senator voted against the Ferry Act: Roakes.", {"kind": "only", "way": "against", "subject": ACT}),
        ("Roakes's vote against the Ferry Act was a disgrace.", {"way": "against", "subject": ACT}),
        ("Roakes voted for the Ferry Act, which sank boats. Remember that.", {"subject": ACT}),
        ("Roakes voted against the Ferry Act. Twice.", {"kind": "times", "figure": "Twice"}),
        ("Roakes voted for the 2024 Ferry Act.", {"subject": "the 2024 Ferry Act", "period": ""}),
        ("ROAKES VOTED AGAINST THE FERRY ACT", {"way": "against", "subject": "the ferry act"}),
        ("Roakes voted for the Ferry Act to please her donors.", {"obstacle": "motive", "subject": ACT}),
        ("In the House, Roakes voted for the Ferry Act.", {"obstacle": "house"}),
        ("At no point did Roakes vote for the Ferry Act.", {"kind": "never", "way": "for"}),
        ("Every senator except Roakes voted for the Ferry Act.", {"kind": "only", "way": "against", "subject": ACT}),
        ("Roakes refused to support the Ferry Act.", {"way": "not_for", "subject": ACT}),
        (
            "Roakes voted no on the Ferry Act and later voted yes.",
            {"kind": "reversed", "way": "against", "subject": ACT},
        ),
        ("The Ferry Act passed because of Roakes's deciding vote.", {"kind": "deciding", "obstacle": None}),
        ("Roakes voted to protect her state's ferries.", {"obstacle": None}),
        ("Roakes voted for the cuts in the House-passed bill.", {"obstacle": None}),
        ("Roakes voted to require public hearings.", {"obstacle": None}),
        ("Roakes skipped half of her committee hearings.", {"obstacle": "other_measure"}),
        ("Roakes will vote for the Ferry Act.", {"kind": None}),
    ],
)
def test_whole_sentences(sample, text, expected):
    fields = parse(text, sample).fields
    assert fields.model_dump(include={"senator", *expected}) == {"senator": "Roakes"} | expected


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Yesterday Sen. Imogen Larkspur voted no on it.", "Sen. Imogen Larkspur"),
        ("Radical Roakes voted no on it.", "Roakes"),
        ("Gerald Roakes voted no on it.", "Gerald Roakes"),
        ("Roakes voted to confirm Corwin Ashgrove.", "Roakes"),
        ("He voted no on it.", ""),
    ],
)
def test_the_first_senator_is_the_subject_and_a_namesake_is_not(sample, text, name):
    assert parse(text, sample).fields.senator == name


def test_a_second_claim_is_set_apart(sample):
    parsed = parse("Roakes voted for the Ferry Act and against the Dock Act.", sample)
    assert (parsed.fields.subject, parsed.unchecked) == (ACT, "against the Dock Act")


@pytest.mark.parametrize(
    ("text", "period", "unchecked"),
    [
        ("Roakes voted for the Ferry Act and missed 9 votes in 2025.", "", "missed 9 votes in 2025"),
        ("In 2025 Roakes voted for the Ferry Act and missed 9 votes.", "In 2025", "missed 9 votes in 2025"),
        ("Roakes voted for the Ferry Act, which expires in 2030.", "", ""),
        ("Roakes missed 40% of votes. Send her packing in November.", "", ""),
    ],
)
def test_a_period_stays_with_its_own_claim(sample, text, period, unchecked):
    parsed = parse(text, sample)
    assert (parsed.fields.period, parsed.unchecked) == (period, unchecked)


@pytest.mark.parametrize(
    ("words", "holds", "fails"),
    [
        ("40%", [39.5, 40.4], [39.4, 41]),
        ("40.2 percent", [40.24], [40.3]),
        ("nearly 40%", [38, 42], [37.9]),
        ("more than half", [50.1], [50]),
        ("two-thirds", [65, 68], [64]),
        ("at least a dozen", [12, 30], [11]),
        ("twenty-one", [21], [20]),
        ("5 or more", [5], [4]),
        ("fewer than three", [2], [3]),
        ("1,200", [1200], [1]),
        ("every", [100], [99.9]),
    ],
)
def test_a_figure_holds_within_its_own_rounding(words, holds, fails):
    figure = parse_figure(words)
    assert [figure.holds(true) for true in (*holds, *fails)] == [True] * len(holds) + [False] * len(fails)


@pytest.mark.parametrize(
    ("words", "start", "end"),
    [
        ("last year", "2025-01-01", "2025-12-31"),
        ("2024", "2024-01-01", "2024-12-31"),
        ("in October", "2025-10-01", "2025-10-31"),
        ("since March 2024", "2024-03-01", "9999-12-31"),
        ("from March to June 2025", "2025-03-01", "2025-06-30"),
        ("2023-2024", "2023-01-01", "2024-12-31"),
        ("2024-02-01 to 2024-03-05", "2024-02-01", "2024-03-05"),
        ("in the 118th Congress", "2023-01-03", "2025-01-02"),
        ("in the first quarter of 2024", "2024-01-01", "2024-03-31"),
        ("over the past two years", "2024-07-01", "2026-07-01"),
        ("on Jan. 20, 2025", "2025-01-20", "2025-01-20"),
    ],
)
def test_periods_count_from_the_day_of_the_claim(words, start, end):
    period = parse_period(words, date(2026, 7, 1))
    assert (str(period.start), str(period.end)) == (start, end)


PIECES = (
    "Roakes voted for against never the only one to twice 40% of votes in 2024 since missed with , . : 's that it no"
)


@given(words=st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=5), max_size=14))
def test_no_words_make_the_parser_fail(sample, words):
    fields = parse(" ".join(words), sample).fields
    parse_figure(fields.figure)
    parse_period(fields.period, date(2026, 7, 1))
    assert isinstance(fields, Fields)
