import json
import subprocess
import sys
import threading
from datetime import date

import pytest

from receipts_core.errors import CancelledByUserError, InputError, ServiceError
from receipts_core.record import tuning
from receipts_core.record.pack import read_pack
from receipts_core.record.senate.procedure import classify
from receipts_core.record.sources import fetch
from receipts_core.workspace.records import import_record, index_record, sync_record
from tests.record.invented import MEASURES, SENATORS, VOTES, bill, model_at, pack_at, vote
from tests.record.official import WEB_PAGE, official_files, vote_xml, zipped

THIRD = "vote_119_1_00003"
BOMB = b'<!DOCTYPE r [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><roll_call_vote>&b;</roll_call_vote>'


def sync(workspace, **options):
    sync_record(workspace, [119], **options)
    return workspace.record


def facts(votes):
    return {vote.id: vote.model_dump(exclude={"url"}) for vote in votes}


def test_the_whole_real_record_comes_through_every_kind_of_fault(shared, workspace, sites):
    real = read_pack(shared / "record")
    senators, votes, measures = list(real.senators), list(real.rollcalls), list(real.measures)
    sites.files = official_files(senators, votes, measures)
    sites.once |= {"vote_118_1_00040": [429], "vote_119_1_00007": ["cut"], "119-s.zip": ["cut"]}
    sites.once |= {"vote_118_2_00009": [WEB_PAGE], "vote_119_2_00200": [403]}

    sync_record(workspace, [118, 119])
    assert {v.id: v.positions for v in workspace.record.rollcalls()} == {v.id: v.positions for v in votes}
    assert sum(vote.lacks_detail for vote in workspace.record.rollcalls()) == 1 + 32

    sites.downloads()
    sync_record(workspace, [118, 119])
    record = workspace.record
    assert len(sites.downloads()) == 1 + 32
    assert list(record.rollcalls()) == votes
    assert record.counts == (118, 1581, 13288)
    assert record.manifest.gaps == ()
    for measure in measures[::20]:
        loaded = record.measure(measure.id)
        assert (loaded.summary or "").split() == (measure.summary or "").split()
        assert [c.bioguide for c in loaded.cosponsors] == [c.bioguide for c in measure.cosponsors or ()]


def test_a_sync_gives_what_was_served(cli, workspace, sites):
    status = json.loads(cli("record", "sync", "--congress", "119th", "--json").stdout)
    assert (status["rollcalls"], status["measures"], status["senators"], status["gaps"]) == (6, 5, 8, [])
    assert facts(workspace.record.rollcalls()) == facts(VOTES)
    assert workspace.record.senators["Z1"] == SENATORS[0]
    assert workspace.record.measure("s3-119").cosponsors == MEASURES[2].cosponsors
    assert not [path for path, _ in sites.log if "voteview" in path]


def test_a_second_sync_fetches_only_what_changed(workspace, sites):
    first = sync(workspace).id
    sites.downloads()
    assert sync(workspace).id == first
    assert sites.downloads() == []

    votes = [*VOTES[:-1], VOTES[-1].model_copy(update={"title": "Corrected"}), vote(2, session=2)]
    sites.files = official_files(SENATORS, votes, [bill(1, "Renamed Act"), *MEASURES[1:]], changed=["s1-119"])
    record = sync(workspace)
    assert sites.downloads() == [
        "vote_menu_119_2.xml",
        "vote_119_2_00001.xml",
        "vote_119_2_00002.xml",
        "BILLSTATUS-119s1.xml",
    ]
    assert (record.rollcall("s119-2-1").title, record.item("s1-119").title) == ("Corrected", "Renamed Act")


def test_many_bills_come_in_a_zip_and_those_changed_since_come_alone(workspace, sites, monkeypatch):
    monkeypatch.setattr(tuning, "ZIP_WORTH_IT", 2)
    sites.files = official_files(SENATORS, VOTES, MEASURES, changed=["s4-119"])
    assert sync(workspace).counts.measures == 5
    bills = [name for name in sites.downloads() if name.startswith("BILLSTATUS")]
    assert bills == ["BILLSTATUS-119-s.zip", "BILLSTATUS-119s4.xml", "BILLSTATUS-119hr9.xml"]


@pytest.mark.parametrize("broken", ["/json/", ".zip"])
def test_bills_need_either_the_listing_or_the_zip(workspace, sites, monkeypatch, broken):
    monkeypatch.setattr(tuning, "ZIP_WORTH_IT", 2)
    sites.always[broken] = 404
    record = sync(workspace)
    assert (record.counts.measures, record.manifest.gaps) == (5, ())


@pytest.mark.parametrize("fault", [429, 503, "cut"])
def test_a_passing_fault_is_tried_again(workspace, sites, fault):
    sites.once[THIRD] = [fault, fault]
    assert facts(sync(workspace).rollcalls()) == facts(VOTES)


def test_a_site_is_given_the_wait_that_it_asks_for(workspace, sites, monkeypatch):
    class Clock:
        now = 0

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.now += max(seconds, 0.001)

    monkeypatch.setattr(fetch, "time", clock := Clock())
    sites.retry_after, sites.once[THIRD] = 30, [429]
    assert facts(sync(workspace).rollcalls()) == facts(VOTES)
    assert clock.now == pytest.approx(30, abs=0.1)


@pytest.mark.parametrize(("fault", "retry_after"), [(403, 0), (429, 86_400)])
def test_when_the_senate_refuses_it_is_left_alone_and_voteview_gives_the_positions(
    workspace, sites, fault, retry_after
):
    sites.always["/senate/"], sites.retry_after = fault, retry_after
    record = sync(workspace)
    assert len([path for path, _ in sites.log if "/senate/" in path]) == 1
    assert {v.id: v.positions for v in record.rollcalls()} == {v.id: v.positions for v in VOTES}
    assert "6 roll calls came from Voteview without detail (session 1: 1–5; session 2: 1)" in record.manifest.gaps[-1]
    assert any("Voteview" in credit for credit in record.manifest.attribution)

    # Neither a vote on an amendment nor cloture on who knows what may count for the bill.
    assert [(v.number, classify(v).yea) for v in record.item("s1-119").rollcalls] == [(1, 0), (2, 1)]
    assert record.item("samdt-s119-1-3").title == "To exempt buoys."

    del sites.always["/senate/"]
    assert (facts(sync(workspace).rollcalls()), workspace.record.manifest.gaps) == (facts(VOTES), ())


@pytest.mark.parametrize(
    "fault",
    [WEB_PAGE, "redirect", "cut", 404, BOMB, b"", vote_xml(VOTES[0], {s.bioguide: s for s in SENATORS})],
    ids=range(7),
)
def test_a_vote_that_cannot_be_had_is_named_and_fetched_next_time(workspace, sites, fault):
    sites.always |= {THIRD: fault, "/voteview/": 500}
    assert sync(workspace).manifest.gaps == ("In the 119th Congress, 1 roll call could not be loaded (session 1: 3).",)
    del sites.always[THIRD]
    sites.downloads()
    assert sync(workspace).manifest.gaps == ()
    assert sites.downloads() == [f"{THIRD}.xml"]


def test_coverage_ends_at_the_last_vote_that_was_loaded(workspace, sites):
    sites.always |= {"vote_119_2_": 404, "/voteview/": 404}
    assert sync(workspace).manifest.votes_through == date(2025, 3, 5)


def test_files_over_the_limit_are_refused(workspace, sites, monkeypatch):
    monkeypatch.setattr(tuning, "SOURCE_ZIP_LIMIT", 5000)
    monkeypatch.setattr(tuning, "SOURCE_ZIP_UNPACKED_LIMIT", 50_000)
    sites.always |= {"/json/": 404, "119-sres.zip": zipped({"BILLSTATUS-119sres1.xml": b" " * 60_000})}
    assert "unpacks to more than the limit" in sync(workspace).manifest.gaps[0]
    sites.always["119-sres.zip"] = b"0" * 6000
    assert "larger than the limit" in sync(workspace).manifest.gaps[0]


def test_a_failed_sync_changes_nothing_and_a_partial_one_loses_nothing(workspace, sites, tmp_path):
    older = vote(1, congress=118)
    import_record(workspace, pack_at(tmp_path / "pack", votes=[older, *VOTES]))
    before = workspace.record.id
    sites.always["/"] = 503
    with pytest.raises(ServiceError, match=r"senate.gov answered 503 and Voteview answered 503.*unchanged"):
        sync(workspace)
    assert workspace.record.id == before

    sites.always = {"/senate/": 403, "/govinfo/": 403}
    record = sync(workspace)
    assert facts(record.rollcalls()) == facts([older, *VOTES])
    assert record.counts.measures == 5
    assert "some bills are missing or out of date (GovInfo answered 403)" in record.manifest.gaps[-1]


def test_a_cancelled_sync_resumes(workspace, sites):
    def cancel(doing, done, total):
        if "roll calls" in doing and (done, total) == (3, 5):
            raise CancelledByUserError

    with pytest.raises(CancelledByUserError):
        sync(workspace, progress=cancel)
    assert workspace.record.manifest.sample
    sites.downloads()
    assert sync(workspace).counts.rollcalls == 6
    assert sites.downloads()[0] == "vote_119_1_00004.xml"


def test_a_killed_sync_leaves_the_old_record_and_resumes(workspace, sites, tmp_path):
    import_record(workspace, pack_at(tmp_path / "pack", votes=VOTES[:1]))
    reached, killed = threading.Event(), threading.Event()
    sites.once[THIRD] = [lambda: (reached.set(), killed.wait(60), 500)[-1]]
    command = [sys.executable, "-c", "from app.cli.main import main; main()", "record", "sync", "--congress", "119"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        assert reached.wait(60)
        process.kill()
    killed.set()
    assert workspace.record.counts.rollcalls == 1
    sites.downloads()
    assert facts(sync(workspace).rollcalls()) == facts(VOTES)
    assert sites.downloads()[0] == f"{THIRD}.xml"


def test_an_indexed_record_stays_indexed_and_only_new_text_is_embedded(workspace, sites, tmp_path):
    sync(workspace)
    index_record(workspace, model_at(tmp_path / "model"))
    sites.files = official_files(SENATORS, VOTES, [*MEASURES, bill(5, "Boat Act")], changed=["s5-119"])
    steps = []
    assert sync(workspace, progress=lambda *step: steps.append(step)).meaning
    assert steps[-2] == ("Indexing passages", 1, 1)


def test_a_damaged_download_cache_or_record_is_mended(workspace, sites, home):
    sync(workspace).close()
    for file in home.records.glob("*.db"):
        file.write_bytes(b"not a database" * 100)
    assert sync(workspace).counts.rollcalls == 6


def test_a_senator_missing_from_the_legislators_files_is_declared(workspace, sites):
    sites.always["historical"] = 404
    record = sync(workspace)
    assert "Z1" not in record.rollcall("s119-1-2").positions
    assert "could not be identified is left out of 6 roll calls" in record.manifest.gaps[0]


def test_nothing_is_asked_with_the_network_switched_off(workspace, sites):
    workspace.change_settings(network_forbidden=True)
    with pytest.raises(InputError, match="switched off"):
        sync(workspace)
    assert sites.log == []


@pytest.mark.parametrize("typed", ["57", "900", "latest"])
def test_a_congress_that_cannot_be_had_is_refused(cli, sites, typed):
    assert (cli("record", "sync", "--congress", typed).exit_code, sites.log) == (2, [])
