"""Each demonstration reaches the state that it is there to show, through the real pipeline."""

import json
from typing import get_args

import pytest

from receipts_core.promise.case import Promise
from receipts_core.promise.gallery import readers
from receipts_core.promise.gallery.readers import UNSCRIPTED
from receipts_core.promise.gallery.scripts import script_for, scripts
from receipts_core.promise.question import Question
from receipts_core.promise.result import PromiseResult, ReviewCause, State
from receipts_core.store.history import Filter, History
from receipts_core.trace.events import Noted
from receipts_core.trace.tracer import final
from receipts_core.workspace.checks.demo import DemoWorkspace
from receipts_core.workspace.checks.promises import check_promise
from receipts_core.workspace.readers.hosted_models import endpoints_by_role
from receipts_core.workspace.saved.verification import verify_runs

VERDICTS = {"kept": "KEPT", "kept_by_nay": "KEPT", "broke": "BROKE"}
CAUSES = set(get_args(ReviewCause))


@pytest.fixture
def demo():
    with DemoWorkspace() as demo:
        yield demo


async def played(demo, name):
    return PromiseResult.model_validate((await final(demo.play(scripts()[name]))).result)


def test_every_state_and_every_cause_of_a_withheld_review_has_an_entry():
    assert set(scripts()) == set(get_args(State)) - {"decided", "withheld_review"} | CAUSES | set(VERDICTS)


@pytest.mark.parametrize("name", scripts())
async def test_an_entry_reaches_its_state(demo, name):
    result = await played(demo, name)
    assert result.state == ("decided" if name in VERDICTS else "withheld_review" if name in CAUSES else name)
    assert result.review_cause == (name if name in CAUSES else None)
    assert result.verdict in ({VERDICTS[name]} if name in VERDICTS else {"NOT_DETERMINABLE", None})
    assert not any("quote_not_found" in card.flags for card in result.evidence)
    family = demo.runs.family(result.run_id)
    assert family[0].opening.reader.startswith("scripted")
    assert result.sample
    assert verify_runs(demo, family).passed


async def test_the_accusation_is_published_with_its_counterargument(demo):
    result = await played(demo, "broke")
    assert result.reviewed
    assert "broke this promise" in result.headline
    assert result.counterargument == scripts()["broke"].judge.counterargument


async def test_a_script_cannot_get_an_invented_quote_past_the_rules(demo, monkeypatch):
    script = scripts()["broke"]
    item = script.items["s114-118"]
    invented = item.model_copy(update={"effect": item.effect.model_copy(update={"quote": "words that are not there"})})
    monkeypatch.setattr(readers, "script_for", lambda _: script.model_copy(update={"items": {"s114-118": invented}}))
    assert (await played(demo, "broke")).state == "unread"


async def test_demonstrations_ignore_the_users_setup_and_leave_nothing(workspace, loopback, monkeypatch):
    loopback.use("anthropic", "openai")
    monkeypatch.setenv("COVERAGE_CONGRESSES", "119")
    with DemoWorkspace() as demo:
        assert (await played(demo, "kept")).verdict == "KEPT"
        assert endpoints_by_role(demo) == {}
    assert not demo.home.folder.exists()
    assert History(workspace.database).count(Filter()) == 0


def test_demo_mode_forces_the_scripts_whatever_keys_there_are(cli, loopback, monkeypatch):
    loopback.use("anthropic", "openai")
    monkeypatch.setenv("DEMO_MODE", "1")
    done = cli("promise", "i will vote for free school meals for every child", "--senator", "Roakes", "--json")
    assert json.loads(done.stdout)["review"]["reviewer"] == "a scripted judge"
    assert not loopback.asked("promise_scope")


@pytest.mark.parametrize(
    ("text", "senator"), [("I will suspend the gas tax", "Roakes"), (scripts()["broke"].promise, "Elderbank")]
)
async def test_an_unscripted_check_goes_by_the_offline_readers_name_and_says_why(workspace, monkeypatch, text, senator):
    monkeypatch.setenv("DEMO_MODE", "1")
    result = (await final(check_promise(workspace, text, senator))).result
    trace = workspace.runs.trace(result["run_id"])
    assert (trace.opening.reader, result["review"]) == ("offline", None)
    assert UNSCRIPTED in [note.text for note in trace.events(Noted)]


async def test_checking_offline_gets_past_a_scripted_fault(workspace, monkeypatch):
    monkeypatch.setenv("DEMO_MODE", "1")
    script = scripts()["error"]
    assert (await final(check_promise(workspace, script.promise, script.senator))).state == "error"
    assert (await final(check_promise(workspace, script.promise, script.senator, offline=True))).state != "error"


def test_no_script_reads_a_real_record():
    script = scripts()["broke"]
    asked = ("id", Promise(text=script.promise), None, script.senator, "")
    assert script_for(Question(*asked, sample=True)) == script
    assert script_for(Question(*asked, sample=False)) is None
