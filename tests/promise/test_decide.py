"""The fairness rules and the states, one case each."""

from datetime import date

import pytest

from receipts_core.matching.proposals import Effect, Window
from receipts_core.promise.case import Review
from receipts_core.promise.readers.explanation import template
from receipts_core.promise.rules.decide import decide
from receipts_core.record.senate.procedure import AMENDMENT, CLOTURE, COMMIT, POINT_OF_ORDER, TABLE, UNRECOGNISED
from tests.promise.cases import DAY, case, exhibit, review, sponsor, vote

YEA, NAY = vote("Yea"), vote("Nay")
OMNIBUS = exhibit(YEA, key="hr9", vehicle="a spending package", effect=None)


def outcome(built):
    result = decide(built)
    return result.state, result.reading, result.hold


@pytest.mark.parametrize(
    ("cast", "effect", "alignment"),
    [
        (YEA, "ADVANCE", "CONSISTENT"),
        (NAY, "ADVANCE", "INCONSISTENT"),
        (YEA, "HINDER", "INCONSISTENT"),
        (NAY, "HINDER", "CONSISTENT"),
        (vote("Yea", TABLE), "ADVANCE", "INCONSISTENT"),
        (vote("Nay", TABLE), "ADVANCE", "CONSISTENT"),
        (vote("Yea", POINT_OF_ORDER), "HINDER", "CONSISTENT"),
        (NAY, "NEUTRAL", "NEUTRAL"),
        (NAY, "NOT_EVALUATED", "NOT_EVALUATED"),
    ],
)
def test_alignment_is_effect_times_support(cast, effect, alignment):
    assert decide(case(exhibit(cast, effect=effect), stance="against")).evidence[0].alignment == alignment


@pytest.mark.parametrize(
    ("cast", "gate"),
    [
        (vote("Not Voting"), "absent"),
        (vote("Present"), "absent"),
        (vote(None), "not_in_office"),
        (vote("Nay", COMMIT), "no_position"),
        (vote("Nay", UNRECOGNISED), "no_position"),
    ],
)
def test_what_is_not_a_position_counts_for_nothing(cast, gate):
    result = decide(case(exhibit(cast)))
    assert (result.state, result.evidence[0].gate, result.evidence[0].weight) == ("gated", gate, None)


def test_a_leaders_switch_is_not_an_accusation():
    result = decide(case(exhibit(vote("Nay", CLOTURE, switch=True))))
    assert (result.state, result.reading) == ("procedural_switch", "NONE")


def test_a_split_vote_names_both_and_the_substance_governs():
    card = decide(case(exhibit(vote("Yea", CLOTURE), NAY))).evidence[0]
    assert (card.governing_rollcall, card.confidence, card.flags) == (NAY.id, 0.75, ("split_vote",))
    assert "Voted Yea on ending debate" in card.act
    assert "The vote on passage on March 4, 2025 governs." in card.act


def test_acts_outside_the_time_of_the_promise_are_set_aside():
    def gate(said_on, **goal):
        return decide(case(exhibit(NAY), said_on=said_on, **goal)).evidence[0].gate

    assert gate(DAY) is None
    assert gate(date(2025, 3, 5)) == "before_promise"
    assert gate(date(2025, 2, 2), window=Window(days=30)) is None
    assert gate(date(2025, 2, 1), window=Window(days=30)) == "after_window"
    assert gate(date(2024, 6, 1), window=Window(years_ahead=0)) == "after_window"


def test_a_precondition_gates_where_the_record_can_tell_and_withholds_where_it_cannot():
    nay = exhibit(vote("Nay", majority="Prairie", tally={"Harbor": {"Nay": 1}, "Prairie": {"Yea": 2}}))
    assert decide(case(nay, precondition="if the Harbor party controls the Senate")).evidence[0].gate == "precondition"
    assert decide(case(nay, precondition="as long as Prairies hold the majority")).reading == "BROKE"
    assert outcome(case(nay, precondition="if it is paid for")) == ("withheld_low_confidence", "NONE", "precondition")
    assert decide(case(exhibit(YEA), precondition="if it is paid for")).reading == "KEPT"


def test_a_nay_is_never_enough_against_a_broad_promise_but_a_vote_for_harm_is():
    assert decide(case(exhibit(NAY), exhibit(NAY, key="s2"), specific=False)).hold == "broad_promise"
    assert decide(case(exhibit(YEA, effect="HINDER"), specific=False)).reading == "BROKE"


def test_a_rival_bill_is_weight_on_the_other_side():
    result = decide(case(exhibit(vote("Nay", CLOTURE)), exhibit(key="s2", sponsorship=sponsor())))
    assert (result.state, result.reading, result.verdict) == ("ranked", "MIXED", "NOT_DETERMINABLE")
    assert [card.alignment for card in result.evidence] == ["INCONSISTENT", "CONSISTENT"]
    assert result.band != "High"


@pytest.mark.parametrize("cast", [YEA, NAY])
def test_non_binding_text_and_partial_matches_never_decide_alone(cast):
    assert outcome(case(exhibit(cast, non_binding=True)))[1:] == ("NONE", "non_binding")
    assert outcome(case(exhibit(cast, match="partial"))) == ("below_floor", "NONE", "partial_only")


def test_an_amount_that_the_text_lacks_makes_the_match_partial():
    assert decide(case(exhibit(YEA), amounts=("$20",))).reading == "KEPT"
    result = decide(case(exhibit(YEA), amounts=("$25",)))
    assert (result.reading, result.evidence[0].flags) == ("NONE", ("partial_match", "amount_differs"))


def test_a_looser_match_does_not_outweigh_the_text_that_the_promise_is_about():
    result = decide(case(exhibit(YEA), exhibit(vote("Nay", AMENDMENT), key="a2", strength=0.75)))
    assert (result.reading, result.evidence[1].flags) == ("KEPT", ("partial_match",))


def test_sponsorship_alone_can_keep_at_medium_and_cannot_accuse():
    bills = [exhibit(key=f"s{n}", sponsorship=sponsor()) for n in range(5)]
    result = decide(case(*bills))
    assert (result.verdict, result.band) == ("KEPT", "Medium")
    assert "which has had no roll-call vote" in result.headline
    assert decide(case(exhibit(sponsorship=sponsor(), effect="HINDER"))).hold == "sponsorship_only"


def test_repeated_votes_on_one_text_count_once():
    copies = [exhibit(YEA, key=f"s{n}", group="s0") for n in range(4)]
    assert decide(case(*copies)).weight_for == decide(case(copies[0])).weight_for


def test_a_vehicle_holds_lesser_acts_and_the_first_sentence_names_it():
    bill = exhibit(key="s2", sponsorship=sponsor())
    result = decide(case(OMNIBUS, bill))
    assert (result.state, result.reading) == ("gated", "NONE")
    assert "voted for HR9" in result.headline
    assert decide(case(OMNIBUS, bill, act="back")).reading == "KEPT"
    assert decide(case(OMNIBUS, exhibit(vote("Yea", AMENDMENT), kind="amendment"))).reading == "KEPT"


@pytest.mark.parametrize("lifted", [{"named": True}, {"main": True}, {"provision": "island ferries"}])
def test_a_vehicle_counts_if_it_is_named_mainly_about_the_goal_or_read_in(lifted):
    assert decide(case(exhibit(YEA, vehicle="a spending package", **lifted))).reading == "KEPT"


def test_a_promise_to_introduce_is_not_settled_by_a_vote_on_anothers_bill():
    assert [decide(case(exhibit(cast), act="introduce")).hold for cast in (YEA, NAY)] == ["other_act"] * 2


def test_a_quote_that_is_not_in_the_text_leaves_the_item_unread():
    result = decide(case(exhibit(NAY, quote="fund mainland")))
    card = result.evidence[0]
    assert (result.state, card.alignment, card.quote, card.flags) == (
        "unread",
        "NOT_EVALUATED",
        None,
        ("quote_not_found",),
    )


def test_two_readers_who_disagree_do_not_decide():
    second = Effect(direction="HINDER", confidence=0.9, quote="ferries")
    assert outcome(case(exhibit(YEA, second_effect=second))) == ("withheld_low_confidence", "NONE", "low_confidence")


def test_a_nomination_vote_without_its_detail_does_not_decide():
    assert decide(case(exhibit(vote("Nay", lacks_detail=True), kind="nomination"))).reading == "NONE"


def test_the_states_of_finding_nothing_differ():
    assert decide(case()).state == decide(case(exhibit(YEA, match="unrelated"))).state == "no_matches"
    assert decide(case(exhibit(YEA, strength=0.3))).state == "below_floor"
    assert decide(case(exhibit(YEA, match="partial", doubt="ambiguous"))).evidence == ()
    assert decide(case(exhibit(YEA, effect="NEUTRAL"))).state == "all_neutral"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (None, "awaiting_review"),
        (review(fails=["direction"]), "failed_review"),
        (review(counterargument=" "), "judge_could_not_run"),
        (Review(reviewer="Judge", by="model", fault="It timed out."), "judge_could_not_run"),
        (review(by="person"), "awaiting_review"),
    ],
)
def test_an_accusation_is_withheld_until_a_whole_review_passes(given, cause):
    result = decide(case(exhibit(NAY), review=given))
    assert (result.state, result.reading, result.verdict) == ("withheld_review", "BROKE", "NOT_DETERMINABLE")
    assert result.review_cause == cause


def test_only_a_sourced_promise_is_said_to_be_broken():
    unsourced = decide(case(exhibit(NAY), review=review()))
    sourced = decide(case(exhibit(NAY), review=review(by="person"), said_on=DAY, said_at="A debate"))
    assert (unsourced.verdict, unsourced.label, sourced.verdict, sourced.label) == (
        "BROKE",
        "Acted against",
        "BROKE",
        "Broke",
    )
    assert sourced.counterargument == "The bill also raised fares."


JUDGE = "Ida Quill, of Tamarack, to be a District Judge"
PROMOTED = "Ida M. Quill, of Tamarack, to be a Circuit Judge"
ENVOY = "Oren Quill, of Norhaven, to be Ambassador to Valdoria"


def nominee(key, title, cast=NAY, **fields):
    return exhibit(cast, key=key, kind="nomination", title=title, quote="Quill", named=True, **fields)


@pytest.mark.parametrize(
    ("wording", "titles", "counted"),
    [
        ("I will confirm Quill.", [JUDGE], [JUDGE]),
        ("I will confirm Quill.", [JUDGE, ENVOY], []),
        ("I will confirm Quill.", [JUDGE, PROMOTED], [JUDGE, PROMOTED]),
        ("I will put Quill on the bench.", [JUDGE, ENVOY], [JUDGE]),
        ("I will back Judge Quill for ambassador.", [JUDGE, ENVOY], [ENVOY]),
        ("I will back Quill for Secretary of Labor.", [JUDGE], []),
    ],
)
def test_a_surname_counts_only_if_it_can_mean_one_nominee(wording, titles, counted):
    nominees = [nominee(f"pn{n}-119", title) for n, title in enumerate(titles)]
    cards = decide(case(*nominees, wording=wording, named="Quill")).evidence
    assert [card.title for card in cards if card.gate != "namesake"] == counted


def test_a_person_can_say_which_nominee_is_meant():
    nominees = nominee("pn1-119", JUDGE, YEA, read_by="Ada Quill"), nominee("pn2-119", ENVOY)
    assert decide(case(*nominees, named="Quill")).reading == "KEPT"


@pytest.mark.parametrize(
    ("named", "said_on", "reading"),
    [
        ("S. 5", None, "NONE"),
        ("S. 5", date(2024, 1, 8), "KEPT"),
        ("S. 5", date(2025, 1, 3), "BROKE"),
        ("the Ferries Act", None, "MIXED"),
    ],
)
def test_bill_numbers_start_again_in_each_congress(named, said_on, reading):
    earlier = exhibit(vote("Yea", date=date(2024, 6, 3)), key="s5-118", named=True)
    assert (
        decide(case(earlier, exhibit(NAY, key="s5-119", named=True), named=named, said_on=said_on)).reading == reading
    )


def test_the_explanation_leaves_out_near_misses_unless_there_is_nothing_else():
    near = exhibit(YEA, key="s2", match="partial", strength=0.6, effect=None)
    assert [sentence.item_ids for sentence in template(decide(case(exhibit(YEA), near)))] == [("s1",)]
    assert [sentence.item_ids for sentence in template(decide(case(near)))] == [("s2",)]


def test_an_amendment_does_not_speak_for_an_unread_vote_on_its_own_bill():
    unread = exhibit(NAY, key="s1", effect="NOT_EVALUATED")
    amending = {"key": "samdt2", "kind": "amendment"}
    assert outcome(case(unread, exhibit(YEA, measure_id="s1", **amending))) == ("unread", "NONE", "unread_vote")
    assert outcome(case(unread, exhibit(YEA, measure_id="s7", **amending))) == ("decided", "KEPT", None)


def test_a_headline_does_not_call_a_nay_on_tabling_a_vote_to_advance():
    assert "voted against killing S1" in decide(case(exhibit(vote("Nay", TABLE)))).headline
