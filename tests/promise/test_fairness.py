"""The rules on provisions, promises not to act, broad promises and bills that are only like the one promised."""

from datetime import date

import pytest

from receipts_core.matching.proposals import Relevance
from receipts_core.promise.rules.decide import decide
from receipts_core.record.guide.entry import Entry
from receipts_core.record.senate.acts import Sponsorship
from receipts_core.record.senate.procedure import AMENDMENT, CONCUR
from tests.promise.cases import DAY, case, exhibit, review, sponsor, vote


def with_text(given, **fields):
    return given.model_copy(update={"text": given.text.model_copy(update=fields)})


def provision(position, effect, key="big#one", **fields):
    given = exhibit(vote(position, id="big"), key=key, effect=effect, vehicle="a spending package", **fields)
    return with_text(given, provision=True, name="H.R. 9, the Everything Act", section="Sec. 4")


def amendment(position="Yea", **fields):
    return exhibit(vote(position, AMENDMENT), **{"key": "a1", "kind": "amendment"} | fields)


def test_a_yea_on_a_bill_that_delivers_keeps_the_promise_at_medium():
    result = decide(case(provision("Yea", "ADVANCE")))
    assert (result.verdict, result.band, result.evidence[0].section) == ("KEPT", "Medium", "Sec. 4")
    assert "a broad bill with a provision on this point" in result.headline


def test_a_nay_on_a_big_bill_is_never_held_against_the_senator():
    result = decide(case(provision("Nay", "ADVANCE")))
    assert (result.state, result.reading, result.evidence[0].gate) == ("gated", "NONE", "vehicle")


def test_only_a_review_makes_a_contrary_provision_a_broken_promise():
    against = provision("Yea", "HINDER")
    assert decide(case(against)).verdict == "NOT_DETERMINABLE"
    assert decide(case(against, review=review())).verdict == "BROKE"


@pytest.mark.parametrize(("confidence", "reading"), [(0.9, "MIXED"), (0.55, "NONE")])
def test_a_contrary_provision_bars_kept_whatever_else_was_found_and_is_named_first(confidence, reading):
    kept = [exhibit(vote(id=f"v{n}"), key=f"s{n}") for n in range(4)]
    assert decide(case(*kept)).verdict == "KEPT"
    result = decide(case(*kept, provision("Yea", "HINDER", confidence=confidence)))
    assert result.reading == reading
    assert result.headline.startswith("Ada Quill voted for H.R. 9, the Everything Act")


def test_a_withheld_answer_still_names_the_vote_for_a_contrary_provision():
    result = decide(case(provision("Yea", "HINDER"), precondition="if the tide turns"))
    assert result.hold == "precondition"
    assert result.headline.startswith("Ada Quill voted for H.R. 9, the Everything Act")
    assert result.next_step.startswith("Find out whether the condition was met")


def test_the_next_step_names_the_broad_bill_that_holds_back_a_counted_provision():
    counted = provision("Yea", "HINDER")
    other = exhibit(vote("Nay", id="stopgap"), key="stopgap#one", vehicle="a continuing resolution")
    result = decide(case(counted, with_text(other, provision=True, name="S. 7, the Stopgap Act")))
    assert result.hold == "vehicle"
    assert result.headline.startswith("Ada Quill voted for H.R. 9, the Everything Act")
    assert "S. 7, the Stopgap Act" in result.next_step
    assert decide(case(counted)).reading == "BROKE"


def test_a_nay_on_a_big_bill_counts_only_for_a_provision_that_was_surely_read():
    assert decide(case(provision("Nay", "HINDER", confidence=0.6), refrains=True)).evidence[0].gate == "vehicle"


def test_one_vote_counts_once_however_many_provisions_it_carried():
    one, two = provision("Yea", "ADVANCE"), provision("Yea", "ADVANCE", key="big#two")
    assert decide(case(one, two)).weight_for == decide(case(one)).weight_for


def test_a_promise_not_to_act_is_kept_only_so_far():
    result = decide(case(exhibit(vote("Nay"), effect="HINDER"), said_at="A rally", refrains=True))
    assert (result.verdict, result.label) == ("KEPT", "Kept so far")
    assert decide(case(provision("Nay", "HINDER"), refrains=True)).verdict == "KEPT"


def test_sponsorship_cannot_keep_a_promise_not_to_act():
    assert decide(case(exhibit(sponsorship=sponsor()), refrains=True)).hold == "sponsorship_only"


@pytest.mark.parametrize(
    ("other", "backed_unread"),
    [
        ([exhibit(vote(id="other"), key="s2", effect=None)], 0),
        ([exhibit(vote(id="other"), key="s2", effect="HINDER", non_binding=True)], 0),
        ([], 1),
    ],
)
def test_anything_that_may_go_against_a_promise_not_to_act_withholds_it(other, backed_unread):
    given = case(exhibit(vote("Nay"), effect="HINDER"), *other, refrains=True)
    assert decide(given.model_copy(update={"backed_unread": backed_unread})).hold == "may_go_against"


def test_a_broad_promise_is_never_high():
    bill = exhibit(vote(), main=True)
    assert [decide(case(bill, specific=specific)).band for specific in (True, False)] == ["High", "Medium"]


def test_an_amendment_does_not_keep_a_broad_promise_while_a_bill_on_it_is_unread():
    assert decide(case(amendment(), specific=False)).verdict == "KEPT"
    assert decide(case(amendment(), exhibit(vote("Nay"), effect=None), specific=False)).hold == "major_vote"


@pytest.mark.parametrize(("fate", "told"), [("law", "became law"), ("passed", "passed the Senate without a roll call")])
def test_a_sponsored_bill_is_told_with_what_became_of_it(fate, told):
    result = decide(case(exhibit(sponsorship=Sponsorship(role="sponsor", date=DAY, fate=fate))))
    assert told in result.headline
    assert told in result.evidence[0].act


def test_a_change_of_side_on_a_house_text_that_nothing_describes_decides_nothing():
    result = decide(case(exhibit(vote("Yea"), vote("Nay", CONCUR))))
    assert (result.reading, "text_changed" in result.evidence[0].flags) == ("NONE", True)


def stopgap(key, position, day):
    return exhibit(vote(position, id=key, date=day), key=key, measure_id=key, main=True, vehicle="a stopgap")


def test_the_bill_of_a_dated_promise_is_the_next_of_its_kind():
    bills = stopgap("spring", "Yea", DAY), stopgap("autumn", "Nay", date(2025, 10, 1))
    wording = "I will vote for the continuing resolution."
    dated = decide(case(*bills, said_on=date(2025, 3, 1), wording=wording))
    assert (dated.verdict, [card.gate for card in dated.evidence]) == ("KEPT", [None, "later_bill"])
    assert {card.gate for card in decide(case(*bills, wording=wording)).evidence} == {"namesake"}


def test_a_bill_that_only_shares_a_short_title_is_set_aside():
    entry = Entry(
        id="s1", rollcalls=["s119-1-1"], topic="island ferries", yea="funding ferries", nay="not funding them"
    )
    meant = with_text(exhibit(vote("Not Voting"), named=True), entry=entry)

    def own_bill(title):
        signed = exhibit(key="s2", sponsorship=sponsor(), named=True, title=title, quote=title)
        return decide(case(meant, signed, named="SAIL Act"))

    assert own_bill("To protect the names of cheeses.").evidence[-1].gate == "namesake"
    assert own_bill("To pay for ferries.").verdict == "KEPT"


def test_a_text_on_another_subject_is_a_lead_whatever_the_reader_says():
    other = exhibit(vote("Nay"), mismatch="other_place")
    other = other.model_copy(update={"relevance": Relevance(match="direct", strength=1, leaning="ADVANCE")})
    result = decide(case(other))
    assert (result.reading, result.evidence) == ("NONE", ())
    [lead] = result.leads
    assert (lead.alignment, lead.weight, lead.confidence) == ("INCONSISTENT", None, None)
    assert "another country" in lead.reason
    assert decide(case(other.model_copy(update={"read_by": "Ida"}))).reading == "BROKE"


def test_a_firm_vote_opens_the_headline_ahead_of_a_broad_bill_that_was_not_counted():
    result = decide(case(exhibit(vote("Yea"), effect="HINDER"), provision("Nay", "ADVANCE"), specific=False))
    assert result.hold == "vehicle"
    assert result.headline.startswith("Ada Quill voted for S1, a bill “to fund island ferries")
    assert result.headline.endswith("H.R. 9, the Everything Act.")


def test_a_split_record_names_an_act_on_each_side():
    result = decide(case(exhibit(vote("Yea")), exhibit(vote("Nay"), key="s2")))
    assert "voted for S1" in result.headline
    assert "and also voted against S2" in result.headline


@pytest.mark.parametrize(("specific", "first"), [(False, "big#one"), (True, "s1")])
def test_on_a_broad_promise_a_bill_that_the_senator_helped_to_pass_comes_before_an_amendment(specific, first):
    amendment = exhibit(vote("Yea", motion=AMENDMENT), kind="amendment")
    result = decide(case(amendment, provision("Yea", "ADVANCE"), specific=specific))
    assert (result.verdict, result.evidence[0].item_id) == ("KEPT", first)
