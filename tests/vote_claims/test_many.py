"""Scripts, sheets, the one box and the gallery."""

import csv
import json
from pathlib import Path

import pytest

from receipts_core.vote_claims.parsing.script import claims_in
from receipts_core.vote_claims.result import FINDINGS
from receipts_core.workspace.checks.demo import ClaimScript, DemoWorkspace, gallery
from receipts_core.workspace.checks.vote_claims import kind_of_text
from tests.review.scenes import finish


def who(script, record):
    """The surname that each claim is about, or the question that it asks."""
    return [row.question or row.senator.split(" (")[0].split()[-1] for row in claims_in(script, record)]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("Wilhelmina Roakes went Washington. She voted for S. 101. She even missed 40% of votes.", ["Roakes"] * 2),
        ("NARRATOR: Meet Roakes.\nVO: Voted against S. 101. Twice.\nWrong for Highfallow.", ["Roakes"]),
        ("Roakes voted for S. 101 and against S. 114.", ["Roakes"] * 2),
        ("Roakes and Ashgrove are a team. He voted for S. 101.", ["Who is “He”?"]),
        ("Roakes is tired. Gerald Pike is fresh. He voted for S. 101.", ["Who is “He”?"]),
        (
            "Roakes says she voted for S. 101. He voted against S. 114. She voted for S. 20.",
            ["Roakes", "Who is “He”?", "Roakes"],
        ),
        ("Imogen Larkspur is ours. Larkspur voted for S. 101.", ["Larkspur"]),
        ("Larkspur voted for S. 101.", ["Who is “Larkspur”?"]),
        ("Roakes is out of touch. She votes with Ashgrove 99% of the time. She missed 9 votes.", ["Roakes"] * 2),
        (
            "ROAKES: I voted for S. 101. You voted against it.\nASHGROVE: My opponent missed 9 votes.",
            ["Roakes", "Ashgrove", "Roakes"],
        ),
        ("I will vote for S. 101. Vote no on Roakes. Gerald Pike voted for higher fares. Voters voted early.", []),
    ],
)
def test_each_claim_in_a_script_has_its_senator_or_asks(sample, script, expected):
    assert who(script, sample) == expected


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Roakes voted against S. 101.", "claim"),
        ("I voted against S. 101.", "claim"),
        ("Gerald Pike missed 40% of votes.", "claim"),
        ("I will vote against S. 101.", "promise"),
        ("I oppose S. 101.", "promise"),
        ("Vote no on S. 101", "promise"),
        ("Roakes promised to vote against S. 101.", "promise"),
        ("I voted for ferries, and I will always protect them.", "promise"),
        ("Roakes voted against S. 101. She missed 40% of votes.", "script"),
    ],
)
def test_the_one_box_tells_them_apart(workspace, text, kind):
    assert kind_of_text(workspace, text) == kind


def test_the_promise_command_keeps_its_json_and_points_to_the_other(cli):
    done = cli("promise", "Roakes voted against S. 101.", "--senator", "Roakes", "--json")
    assert "reading" in json.loads(done.stdout)
    assert "receipts vote-claim" in done.stderr


def rows_of(name):
    return list(csv.DictReader(Path(name).read_text(encoding="utf-8-sig").splitlines()))


def test_a_sheet_of_claims_goes_on_past_a_bad_row(cli):
    lines = ["Claim,Senator,Date", "Montañero voted for S. 101.,,", "Voted against S. 101.,Montañero,", "x,,someday"]
    Path("in.csv").write_text("\n".join(lines), encoding="utf-8")
    done = cli("batch", "in.csv", "--to", "out.csv", "--json")
    assert [json.loads(line)["state"] for line in done.stdout.splitlines()] == ["decided", "decided", "error"]
    assert [row["Finding"] for row in rows_of("out.csv")] == ["Accurate", "Inaccurate", "Not checked"]
    assert "Nobody has reviewed" in rows_of("out.csv")[1]["Context"]


def test_a_script_from_the_terminal(cli):
    Path("ad.txt").write_text(
        "Meet Montañero. She voted for S. 101.\n\nRoakes and Ashgrove? He missed 9 votes.", encoding="utf-8"
    )
    first, second = map(json.loads, cli("vote-claim", "--script", "ad.txt", "--json").stdout.splitlines())
    assert (first["finding"], second["state"], len(second["senators"])) == ("accurate", "no_senator", 2)


def test_the_roll_calls_behind_a_claim_are_saved(cli):
    cli("vote-claim", "Quillfeather missed 10% of votes in 2024.", "--to", "votes.csv")
    assert [row["Figure"] for row in rows_of("votes.csv")] == ["Missed", *["Attended"] * 9]


def test_the_gallery_has_each_finding():
    with DemoWorkspace() as demo:
        found = {each.name: finish(demo.play(each))["finding"] for each in gallery() if isinstance(each, ClaimScript)}
    assert found == {finding: finding for finding in FINDINGS}
