"""The frame that all desks share, with a desk invented for the purpose."""

import asyncio
import sys
import types

import pytest
from PySide6.QtCore import Qt

from app.ui.results import registry
from app.ui.results.frame import Answer, ResultView
from app.ui.results.run_view import RunView
from app.ui.widgets.text import Text
from receipts_core.errors import InputError, ServiceError, StorageError
from receipts_core.trace.events import RunStarted, RunStopped, StageStarted
from receipts_core.trace.result import Result
from receipts_core.trace.tracer import stream


class Weather(Result):
    @property
    def outcome(self):
        return self.state.capitalize()


class WeatherView(ResultView):
    def __init__(self, shell, run):
        super().__init__(shell, run)
        self.body.addWidget(Answer(run, "good"))


@pytest.fixture
def view(window, monkeypatch):
    desk = types.SimpleNamespace(View=WeatherView, panel=lambda shell, run: Text(f"Panel under {run.id}"))
    monkeypatch.setitem(sys.modules, "weather", desk)
    monkeypatch.setitem(registry.RESULT_VIEWS, "log", "weather:View")
    monkeypatch.setattr("app.ui.results.run_view.PANELS", ["weather:panel"])
    view = RunView(window)
    window.show_screen("promises").body.addWidget(view)
    return view


def forecast(workspace, looking=lambda: asyncio.sleep(0), run_id="r1"):
    async def work(tracer):
        await tracer.begin("window", "Opening the window")
        tracer.note("The latch is stiff.", ref="latch")
        tracer.end("It is open.")
        await tracer.begin("sky", "Looking at the sky")
        await looking()
        tracer.end("No clouds.")
        return Weather(run_id=run_id, state="dry", headline="It will stay dry.")

    def failed(failure):
        return Weather(run_id=run_id, state="error", headline=failure.sentence, error=failure)

    opening = RunStarted(run_id=run_id, desk="log", question="Will it rain?", sample=True)
    return lambda: workspace.runs.keep(stream(opening, work, failed))


def signs(view):
    return [stage.sign.name for stage in view.reasoning.stages.values()]


def test_a_run_shows_its_id_its_answer_its_sample_mark_and_the_panels(qtbot, view, workspace, words):
    with qtbot.waitSignals([view.shell.runs_changed, view.finished], timeout=30_000):
        view.start(forecast(workspace))
    assert {"r1", "Dry", "It will stay dry.", "Sample data", "Panel under r1"} <= set(words(view).splitlines())
    assert signs(view) == ["check", "check"]


def test_a_saved_run_reads_as_it_did_live(qtbot, view, window, workspace, words):
    with qtbot.waitSignal(view.finished, timeout=30_000):
        view.start(forecast(workspace))
    qtbot.wait(10)
    live = words(view)
    saved = window.show_screen("run")
    with qtbot.waitSignal(saved.view.finished):
        window.open_run("r1")
    qtbot.waitUntil(lambda: words(saved.view) == live)
    assert saved.asked.question.text() == "Will it rain?"


def test_cancelling_is_shown_saved_and_shown_again(qtbot, view, workspace, words, press):
    view.start(forecast(workspace, lambda: asyncio.sleep(60)))
    qtbot.waitUntil(lambda: signs(view) == ["check", "working"])
    press(view, "Cancel")
    qtbot.waitUntil(lambda: "No answer" in words(view))
    assert signs(view) == ["check", "stop"]
    assert workspace.runs.trace("r1").steps[-1].event == RunStopped(reason="cancelled")
    view.show_saved("r1")
    qtbot.waitUntil(lambda: "cancelled before it reached an answer" in words(view))
    assert view.result is None


def test_escape_cancels(qtbot, view, window, workspace, words):
    with qtbot.waitActive(window):
        window.activateWindow()
    view.start(forecast(workspace, lambda: asyncio.sleep(60)))
    qtbot.waitUntil(lambda: signs(view) == ["check", "working"])
    qtbot.keyClick(window, Qt.Key.Key_Escape)
    qtbot.waitUntil(lambda: "No answer" in words(view))


def test_a_failed_stage_is_not_ticked(qtbot, view, workspace, words):
    async def looking():
        raise ServiceError("The sky is down.")

    with qtbot.waitSignal(view.finished, timeout=30_000):
        view.start(forecast(workspace, looking))
    assert signs(view) == ["check", "stop"]
    qtbot.waitUntil(lambda: "The sky is down." in words(view))


@pytest.mark.parametrize("error", [StorageError("The disk is full."), None])
def test_a_stream_that_dies_or_just_ends_says_that_there_is_no_answer(qtbot, view, words, error):
    async def events():
        yield RunStarted(run_id="r1", desk="log", question="Will it rain?")
        yield StageStarted(stage="sky", title="Looking at the sky")
        if error:
            raise error

    view.start(events)
    qtbot.waitUntil(lambda: "No answer" in words(view))
    assert str(error or "interrupted") in words(view)
    assert signs(view) == ["stop"]


def test_bad_input_is_one_sentence(qtbot, view, words):
    def events():
        raise InputError("The log is empty.")

    with qtbot.waitSignal(view.refused):
        view.start(events)
    qtbot.waitUntil(lambda: words(view) == "The log is empty.")


def test_a_new_run_replaces_one_that_is_going_on(qtbot, view, workspace):
    view.start(forecast(workspace, lambda: asyncio.sleep(60)))
    qtbot.waitUntil(lambda: signs(view) == ["check", "working"])
    with qtbot.waitSignal(view.finished, timeout=30_000):
        view.start(forecast(workspace, run_id="r2"))
    qtbot.waitUntil(lambda: isinstance(workspace.runs.trace("r1").steps[-1].event, RunStopped))
    assert view.run.id == "r2"
    assert not any(isinstance(event, RunStopped) for event in view.events)


def test_a_paced_run_holds_back_its_stages_and_cancel_releases_it(qtbot, view, workspace):
    view.start(forecast(workspace), pace=600)
    qtbot.waitUntil(lambda: bool(view.events) and workspace.runs.trace("r1").ending is not None)
    assert view.run is None
    with qtbot.waitSignal(view.finished, timeout=30_000):
        view.runner.cancel()


def test_the_steps_behind_one_item_unfold(qtbot, view, workspace, words):
    with qtbot.waitSignal(view.finished, timeout=30_000):
        view.start(forecast(workspace))
    assert "The latch is stiff." not in words(view)
    view.reasoning.show_steps("latch")
    qtbot.waitUntil(lambda: "The latch is stiff." in words(view))


def test_a_result_that_cannot_be_read_says_so(qtbot, view, workspace, words, monkeypatch):
    monkeypatch.setitem(registry.RESULT_VIEWS, "log", registry.RESULT_VIEWS["promise"])
    view.start(forecast(workspace))
    qtbot.waitUntil(lambda: "This result cannot be shown" in words(view), timeout=30_000)


def test_an_unknown_run_says_so(qtbot, view, words):
    view.show_saved("nothing")
    qtbot.waitUntil(lambda: "no saved run" in words(view))
