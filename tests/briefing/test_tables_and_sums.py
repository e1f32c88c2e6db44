# ruff: noqa: E501
"""A figure belongs to its own cell, and what follows from figures is worked out in code."""

import pytest

from receipts_core.briefing.readers.offline import OfflineReader
from tests.briefing.checking import Believes, checked

OUTBREAK = """| Country | Cases | Deaths | Cost ($m) |
|---|---|---|---|
| Norland | 940 | 12 | 3 |
| Eastland | n/a | n/a | n/a |
| Valdoria | 310 | 40 | |
| Total | 1,250 | 52 | 3 |"""
RESULTS = """Norrick results ($ millions)

| | 2023 | 2024 | 2025 |
| Revenue | 100 | 120 | 150 |
| Dividends | 4 | 8 | |
| Grants | 3 | | 7 |"""
COPIED = """(in thousands)
| | 2025 | | 2024 |
| Net sales | $ | 5,200 | | $ | 4,000 |"""
GIFTS = "Tavola, which hosted the gala, donated $20,000, while Norrick donated $35,000."
SHOPS = "Norrick closed 30 of its 40 stores."


def verdicts(claim, source):
    """With no model, and with one that believes anything."""
    return {checked(claim, source, reader=reader).verdict for reader in (None, OfflineReader(Believes()))}


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("Norland had 12 deaths.", OUTBREAK),
        ("Valdoria had 310 cases.", OUTBREAK),
        ("The cost in Norland was $3 million.", OUTBREAK),
        ("Norrick grants were $7 million in 2025.", RESULTS),
        ("Net sales were $4 million in 2024.", COPIED),
        ("The tank leaked 10,000 litres.", "The tank leaked 10⁴ litres."),
        ("Norrick has 40 stores.", "Norrick has 40¹ stores."),
    ],
)
def test_a_figure_in_its_own_place(claim, source):
    assert verdicts(claim, source) == {"verified"}


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("Norland had 940 deaths.", OUTBREAK),
        ("Valdoria had 12 deaths.", OUTBREAK),
        ("Eastwick has 800 staff.", "| School | Pupils | Teachers |\n| Eastwick | 800 | 45 |"),
        ("Marsh served as judge from 1921 to 1988.", "Marsh (1921-1988) served as judge."),
        ("Norland had 12 million deaths.", OUTBREAK),
        ("Norrick dividends were $8 million in 2025.", RESULTS),
        ("Norrick grants were $7 million in 2024.", RESULTS),
        ("Norrick grants were $8 million in 2024.", RESULTS),
        ("Net sales were $4 million in 2025.", COPIED),
        ("The tank leaked 10 litres.", "The tank leaked 10⁴ litres."),
        ("Revenue rose 20% in 2025.", RESULTS),
        ("Revenue rose 50% in 2025.", RESULTS),
        ("Revenue fell 25% in 2025.", RESULTS),
        ("Revenue fell in 2025.", RESULTS),
        ("Costs rose to $96 million.", "Costs were $96 million, compared with $104 million in 2024."),
        ("Grants rose 25% in 2025.", RESULTS),
        ("Revenue doubled in 2025.", RESULTS),
        ("Revenue fell to $150 million in 2025.", RESULTS.replace("2024", "2024 (restated)")),
        ("Norland had the most deaths.", OUTBREAK),
        ("Valdoria had 75% of cases.", OUTBREAK),
        ("Tavola donated the most, $20,000, followed by Norrick at $35,000.", GIFTS),
        ("Norrick closed most of its stores.", SHOPS.replace("30", "10")),
        ("Ida Marsh was judge from 1921 to 1988.", "Ida Marsh (1921–1988) was judge."),
    ],
)
def test_no_reader_can_verify_a_figure_out_of_its_place_or_a_wrong_sum(claim, source):
    assert "verified" not in verdicts(claim, source)


@pytest.mark.parametrize(
    ("claim", "source", "working"),
    [
        ("Revenue rose 25% in 2025.", RESULTS, "From $120 million to $150 million is a rise of $30 million, or 25%."),
        ("Revenue rose by $50 million from 2023 to 2025.", RESULTS, "From $100 million to $150 million is a rise of $50 million."),
        ("Revenue rose in 2024.", RESULTS, "From $100 million to $120 million is a rise."),
        ("Dividends doubled in 2024.", RESULTS, "$8 million is 2.00 times $4 million."),
        ("Crime fell 25%.", "Crime fell from 400 to 300.", "From 400 to 300 is a fall of 100, or 25%."),
        ("Turnout rose 4 percentage points.", "Turnout rose from 50% to 54%.", "From 50% to 54% is a rise of 4 percentage points."),
        ("Norland had 75% of cases.", OUTBREAK, "940 out of 1,250 is 75.2%."),
        ("Norrick closed 75% of its stores.", SHOPS, "30 out of 40 is 75%."),
        ("Norrick closed most of its stores.", SHOPS, "30 out of 40 is 75.0%."),
        ("Valdoria had the most deaths.", OUTBREAK, "Valdoria has 40. The highest of the others is 12, for Norland."),
        ("Norland and Valdoria had 1,250 cases combined.", OUTBREAK.rpartition("\n")[0], "940 and 310 make 1,250."),
    ],
)  # fmt: skip
def test_simple_arithmetic_is_done_and_shown(claim, source, working):
    result = checked(claim, source)
    assert (result.verdict, result.working) == ("verified", (working,)), result.reason


def test_a_row_far_down_a_table_keeps_its_headings():
    rows = "\n".join(f"| Ward{n} | {n + 500} | {n + 7} |" for n in range(300))
    table = f"| Ward | Cases | Deaths |\n{rows}"
    assert checked("Ward250 had 257 deaths.", table).verdict == "verified"
    assert "verified" not in verdicts("Ward250 had 750 deaths.", table)


SAID = "The vaccine causes hair loss."


@pytest.mark.parametrize(
    "source",
    [
        f"Myth: {SAID}\nFact: No trial has found a link.",
        f"MYTH #3 – Doctors hide the risks. {SAID}",
        f"Myth\n{SAID}\nFact\nNo trial has found a link.",
        f"# Common myths about vaccines\n\n- Jabs are magnetic.\n- {SAID}",
        f"Claim: {SAID}",
        f"{SAID}\nShared on 3 May by a blogger.\nRating: False",
        f"“{SAID}” False. No trial has found a link.",
        f"{SAID} We rate this claim Mostly False.",
        f"| Statement | Rating |\n| {SAID} | False |",
        "A blogger claims the vaccine causes hair loss.",
        "Critics say the vaccine causes hair loss.",
        "It is a myth that the vaccine causes hair loss.",
    ],
)
def test_what_a_source_only_reports_verifies_nothing(source):
    assert "verified" not in verdicts(SAID, source)


@pytest.mark.parametrize(
    "source",
    [
        f"Myth: Jabs are magnetic.\nFact: {SAID}",
        f"Fact: {SAID}\nMyth\nJabs are magnetic.",
        f"Claim: {SAID}\nRating: True\nClaim: Jabs are magnetic.\nRating: False",
        f"Jabs are magnetic. False.\n{SAID}",
        f"# Claims\n\n{SAID}",
    ],
)
def test_what_stands_beside_a_myth_still_verifies(source):
    assert verdicts(SAID, source) == {"verified"}


def test_a_claim_may_not_call_wrong_what_the_source_states():
    assert "verified" not in verdicts("The leaflet wrongly says that the vaccine causes hair loss.", SAID)
