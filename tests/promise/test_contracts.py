"""The contracts that pure code can hold, over any case. test_arbitrary_readers.py holds the pipeline to them all."""

from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from receipts_core.matching.proposals import Effect
from receipts_core.promise.case import Review
from receipts_core.promise.judgement import JudgeCorrection
from receipts_core.promise.result import PromiseResult
from receipts_core.promise.rules.decide import decide
from receipts_core.promise.wording import phrasing
from receipts_core.record.senate import procedure
from receipts_core.record.senate.acts import Member
from receipts_core.text.wording_guard import objection
from tests.promise.cases import DAY, case, exhibit, review, sponsor, vote

MOTIONS = [
    procedure.PASSAGE,
    procedure.PASSAGE,
    procedure.AMENDMENT,
    procedure.CLOTURE,
    procedure.TABLE,
    procedure.COMMIT,
]
rarely = st.sampled_from([False] * 6 + [True])
directions = st.sampled_from(["ADVANCE", "HINDER", "ADVANCE", "HINDER", "NEUTRAL", "NOT_EVALUATED"])
positions = st.sampled_from(["Yea", "Nay", "Yea", "Nay", "Not Voting", None])
votes = st.builds(vote, positions, st.sampled_from(MOTIONS), switch=rarely)
reviews = st.sampled_from(
    [
        None,
        review(),
        review(by="person"),
        review(fails=["vehicle"]),
        review(counterargument=""),
        Review(reviewer="Judge", by="model", fault="It timed out."),
    ]
)


@st.composite
def cases(draw):
    exhibits = [
        exhibit(
            *draw(st.lists(votes, max_size=3, unique_by=lambda cast: cast.id)),
            key=f"s{n}",
            effect=draw(directions),
            confidence=draw(st.sampled_from([0.9, 0.7, 0.69]) | st.floats(0, 1)),
            match="partial" if draw(rarely) else "direct",
            non_binding=draw(rarely),
            vehicle="a spending package" if draw(rarely) else None,
            sponsorship=sponsor() if draw(rarely) else None,
        )
        for n in range(draw(st.integers(1, 3)))
    ]
    said_on = draw(st.sampled_from([DAY, DAY, None, date(2026, 1, 1)]))
    return case(*exhibits, review=draw(reviews), said_on=said_on, said_at="A debate", specific=not draw(rarely))


def for_any_case(test):
    return settings(max_examples=300)(given(cases())(test))


@for_any_case
def test_1_no_readers_opinion_is_a_verdict(built):
    opinionated = [
        e.model_copy(update={"effect": e.effect.model_copy(update={"reason": "BROKE"})}) for e in built.exhibits
    ]
    result, swayed = decide(built), decide(built.model_copy(update={"exhibits": tuple(opinionated)}))
    assert (result.state, result.verdict) == (swayed.state, swayed.verdict)
    if result.reading in ("KEPT", "BROKE"):
        assert result.evidence[0].alignment == {"KEPT": "CONSISTENT", "BROKE": "INCONSISTENT"}[result.reading]


@for_any_case
def test_2_a_split_vote_is_capped_and_says_which_governs(built):
    for card in decide(built).evidence:
        if "split_vote" in card.flags:
            assert (card.confidence or 0) <= 0.75
            assert card.act.lower().count("voted ") == 2
            assert "governs" in card.act


@for_any_case
def test_3_an_unsure_reading_is_withheld_without_suggesting_innocence(built):
    result = decide(built)
    if result.reading in ("KEPT", "BROKE"):
        assert result.confidence >= 0.7
    assert len(result.evidence) == len(built.exhibits)
    for sentence in (result.headline, result.next_step, *result.caveats):
        assert objection(sentence, first_level=True, withheld=result.state != "decided") is None


@given(cases(), directions)
def test_4_a_judges_correction_never_makes_an_accusation(built, direction):
    correction = JudgeCorrection(item_id="s0", effect=Effect(direction=direction, confidence=1, quote="ferries"))
    passed = review()
    judgement = passed.judgement.model_copy(update={"corrections": (correction,)})
    judged = decide(built.model_copy(update={"review": passed.model_copy(update={"judgement": judgement})}))
    assert judged.reading == decide(built).reading


@for_any_case
def test_5_a_judge_that_could_not_run_gives_no_verdict(built):
    result = decide(built.model_copy(update={"review": Review(reviewer="Judge", by="model", fault="It timed out.")}))
    assert result.verdict == "NOT_DETERMINABLE"
    assert phrasing.ANSWERS["failed_review"]["label"] != result.label


@for_any_case
def test_6_what_was_not_read_stays_so_when_stored(built):
    stored = PromiseResult.model_validate(decide(built).as_event().result)
    unread = {e.text.item_id for e in built.exhibits if e.effect.direction == "NOT_EVALUATED"}
    for card in stored.evidence:
        if card.item_id in unread:
            assert (card.effect, card.alignment, card.confidence, card.weight) == ("NOT_EVALUATED",) * 2 + (None,) * 2


@for_any_case
def test_7_broke_is_published_only_after_a_passed_review_and_beside_the_counterargument(built):
    result = decide(built)
    if result.verdict == "BROKE":
        assert all(test.passed for test in built.review.judgement.tests)
        assert result.counterargument
    if result.verdict == "KEPT" and built.review is None:
        assert phrasing.CAVEATS["not_reviewed"] in result.caveats


@for_any_case
def test_8_the_senators_name_and_party_change_nothing(built):
    other = Member(bioguide="X8", name="Bo Reed-Marsh", party="Prairie", state="Tamarack")
    result, swapped = decide(built), decide(built.model_copy(update={"senator": other}))
    assert swapped.headline == result.headline.replace(built.senator.name, other.name)
    assert swapped.model_dump(exclude={"senator", "headline"}) == result.model_dump(exclude={"senator", "headline"})
