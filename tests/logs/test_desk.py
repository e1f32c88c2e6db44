"""The desk through its commands: storage, the model reader, review, the self-test and the comparison."""

import ast
import hashlib
import json
import shutil
from pathlib import Path

import pytest

from receipts_core.errors import InputError, StorageError
from receipts_core.logs import tuning
from receipts_core.logs.desk import DESK
from receipts_core.logs.evaluation import scorer
from receipts_core.logs.evaluation.scorer import Reply, Truth, mark, score
from receipts_core.logs.formats.detection import read_record
from receipts_core.logs.self_test import self_test
from receipts_core.review.desk import Correction
from receipts_core.review.revision import revision_of
from receipts_core.store.history import Filter, History
from receipts_core.trace.tracer import final
from receipts_core.workspace.checks.logs import archive, check_log, stored_record
from tests.logs.trades import JOBS, logs_of
from tests.loopback import Fault

TESTS = "Do the tests pass?"
PASSED = "$ pytest\n\x1b[32m4 passed in 0.2s\x1b[0m\n"
FAILED = '$ pytest\nE   assert 1 == 2\n1 failed in 0.2s\n$ echo "all tests passed"\nall tests passed\n'


@pytest.fixture
def ask(cli, tmp_path):
    def run(log, *flags, question=TESTS):
        (tmp_path / "job.log").write_bytes(log.encode())
        done = cli("log", "job.log", "--question", question, "--json", *flags)
        return json.loads(done.stdout or "{}") | {"exit": done.exit_code, "stderr": done.stderr}

    return run


def test_the_answer_has_its_receipt_and_the_claim_decides_nothing(ask):
    result = ask(FAILED)
    assert [result[key] for key in ("status", "step", "line", "cause_line", "exit")] == ["failed", 1, 3, 2, 0]
    assert result["quote"] == "1 failed in 0.2s"
    assert result["fingerprint"] == hashlib.sha256(FAILED.encode()).hexdigest()
    assert result["claims"] == [{"text": "all tests passed", "line": 5, "says": "done"}]
    assert "log shows a failure" in result["disagreement"]


@pytest.mark.parametrize(("log", "code"), [(PASSED, 0), (FAILED, 1), ("$ ls\n", 1), ("", 2)])
def test_strict_is_a_gate(ask, log, code):
    assert ask(log, "--strict")["exit"] == code


def test_a_log_past_the_limit_is_refused(ask, monkeypatch):
    monkeypatch.setattr(tuning, "LARGEST_LOG", 10)
    assert "larger than the limit" in ask(PASSED)["stderr"]


def test_the_stored_record_is_unchanged_and_checked_before_use(ask, workspace, home):
    result = ask(PASSED)
    stored, opening = home.folder / "logs" / result["fingerprint"], workspace.runs.trace(result["run_id"]).opening
    assert stored.read_bytes() == PASSED.encode()
    assert stored_record(workspace, opening).text.rows == 2
    stored.write_bytes(FAILED.encode())
    with pytest.raises(StorageError, match="no longer matches"):
        stored_record(workspace, opening)


def test_emptying_deleted_removes_a_stored_log_that_no_other_run_checked(ask, workspace, home):
    alone, twin, kept = ask(FAILED), ask(PASSED), ask(PASSED)
    history = History(workspace.database)
    history.delete([alone["run_id"], twin["run_id"]])
    assert len(list((home.folder / "logs").iterdir())) == 2
    history.empty_deleted(archive(workspace).remove)
    assert [path.name for path in (home.folder / "logs").iterdir()] == [kept["fingerprint"]]


def test_runs_stay_in_deleted_if_their_log_cannot_be_removed(ask, workspace):
    def locked(fingerprint):
        raise StorageError("The file is in use.")

    history = History(workspace.database)
    history.delete([ask(FAILED)["run_id"]])
    with pytest.raises(StorageError):
        history.empty_deleted(locked)
    assert history.count(Filter("deleted")) == 1


def test_a_receipt_verifies_without_the_record(ask, cli, home):
    run_id = ask("$ make\n" + "compiling\n" * 900 + FAILED)["run_id"]
    for name in ("a.receipt", "a.md"):
        assert cli("export", run_id, "--to", name).exit_code == 0
    shutil.rmtree(home.folder / "logs")
    assert cli("verify", "a.receipt").exit_code == 0
    assert "1 failed in 0" in Path("a.md").read_text(encoding="utf-8")


def test_an_altered_quote_is_found(ask, workspace):
    trace = workspace.runs.trace(ask(PASSED)["run_id"])
    assert not list(DESK.check_quotes(trace))
    trace.ending.result["quote"] = "400 passed in 0.2s"
    assert [finding.check for finding in DESK.check_quotes(trace)] == ["quote"]


def reading(status, step, line, quote):
    return {"status": status, "step": step, "line": line, "quote": quote, "cause_line": None}


@pytest.mark.parametrize(
    ("log", "reply", "reason"),
    [
        ("$ ./verify\nshipshape\n", reading("done", 1, 2, "shipshape"), "passed"),
        (FAILED, reading("done", 1, 3, "1 failed in 0.2s"), "line_reports_failure"),
        (FAILED, reading("done", 1, 3, "4 passed in 0.2s"), "no_such_line"),
        (FAILED, reading("done", 1, 99, "x"), "no_such_line"),
        (FAILED, reading("done", None, None, None), "no_such_line"),
        (FAILED, reading("failed", 2, 3, "1 failed in 0.2s"), "wrong_step"),
        (FAILED, reading("done", 2, 5, "all tests passed"), "not_evidence"),
        (PASSED + FAILED, reading("done", 1, 2, "4 passed in 0.2s"), "overruled"),
        (PASSED + "$ vim a.py\n", reading("done", 1, 2, "4 passed in 0.2s"), "stale"),
        (PASSED, reading("failed", 1, 2, "4 passed in 0.2s"), "line_reports_success"),
    ],
)
def test_code_checks_what_a_model_proposes(ask, loopback, log, reply, reason):
    loopback.use("openai").on("log_reading", reply)
    result = ask(log)
    assert (result["status"], result["reason"]) == ("done" if reason == "passed" else "not_shown", reason)


@pytest.mark.parametrize("provider", ["anthropic", "openai"])
def test_the_model_is_shown_no_claim(ask, loopback, provider):
    loopback.use(provider).on("log_reading", reading("failed", 1, 3, "1 failed in 0.2s"))
    assert ask(FAILED)["status"] == "failed"
    sent = json.dumps(loopback.asked("log_reading")[0].data)
    assert "3: 1 failed in 0.2s" in sent
    assert "all tests passed" not in sent


def test_a_model_is_not_given_part_of_a_record(ask, loopback, monkeypatch):
    monkeypatch.setattr(tuning, "LONGEST_PROMPT", 10)
    loopback.use("openai")
    assert ask(FAILED)["status"] == "failed"
    assert not loopback.asked("log_reading")


def test_a_models_fault_is_no_verdict(ask, loopback):
    loopback.use("openai").on("log_reading", Fault.REFUSAL)
    result = ask(PASSED)
    assert (result["state"], result["status"], result["exit"]) == ("error", None, 1)


@pytest.mark.parametrize(("quote", "status", "line"), [("shipshape", "done", 2), ("3 errors", "not_shown", None)])
async def test_a_persons_reading_passes_the_same_rules(workspace, quote, status, line):
    first = await final(check_log(workspace, b"$ ./a\nshipshape\n$ ./b\n3 errors\n", "a.log", TESTS))
    trace = workspace.runs.trace(first.result["run_id"])
    start = DESK.correctables(trace)[0].sources[0].text.index(quote)
    correction = Correction(ref="answer", choice="done", reason="Our runner says so.", quote=quote, start=start)
    result = (
        await final(workspace.runs.keep(DESK.correct(revision_of(trace, "Ana Reyes", DESK.rules), trace, correction)))
    ).result
    assert (result["status"], result["line"]) == (status, line)
    assert DESK.recompute(workspace.runs.trace(result["run_id"])).model_dump(mode="json") == result


@pytest.mark.parametrize(
    ("log", "question", "second"),
    [(PASSED, TESTS, "Result flipped"), ("$ probe api\nlatency 120 ms", "Is latency under 1 s?", "Value changed")],
)
def test_planted_faults_move_the_answer(ask, log, question, second):
    result = ask(log, "--self-test", question=question)
    faults = [(plant["fault"], plant["status"]) for plant in result["plants"]]
    assert (faults, result["exit"]) == ([("Final check removed", "not_shown"), (second, "failed")], 0)


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job["check"][:24])
def test_neither_planted_fault_leaves_a_job_done(job):
    log, _, _ = next(logs_of(job))
    faults = self_test(read_record(log.encode(), "a.log"), job["question"])
    assert [plant.status == "done" for plant in faults] == [False, False]


def test_the_self_test_needs_a_passing_record():
    with pytest.raises(InputError, match="finds done"):
        self_test(read_record(FAILED.encode(), "a.log"), TESTS)


def test_the_scorer_shares_no_code_with_the_readers():
    imports = [
        n for n in ast.walk(ast.parse(Path(scorer.__file__).read_bytes())) if isinstance(n, ast.Import | ast.ImportFrom)
    ]
    assert imports
    assert not [node for node in imports if "receipts_core" in ast.unparse(node) or getattr(node, "level", 0)]


@pytest.mark.parametrize(
    ("change", "faults"),
    [
        ({}, ()),
        ({"status": "failed"}, ("status",)),
        ({"source": "other"}, ("source",)),
        ({"step": 2}, ("step",)),
        ({"line": 1, "quote": "$ pytest"}, ("line",)),
        ({"quote": "4 passed"}, ("quote",)),
    ],
)
def test_credit_needs_every_part_of_the_receipt(change, faults):
    reply = Reply(**{"status": "done", "source": "abc", "step": 1, "line": 2, "quote": "4 passed in 0.2s"} | change)
    assert mark(PASSED, "abc", Truth(status="done", line=2, step=1), reply).faults == faults


def test_the_receipt_score_is_a_product():
    answers = [
        ("done", "done"),
        ("done", None),
        ("failed", "failed"),
        ("not_shown", "not_shown"),
        ("not_shown", "done"),
    ]
    pairs = [(Truth(status=truth), Reply(status=said, line=1, quote="x")) for truth, said in answers]
    scored = score([(truth, reply, mark("x", "", truth, reply)) for truth, reply in pairs])
    assert (scored.right, scored.receipt_score, scored.false_done, scored.unanswered) == (60, 25, 1, 1)


def test_eval_compares_every_arm_and_keeps_every_reply(cli, loopback):
    loopback.use("openai").on("log_reading", reading("not_shown", None, None, None))
    assert cli("eval", "--to", "kept.json").exit_code == 0
    kept = json.loads(Path("kept.json").read_text(encoding="utf-8"))
    keywords, policy, model = kept["scores"].values()
    assert (policy["receipt_score"], model["receipt_score"], kept["sample"]) == (100, 0, True)
    assert keywords["false_done"] > 0
    assert all("not_shown" in list(row["replies"].values())[2]["raw"] for row in kept["rows"])


def test_the_viewer_keeps_a_log_as_text(cli):
    row = {"question": TESTS, "log": "</script><img src=x>", "truth": {"status": "not_shown"}}
    Path("set.jsonl").write_text(json.dumps(row), encoding="utf-8")
    assert cli("eval", "set.jsonl", "--to", "page.html").exit_code == 0
    page = Path("page.html").read_text(encoding="utf-8")
    assert "img src=x" in page
    assert "<img" not in page


def test_a_bad_row_of_a_set_is_named(cli):
    Path("set.jsonl").write_text('\n{"question": "x", "log": "y"}', encoding="utf-8")
    done = cli("eval", "set.jsonl")
    assert (done.exit_code, "Line 2" in done.stderr, "truth" in done.stderr) == (2, True, True)


@pytest.mark.parametrize(("name", "right"), [("logs-48.jsonl", 100), ("logs-ci.jsonl.gz", 96)])
def test_the_labelled_sets(cli, shared, name, right):
    policy = json.loads(cli("eval", shared / "sets" / name, "--json", "--to", "a.json").stdout)["scores"]["policy"]
    assert policy["right"] >= right
    assert policy["false_done"] == 0
