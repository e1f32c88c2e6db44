"""Which Congresses a sync asks for as the calendar turns, and how much it asks of GovInfo."""

import json
from datetime import date

import pytest

from receipts_core.errors import InputError
from receipts_core.record import tuning
from receipts_core.workspace import records
from tests.record.invented import MEASURES, SENATORS, VOTES, bill, pack_at, vote
from tests.record.official import bill_xml, official_files, zipped

SO_FAR = [vote(1, congress=118), *VOTES]
NEW_BILL = bill(1, "New Act").model_copy(update={"id": "s1-120", "congress": 120})
FIRST_VOTE = vote(1, congress=120).model_copy(update={"date": date(2027, 1, 25), "measure_id": "s1-120"})
OLD_BILL = bill(1, "Old Act").model_copy(update={"id": "s1-118", "congress": 118})


@pytest.fixture
def sync_on(workspace, sites, monkeypatch):
    sites.files = official_files(SENATORS, SO_FAR, [OLD_BILL, *MEASURES])

    def sync(day, *congresses):
        monkeypatch.setattr(records, "date", type("Clock", (), {"today": lambda: day}))
        sites.log.clear()
        records.sync_record(workspace, congresses)
        return workspace.record.manifest

    return sync


@pytest.mark.parametrize("day", [date(2027, 1, 4), date(2027, 2, 1)])
@pytest.mark.parametrize("absent", ["redirect", 404])
def test_a_congress_that_has_not_voted_costs_nothing_and_warns_of_nothing(sync_on, sites, day, absent):
    sites.always["vote_menu_120"] = absent
    manifest = sync_on(day)
    assert (manifest.congresses, manifest.gaps) == ((118, 119), ())
    assert [path for path, _ in sites.log if "120" in path] == ["/senate/roll_call_lists/vote_menu_120_1.xml"]
    with pytest.raises(InputError, match="120th Congress has not voted yet"):
        sync_on(day, 120)


def test_it_joins_the_others_with_its_first_vote(sync_on, sites, workspace):
    sync_on(date(2027, 1, 4))
    sites.files = official_files(SENATORS, [*SO_FAR, FIRST_VOTE], [OLD_BILL, *MEASURES, NEW_BILL])
    sites.always |= {"/120/sjres": 404, "/120/sconres": 404}
    manifest = sync_on(date(2027, 2, 1))
    assert (manifest.congresses, manifest.gaps) == ((118, 119, 120), ())
    assert workspace.record.measure("s1-120").title == "New Act"

    sites.always = {"vote_menu_120_2": "redirect"} | {"/not-available": sites.always["/not-available"]}
    assert sync_on(date(2028, 1, 4)).gaps == ()
    [gap] = sync_on(date(2028, 6, 1)).gaps
    assert "session 2 may be missing" in gap

    sites.always["vote_menu_120"] = "redirect"
    [gap] = sync_on(date(2027, 2, 2)).gaps
    assert "session 1 may be missing" in gap


@pytest.mark.parametrize(("day", "fault"), [(date(2027, 2, 1), 503), (date(2027, 6, 1), "redirect")])
def test_a_new_congress_that_may_have_voted_gets_one_warning(sync_on, sites, day, fault):
    sites.always["vote_menu_120"] = fault
    [gap] = sync_on(day).gaps
    assert gap.startswith("In the 120th Congress, no roll call could be loaded (senate.gov")


def test_earlier_warnings_about_it_are_dropped(sync_on, workspace, tmp_path):
    manifest = pack_at(tmp_path / "pack") / "manifest.json"
    warned = json.loads(manifest.read_text()) | {"gaps": ["In the 120th Congress, no roll call is loaded."]}
    manifest.write_text(json.dumps(warned))
    records.import_record(workspace, tmp_path / "pack")
    assert sync_on(date(2027, 1, 4)).gaps == ()


@pytest.mark.parametrize("early", [107, 110])
def test_a_congress_with_no_bills_at_govinfo_does_not_cost_the_others_theirs(sync_on, sites, workspace, early):
    voted = [vote(n, congress=early).model_copy(update={"measure_id": f"hr{n}-{early}"}) for n in range(1, 13)]
    sites.files = official_files(SENATORS, [*voted, *VOTES], MEASURES)
    sites.always[f"BILLSTATUS/{early}"] = 404
    manifest = sync_on(date(2026, 9, 1), early, 119)
    assert workspace.record.counts.measures == 5
    assert manifest.gaps
    assert all(gap.startswith(f"In the {early}th") for gap in manifest.gaps)
    assert bool([path for path, _ in sites.log if f"BILLSTATUS/{early}" in path]) == (early >= 108)


MANY = [*MEASURES, *(bill(n, f"Act {n}") for n in range(10, 50))]
ZIP, LISTING = "/govinfo/BILLSTATUS/119/s/BILLSTATUS-119-s.zip", "/govinfo/json/BILLSTATUS/119/s"


@pytest.fixture
def singly(workspace, sites, monkeypatch):
    """Syncs 44 Senate bills, where 10 are many, and gives those that were asked for one by one."""
    monkeypatch.setattr(tuning, "ZIP_WORTH_IT", 10)
    monkeypatch.setattr(tuning, "MOST_SINGLE_BILLS", 15)
    sites.files = official_files(SENATORS, VOTES, MANY)

    def sync():
        sites.log.clear()
        records.sync_record(workspace, [119])
        return [path.split("-")[-1] for path, _ in sites.log if "/s/BILLSTATUS-119s" in path]

    return sync


@pytest.mark.parametrize("listed", [True, False])
def test_one_bad_file_in_a_zip_is_fetched_alone(singly, sites, workspace, listed):
    files = {f"BILLSTATUS-119s{each.number}.xml": bill_xml(each) for each in MANY if each.type == "s"}
    sites.files[ZIP] = zipped(files | {"BILLSTATUS-119s20.xml": b"<billStatus>"})
    if not listed:
        del sites.files[LISTING]
    sites.always["119s20.xml"] = 404
    for _ in range(2):
        assert singly().count("119s20.xml") == 1
        assert (workspace.record.counts.measures, len(workspace.record.manifest.gaps)) == (44, 1)
    del sites.always["119s20.xml"]
    assert singly() == ["119s20.xml"]
    assert (workspace.record.counts.measures, workspace.record.manifest.gaps) == (45, ())


def test_a_listing_that_failed_once_does_not_make_every_bill_look_changed(singly, sites, workspace):
    listing = sites.files.pop(LISTING)
    assert singly() == []
    sites.files[LISTING] = listing
    assert singly() == []
    assert (singly(), [path for path, _ in sites.log if path == ZIP]) == ([], [])


def test_a_listing_that_does_not_date_the_zip_still_leads_to_it(singly, sites, workspace):
    named = json.loads(sites.files[LISTING])["files"]
    sites.files[LISTING] = json.dumps({"files": [file for file in named if ".zip" not in file["name"]]}).encode()
    assert (singly(), workspace.record.counts.measures) == ([], 45)


def test_without_the_zip_each_sync_fetches_only_so_many(singly, sites, workspace):
    sites.files[ZIP] = b"not a zip"
    assert 15 <= len(singly()) <= 15 + len(VOTES)
    assert "29 wait for the next update" in workspace.record.manifest.gaps[0]
    for _ in range(3):
        singly()
    assert (workspace.record.counts.measures, workspace.record.manifest.gaps) == (45, ())
