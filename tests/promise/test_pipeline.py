"""Whole checks with the offline reader, on the sample record and on the real one."""

import asyncio

import pytest

from receipts_core.disk.home import Home
from receipts_core.errors import InputError
from receipts_core.promise.result import PromiseResult
from receipts_core.store.missing_senators import missing_senators
from receipts_core.trace.events import Dropped, StageFinished, StageStarted
from receipts_core.trace.tracer import final
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.records import import_record
from receipts_core.workspace.workspace import Workspace


def check(workspace, text, senator, date=None):
    return PromiseResult.model_validate(asyncio.run(final(check_promise(workspace, text, senator, date))).result)


@pytest.mark.parametrize(
    ("senator", "promise", "state", "reading"),
    [
        ("Elderbank", "I will vote for free school meals", "decided", "KEPT"),
        ("Roakes", "I will vote for free school meals", "withheld_review", "BROKE"),
        ("Holloweld", "I will vote for free school meals", "gated", "NONE"),
        ("Millrace", "I will cap insulin costs at $35 a month", "decided", "KEPT"),
        ("Millrace", "I will cap insulin costs at $20 a month", "below_floor", "NONE"),
        ("Oakhollow", "I will ban offshore drilling in Gullwing Sound", "decided", "KEPT"),
        ("Fernsby", "I will cap overdraft fees", "withheld_review", "BROKE"),
        ("Greyling", "I will require the replacement of lead pipes", "decided", "KEPT"),
        ("Wintermere", "I will expand overtime pay", "unread", "NONE"),
        ("Merriwick", "I will block arms sales to Ombrelia", "decided", "KEPT"),
        ("Coldbrook", "I will vote against Leopold Harrowgale", "decided", "KEPT"),
        ("Fernsby", "I will allow whole milk in schools", "decided", "KEPT"),
        ("Stonebarrow", "I will audit the Pentagon", "withheld_review", "BROKE"),
        ("Fernsby", "I will suspend the gas tax", "decided", "KEPT"),
        ("Coldbrook", "I will increase funding for rural hospitals", "decided", "KEPT"),
        ("Greyling", "I will keep the tax credit for electric vehicles", "ranked", "MIXED"),
        ("Oakhollow", "I will remove our troops from hostilities against Zerakhan", "decided", "KEPT"),
        ("Roakes", "I will make daylight saving time permanent", "gated", "NONE"),
        ("Thistlewood", "I will protect access to IVF", "procedural_switch", "NONE"),
        ("Brackenfell", "I will increase funding for national parks", "gated", "NONE"),
        ("Roakes", "I will improve travel reimbursement for veterans", "no_matches", "NONE"),
        ("Wintermere", "I will introduce a paid family leave bill", "decided", "KEPT"),
        ("Cobblewick", "I will allow year-round sales of E15", "ranked", "MIXED"),
        ("Roakes", "I will legalize marijuana", "no_matches", "NONE"),
        ("Roakes", "I will be at the county fair on Saturday", "not_testable", "NONE"),
        ("Roakes", "I will stand up for our values", "not_evaluable", "NONE"),
        ("Roakes", "Within a month I will cap overdraft fees", "date_required", "NONE"),
    ],
)
def test_the_sample_record(workspace, senator, promise, state, reading):
    result = check(workspace, promise, senator)
    assert (result.state, result.reading, result.sample) == (state, reading, True)
    assert "invented sample record" in result.coverage
    assert not any(card.url or any(vote.url for vote in card.rollcalls) for card in result.evidence)


def test_every_stage_is_in_the_saved_trace_with_what_was_dropped(workspace):
    trace = workspace.runs.trace(check(workspace, "I will end the tariffs on Valdoria", "Tanglewood").run_id)
    stages = "scope interpretation retrieval relevance gates effect alignment scoring review explanation"
    assert (
        [e.stage for e in trace.events(StageStarted)]
        == [e.stage for e in trace.events(StageFinished)]
        == stages.split()
    )
    assert list(trace.events(Dropped))
    assert trace.first_break() is None


def test_coverage_tells_of_a_senator_who_served_only_part_of_the_time(workspace):
    assert (
        "Thea Greyling is on its roll calls from" in check(workspace, "I will cap overdraft fees", "Greyling").coverage
    )
    assert "is on its roll calls" not in check(workspace, "I will cap overdraft fees", "Roakes").coverage


def test_an_unknown_senator_is_an_answer_and_is_logged(workspace):
    result = check(workspace, "I will cap overdraft fees", "Zebedee Nobody")
    assert (result.state, result.verdict) == ("unknown_senator", None)
    assert [missing.name for missing in missing_senators(workspace.database)] == ["Zebedee Nobody"]


@pytest.mark.parametrize(
    ("text", "senator", "date", "message"),
    [
        (" \u200b\n", "Roakes", None, "promise is empty"),
        ("x" * 2001, "Roakes", None, "limit is 2,000"),
        ("I will cap fees", "Larkspur", None, "fits 2 senators"),
        ("I will cap fees", "Roakes", "last spring", "Cannot read “last spring”"),
    ],
)
def test_bad_input_is_refused_before_anything_is_stored(workspace, home, text, senator, date, message):
    with pytest.raises(InputError, match=message):
        check_promise(workspace, text, senator, date)
    assert not home.database.exists()


@pytest.fixture(scope="module")
def real(shared, tmp_path_factory):
    with Workspace(Home(tmp_path_factory.mktemp("real"))) as workspace:
        import_record(workspace, shared / "record")
        yield workspace


def card_for(result, rollcall):
    return next(card for card in result.evidence if any(vote.id == rollcall for vote in card.rollcalls))


def test_a_leaders_switch_is_told_from_a_sincere_nay(real):
    majority, minority = (
        card_for(check(real, "Protect IVF.", name), "s118-2-197") for name in ("Schumer", "McConnell")
    )
    assert [(v.position, v.switch) for v in (majority.rollcalls[0], minority.rollcalls[0])] == [
        ("Nay", True),
        ("Nay", False),
    ]
    assert majority.alignment == "CONSISTENT"


def test_an_absence_is_not_a_nay(real):
    card = card_for(check(real, "Protect IVF.", "Bernie"), "s118-2-197")
    assert card.rollcalls[0].position == "Not Voting"
    assert card.governing_rollcall != "s118-2-197"
    assert card.alignment != "INCONSISTENT"


def test_a_nay_on_tabling_counts_for_the_amendment(real):
    card = card_for(check(real, "Publish the Epstein documents.", "Rand Paul"), "s119-1-512")
    assert (card.governing_vote.position, card.alignment) == ("Nay", "CONSISTENT")
    assert card.url == "https://www.congress.gov/amendment/119th-congress/senate-amendment/3849"
