"""Every kind of claim on the sample record, whose cases fixtures/README.md lists."""

import pytest

from receipts_core.errors import InputError
from receipts_core.record.senate.procedure import PASSAGE
from receipts_core.vote_claims.evidence import Ballot
from receipts_core.vote_claims.rules.deciding import margin_of


@pytest.mark.parametrize(
    ("text", "kind", "finding", "rollcall"),
    [
        ("Montañero voted for S. 101.", "voted", "accurate", "s118-1-2"),
        ("Montañero voted against S. 101.", "voted", "inaccurate", "s118-1-2"),
        ("Montañero did not vote against S. 101.", "voted", "accurate", "s118-1-2"),
        ("Coldbrook voted to confirm Leopold Harrowgale.", "voted", "inaccurate", "s119-1-2"),
        ("Coldbrook voted to advance Harrowgale's nomination.", "voted", "accurate", "s119-1-1"),
        ("Thistlewood voted against S. 305.", "voted", "needs_context", "s118-2-1"),
        ("Thistlewood voted for S. 305.", "voted", "needs_context", "s118-2-1"),
        ("Quillfeather voted against S. 305.", "voted", "inaccurate", "s118-2-1"),
        ("Quillfeather skipped the vote on S. 305.", "voted", "accurate", "s118-2-1"),
        ("Ashgrove voted twice for S. 140.", "times", "needs_context", "s119-1-19"),
        ("Ashgrove voted more than five times for S. 140.", "times", "inaccurate", "s119-1-19"),
        ("Montañero never voted against S. 101.", "never", "needs_context", "s118-1-1"),
        ("Montañero never voted against S. 101 in 2023.", "never", "accurate", "s118-1-1"),
        ("Montañero never voted for S. 101.", "never", "inaccurate", "s118-1-2"),
        ("Coldbrook flip-flopped on Harrowgale.", "reversed", "needs_context", "s119-1-1"),
        ("Montañero flip-flopped on S. 101.", "reversed", "inaccurate", "s118-1-1"),
        ("Coldbrook was the only Prairie senator to vote against Harrowgale.", "only", "accurate", "s119-1-2"),
        ("Coldbrook was the only senator to vote against Harrowgale.", "only", "inaccurate", "s119-1-2"),
        ("Ashgrove cast the deciding vote for H.R. 7.", "deciding", "needs_context", "s119-1-17"),
        ("Ashgrove cast the deciding vote for S. 402.", "deciding", "inaccurate", "s119-2-6"),
        ("Montañero voted to cap insulin costs at $35 a month.", "voted", "accurate", "s118-1-2"),
    ],
)
def test_votes(check, text, kind, finding, rollcall):
    result = check(text)
    assert (result["claim_kind"], result["finding"], result["rollcalls"][0]["id"]) == (kind, finding, rollcall)
    assert result["coverage"]


@pytest.mark.parametrize(
    ("text", "finding", "said"),
    [
        ("Quillfeather introduced S. 188.", "accurate", "introduced S. 188"),
        ("Wintermere cosponsored S. 188.", "accurate", "on or about"),
        ("Wintermere wrote S. 188.", "needs_context", "its sponsor is Bartholomew Quillfeather"),
        ("Fernsby cosponsored S. 188.", "needs_context", "withdrew"),
        ("Ashgrove cosponsored S. 188.", "inaccurate", "neither the sponsor nor a cosponsor"),
        ("Ashgrove cosponsored H.R. 7.", "cannot_tell", "no Senate sponsors"),
    ],
)
def test_sponsorship(check, text, finding, said):
    result = check(text)
    assert result["finding"] == finding
    assert said in result["headline"]


@pytest.mark.parametrize(
    ("text", "state", "said"),
    [
        ("Larkspur voted for S. 101.", "ambiguous_senator", "Imogen Larkspur"),
        ("Gerald Roakes voted for S. 101.", "unknown_senator", "no senator “Gerald Roakes”"),
        ("She voted for S. 101.", "no_senator", "which senator"),
        ("As a congresswoman, Roakes voted for S. 101.", "house", "about the House"),
        ("Roakes missed 40% of votes in 2019.", "outside_record", "before the record"),
        ("Roakes missed 60% of votes while running for governor.", "unclear", "cannot be read as a period"),
        ("Roakes missed 60% of votes on ferries.", "unclear", "cannot pick out “votes on ferries”"),
        ("Roakes is a disgrace.", "not_a_claim", "no claim"),
        ("Roakes was the only woman to vote for S. 101.", "unclear", "who counts as “woman”"),
        ("Roakes voted for the Moon Cheese Act.", "decided", "no bill called “Moon Cheese Act”"),
        ("Roakes voted for S. 188.", "decided", "held no roll call"),
        ("Roakes voted to abolish the zeppelin corps.", "decided", "found no roll call"),
        ("Montañero voted for S. 101 because she is sick.", "decided", "No roll call shows why"),
        ("Roakes votes with the president 99% of the time.", "decided", "casts no votes"),
    ],
)
def test_what_cannot_be_told_says_why(check, text, state, said):
    result = check(text)
    assert (result["finding"], result["state"]) == ("cannot_tell", state)
    assert said in result["headline"]


def test_a_match_by_words_alone_accuses_nobody_while_a_related_text_is_unplaced(real, check):
    result = check("Roger Wicker voted two times in 2025 against ending the national energy emergency.")
    assert (result["finding"], result["counted"]) == ("cannot_tell", None)


def test_a_vote_after_the_claim_cannot_make_it_inaccurate(check):
    assert check("Montañero voted against S. 101.", date="2023-02-01")["finding"] == "cannot_tell"


def test_a_share_of_a_period_that_outruns_the_record_is_not_judged(check):
    result = check("Roakes missed 40% of votes since 2023.", date="2027-06-01")
    assert (result["finding"], result["counted"]) == ("cannot_tell", None)


def test_any_kind_can_be_asked_with_no_text(check):
    result = check(senator="Quillfeather", fields={"kind": "missed", "figure": "at least 1", "period": "2024"})
    assert result["finding"] == "accurate"
    assert {"id": "s118-2-1", "position": "Not Voting"} in result["rollcalls"]


def test_a_field_overrules_the_parser(check):
    assert check("Montañero voted against S. 101.", fields={"way": "for"})["finding"] == "accurate"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"text": " "}, "empty"),
        ({"text": "x" * 1001}, "limit"),
        ({"text": "voted for S. 101", "senator": "Larkspur"}, "fits 2 senators"),
        ({"text": "Roakes voted", "fields": {"kind": "shouted"}}, "kind"),
        ({"text": "Roakes voted", "fields": {"colour": "red"}}, "no field"),
    ],
)
def test_unusable_input_is_refused(check, given, message):
    with pytest.raises(InputError, match=message):
        check(**given)


@pytest.mark.parametrize(
    ("yeas", "nays", "required", "result", "switches"),
    [
        (50, 50, "1/2", "Passed", 1),
        (50, 49, "1/2", "Passed", 1),
        (51, 49, "1/2", "Passed", 1),
        (51, 48, "1/2", "Passed", 2),
        (49, 49, "1/2", "Rejected", 1),
        (60, 35, "3/5", "Agreed to", 1),
        (61, 39, "3/5", "Agreed to", 2),
        (59, 20, "3/5", "Rejected", 1),
        (50, 49, "3/5", "Rejected", 10),
        (65, 34, "2/3", "Veto Sustained", 1),
    ],
)
def test_the_margin_follows_the_majority_required(yeas, nays, required, result, switches):
    tally = {"Harbor": {"Yea": yeas, "Nay": nays, "Not Voting": 100 - yeas - nays}}
    vote = Ballot(
        id="s1-1-1", position="Yea", date="2025-01-01", motion=PASSAGE, result=result, tally=tally, required=required
    )
    assert margin_of(vote).switches == switches
