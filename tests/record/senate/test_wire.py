from datetime import date

import pytest

from receipts_core.record.senate import procedure, wire
from receipts_core.record.senate.acts import Member, Sponsorship, Vote
from receipts_core.record.senate.states import STATES

SENATOR = Member(bioguide="X1", name="Orla B. Van Fenwick, Jr.", last="Van Fenwick", party="Republican", state="MO")
BILL = "H.R. 9, the Ferry Act"


def vote(position="Yea", motion=procedure.PASSAGE, result="Bill Passed", yeas=60, nays=40):
    tally = {"A": {"Yea": yeas}, "B": {"Nay": nays, "Not Voting": 100 - yeas - nays}}
    return Vote(id="s119-1-1", position=position, date=date(2025, 9, 1), motion=motion, result=result, tally=tally)


def test_a_first_mention_gives_party_and_state_and_a_broken_tie_counts_the_vice_president():
    tied = vote(result="Bill Passed (50-50, Vice President of the United States, voted Yea)", yeas=50, nays=50)
    assert wire.sentence(wire.first_mention(SENATOR), wire.voted_in_full(tied, BILL)) == (
        "Sen. Orla Van Fenwick Jr., R-Mo., voted for H.R. 9, the Ferry Act, which passed 51-50 on Sept. 1, 2025,"
        " with the vice president breaking the tie."
    )


@pytest.mark.parametrize(
    ("cast", "words"),
    [
        (vote("Nay", result="Bill Defeated", yeas=50, nays=50), f"voted against {BILL}, which failed 50-50 on"),
        (vote(yeas=49, nays=49), f"voted for {BILL}, which passed 50-49 on"),
        (vote(result=None), f"voted for {BILL}, which went 60-40 on"),
        (vote("Not Voting", nays=39), f"did not vote on {BILL}, which passed 60-39 on"),
        (vote(None), f"was not in office for the vote on {BILL}, which passed"),
        (
            vote("Nay", procedure.TABLE, "Motion to Table Agreed to"),
            f"voted against killing {BILL}; that motion passed",
        ),
        (vote("Yea", procedure.TABLE, "Motion to Table Failed", 40, 60), f"voted to kill {BILL}; that motion failed"),
        (vote("Nay", procedure.PROCEED), f"voted against taking up {BILL}, in a procedural vote that passed"),
        (vote("Yea", procedure.COMMIT), f"voted yes on a motion concerning {BILL}, in a procedural vote"),
        (
            vote("Yea", procedure.OVERRIDE, "Veto Sustained (2/3 majority required)"),
            f"voted to override the veto of {BILL}, in a vote that failed 60-40 on Sept. 1, 2025, short of the two-",
        ),
        (
            vote("Yea", procedure.CLOTURE, "Cloture Motion Rejected (48-47, 3/5 majority required)", 48, 47),
            f"voted to advance {BILL}, in a procedural vote that failed 48-47 on Sept. 1, 2025, short of the 60 votes",
        ),
    ],
)
def test_each_kind_of_vote_says_what_was_done_and_what_came_of_it(cast, words):
    assert wire.voted_in_full(cast, BILL).startswith(words)


def test_a_ruling_of_the_chair_stands_on_a_tie_that_nobody_broke():
    outcome = wire.outcome_of(vote("Yea", procedure.CHAIR, "Decision of Chair Sustained", 50, 50))
    assert (outcome.tally, outcome.tie_broken) == ("50-50", False)


@pytest.mark.parametrize(
    ("item", "name"),
    [
        (("measure", "H.R. 9", "An act to provide for ferries.", ["ferry bill", "Ferry Act"]), BILL),
        (("measure", "S. 2", "A bill to amend the Ferry Act"), "S. 2, a bill “to amend the Ferry Act”"),
        (("measure", "S. 2", ""), "S. 2"),
        (
            ("measure", "S.J.Res. 1", 'Disapproving the rule submitted by the Coast Guard relating to "Ferry Fares".'),
            "S.J.Res. 1, a resolution to overturn a rule from the Coast Guard titled “Ferry Fares”",
        ),
        (("amendment", "S.Amdt. 3 to S. 2", "To fund ferries."), "an amendment to S. 2 “to fund ferries”"),
        (("amendment", "S.Amdt. 3 to S. 2", "To improve the bill."), "S.Amdt. 3 to S. 2"),
        (
            ("nomination", "PN1", "Ida Quill, of Ohio, to be Harbor Master for a term of four years"),
            "the nomination of Ida Quill to be Harbor Master",
        ),
    ],
)
def test_an_item_is_named_by_more_than_its_number_where_the_record_allows(item, name):
    assert wire.item_name(*item) == name


def test_punctuation_goes_inside_a_quotation():
    backed = Sponsorship(role="cosponsor", date=date(2025, 3, 2), date_proxied=True)
    clause = wire.sponsored_in_full(backed, "S. 2, a bill “to fund ferries”")
    assert wire.sentence(wire.later_mention(SENATOR), clause) == (
        "Van Fenwick cosponsored S. 2, a bill “to fund ferries,” on or about March 2, 2025."
    )


def test_states_are_written_as_papers_write_them():
    written = {code: wire.state(code) for code in STATES}
    assert len(set(written.values())) == 50
    assert [written[code] for code in ("NY", "WV", "TX", "KY", "CA")] == ["N.Y.", "W.Va.", "Texas", "Ky.", "Calif."]


def test_a_pronoun_goes_inside_take_up():
    said = [wire.voted(vote(position, procedure.PROCEED), "it") for position in ("Yea", "Nay")]
    assert said == ["voted to take it up", "voted against taking it up"]
