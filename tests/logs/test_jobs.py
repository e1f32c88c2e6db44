"""Done takes evidence about the very thing that was asked, whole and still current."""

from pathlib import Path

import pytest

from receipts_core.logs.evaluation.labelled import read_set
from receipts_core.logs.formats.detection import read_record
from receipts_core.logs.policy.answer import read_offline
from tests.logs.trades import written_logs


def jobs():
    for question, log, answers, missed in written_logs():
        marks = [pytest.mark.xfail(strict=True, reason="A known miss")] if missed else []
        yield pytest.param(question, log, answers, marks=marks, id=question[:40])


def read(log, question):
    return read_offline(read_record(log.encode(), "a.log"), question).proposal


@pytest.mark.parametrize(("question", "log", "answers"), list(jobs()))
def test_jobs_from_many_trades(question, log, answers):
    assert read(log, question).status in answers


def test_no_known_miss_is_a_false_done():
    assert not [case for case in written_logs() if case.missed and read(case.log, case.question).status == "done"]


@pytest.mark.parametrize(
    ("question", "log", "reason"),
    [
        ("Do the tests pass?", "$ go test ./... | grep -v FAIL\nok  \tex/a\t0.1s", "filtered"),
        ("Do the tests pass?", "$ pytest | head -50\n4 passed in 1s", "passed"),
        ("Do the tests pass?", "$ pytest | head -1\n4 passed in 1s", "filtered"),
        ("Do the tests pass?", "$ dotnet test\nPassed!  - Failed: 0, Passed: 6\nTest Run Aborted.", "cut_off"),
        (
            "Do the tests pass?",
            "$ pytest\n1 failed, 9 passed in 1s\n$ vi a.py\n$ pytest --lf\n1 passed in 1s",
            "narrower",
        ),
        ("Was the plan applied?", "$ planctl apply --dry-run\nplan applied", "dry_run"),
        ("Did the dry run succeed?", "$ planctl apply --dry-run\ndry run succeeded", "passed"),
        ("Did the deploy succeed?", "$ ./deploy.sh\ndeploy succeeded\n$ ./deploy.sh --dry-run\nwould deploy", "passed"),
        ("Is the lag under 5 s?", "$ lagcheck\nresult: PASS", "no_value"),
        ("Is the lag under 5 s?", "$ lagcheck --max 5\nresult: PASS", "passed"),
        ("Is web-1 up?", "$ hostctl status web-1\nweb-1: up\n$ hostctl stop web-1", "stale"),
        ("Is web-1 up?", "$ hostctl status web-1\nweb-1: up\n$ hostctl stop web-2", "value_met"),
    ],
)
def test_the_reason_says_what_is_missing(question, log, reason):
    assert read(log, question).reason == reason


def test_the_published_figure_on_other_trades_holds():
    rows = read_set(Path(__file__).with_name("other-trades.jsonl"))
    answers = [(read(row.log, row.question).status, row.truth.status) for row in rows]
    assert sum(got == right for got, right in answers) >= 51
    assert not any(got == "done" != right for got, right in answers)


NOISE = "ValueError: caught and logged\n" + "working\n" * 100


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ("==== FAILURES ====\n__ test_a __\nE   assert 1 == 2\n1 failed in 1s", "E   assert 1 == 2"),
        ("KeyError: 'ward'\nexit code: 1", "KeyError: 'ward'"),
        ("* What went wrong:\nA problem occurred.\n> No such plugin\nBUILD FAILED in 1s", "> No such plugin"),
    ],
)
def test_an_error_that_the_run_went_past_is_not_the_cause(ending, cause):
    log = f"$ make\n{NOISE}{ending}"
    assert log.split("\n")[read(log, "Did the build pass?").cause_row - 1] == cause


def test_a_job_that_ran_out_of_time_has_that_as_its_cause():
    log = f"travis_fold:start:x\n$ make\n{NOISE}No output has been received in the last 10m0s"
    assert read(log, "Did the build pass?").cause_row == log.count("\n") + 1
