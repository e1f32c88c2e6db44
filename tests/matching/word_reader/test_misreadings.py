"""Kinds of wording that invite a false reading. Each is read rightly or declined."""

import pytest

from receipts_core.matching.proposals import Text, Window
from receipts_core.matching.word_reader.goals import goal_of
from receipts_core.matching.word_reader.interpretation import interpret
from receipts_core.record.guide.entry import Entry
from tests.matching.word_reader.texts import amendment, bill, direction, disapproval, effect, relevance

END_THE_TOLL = amendment("To repeal the harbor toll.")
NOMINEE = Text(item_id="pn1-119", kind="nomination", label="PN1", title="Ida Quill, of Tamarack, to be a Judge")


@pytest.mark.parametrize(
    ("frame", "expected"),
    [
        ("Make no mistake, I will {}.", "ADVANCE"),
        ("That is why I will {}.", "ADVANCE"),
        ("I believe we must {}.", "ADVANCE"),
        ("The senator said she will {}.", "ADVANCE"),
        ("I will not hesitate to {}.", "ADVANCE"),
        ("I will stop at nothing to {}.", "ADVANCE"),
        ("I don't think we should {}.", "HINDER"),
        ("There is no way I would ever {}.", "HINDER"),
        ("Under no circumstances will I {}.", "HINDER"),
        ("The last thing I will do is {}.", "HINDER"),
        ("I will be the last person to {}.", "HINDER"),
        ("I will do nothing to {}.", "HINDER"),
        ("Things I will never do: {}.", "HINDER"),
    ],
)
def test_the_words_around_a_promise_set_its_side(frame, expected):
    assert direction(frame.format("end the harbor toll"), END_THE_TOLL) == expected


@pytest.mark.parametrize(
    "action",
    [
        "make trawling a crime",
        "get trawling banned",
        "get tough on trawling",
        "fight trawling",
        "stand firm against trawling",
        "keep trawling down",
        "hold trawling accountable",
        "keep the sound free of trawling",
        "close the sound to trawling",
        "make the sound off limits to trawling",
        "never stop opposing trawling",
        "do whatever it takes to end trawling",
        "work with the mayor to end trawling",
    ],
)
def test_a_turn_of_speech_is_not_read_by_its_first_verb(action):
    assert direction(f"I will {action}.", amendment("To prohibit trawling in the sound.")) == "ADVANCE"


@pytest.mark.parametrize(
    "frame",
    [
        "I never said I would {}.",
        "It is absurd to say we must {}.",
        "My opponent says he will {}.",
        "Some people think I will {}. They are wrong.",
        "Will I {}?",
        "Should we {}? Time will tell.",
        "I will consider a plan to {}.",
        "I won't rule out a vote to {}.",
        "Only the mayor should {}.",
        "My opponent's plan: {}.",
    ],
)
def test_what_is_disowned_asked_or_hedged_is_no_promise(frame):
    assert goal_of(frame.format("end the harbor toll")) is None


@pytest.mark.parametrize(
    "condition", ["unless fares fall", "until the pier is built", "once the pier is paid off", "except on trawlers"]
)
def test_every_kind_of_condition_is_kept(condition):
    assert interpret(f"I will end the harbor toll {condition}.").precondition == condition


def test_a_word_that_only_describes_is_no_goal():
    assert interpret("I will protect hard earned pensions.").subject == "pensions"


def test_brackets_may_name_the_bill_and_do_not_change_the_side():
    goal = interpret("I will vote for the harbor package (S. 114, which ends the toll).")
    assert (goal.named, goal.stance) == ("S. 114", "for")


def test_a_year_is_a_deadline():
    assert interpret("I will end the harbor toll by 2031.").window == Window(year=2031)


@pytest.mark.parametrize(
    ("promise", "text"),
    [
        ("I will keep the limits on off-shore trawling.", amendment("To restrict off-shore trawling.")),
        ("I will keep funding for low-fare ferries.", amendment("To fund low-fare ferries.")),
        ("I will keep fining illegal trawlers.", amendment("To continue fining illegal trawlers.")),
        ("I will end ferry subsidies.", amendment("To reduce the deficit by eliminating ferry subsidies.")),
        ("I will end ferry subsidies.", amendment("To use ferry subsidies to offset the cost of piers.")),
        ("I will protect flood relief funds.", amendment("To increase flood funding.")),
        ("I will hold back ferry subsidies.", amendment("To reduce ferry subsidies.")),
        ("I will expand ferry routes.", amendment("To cut fares on ferry routes and expand ferry routes.")),
        ("I will repeal Section 44.", amendment("To repeal Section 44.")),
        ("i will confirm ida quill", NOMINEE),
        ("I won't strip protections from harbor seals.", amendment("To expand protections for harbor seals.")),
        ("I will require lifeboat drills.", amendment("To prohibit a skipper from failing to hold lifeboat drills.")),
        ("I will defend the waiver to run night ferries.", amendment("To extend the waiver to run night ferries.")),
        ("I will fight any move to slash ferry subsidies.", amendment("To increase ferry subsidies.")),
        ("I'm running to pull the plug on ferry subsidies.", amendment("To end ferry subsidies.")),
        ("I will claw back flood relief funds.", amendment("To rescind flood relief.")),
        ("I will claw back COVID-19 relief funds.", amendment("To rescind COVID-19 funding.")),
        ("I will never leave NATO.", amendment("To prohibit withdrawal from NATO.")),
        ("I will let the harbor toll stand.", amendment("To extend the harbor toll.")),
        ("I will stop grants and funding from going to ferries.", amendment("To cut grants for ferries.")),
        ("I won't let the ferry subsidies be cut.", amendment("To extend ferry subsidies.")),
        ("I will raise the toll on trawlers.", amendment("To require a toll with respect to trawlers.")),
        (
            "I will protect stowaways.",
            amendment("To prohibit the use of funds to detain, deport, or remove stowaways."),
        ),
        ("I will revoke the waiver for trawlers.", amendment("To prohibit trawlers.")),
        ("I will adopt flat fares.", amendment("To reduce fares by adopting flat fares.")),
        ("I will pass the trawling bill.", bill("This bill bans trawling.", title="Trawling Act of 2025")),
        ("I will require ferries to keep lifeboats.", amendment("To require lifeboats on ferries.")),
        ("I will protect skippers from the ferry pricing rule.", disapproval("Ferry Pricing")),
        ("I will overturn the city's harbor reform law.", bill("This act nullifies the City Harbor Reform Act.")),
    ],
)
def test_it_is_not_read_backwards(promise, text):
    assert direction(promise, text) == "ADVANCE"


@pytest.mark.parametrize(
    ("promise", "text"),
    [
        ("I will stop floods.", amendment("To rescind flood funding.")),
        ("I will sell off the harbor piers.", amendment("To protect the harbor piers.")),
        ("I will protect harbor flags.", amendment("To prohibit harbor flags other than the national one.")),
        ("I will provide every skipper a passport.", amendment("To require skippers to provide a passport.")),
        ("I will fight Canada's tariffs.", amendment("To repeal the tariffs on imports from Canada.")),
        ("I will end the ferry mandate.", disapproval("Waiver of Buy America Requirements for Ferry Docks")),
        ("I will keep Ida Quill away from ferries.", NOMINEE),
        ("I will hold Ida Quill accountable.", NOMINEE),
        ("I will uphold the dismissals of ferry crews.", amendment("To provide remedies to dismissed ferry crews.")),
        ("I will let ports negotiate fuel prices.", amendment("To cut fuel prices in ports.")),
        ("I will end pier taxes.", bill("This bill ends the dues of skippers who did not pay pier taxes.")),
        ("I will restore the 2016 ferry pricing rule.", disapproval("Ferry Pricing", "The rule caps fares.")),
        ("I will end the death tax.", amendment("To cut the tax relating to skippers' death benefits.")),
        ("I will fight violent crime.", amendment("To expand the list of crimes that bar a skipper.")),
        ("I will boost fuel.", amendment("To terminate the emergency declared with respect to fuel.")),
        ("I will keep Obama's tax cuts.", bill("This bill reduces taxes.")),
        ("I will end harbor patrols.", bill("This bill reauthorizes the Docks Act and restricts harbor patrols.")),
        (
            "I will stop ports from reporting crews to the police.",
            amendment("To require a report on port police crews."),
        ),
    ],
)
def test_the_same_word_in_another_sense_is_declined(promise, text):
    assert direction(promise, text) == "NOT_EVALUATED"


@pytest.mark.parametrize(
    ("promise", "text"),
    [
        ("I will ban kelp imports from Valdoria.", amendment("To prohibit imports of herring from Valdoria.")),
        ("I will ban diesel harbor ferry engines.", amendment("To prohibit steam harbor ferry engines.")),
        ("I will protect Medicaid.", amendment("To strike the limits on certain Medicaid payments.")),
        ("I will cut foreign aid.", amendment("To limit foreign assistance to Valdoria.")),
        ("I will keep Ida Quill away from ferries.", NOMINEE),
    ],
)
def test_a_neighbouring_subject_is_only_a_partial_match(promise, text):
    assert relevance(promise, text).match == "partial"


@pytest.mark.parametrize(("president", "expected"), [("Biden", "ADVANCE"), ("Obama", "NOT_EVALUATED")])
def test_a_presidents_rule_must_date_from_their_term(president, expected):
    text = bill("This joint resolution nullifies the rule titled Ferry Pricing and published on May 2, 2023.")
    assert effect(f"I will repeal {president}'s ferry pricing rule.", text).direction == expected


def test_a_promise_not_to_cut_is_broad_so_that_a_nay_on_more_money_cannot_break_it():
    assert not interpret("I will never defund lighthouses.").specific
    assert interpret("I will defund lighthouses.").specific


def test_a_vote_for_one_and_against_another_is_two_promises():
    assert len(interpret("I will vote for Ida Quill but against Oren Vale.").other_promises) == 1


def test_a_title_that_nearly_fits_is_shown_and_not_read():
    promise, text = "I will pass the Safe Piers Act.", bill(title="Safe Piers and Docks Act")
    assert (relevance(promise, text).match, effect(promise, text).direction) == ("partial", "NOT_EVALUATED")


def test_whom_a_promise_is_about_is_not_cut_off_as_a_reason():
    assert "tickets" in interpret("I will end ferry discounts for people without tickets.").subject


def test_one_towns_law_is_only_a_case_of_a_national_promise():
    text = bill(title="Disapproving the action of the Tamarack Council in approving the Harbor Reform Act of 2024.")
    assert relevance("I will pass harbor reform.", text).match == "partial"
    assert relevance("I will defend Tamarack's harbor reform.", text).match == "direct"


def test_undoing_a_listing_goes_against_protecting_the_species():
    text = disapproval("Endangered Species Status for the Harbor Seal", "The rule lists the harbor seal.")
    assert direction("I will protect the harbor seal.", text) == "HINDER"
    assert direction("I will overturn the harbor seal listing.", text) == "ADVANCE"


def test_a_report_in_a_detail_does_not_make_the_bill_a_study():
    text = bill("This bill reduces fraud in ferry subsidies.", "The bill also requires a report on ferry subsidies.")
    assert direction("I will cut ferry subsidies.", text) == "NOT_EVALUATED"


def test_official_words_that_are_plain_outweigh_a_misparsed_guide_entry():
    entry = Entry.model_construct(yea="suspending the harbor toll until 2030, when it rises", rollcalls=())
    text = amendment("To increase the harbor toll.").model_copy(update={"entry": entry})
    assert direction("I will raise the harbor toll.", text) == "ADVANCE"


@pytest.mark.parametrize("promise", ["I will make the harbor tax cuts permanent.", "I will keep the harbor tax cuts."])
def test_making_a_cut_permanent_keeps_the_cut(promise):
    assert direction(promise, amendment("To make permanent the harbor tax cut.")) == "ADVANCE"
    assert direction(promise, amendment("To make the harbor tax cuts permanent.")) == "ADVANCE"
    assert direction(promise, amendment("To repeal the harbor tax cuts.")) == "HINDER"


def test_a_rules_title_is_no_enactment_wherever_the_summary_gives_it():
    text = bill(
        "This joint resolution nullifies a rule on ferries.",
        "Specifically, the joint resolution nullifies a notice titled Ferries; Implementation of Advance Booking.",
    )
    assert direction("I will block advance booking on ferries.", text) != "HINDER"
