import pytest

from receipts_core.matching.amounts import amounts_in, lacking
from receipts_core.matching.candidates import Candidate
from receipts_core.matching.naming import is_named
from receipts_core.matching.proposals import Interpretation
from receipts_core.matching.traits import traits_of
from receipts_core.record.senate.items import Item
from receipts_core.record.senate.models import RollCall

CLOTURE = RollCall(
    id="s119-1-1", congress=119, session=1, number=1, date="2025-01-09", question="On the Cloture Motion"
)


def traits(title, key="s1-119", **fields):
    item = Item(**{"id": key, "kind": "measure", "congress": 119, "label": "", "measure_id": key} | fields, title=title)
    return traits_of(Candidate(key, item), Interpretation(wording="", goal=None))


@pytest.mark.parametrize(
    ("title", "summary", "is_vehicle"),
    [
        ("Consolidated Appropriations Act, 2031", None, True),
        ("An act to provide for reconciliation pursuant to title II.", None, True),
        ("Harbor Act", "DIVISION A--FERRIES\nFares.\nDIVISION B--ORCHARDS\nApples.", True),
        ("Harbor Act", "This bill caps fares. " * 2000, True),
        ("Harbor Act", "TITLE I--FERRIES\nTITLE II--PIERS", False),
        ("A bill to amend the Omnibus Harbors and Piers Act of 1968 to fund buoys.", None, False),
    ],
)
def test_a_vehicle_is_known_by_its_kind_its_divisions_or_its_length(title, summary, is_vehicle):
    assert bool(traits(title, summary=summary).vehicle) is is_vehicle


def test_resolutions_reserve_funds_and_budget_amendments_bind_nobody():
    assert traits("Honoring ferry crews.", "sres4-119").non_binding
    assert traits("To fund ferries.", "sconres2-119", kind="amendment").non_binding
    assert traits("To express the sense of the Senate on ferries.", kind="amendment").non_binding
    assert not traits("A joint resolution ending the ferry emergency.", "sjres4-119").non_binding


def test_a_title_from_a_bills_former_life_is_at_odds_with_its_summary():
    summary = "Orchard Relief Act\nThis bill pays apple growers for frost damage."
    assert traits("Ferry Safety Act", summary=summary, rollcalls=(CLOTURE,)).at_odds
    assert not traits("Orchard Relief Act of 2025", summary=summary, rollcalls=(CLOTURE,)).at_odds
    assert traits("Orchard Relief Act", summary=summary, rollcalls=(CLOTURE,), replaced=True).at_odds


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("Phil Ravensmoor", True),
        ("Ravensmoor", True),
        ("PQR", True),
        ("Ida Ravensmoor", False),
        ("Phoebe Ravensmoor", False),
        ("Philippa", False),
    ],
)
def test_a_nominee_is_named_as_people_say_it(typed, named):
    assert is_named(typed, "pn1-119", "nomination", ["Philippa Q. Ravensmoor, of Tamarack, to be a Judge"]) is named


def test_a_bill_is_named_by_its_number_or_its_title():
    assert [is_named(n, "hjres12-119", "measure", []) for n in ("H.J. Res. 12", "hjres 12", "H.R. 12")] == [
        True,
        True,
        False,
    ]
    assert is_named("the safe harbors act", "s1-119", "measure", ["Safe Harbors Act of 2025"])
    assert not is_named("Harbors Act", "s1-119", "measure", ["Safe Harbors Act of 2025"])


def test_amounts_are_compared_by_value():
    promised = amounts_in("I will spend $1.5 billion and cap fares at $3.")
    assert lacking(promised, ["Provides $1,500,000,000 under section 3."]) == ["$3"]
