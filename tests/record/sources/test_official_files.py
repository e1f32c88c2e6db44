import csv
import gzip
import io
import json
from contextlib import closing, suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from receipts_core.errors import InputError
from receipts_core.record import tuning
from receipts_core.record.pack import read_pack
from receipts_core.record.senate.items import item_id
from receipts_core.record.senate.models import Summary
from receipts_core.record.senate.procedure import classify
from receipts_core.record.sources import billstatus, legislators, senate, voteview
from receipts_core.record.sources.markup import UnusableFileError, html_to_text
from receipts_core.record.storage import open_in_memory
from receipts_core.workspace.records import import_record
from tests.record.invented import MEASURES, SENATORS, VOTES, bill, pack, vote
from tests.record.official import (
    WEB_PAGE,
    bill_xml,
    legislators_json,
    menu_xml,
    official_files,
    vote_xml,
    voteview_csvs,
    zipped,
)

BY_ID = {senator.bioguide: senator for senator in SENATORS}
CSVS = {path.split("/")[2]: data.decode() for path, data in voteview_csvs(119, VOTES, BY_ID)}


@pytest.fixture
def downloads(tmp_path):
    folder = tmp_path / "Downloads"
    folder.mkdir()
    for path, data in official_files(SENATORS, VOTES, MEASURES).items():
        (folder / path.split("/")[-1]).write_bytes(data)
    return folder


def test_the_real_files_import_and_agree_with_the_real_record(shared, workspace):
    import_record(workspace, shared / "formats")
    record, real = workspace.record, read_pack(shared / "record")
    official = {vote.id: vote for vote in real.rollcalls}
    assert record.rollcall("s119-1-618") == official["s119-1-618"]
    # One senator took her seat after the legislators file was saved.
    latest = official["s119-2-231"]
    known = {who: position for who, position in latest.positions.items() if who != "G000608"}
    assert record.rollcall(latest.id) == latest.model_copy(update={"positions": known})

    compared = differing = 0
    for loaded in record.rollcalls():
        twin = official[loaded.id]
        compared += len(loaded.positions)
        differing += sum(twin.positions.get(who) != position for who, position in loaded.positions.items())
        if classify(loaded).yea:
            assert classify(loaded).yea == classify(twin).yea
            assert (item_id(loaded) == loaded.measure_id) == (item_id(twin) == twin.measure_id)
    assert compared > 131_000
    assert differing <= 3

    for senator in real.senators:
        if (loaded := record.senators.get(senator.bioguide)) and loaded.lis:
            assert (loaded.lis, loaded.name, loaded.state) == (senator.lis, senator.name, senator.state)
            assert loaded.leadership == senator.leadership
    same = {"title", "official_title", "introduced", "sponsor", "latest_action", "law", "cosponsors"}
    overlap = [(loaded, measure) for measure in real.measures if (loaded := record.measure(measure.id))]
    assert len(overlap) == 2
    for loaded, measure in overlap:
        assert loaded.model_dump(include=same) == measure.model_dump(include=same)
        # The Library has since reworded parts of the long one.
        assert (loaded.summary or "")[:1000] == (measure.summary or "")[:1000]


def test_both_real_layouts_give_the_same_bill(shared):
    read = {
        layout: {path.name: billstatus.read_bill(path.read_bytes()) for path in (shared / "formats" / layout).iterdir()}
        for layout in ("billstatus-old", "billstatus-v3")
    }
    old, new = read.values()
    assert all(measure.title and measure.sponsor and measure.introduced for measure in [*old.values(), *new.values()])
    for name in ("BILLSTATUS-117s35.xml", "BILLSTATUS-117sconres7.xml"):
        # The Library reworded one title between the two downloads.
        assert old[name].model_dump(exclude={"official_title"}) == new[name].model_dump(exclude={"official_title"})
    # Its amendments have cosponsors, and it has none.
    assert new["BILLSTATUS-118hr4366.xml"].cosponsors == ()
    assert len(new["BILLSTATUS-118hr4366.xml"].summaries) == 7


def test_a_folder_of_downloads_imports_and_so_does_its_zip(workspace, downloads, tmp_path):
    (downloads / "notes.xml").write_text("<notes/>")
    (downloads / "vote_119_1_00002.xml").rename(downloads / "passage (1).XML")
    people = downloads / "legislators-current.json"
    people.with_suffix(".json.gz").write_bytes(gzip.compress(b"\xef\xbb\xbf" + people.read_bytes()))
    people.unlink()
    import_record(workspace, downloads)
    record = workspace.record
    assert (record.counts, record.manifest.gaps) == ((8, 6, 5), ())
    assert [loaded.positions for loaded in record.rollcalls()] == [served.positions for served in VOTES]

    (tmp_path / "all.zip").write_bytes(zipped({f"Downloads/{f.name}": f.read_bytes() for f in downloads.iterdir()}))
    import_record(workspace, tmp_path / "all.zip")
    assert workspace.record.id == record.id


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("vote_119_1_00002.xml", WEB_PAGE, "vote_119_1_00002.xml is a web page"),
        ("vote_119_1_00002.xml", vote_xml(VOTES[1], BY_ID)[:-40], "not a whole Senate roll call"),
        ("vote_119_1_00002.xml", vote_xml(VOTES[1], BY_ID).replace(b">Nay<", b">Yea<", 1), "not a whole"),
        ("BILLSTATUS-119-s.zip", b"PK", "not a whole zip"),
        (
            "x.xml",
            b'<!DOCTYPE b [<!ENTITY a "a">]>' + bill_xml(MEASURES[0]).partition(b"?>")[2],
            "not a whole BILLSTATUS",
        ),
        ("legislators-current.json", b"{}", "not a whole congress-legislators"),
        ("legislators-current.json", legislators_json(SENATORS).replace(b"2027-01-03", b"03/01/2027"), "not a whole"),
        ("S118_votes.csv", b"", "add S118_rollcalls.csv and S118_members.csv"),
        ("S119_votes.csv", b"a;b\n", "no column"),
        ("big.xml.gz", gzip.compress(b" " * 20_001), "larger than the limit"),
    ],
    ids=range(10),
)
def test_a_bad_download_is_named(workspace, downloads, monkeypatch, name, content, message):
    monkeypatch.setattr(tuning, "SOURCE_FILE_LIMIT", 20_000)
    (downloads / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        import_record(workspace, downloads)
    assert workspace.record.manifest.sample


def test_a_folder_with_few_bills_says_so(workspace, downloads):
    for name in ("BILLSTATUS-119-s.zip", "BILLSTATUS-119s2.xml"):
        (downloads / name).unlink()
    import_record(workspace, downloads)
    assert workspace.record.manifest.gaps == (
        "In the 119th Congress, the Senate's bills are incomplete: the imported files held 3.",
        "In the 119th Congress, the summary and sponsors of 1 measure with a vote could not be loaded.",
    )


def test_summaries_lose_only_their_markup():
    markup = "<p><b>Ferry Act</b></p> <p>It bars\n A&amp;B from x &lt; y:</p><ul><li><p>one,</p></li><li>two</li></ul>"
    assert html_to_text(markup) == "Ferry Act\nIt bars A&B from x < y:\n- one,\n- two"


def test_a_change_of_party_splits_the_term():
    days = ("2019-01-03", "2024-05-31", "2025-01-03")
    parts = json.dumps([{"start": days[n], "end": days[n + 1], "party": party} for n, party in enumerate("AB")])
    text = legislators_json(SENATORS[:1]).decode().replace('"type"', f'"party_affiliations": {parts}, "type"')
    [senator] = legislators.read_senators(text)
    assert [senator.party_on(date(2024, month, 1)) for month in (5, 6)] == ["A", "B"]


def test_a_paired_vote_is_not_a_vote_cast():
    members = voteview.read_members(CSVS["members"].replace("MARROW, Robert", "McVEY-O'DALE, Robert (Bob)"))
    assert (members[101].name, members[101].nickname) == ("Robert McVey-O'Dale", "Bob")
    votes = voteview.read_rollcalls(CSVS["rollcalls"], members, CSVS["votes"].replace(",1,100,1", ",1,100,2"))
    assert votes[0].positions["Z1"] == "Not Voting"


def _voteview_positions(tables):
    votes = voteview.read_rollcalls(tables["rollcalls"], voteview.read_members(tables["members"]), tables["votes"])
    return [vote.positions for vote in votes]


@given(
    separator=st.sampled_from(",;\t"),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    case=st.sampled_from([str.lower, str.upper]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_voteviews_files_read_the_same_after_a_spreadsheet_has_saved_them(separator, ending, case, quoting):
    def saved(text):
        (header, *rows), file = csv.reader(text.splitlines()), io.StringIO()
        csv.writer(file, delimiter=separator, lineterminator=ending, quoting=quoting).writerows(
            [list(map(case, header)), *rows]
        )
        return f"{file.getvalue()}  {ending}"

    assert _voteview_positions({name: saved(text) for name, text in CSVS.items()}) == [v.positions for v in VOTES]


@pytest.mark.parametrize("row", ["119,Senat,1,100,1", "119,Senate,1,100,11"])
def test_a_garbled_voteview_row_is_not_passed_over(row):
    with pytest.raises(UnusableFileError, match="list of votes"):
        _voteview_positions(CSVS | {"votes": CSVS["votes"].replace("119,Senate,1,100,1", row)})


def test_a_list_of_votes_that_was_cut_short_is_declared(workspace, tmp_path):
    header, first, *_ = CSVS["rollcalls"].splitlines()
    yeas = list(VOTES[0].positions.values()).count("Yea")
    cut = {"rollcalls": f"{header},yea_count\n{first},{yeas}\n", "votes": "\n".join(CSVS["votes"].splitlines()[:2])}
    for name, text in (CSVS | cut).items():
        (tmp_path / f"S119_{name}.csv").write_text(text, "utf-8")
    import_record(workspace, tmp_path)
    assert workspace.record.rollcall(VOTES[0].id).totals == {"Yea": yeas}
    assert any("is left out of 1 roll call" in gap for gap in workspace.record.manifest.gaps)


def test_a_vote_is_read_against_the_version_of_its_day():
    texts = {
        1: ("Introduced", "This bill renames the harbour museum after its founding curator."),
        2: ("Reported", "This bill renames the harbour museum after its founding curator, promptly."),
        10: ("Passed Senate", "This bill appropriates emergency money for wildfire crews."),
        25: ("Public Law", "This bill appropriates emergency money for wildfire crews and aircraft."),
    }
    versions = tuple(Summary(version=name, date=date(2025, 3, day), text=text) for day, (name, text) in texts.items())
    shell = bill(1, "Wildfire Act", versions[-1].text, summaries=versions, sponsor="Z1")
    served = billstatus.read_bill(bill_xml(shell))
    with closing(open_in_memory(pack([vote(day, measure_id="s1-119") for day in (1, 3, 10, 12)], [served]))) as record:
        earlier, later = record.items(["s1-119@2025-03-01", "s1-119"])
        assert record.sponsored("Z1") == ["s1-119"]
    assert (earlier.summary, earlier.replaced, earlier.sponsor) == (texts[2][1], True, "Z1")
    assert (later.summary, later.replaced, later.sponsor) == (texts[10][1], False, None)
    assert [[held.number for held in item.rollcalls] for item in (earlier, later)] == [[1, 3], [10, 12]]


def _read_positions(data):
    return voteview.read_rollcalls(CSVS["rollcalls"], voteview.read_members(CSVS["members"]), data.decode("latin-1"))


READERS = [
    (senate.read_vote, vote_xml(VOTES[2], BY_ID)),
    (senate.read_menu, menu_xml(119, 1, VOTES[:5])),
    (billstatus.read_bill, bill_xml(MEASURES[2])),
    (lambda data: legislators.read_senators(data.decode("latin-1")), legislators_json(SENATORS[:2])),
    (lambda data: voteview.read_members(data.decode("latin-1")), CSVS["members"].encode()),
    (_read_positions, CSVS["votes"].encode()),
]


@pytest.mark.parametrize(("read", "whole"), READERS, ids=range(len(READERS)))
@given(
    place=st.floats(0, 1),
    cut=st.integers(0, 30),
    noise=st.binary(max_size=6) | st.sampled_from([b"9" * 30, b"<", b'"']),
)
def test_any_damage_is_read_or_refused(read, whole, place, cut, noise):
    assert read(whole)
    at = int(place * len(whole))
    with suppress(UnusableFileError):
        read(whole[:at] + noise + whole[at + cut :])


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1))
def test_any_title_or_summary_comes_back_as_it_was(words):
    read = billstatus.read_bill(bill_xml(bill(1, words, words)))
    assert (read.title, read.summary) == (words, words)
