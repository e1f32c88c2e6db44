"""The whole Senate on the sample record."""

import json
import re
from collections import Counter
from contextlib import aclosing

import openpyxl
import pytest

from receipts_core.disk.files import fingerprint
from receipts_core.errors import InputError
from receipts_core.promise.result import PromiseResult
from receipts_core.promise.rules.decide import decide
from receipts_core.promise.whole_senate.result import SenateResult, side_of
from receipts_core.promise.whole_senate.seat import receipt_of
from receipts_core.promise.whole_senate.survey import survey_of
from receipts_core.store.history import Filter, History
from receipts_core.trace.chain import Trace, link
from receipts_core.trace.events import ModelCalled, RunFinished, SourceKept
from receipts_core.trace.tracer import final
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.checks.whole_senate import check_senate, open_seat
from receipts_core.workspace.readers.hosted_models import spend
from receipts_core.workspace.saved.reviews import export_run
from receipts_core.workspace.saved.verification import verify_runs
from tests.loopback import Fault
from tests.promise.test_model_readers import models  # noqa: F401

MEALS = "I will vote for free school meals"


async def surveyed(workspace, text=MEALS, since=None, **options):
    return SenateResult.model_validate((await final(check_senate(workspace, text, since, **options))).result)


def seat_of(result, name):
    return next(seat for seat in result.seats if seat.senator.name == name)


def saved(workspace, tab="all"):
    return History(workspace.database).count(Filter(tab=tab))


async def test_seats_follow_the_roll_call_and_an_absence_is_no_nay(workspace):
    result = await surveyed(workspace)
    vote = workspace.record.item("s114-118").rollcalls[-1]
    sides = {"Yea": "for", "Nay": "against"}
    assert {seat.senator.bioguide: seat.side for seat in result.seats} == {
        bioguide: sides.get(vote.positions.get(bioguide), "none") for bioguide in workspace.record.senators
    }
    sitting = Counter(seat.side for seat in result.seats if seat.sitting)
    assert result.headline == (
        f"Of the 22 sitting senators, {sitting['for']} acted for this position "
        f"and {sitting['against']} acted against it."
    )
    assert {seat.senator.name for seat in result.seats if not seat.sitting} == {"Sunniva Dunmarrow", "Caspian Yarrowby"}


@pytest.mark.parametrize(
    ("text", "since"),
    [
        ("I will allow year-round sales of E15", None),
        ("I will protect access to IVF", None),
        ("I will ban stock trading by members of Congress", "2025-01-03"),
        ("I will cosponsor the Time to Care Act", None),
    ],
)
async def test_every_seat_agrees_with_a_single_check_of_that_senator(workspace, text, since):
    result = await surveyed(workspace, text, since)
    survey = survey_of(workspace.runs.trace(result.run_id))
    same = {"state", "reading", "verdict", "evidence", "band", "confidence", "hold", "coverage", "left_unread"}
    for seat, search in zip(result.seats, survey.searches, strict=True):
        ending = await final(check_promise(workspace, text, seat.senator.bioguide, since))
        single = PromiseResult.model_validate(ending.result)
        assert (seat.side, seat.state) == (side_of(single), single.state)
        assert decide(survey.case_of(search)).model_dump(include=same) == single.model_dump(include=same)
    assert len({seat.side for seat in result.seats}) > 1


async def test_a_leaders_switch_is_not_an_act_against(workspace):
    result = await surveyed(workspace, "I will protect access to IVF")
    leader = seat_of(result, "Marisol Thistlewood")
    assert (leader.side, leader.state) == ("none", "procedural_switch")


async def test_nobody_is_said_to_have_kept_or_broken_anything(workspace):
    result = await surveyed(workspace)
    against = seat_of(result, "Wilhelmina Roakes")
    assert "acted against this position" in against.headline
    receipt = workspace.runs.trace(await open_seat(workspace, result.run_id, against.senator.bioguide)).ending
    assert (receipt.outcome, receipt.result["verdict"]) == ("Acted against", "NOT_DETERMINABLE")
    assert not re.search(r"\b(broke|broken|kept)\b", result.model_dump_json() + receipt.headline, re.IGNORECASE)


async def test_a_seat_is_saved_once_when_opened_and_stays_out_of_the_queue(workspace):
    result = await surveyed(workspace)
    assert saved(workspace) == 1
    bioguide = seat_of(result, "Wilhelmina Roakes").senator.bioguide
    seat_id = await open_seat(workspace, result.run_id, bioguide)
    assert await open_seat(workspace, result.run_id, bioguide) == seat_id
    assert (saved(workspace), saved(workspace, "queue")) == (2, 0)
    for run_id in (result.run_id, seat_id):
        verification = verify_runs(workspace, workspace.runs.family(run_id))
        assert verification.passed
        assert verification.shown == "record"


async def test_a_seat_that_was_cut_short_opens_afresh(workspace):
    result = await surveyed(workspace)
    first_id = fingerprint(f"{result.run_id} X000001 0")[:12]
    async with aclosing(
        workspace.runs.keep(receipt_of(workspace.runs.trace(result.run_id), "X000001", first_id))
    ) as run:
        await anext(run)
    seat_id = await open_seat(workspace, result.run_id, "X000001")
    assert seat_id != first_id
    assert workspace.runs.trace(seat_id).ending
    with pytest.raises(InputError, match="did not serve"):
        await open_seat(workspace, result.run_id, "X999999")


def _moved_seat(event):
    if isinstance(event, RunFinished):
        seats = [seat | {"side": "against"} for seat in event.result["seats"]]
        return event.model_copy(update={"result": event.result | {"seats": seats}})
    return event


def _edited(old, new):
    def edit(event):
        if isinstance(event, SourceKept):
            return event.model_copy(update={"content": json.loads(json.dumps(event.content).replace(old, new))})
        return event

    return edit


@pytest.mark.parametrize(
    ("edit", "check"),
    [
        (_moved_seat, "verdict"),
        (_edited("meal debt", "meal bills"), "quote"),
        (_edited('"position": "Not Voting"', '"position": "Present"'), "record"),
    ],
)
async def test_an_edit_under_a_new_chain_fails_verification(workspace, edit, check):
    steps = []
    for step in workspace.runs.trace((await surveyed(workspace)).run_id).steps:
        steps.append(link(edit(step.event), steps[-1] if steps else None))
    findings = verify_runs(workspace, [Trace(steps)]).runs[0].findings
    assert check in {finding.check for finding in findings}


async def test_an_export_has_every_seat_and_the_quote(workspace, tmp_path):
    result = await surveyed(workspace)
    export_run(workspace, result.run_id, tmp_path / "senate.txt")
    page = (tmp_path / "senate.txt").read_text(encoding="utf-8")
    assert all(seat.senator.name in page for seat in result.seats)
    assert "free school meals to all students" in page
    assert "does not know that any senator said this" in page


async def test_an_early_stop_has_no_seats_and_still_verifies(workspace):
    result = await surveyed(workspace, "I will be in Norhaven on Tuesday")
    assert (result.state, result.seats) == ("not_testable", ())
    assert verify_runs(workspace, workspace.runs.family(result.run_id)).passed


async def test_finding_nothing_is_not_counted_as_nobody_acting(workspace):
    result = await surveyed(workspace, "I will legalize marijuana")
    assert result.headline == "The record does not show where any senator stands on this position."


async def test_only_those_who_served_in_the_covered_congresses_have_seats(workspace, monkeypatch):
    monkeypatch.setenv("COVERAGE_CONGRESSES", "118")
    result = await surveyed(workspace)
    assert len(result.seats) == 22
    assert seat_of(result, "Sunniva Dunmarrow").sitting


async def test_models_read_each_item_once_for_the_price_of_one_check(workspace, models):  # noqa: F811
    result = await surveyed(workspace)
    assert seat_of(result, "Noor Elderbank").side == "for"
    trace = workspace.runs.trace(result.run_id)
    calls = list(trace.events(ModelCalled))
    assert max(Counter((call.role, call.model, call.ref) for call in calls).values()) == 1
    assert sum(call.role == "promise relevance" for call in calls) == len(models.asked("promise_relevance")) > 1
    await open_seat(workspace, result.run_id, "X000001")
    assert not models.asked("promise_judge")
    assert set(spend(workspace).used().values()) == {1}


async def test_a_failed_reader_gives_no_seats_and_keeps_its_trace(workspace, models):  # noqa: F811
    models.on("promise_effect", Fault.REFUSAL)
    result = await surveyed(workspace)
    assert (result.state, result.error.stage, result.seats) == ("error", "effect", ())
    assert any(call.error for call in workspace.runs.trace(result.run_id).events(ModelCalled))
    assert (await surveyed(workspace, offline=True)).state == "surveyed"


def test_the_command_lists_the_sides_and_writes_a_sheet(cli, tmp_path):
    done = cli("senate", MEALS, "--to", tmp_path / "seats.xlsx")
    assert done.exit_code == 0
    assert done.stdout.index("Acted for") < done.stdout.index("Elderbank") < done.stdout.index("Acted against")
    assert "invented" in done.stdout
    header, *rows = openpyxl.load_workbook(tmp_path / "seats.xlsx").active.values
    assert {row[0]: row[header.index("Side")] for row in rows}["Wilhelmina Roakes"] == "Acted against"


def test_the_command_opens_a_seat_that_verifies(cli, tmp_path):
    receipt = json.loads(cli("senate", MEALS, "--seat", "Roakes", "--json").stdout)
    assert (receipt["label"], receipt["evidence"][0]["item_id"]) == ("Acted against", "s114-118")
    cli("export", receipt["run_id"], "--to", tmp_path / "seat.receipt")
    assert cli("verify", tmp_path / "seat.receipt").exit_code == 0


@pytest.mark.parametrize("words", [[" "], [MEALS, "--to", "seats.pdf"], [MEALS, "--seat", "Larkspur"]])
def test_unusable_input_is_refused_before_anything_is_saved(cli, workspace, words):
    assert cli("senate", *words).exit_code == 2
    assert saved(workspace) == 0
