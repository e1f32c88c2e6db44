"""A user's own entries for the vote guide, through `receipts guide`, on the sample record."""

import json

import pytest

from receipts_core.record.guide.entry import read_entries
from receipts_core.record.guide.guide import bundled_entries
from receipts_core.workspace.own_guide.own_entries import faults_in

MEALS, BY = "s114-118", ("--by", "Ada Quill")
BY_HAND = """\
# Our desk's notes.
format = 1

# Checked with the clerk.
[[entries]]
id = "s114-118"
rollcalls = ["s118-1-5"]
topic = "school lunches"  # not "meals"
yea = "free lunches"
nay = "paid lunches"
president = "Nobody"  # a guess
written_by = "Bo Reed"

# On milk.
[[entries]]
id = "samdt12-118"
rollcalls = ["s118-1-3"]
topic = "milk"
yea = "whole milk"
nay = "skimmed milk"
"""


@pytest.fixture
def own(home):
    return home.prepare().guide(sample=True)


def guide_on_card(cli):
    result = json.loads(cli("promise", "I will vote for free school meals", "--senator", "Elderbank", "--json").stdout)
    return next(card["guide"] for card in result["evidence"] if card["item_id"] == MEALS)


def in_force(cli, what):
    return json.loads(cli("guide", "show", what, "--json").stdout)["entries"]


def test_every_built_in_entry_passes_the_checks_that_a_users_must(real):
    assert faults_in(real, bundled_entries(False)) == {}


def test_a_correction_reaches_the_next_check_and_can_be_withdrawn_and_taken_back(cli, own):
    built_in = guide_on_card(cli)
    assert cli("guide", "correct", MEALS, "--yea", " feeding every\nstudent at no charge. ", *BY).exit_code == 0
    changes = {"yea": "feeding every student at no charge", "written_by": "Ada Quill"}
    assert guide_on_card(cli) == built_in | changes
    assert in_force(cli, "S. 114")[0]["origin"] == "corrected"
    assert "#" not in own.read_text().splitlines()
    cli("guide", "withdraw", MEALS)
    assert guide_on_card(cli) is None
    cli("guide", "revert", MEALS)
    assert guide_on_card(cli) == built_in
    assert '# yea = "feeding every student at no charge"' in own.read_text()


def test_a_provision_is_added_with_its_official_words(cli):
    sides = ("--topic", "Free breakfast!", "--yea", "free breakfast", "--nay", "paid breakfast", "--kind", "provision")
    assert cli("guide", "add", "S118-1-5", *sides, "--passage", "provides FREE school meals", *BY).exit_code == 0
    added = in_force(cli, "s118-1-5")[1]
    assert (added["id"], added["origin"]) == (f"{MEALS}#free-breakfast", "added")
    assert "provides free school meals" in added["quote"]
    refused = cli("guide", "withdraw", MEALS)
    assert (refused.exit_code, "need an entry on the whole text" in refused.stderr) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (("correct", MEALS, "--passage", "abolishes lunch", *BY), "“abolishes lunch” is not in the titles or summary"),
        (("correct", MEALS, "--passage", "...", *BY), "is not in the titles or summary"),
        (("correct", MEALS, "--rollcall", "s118-1-5", "--rollcall", "s118-1-3", *BY), "s118-1-3 was not on S. 114"),
        (("correct", MEALS, "--rollcall", "s118-1-1", *BY), "its id must be s101-118"),
        (("correct", MEALS, "--kind", "provision", *BY), "needs an entry on its whole text"),
        (("correct", MEALS, "--yea", "lunch", "--nay", "Lunch.", *BY), "says the same of a Yea and a Nay"),
        (("correct", MEALS, "--yea", "x" * 301, *BY), "at most 300 characters"),
        (("correct", MEALS, "--yea", "lunch"), "Give your name"),
        (("correct", "s9-118", "--yea", "lunch", *BY), "has no entry s9-118"),
        (("add", "s118-1-999", "--topic", "a", "--yea", "b", "--nay", "c", *BY), "roll call s118-1-999"),
        (("add", "s118-1-5", "--yea", "b", *BY), "needs a topic and what a Nay was for"),
        (("revert", MEALS), "no entry s114-118 of your own"),
        (("export", "out.toml"), "no entries of your own"),
    ],
)
def test_what_does_not_fit_is_refused_and_nothing_is_written(cli, own, arguments, sentence):
    refused = cli("guide", *arguments)
    assert (refused.exit_code, own.exists()) == (2, False)
    assert sentence in refused.stderr


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_a_hand_edited_file_keeps_its_comments(cli, own, encoding, newline):
    own.write_text(BY_HAND, encoding=encoding, newline=newline)
    cli("guide", "correct", MEALS, "--topic", "meals", "--president", "", "--keyword", "lunch", *BY)
    entry = read_entries(own)[0]
    assert (entry.topic, entry.president, entry.keywords, entry.yea) == ("meals", None, ("lunch",), "free lunches")
    assert '# Checked with the clerk.\n[[entries]]\nid = "s114-118"' in own.read_text()
    cli("guide", "revert", MEALS)
    assert [entry.id for entry in read_entries(own)] == ["samdt12-118"]
    for comment in ("# Our desk's notes.", "# Checked with the clerk.", '# not "meals"', "# a guess", "# On milk."):
        assert comment in own.read_text()


@pytest.mark.parametrize(
    "entries", ["", '{id = "samdt12-118", rollcalls = ["s118-1-3"], topic = "milk", yea = "whole", nay = "skimmed"}']
)
def test_a_file_with_an_inline_list_can_be_added_to(cli, own, entries):
    own.write_text(f"entries = [{entries}]  # mine\n")
    cli("guide", "correct", MEALS, "--topic", "meals", *BY)
    assert [entry.topic for entry in read_entries(own)] == [*["milk"] * bool(entries), "meals"]
    assert "# mine" in own.read_text()


def test_a_file_that_was_pasted_from_a_page_reads_as_a_clean_one(own):
    own.write_text(BY_HAND)
    clean = read_entries(own)
    own.write_text(BY_HAND.replace("format = 1", 'format = "1"').replace(" ", "\xa0"), encoding="utf-8")
    assert read_entries(own) == clean


def test_a_bad_file_gets_one_sentence_and_is_left_as_it_is(cli, own):
    own.write_text(damaged := BY_HAND.replace('nay = "paid', "nay = paid"))
    check = ("promise", "I will vote for free school meals", "--senator", "Elderbank", "--json")
    for command in (check, ("guide", "check"), ("guide", "correct", MEALS, "--topic", "meals", *BY)):
        refused = cli(*command)
        assert (refused.exit_code, refused.stdout, refused.stderr.count("\n")) == (2, "", 1)
        assert "sample-guide.toml cannot be used" in refused.stderr
        assert "line 10" in refused.stderr
    assert own.read_text() == damaged


def test_check_names_a_pointer_that_leads_nowhere(cli, own):
    own.write_text(BY_HAND + 'passage = "Sec. 99"\n')
    checked = cli("guide", "check")
    assert checked.exit_code == 1
    assert checked.stdout.startswith("samdt12-118: “Sec. 99” is not in")


def test_an_import_merges_shows_clashes_and_loses_nothing(cli, own, tmp_path):
    theirs = tmp_path / "desk.toml"
    theirs.write_text(BY_HAND)
    cli("guide", "correct", MEALS, "--yea", "feeding every student", *BY)
    said = cli("guide", "import", theirs).stdout
    assert "yea, yours:  feeding every student\n    yea, theirs: free lunches" in said
    assert [entry.yea for entry in read_entries(own)] == ["feeding every student", "whole milk"]
    once = own.read_text()
    assert '# yea = "free lunches"' in once
    assert "# On milk.\n[[entries]]" in once
    cli("guide", "import", theirs)
    assert own.read_text() == once
    cli("guide", "import", theirs, "--theirs")
    assert guide_on_card(cli)["written_by"] == "Bo Reed"
    assert '# yea = "feeding every student"' in own.read_text()


def test_an_export_opens_in_another_home(cli, own, tmp_path, monkeypatch):
    own.write_text(BY_HAND)
    cli("guide", "export", tmp_path / "ours.toml")
    monkeypatch.setenv("RECEIPTS_HOME", str(tmp_path / "colleague"))
    assert cli("guide", "import", tmp_path / "ours.toml").stdout == "Added 2 entries.\n"
    assert guide_on_card(cli)["yea"] == "free lunches"


def test_a_file_for_the_real_record_does_not_go_into_the_sample(cli, own, tmp_path):
    (tmp_path / "real.toml").write_text(BY_HAND.replace("s118-1-", "s119-1-37"))
    refused = cli("guide", "import", tmp_path / "real.toml")
    assert (refused.exit_code, own.exists()) == (2, False)
    assert "If it is for the real record, load that first." in refused.stderr


def test_entries_on_votes_that_are_not_loaded_yet_are_kept(cli, real, home, tmp_path):
    (tmp_path / "newer.toml").write_text(BY_HAND.replace("s118-1-", "s120-1-").replace("-118", "-120"))
    assert cli("guide", "import", tmp_path / "newer.toml").exit_code == 0
    assert len(read_entries(home.guide())) == 2


def test_entries_go_into_a_backup_and_are_merged_by_a_restore(cli, own, tmp_path):
    own.write_text(BY_HAND)
    cli("backup", tmp_path / "backup.db")
    own.unlink()
    assert "vote guide are restored" in cli("restore", tmp_path / "backup.db").stdout
    assert own.read_text() == BY_HAND
    own.unlink()
    cli("guide", "correct", MEALS, "--yea", "feeding every student", *BY)
    assert "yours stands" in cli("restore", tmp_path / "backup.db").stdout
    assert [entry.yea for entry in read_entries(own)] == ["feeding every student", "whole milk"]
    own.write_text("not a guide")
    assert "cannot be merged" in cli("restore", tmp_path / "backup.db").stdout
    assert (own.read_text(), own.with_stem("sample-guide from backup").read_text()) == ("not a guide", BY_HAND)
