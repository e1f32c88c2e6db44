import csv
import json

import openpyxl
import pytest
from bs4 import BeautifulSoup

from receipts_core.errors import InputError
from receipts_core.store.tracker_merge import settle_clash
from receipts_core.store.trackers import Trackers
from receipts_core.workspace.records import import_record
from receipts_core.workspace.saved.editing import rate
from receipts_core.workspace.tracking.tracker_files import import_tracker, open_tracker_file
from receipts_core.workspace.tracking.trackers import add_typed, clash_in
from tests.promise.tracker.cut import SAMPLE, write_promises
from tests.promise.tracker.scenes import (
    ADDED,
    BROADBAND,
    MEALS,
    MEALS_READING,
    NAME,
    STOCKS,
    STOCKS_READING,
    TARIFFS,
    correct,
    corrections,
    lines,
    send,
    update,
)
from tests.review.scenes import COUNTER, REVIEWER, change_verdict, rezip, sign, tamper, unzip

MARKUP = '=<script>alert(1)</script><img src=x onerror="alert(2)"> & {{ 7 * 7 }}'


@pytest.fixture
def file(tmp_path):
    return tmp_path / "tracker.receipt"


def settle(workspace, place, *, take_theirs):
    tracker = Trackers(workspace.database).named(NAME)
    settle_clash(workspace.database, tracker.id, lines(workspace)[place].row.id, take_theirs=take_theirs)


def counts(imported):
    return {outcome: count for outcome, count in imported.rows.items() if outcome != "unchanged"}


def test_a_later_copy_adds_rows_revisions_and_ratings(tracked, colleague, file):
    assert counts(send(tracked, colleague, file)) == {"added": 4}
    theirs = correct(colleague, MEALS, MEALS_READING, "Cy Second")
    rate(colleague, lines(colleague)[STOCKS].latest.id, "Cy Second", "Stalled")
    add_typed(colleague, Trackers(colleague.database).named(NAME).id, "I will suspend the gas tax", "Roakes", "", "")
    ours = correct(tracked, BROADBAND, ADDED)
    assert counts(send(colleague, tracked, file)) == {"added": 1, "updated": 2}
    merged = lines(tracked)
    assert (merged[MEALS].latest.id, merged[STOCKS].rating, merged[BROADBAND].latest.id) == (theirs, "Stalled", ours)
    assert merged[4].waiting
    assert send(colleague, tracked, file).sentence.endswith("already has everything in this file.")
    assert lines(tracked) == merged


@pytest.mark.parametrize("take_theirs", [False, True])
def test_rival_corrections_clash_and_ours_stands_until_we_choose(tracked, colleague, file, take_theirs):
    send(tracked, colleague, file)
    ours = correct(tracked, MEALS, MEALS_READING)
    theirs = correct(colleague, MEALS, MEALS_READING.model_copy(update={"reason": "Theirs."}), "Cy Second")
    assert counts(send(colleague, tracked, file)) == {"clash": 1}
    line = lines(tracked)[MEALS]
    assert (line.latest.id, line.flag, tracked.runs.latest_id(theirs)) == (ours, "Clash", ours)
    clash = clash_in(tracked, line)._asdict()  # As `tracker show --json` prints it.
    assert "Cy Second" in clash["theirs"]
    assert clash["their_run_id"] == line.row.rival.revision_id
    settle(tracked, MEALS, take_theirs=take_theirs)
    assert counts(send(colleague, tracked, file)) == {}
    line = lines(tracked)[MEALS]
    assert (line.latest.id, line.flag) == (theirs if take_theirs else ours, "")
    assert len(tracked.runs.family(ours)) == 3
    send(tracked, colleague, file)
    assert lines(colleague)[MEALS].latest.id == theirs


def test_rival_ratings_clash(tracked, colleague, file, cli):
    send(tracked, colleague, file)
    run_id = lines(tracked)[STOCKS].latest.id
    rate(tracked, run_id, REVIEWER, "Kept")
    rate(colleague, run_id, "Cy Second", "Stalled", headline="Nothing moves")
    send(colleague, tracked, file)
    row = json.loads(cli("tracker", "show", NAME, "--json").stdout)["rows"][STOCKS]
    assert (row["rating"], "Rated Stalled by Cy Second: Nothing moves." in row["clash"]["theirs"]) == ("Kept", True)
    assert cli("tracker", "settle", NAME, 1, "theirs").exit_code == 2
    assert cli("tracker", "settle", NAME, STOCKS + 1, "theirs").exit_code == 0
    assert lines(tracked)[STOCKS].rating == "Stalled"


def test_two_updates_are_no_clash_and_a_correction_taken_over_one_is_carried_on(tracked, colleague, file):
    send(tracked, colleague, file)
    correct(colleague, STOCKS, STOCKS_READING, "Cy Second")
    import_record(tracked, SAMPLE)
    for workspace in (tracked, colleague):
        update(workspace)
    ours = lines(tracked)[TARIFFS].latest.id
    assert send(colleague, tracked, file).rows["clash"] == 1
    assert (lines(tracked)[TARIFFS].latest.id, lines(tracked)[STOCKS].flag) == (ours, "Clash")
    settle(tracked, STOCKS, take_theirs=True)
    update(tracked)
    assert corrections(tracked, STOCKS)["s188-118"][0] == "Cy Second"


def test_an_update_confirms_what_came_in_before_the_record_did(tracked, colleague, file, tmp_path):
    import_record(tracked, SAMPLE)
    update(tracked)
    import_record(colleague, tmp_path / "2024")
    send(tracked, colleague, file)
    assert lines(colleague)[TARIFFS].doubt == "Not confirmed"
    import_record(colleague, SAMPLE)
    update(colleague)
    assert (lines(colleague)[TARIFFS].doubt, lines(colleague)[TARIFFS].flag) == ("", "1 new")


def test_a_removed_row_comes_back_only_with_new_work(tracked, colleague, file):
    send(tracked, colleague, file)
    trackers = Trackers(tracked.database)
    trackers.change(trackers.named(NAME).id, [line.row.id for line in lines(tracked)[:2]], removed=True)
    correct(colleague, MEALS, MEALS_READING)
    send(colleague, tracked, file)
    assert [line.senator.split()[-1] for line in lines(tracked)] == ["Roakes", "Quillfeather", "Elderbank"]


def test_another_tracker_of_the_same_name_is_left_alone(tracked, colleague, file):
    Trackers(colleague.database).create(NAME)
    assert send(tracked, colleague, file).tracker.name == f"{NAME} (2)"
    assert lines(colleague) == []


def test_a_changed_file_is_refused_whole(tracked, colleague, file, cli):
    assert cli("tracker", "export", NAME, "--to", file).exit_code == 0
    assert cli("verify", file).exit_code == 0
    tamper(file, lines(tracked)[MEALS].latest.id, change_verdict, rechain=True)
    assert cli("verify", file).exit_code == 1
    with pytest.raises(InputError, match="Nothing was imported"):
        import_tracker(colleague, open_tracker_file(colleague, file))
    assert Trackers(colleague.database).all() == []
    import_tracker(colleague, open_tracker_file(colleague, file), anyway=True)
    assert [line.latest.origin for line in lines(colleague)] == ["unverified", *["matched"] * 3]


def test_a_row_cannot_say_what_its_check_does_not(tracked, colleague, file, cli):
    import_record(tracked, SAMPLE)
    update(tracked)
    cli("tracker", "export", NAME, "--to", file)
    files = unzip(file)
    row = files["manifest.json"]["tracker"]["rows"][TARIFFS]["row"]
    row["text"] = row["news"]["acts"][0]["sentence"] = "Made up."
    rezip(file, files)
    import_tracker(colleague, open_tracker_file(colleague, file))
    ours, theirs = lines(tracked)[TARIFFS].row, lines(colleague)[TARIFFS].row
    assert (theirs.text, theirs.news) == (ours.text, ours.news)


@pytest.mark.parametrize(
    "damage",
    [
        lambda rows: rows.append(rows[0]),
        lambda rows: rows[0].update(version=rows[1]["version"]),
        lambda rows: rows[0].update(version=None),
        lambda rows: rows[0]["row"].update(checked_through="2024-13-45"),
        lambda rows: rows[0]["row"].update(id='"><script>'),
    ],
)
def test_a_malformed_list_of_rows_is_refused(tracked, file, cli, damage):
    cli("tracker", "export", NAME, "--to", file)
    files = unzip(file)
    damage(files["manifest.json"]["tracker"]["rows"])
    rezip(file, files)
    done = cli("import", file)
    assert (done.exit_code, "cannot open tracker.receipt" in done.stderr) == (2, True)


def test_a_backup_holds_trackers(tracked, colleague, cli, monkeypatch):
    cli("backup", "work.db")
    monkeypatch.setenv("RECEIPTS_HOME", str(colleague.home.folder))
    for _ in range(2):
        assert cli("restore", "work.db").exit_code == 0
    assert lines(colleague) == lines(tracked)


@pytest.fixture
def published(tracked, cli, tmp_path):
    """A signed and rated Broken, and a user's markup in every place that takes words."""
    signed = sign(tracked, correct(tracked, MEALS, MEALS_READING))["run_id"]
    rate(tracked, signed, MARKUP, "Broken", headline=MARKUP, summary=MARKUP)
    more = [("Roakes", f"{MARKUP} I will suspend the gas tax", "", MARKUP), (MARKUP, MARKUP, "soon", "")]
    cli("tracker", "add", NAME, write_promises(tmp_path / "more.csv", *more))
    trackers = Trackers(tracked.database)
    trackers.rename(trackers.named(NAME).id, MARKUP, MARKUP)

    def export(name):
        assert cli("tracker", "export", MARKUP, "--to", name).exit_code == 0
        return tmp_path / name

    return export


def test_the_web_page_loads_nothing_runs_nothing_and_keeps_text_as_text(published):
    page = BeautifulSoup(published("page.html").read_text(encoding="utf-8"), "html.parser")
    assert not page.select("script, img, link, iframe, [src], [onerror]")
    assert "url(" not in page.style.string
    assert page.title.string == page.h1.string == MARKUP
    ids = [each["id"] for each in page.select("[id]")]
    assert len(ids) == len(set(ids))
    assert all(link["href"][1:] in ids for link in page.select('a[href^="#"]'))
    broken, *_, unchecked = page.select(".promise")
    assert (broken.select_one(".rated").string, COUNTER in broken.text) == ("Broken", True)
    assert "has not been checked" in unchecked.text
    assert "invented" in page.select_one(".top .mark").string
    for option in page.select(".meter input[id]"):
        assert len(page.select(f".promise.{option['id']}")) == int(option.parent.b.string)
        assert f"#{option['id']}:checked" in page.style.string


def test_the_sheets_show_the_latest_revision_and_keep_text_as_text(published):
    header, *cells = openpyxl.load_workbook(published("out.xlsx")).active.iter_rows()
    assert {cell.data_type for row in cells for cell in row if cell.value} == {"s"}
    first = {name.value: cell.value for name, cell in zip(header, cells[MEALS], strict=True)}
    assert (first["Answer"], first["Editor's rating"], first["Counterargument"]) == ("Broke", "Broken", COUNTER)
    assert (first["Source"], first["Editor's headline"]) == ("Town hall in Tamarack", MARKUP)
    with published("out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (rows[MEALS]["Answer"], rows[-1]["Promise"]) == ("Broke", f"'{MARKUP}")


def test_an_exported_sheet_can_be_added_to_another_tracker(tracked, cli):
    cli("tracker", "export", NAME, "--to", "out.xlsx")
    assert cli("tracker", "add", "Copy", "out.xlsx").exit_code == 0
    assert [line.sentence for line in lines(tracked, "Copy")] == [line.sentence for line in lines(tracked)]
    assert cli("tracker", "export", NAME, "--to", "out.pdf").exit_code == 2
