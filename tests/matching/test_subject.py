import pytest

from receipts_core.matching.candidates import Candidate
from receipts_core.matching.naming import is_meant
from receipts_core.matching.traits import traits_of
from receipts_core.matching.word_reader.interpretation import as_typed, interpret
from receipts_core.record.guide.entry import Entry
from receipts_core.record.senate.items import Item
from receipts_core.record.senate.models import RollCall

VOTE = RollCall(id="s119-1-1", congress=119, session=1, number=1, date="2025-05-09", question="On Passage of the Bill")


def mismatch(promise, yea, **fields):
    entry = Entry(id="s1-119", rollcalls=[VOTE.id], topic="a topic", yea=yea, nay="the reverse", **fields)
    item = Item(id="s1-119", kind="measure", congress=119, label="S. 1", title="A bill.", rollcalls=(VOTE,))
    goal = interpret(promise)
    return traits_of(Candidate(item.id, item, entry), goal if goal.goal else as_typed(promise)).mismatch


@pytest.mark.parametrize(
    ("promise", "yea", "fields", "expected"),
    [
        ("I will block arms for Peru.", "blocking arms for Chile", {}, "other_place"),
        ("no more chilean wine", "taxing wine from Chile", {}, None),
        ("I will stand up to Peru.", "sending arms to Chile", {"keywords": ["Peru"]}, None),
        ("I will aid Nigeria.", "sending aid to Niger", {}, "other_place"),
        ("I will open New Mexico's forests.", "opening forests in Utah", {}, "other_place"),
        ("I will help New Mexico by taxing wine.", "taxing wine from Chile", {}, None),
        ("I will end Obama's ferry rule.", "ending the ferry rule", {"president": "Biden"}, "other_president"),
        ("I will end the Biden-era ferry rule.", "ending the ferry rule", {"president": "Biden"}, None),
        ("I will help Trump to end the ferry rule.", "ending the ferry rule", {"president": "Biden"}, None),
        ("I will end the 2015 ferry rule.", "ending the 2024 ferry rule", {}, "other_year"),
        ("I will pass the 2025 harbor bill.", "passing the 2026 harbor bill", {"kind": "package"}, "other_year"),
        ("I will vote for the Safe Piers Act.", "making piers safe", {"names": ["Pier Repair Act"]}, "other_bill"),
        ("I will vote for the Safe Piers Act.", "making piers safe", {"names": ["Safe Piers Act"]}, None),
        ("I will repeal the Safe Piers Act.", "repealing the law on piers", {}, None),
    ],
)
def test_a_neighbour_of_the_subject_is_told_by_its_names(promise, yea, fields, expected):
    assert mismatch(promise, yea, **fields) == expected


@pytest.mark.parametrize(
    ("promise", "meant"),
    [
        ("Long has no business running the agency.", True),
        ("keep billy long away from our taxes", True),
        ("I will vote for a long extension.", False),
        ("I will vote against Huey Long.", False),
        ("I will vote to fund Long Island ferries.", False),
    ],
)
def test_a_nominee_is_found_by_name_anywhere_in_a_promise(promise, meant):
    assert is_meant(as_typed(promise), "pn1-119", "nomination", ["Billy Long, of Tamarack, to be a Judge"]) is meant
