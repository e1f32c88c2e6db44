import re
from collections import Counter

import pytest

from receipts_core.bundled import FIXTURES
from receipts_core.record.senate import procedure
from receipts_core.record.senate.items import build_items
from receipts_core.record.senate.models import Manifest, Measure, RollCall, Senator

PACK = FIXTURES / "sample_record"


def rows(model, name):
    return [model.model_validate_json(line) for line in (PACK / name).read_text("utf-8").splitlines()]


SENATORS = rows(Senator, "senators.jsonl")
VOTES = rows(RollCall, "rollcalls.jsonl")
MEASURES = rows(Measure, "measures.jsonl")
MOTIONS = {name: value for name, value in vars(procedure).items() if isinstance(value, procedure.Motion)}


def serving(day):
    return {senator.bioguide for senator in SENATORS if any(term.start <= day < term.end for term in senator.terms)}


def test_the_manifest_says_that_it_is_invented_and_gives_the_dates_of_the_votes():
    manifest = Manifest.model_validate_json((PACK / "manifest.json").read_bytes())
    assert manifest.sample
    assert "invented" in manifest.name
    assert manifest.votes_from == min(vote.date for vote in VOTES)
    assert manifest.votes_through == max(vote.date for vote in VOTES)


# The sample has no roll call from Voteview, which would bring a warning about its coverage.
@pytest.mark.parametrize("name", sorted(MOTIONS.keys() - {"UNDETAILED"}))
def test_every_row_of_the_procedure_table_has_a_roll_call(name):
    assert MOTIONS[name] in [procedure.classify(vote) for vote in VOTES]


def test_both_an_amendment_and_a_motion_are_tabled():
    tabled = [vote for vote in VOTES if procedure.classify(vote) == procedure.TABLE]
    assert {vote.amendment_number is None for vote in tabled} == {True, False}


def test_every_position_is_taken():
    taken = {position for vote in VOTES for position in vote.positions.values()}
    assert taken == {"Yea", "Nay", "Present", "Not Voting"}


def test_nothing_links_anywhere():
    for file in PACK.iterdir():
        assert not re.search(r"https?:|www\.|\.gov\b", file.read_text("utf-8")), file.name
    assert {item.url for item in build_items(MEASURES, VOTES, sample=True)} == {None}


def test_each_roll_call_lists_the_senators_then_in_office_and_adds_up():
    for vote in VOTES:
        assert set(vote.positions) == serving(vote.date), vote.id
        assert vote.totals == Counter(vote.positions.values()), vote.id


def test_sponsors_were_in_office_and_votes_are_on_known_measures():
    for measure in MEASURES:
        backers = {measure.sponsor, *(cosponsor.bioguide for cosponsor in measure.cosponsors)} - {None}
        assert backers <= serving(measure.introduced), measure.id
    assert {vote.measure_id for vote in VOTES} - {None} <= {measure.id for measure in MEASURES}
