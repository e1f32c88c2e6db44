"""What every desk does alike: run again, fail honestly, and go back to its form."""

import pytest

from app.ui.results.ask import Ask
from app.ui.results.base_desk import desk_of
from receipts_core.workspace.checks.citations import SAMPLE_LIBRARY
from tests.loopback import Fault

CLAIM, LINE = "Norrick sold 40 boots in 2024.", "4 passed in 1s"
REPLIES = {
    "claim_reading": {"stance": "supports", "quotes": [{"source_id": "S1", "text": CLAIM}], "reason": "It says so."},
    "log_reading": {"status": "done", "step": 1, "line": 2, "quote": LINE, "cause_line": None},
}


@pytest.fixture
def filled(window, tmp_path):
    """A desk with its form filled in."""

    def fill(job):
        path = tmp_path / "given.txt"
        path.write_text(f"$ pytest\n{LINE}\n" if job == "log" else f"{CLAIM} It makes hats too.", encoding="utf-8")
        desk = window.show_screen("logs" if job == "log" else "briefings")
        if job == "log":
            desk.question.setText("Do the tests pass?")
        elif job == "claim":
            desk.modes.setCurrentIndex(1)
            desk.claim.setPlainText(CLAIM)
        else:
            desk.report.give(CLAIM)
        desk.open_files([path])
        return desk

    return fill


@pytest.fixture
def answer(qtbot, press):
    def after(desk, button):
        with qtbot.waitSignal(desk.view.finished, timeout=30_000):
            press(desk, button)
        return desk.view.run

    return after


JOBS = pytest.mark.parametrize(
    ("job", "prompt"), [("report", "claim_reading"), ("claim", "claim_reading"), ("log", "log_reading")]
)


@JOBS
def test_a_repeat_is_replayed_and_run_again_asks_afresh(loopback, filled, answer, press, words, job, prompt):
    loopback.use("openai").on(prompt, REPLIES[prompt])
    desk = filled(job)
    answer(desk, "Check")
    press(desk, "Change the question")
    answer(desk, "Check")
    assert (len(loopback.asked(prompt)), "Saved replies" in words(desk)) == (1, True)
    answer(desk, "Run again")
    assert (len(loopback.asked(prompt)), "Saved replies" in words(desk)) == (2, False)


@JOBS
def test_a_failed_reader_says_so_and_offers_to_check_offline(loopback, filled, answer, words, job, prompt):
    loopback.use("openai").on(prompt, Fault.REFUSAL)
    desk = filled(job)
    assert answer(desk, "Check").ending.headline in words(desk.view.result)
    run = answer(desk, "Check offline")
    assert (run.ending.state, len(loopback.asked(prompt))) == ("decided", 1)


def test_a_saved_report_goes_back_in_the_form_before_its_files_are_read(qtbot, window, filled, answer, press):
    desk = filled("report")
    run, sources = answer(desk, "Check"), desk.sources.paths
    press(desk, "New check")
    assert (desk.report.given, desk.sources.paths) == ("", [])
    desk.report.give("Another report.")
    saved = window.show_screen("run")
    with qtbot.waitSignal(saved.view.finished, timeout=30_000):
        window.open_run(run.id)
    press(saved, "Run again")
    assert (window.current, desk.view.isHidden()) == ("briefings", True)
    assert (desk.report.given, desk.sources.paths) == (CLAIM, sources)


def test_a_saved_reference_list_gives_the_same_answer_when_asked_again(window, answer):
    desk = window.show_screen("citations")
    run = answer(desk, "Try the sample")
    desk_of(window, run).ask_again(run)
    desk.open_files([SAMPLE_LIBRARY])
    assert answer(desk, "Check").ending.headline == run.ending.headline


def test_the_whole_senate_runs_again(qtbot, window, answer):
    desk = window.show_screen("senate")
    with qtbot.waitSignal(desk.view.finished, timeout=30_000):
        desk.check(Ask("I will suspend the gas tax"))
    first = desk.view.run
    desk.view.result.building.finish()
    qtbot.wait(10)
    second = answer(desk, "Run again")
    assert (second.id != first.id, second.ending.headline) == (True, first.ending.headline)
