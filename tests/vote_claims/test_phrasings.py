"""A sentence for each turn of phrase that the parser knows. The senators and bills are invented."""

from datetime import date

import pytest

from receipts_core.record.senate.models import Term
from receipts_core.vote_claims.claim import Fields
from receipts_core.vote_claims.parsing.periods import parse_period
from receipts_core.vote_claims.parsing.sentence import parse

ACT = "the Ferry Act"
FOR = {"kind": "voted", "subject": ACT}
AGAINST, NOT_FOR, ABSENT = (FOR | {"way": way} for way in ("against", "not_for", "absent"))
ONLY = {"kind": "only", "way": "against", "subject": ACT, "group": "Democrat"}
DECIDING = {"kind": "deciding", "subject": ACT}
NEVER = {"kind": "never", "subject": ACT}
MISSED = {"kind": "missed", "way": "absent"}
WITH = {"kind": "agreement", "group": "Ashgrove"}
SPONSORED = {"kind": "sponsored", "subject": ACT}

CLAIMS = {
    "Roakes was a yes on the Ferry Act.": FOR,
    "Roakes said yes to the Ferry Act.": FOR,
    "Roakes proudly voted in favor of the Ferry Act.": FOR,
    "Roakes isn't shy, and voted for the Ferry Act.": FOR,
    "Roakes didn't hesitate to vote for the Ferry Act.": FOR,
    "Roakes not only voted for the Ferry Act, but praised it.": FOR,
    "Roakes not surprisingly voted for the Ferry Act.": FOR,
    "Roakes rubber-stamped the Ferry Act.": FOR,
    "Roakes voted for the Ferry Act again.": FOR,
    "Roakes voted for the only bill that helps ferries.": FOR | {"subject": "the only bill that helps ferries"},
    "Roakes voted for stand-alone aid to ferries.": FOR | {"subject": "stand-alone aid to ferries"},
    "Roakes voted for the Once-a-Day Ferry Act.": FOR | {"subject": "the Once-a-Day Ferry Act"},
    "Roakes voted for a fund to repay ports.": FOR | {"subject": "a fund to repay ports"},
    "Roakes voted for the Ferry Act after 2024.": FOR | {"period": "after 2024"},
    "Roakes helped pass the Ferry Act.": FOR | {"subject": f"to pass {ACT}"},
    "Roakes tried to repeal the Ferry Act.": FOR | {"subject": f"to repeal {ACT}"},
    "Roakes refused to pass the Ferry Act.": AGAINST | {"subject": f"to pass {ACT}"},
    "Roakes voted not to pass the Ferry Act.": AGAINST | {"subject": f"to pass {ACT}"},
    "Roakes voted down the Ferry Act on the Senate floor.": AGAINST,
    "Roakes said no to the Ferry Act.": AGAINST,
    "Roakes filibustered the Ferry Act.": AGAINST,
    "Roakes opposed the Ferry Act.": AGAINST,
    "Roakes did not support the Ferry Act.": NOT_FOR,
    "Roakes failed to vote for the Ferry Act.": NOT_FOR,
    "Roakes fails to vote for the Ferry Act.": NOT_FOR,
    "Roakes didn't vote against the Ferry Act.": FOR | {"way": "not_against"},
    "Roakes didn't vote on the Ferry Act.": ABSENT,
    "Roakes didn't even bother to show up for the vote on the Ferry Act.": ABSENT,
    "Roakes abstained from voting on the Ferry Act.": ABSENT,
    "Roakes missed the Ferry Act vote.": ABSENT | {"subject": f"{ACT} vote"},
    "Roakes has yet to vote for the Ferry Act.": NEVER,
    "Roakes hasn't once voted for the Ferry Act.": NEVER,
    "Roakes has not cast a single vote for the Ferry Act.": NEVER,
    "Not once has Roakes voted for the Ferry Act.": NEVER,
    "Roakes did not vote for any ferry bill.": NEVER | {"subject": "any ferry bill"},
    "Roakes repeatedly voted for the Ferry Act.": FOR | {"kind": "times", "figure": "repeatedly"},
    "Roakes voted for the Ferry Act not once, but three times.": FOR | {"kind": "times", "figure": "three"},
    "Roakes voted for the Ferry Act on four separate occasions.": FOR | {"kind": "times", "figure": "four"},
    "Roakes voted for the Ferry Act several times.": FOR | {"kind": "times", "figure": "several"},
    "Roakes cast sixteen votes against the Ferry Act.": AGAINST | {"kind": "times", "figure": "sixteen"},
    "Three times, Roakes voted against the Ferry Act.": AGAINST | {"kind": "times", "figure": "Three"},
    "Roakes voted for every one of Trump's nominees.": {
        "kind": "times",
        "subject": "Trump's nominees",
        "figure": "every one",
    },
    "Roakes signed on to the Ferry Act.": SPONSORED | {"role": "cosponsor"},
    "Roakes put her name to the Ferry Act.": SPONSORED | {"role": "cosponsor"},
    "Roakes is the chief sponsor of the Ferry Act.": SPONSORED | {"role": "author"},
    "The Ferry Act is Roakes's bill.": SPONSORED | {"role": "author", "subject": "The Ferry Act"},
    "Roakes has introduced more than 40 bills.": {"kind": "sponsored", "role": "author", "figure": "more than 40"},
    "Roakes hasn't sponsored a single bill.": {"kind": "sponsored", "figure": "0"},
    "Roakes was the only Democrat to oppose the Ferry Act.": ONLY,
    "Roakes was the only Democrat against the Ferry Act.": ONLY,
    "Roakes was the only Democrat to reject the Ferry Act.": ONLY,
    "Roakes was the only Democrat to back the Ferry Act.": ONLY | {"way": "for"},
    "Roakes was the only Democrat in favor of the Ferry Act.": ONLY | {"way": "for"},
    "Roakes was the only Democrat to not vote on the Ferry Act.": ONLY | {"way": "absent"},
    "Roakes was the only Democrat with the courage to oppose the Ferry Act.": ONLY,
    "Only Roakes voted against the Ferry Act.": ONLY | {"group": "one"},
    "No Democrat but Roakes voted against the Ferry Act.": ONLY,
    "Roakes voted against the Ferry Act, and no other Democrat did.": ONLY,
    "Among Democrats, only Roakes voted against the Ferry Act.": ONLY | {"group": "Democrats"},
    "Every Democrat but Roakes voted against the Ferry Act.": ONLY | {"way": "for"},
    "The only Democrat to vote against the Ferry Act was Roakes.": ONLY,
    "The only Democrat to vote against the Ferry Act? Roakes.": ONLY,
    "Roakes and Ashgrove were the only Democrats to oppose the Ferry Act.": ONLY
    | {"group": "Democrats", "figure": "2"},
    "Roakes cast the tie-breaking vote on the Ferry Act.": DECIDING | {"way": "either"},
    "The deciding vote for the Ferry Act came from Roakes.": DECIDING,
    "The deciding vote for the Ferry Act belonged to Roakes.": DECIDING,
    "Roakes's vote put the Ferry Act over the top.": DECIDING,
    "Without Roakes's vote, the Ferry Act would not have passed.": DECIDING,
    "Roakes cast the deciding vote that killed the Ferry Act.": DECIDING | {"subject": f"to kill {ACT}"},
    "Roakes changed her vote on the Ferry Act.": {"kind": "reversed", "way": "either", "subject": ACT},
    "Roakes voted for the Ferry Act, then voted against it.": {"kind": "reversed", "subject": ACT},
    "Roakes has missed more votes than any other senator.": MISSED | {"figure": "the most"},
    "Roakes has perfect attendance.": MISSED | {"figure": "0"},
    "Roakes missed 212 of 659 roll calls.": MISSED | {"figure": "212 of 659"},
    "Roakes missed one hundred and twenty votes.": MISSED | {"figure": "one hundred and twenty"},
    "Roakes missed not more than 5 votes.": MISSED | {"figure": "not more than 5"},
    "Roakes missed 9 votes in the 2024 session.": MISSED | {"figure": "9", "period": "in the 2024 session"},
    "Roakes missed a third of all votes.": MISSED | {"figure": "a third"},
    "Roakes showed up for just 60% of votes.": MISSED | {"way": "present", "figure": "just 60%"},
    "Roakes missed a dozen key votes.": MISSED | {"figure": "a dozen", "subject": "key votes"},
    "Roakes sides with Ashgrove most of the time.": WITH | {"figure": "most"},
    "Roakes always votes with Ashgrove.": WITH | {"figure": "always"},
    "Roakes backs Ashgrove 90% of the time.": WITH | {"figure": "90%"},
    "Roakes is a rubber stamp for Ashgrove, voting with him 96% of the time.": WITH | {"figure": "96%"},
    "Roakes has never voted against her party.": WITH | {"way": "against", "group": "her party", "figure": "0"},
    "Roakes crossed the aisle 30 times.": WITH | {"way": "against", "group": "their party", "figure": "30"},
    "Roakes votes the party line 98% of the time.": WITH | {"group": "their party", "figure": "98%"},
}


@pytest.mark.parametrize("text", CLAIMS)
def test_claims(sample, text):
    assert parse(text, sample).fields == Fields(senator="Roakes", **CLAIMS[text])


@pytest.mark.parametrize(
    ("text", "obstacle"),
    [
        ("Roakes voted for the Ferry Act because shippers asked her to.", "motive"),
        ("The real reason Roakes voted for the Ferry Act was money.", "motive"),
        ("Roakes voted for the Ferry Act at the behest of shippers.", "motive"),
        ("Roakes voted for the Ferry Act to repay her donors.", "motive"),
        ("Roakes voted for the Ferry Act to repay Ashgrove.", "motive"),
        ("Roakes voted for the Ferry Act out of spite.", "motive"),
        ("Roakes voted for the Ferry Act in exchange for donations.", "motive"),
        ("Roakes voted for the Ferry Act just to get attention.", "motive"),
        ("Roakes only voted for the Ferry Act when the polls turned.", "motive"),
        ("Roakes voted for the Ferry Act so she could boast.", "motive"),
        ("Roakes voted for the Ferry Act since she wants a promotion.", "motive"),
        ("Roakes voted for the Ferry Act and doesn't care about drivers.", "motive"),
        ("As a congresswoman, Roakes voted for the Ferry Act.", "house"),
        ("On the House floor, Roakes voted for the Ferry Act.", "house"),
        ("Roakes voted for the Ferry Act in committee.", "other_measure"),
        ("As governor, Roakes backed the Ferry Act.", "other_measure"),
        ("Roakes voted for the Ferry Act, which the White House opposed.", None),
    ],
)
def test_what_no_roll_call_can_show(sample, text, obstacle):
    fields = parse(text, sample).fields
    assert (fields.kind, fields.obstacle) == ("voted", obstacle)


@pytest.mark.parametrize(
    "text",
    [
        "Roakes was not the only Democrat to oppose the Ferry Act.",
        "Roakes wasn't one of the three senators who backed the Ferry Act.",
        "Roakes did not cast the deciding vote for the Ferry Act.",
        "Roakes never flip-flopped on the Ferry Act.",
        "Roakes didn't miss the vote on the Ferry Act.",
        "Roakes did not vote present on the Ferry Act.",
        "Roakes didn't vote against the Ferry Act five times.",
        "Roakes did not miss 40% of votes.",
        "Roakes did not introduce 40 bills.",
        "Roakes does not vote with Ashgrove 90% of the time.",
        "Roakes almost never misses a vote.",
        "Neither Roakes nor Ashgrove voted for the Ferry Act.",
        "It is false that Roakes voted for the Ferry Act.",
        "Roakes voted for neither the Ferry Act nor the Harbor Act.",
        "Roakes voted to confirm none of the nominees.",
        "Roakes was hardly the only Democrat to vote for the Ferry Act.",
        "Roakes was far from the only Democrat to vote for the Ferry Act.",
        "Roakes denies voting against the Ferry Act.",
        "Roakes denied that she voted against the Ferry Act.",
        "Roakes cannot say she voted against the Ferry Act.",
        "Roakes almost voted against the Ferry Act.",
        "Roakes had the chance to vote against the Ferry Act.",
        "Roakes didnt vote against the Ferry Act.",
        "Nobody thinks Roakes voted against the Ferry Act.",
        "If Roakes voted against the Ferry Act, she should resign.",
    ],
)
def test_a_denial_is_not_taken_for_the_claim_that_it_denies(sample, text):
    fields = parse(text, sample).fields
    assert (fields.senator, fields.obstacle) == ("Roakes", "denial")


@pytest.mark.parametrize(
    ("text", "senator"),
    [
        ("Unlike Ashgrove, Roakes voted for the Ferry Act.", "Roakes"),
        ("In contrast to Senator Ashgrove, Senator Roakes voted for the Ferry Act.", "Roakes"),
        ("Unlike most Democrats, Roakes voted for the Ferry Act.", "Roakes"),
        ("Roakes, unlike Ashgrove, voted for the Ferry Act.", "Roakes"),
        ("Roakes had the chance to stop it and voted for the Ferry Act.", "Roakes"),
        ("Unlike Ashgrove, she voted for the Ferry Act.", ""),
    ],
)
def test_a_contrast_changes_neither_who_voted_nor_how(sample, text, senator):
    fields = parse(text, sample).fields
    assert (fields.senator.removeprefix("Senator "), fields.way, fields.obstacle) == (senator, "for", None)


@pytest.mark.parametrize(
    ("amount", "figure"),
    [
        ("half a dozen", "half a dozen"),
        ("half of the", "half"),
        ("north of 30", "north of 30"),
        ("a half-dozen", ""),
        ("nine and a half percent of", ""),
    ],
)
def test_a_figure_is_read_whole_or_not_at_all(sample, amount, figure):
    assert parse(f"Roakes missed {amount} votes.", sample).fields.figure == figure


def test_a_true_denial_is_not_called_inaccurate(check):
    claimed, denied = (check(f"Roakes {did} 99% of votes.") for did in ("missed", "did not miss"))
    assert (claimed["finding"], denied["finding"]) == ("inaccurate", "cannot_tell")
    assert denied["rollcalls"] == claimed["rollcalls"]


@pytest.mark.parametrize(
    ("words", "start", "end"),
    [
        ("since taking office", "2019-01-03", "2026-07-01"),
        ("in her Senate career", "2019-01-03", "2026-07-01"),
        ("in her first year", "2019-01-03", "2020-01-02"),
        ("this term", "2025-01-03", "2026-07-01"),
        ("under Biden", "2021-01-20", "2025-01-19"),
        ("since Trump took office", "2025-01-20", "2029-01-19"),
        ("in the 118th Congress", "2023-01-03", "2025-01-02"),
        ("this Congress", "2025-01-03", "2027-01-02"),
        ("last month", "2026-06-01", "2026-06-30"),
        ("last week", "2026-06-22", "2026-06-28"),
        ("last March", "2026-03-01", "2026-03-31"),
        ("two years ago", "2024-01-01", "2024-12-31"),
        ("over the past decade", "2016-07-01", "2026-07-01"),
        ("over the past six months", "2026-01-01", "2026-07-01"),
        ("in the second half of 2024", "2024-07-01", "2024-12-31"),
        ("in the last three months of 2024", "2024-10-01", "2024-12-31"),
        ("between 2023 and 2024", "2023-01-01", "2024-12-31"),
        ("after 2024", "2025-01-01", "9999-12-31"),
        ("before 2025", "0001-01-01", "2024-12-31"),
        ("on Sept. 5, 2024", "2024-09-05", "2024-09-05"),
    ],
)
def test_a_period_is_found_in_its_sentence_and_given_dates(sample, words, start, end):
    terms = [Term.model_construct(start=date(year, 1, 3)) for year in (2019, 2025)]
    fields = parse(f"Roakes missed 9 votes {words}.", sample).fields
    period = parse_period(fields.period, date(2026, 7, 1), terms)
    assert (fields.figure, str(period.start), str(period.end)) == ("9", start, end)
