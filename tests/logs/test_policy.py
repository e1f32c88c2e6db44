import pytest

from receipts_core.logs.formats.detection import read_record
from receipts_core.logs.policy.answer import read_offline
from tests.logs.trades import JOBS, LOOK_ALIKES, logs_of

TESTS, BUILD = "Do the tests pass?", "Did the build pass?"
PASS, FAIL = "$ pytest\n=== 4 passed in 0.2s ===\n", "$ pytest\n=== 1 failed, 3 passed in 0.2s ===\n"


def read(log, question=TESTS):
    return read_offline(read_record(log.encode(), "a.log"), question).proposal


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job["check"][:24])
def test_a_job_is_done_failed_or_not_shown_by_its_check(job):
    for log, status, line in logs_of(job):
        found = read(log, job["question"])
        assert (found.status, line and found.row) == (status, line), log


@pytest.mark.parametrize("case", LOOK_ALIKES, ids=lambda case: case["log"][2:26])
def test_a_look_alike_is_not_taken_at_its_word(case):
    assert read(case["log"], case["question"]).status == case["status"]


@pytest.mark.parametrize(
    ("command", "passing", "failing"),
    [
        ("python -m unittest", "Ran 3 tests in 0.1s\n\nOK", "Ran 3 tests in 0.1s\n\nFAILED (errors=1)"),
        ("npm test", "Tests:       8 passed, 8 total", "Tests:       1 failed, 7 passed, 8 total"),
        ("npx vitest run", "      Tests  8 passed (8)", "      Tests  2 failed | 6 passed (8)"),
        ("npx playwright test", "  3 passed (9.1s)", "  2 failed"),
        ("npx mocha", "  9 passing (20ms)", "  8 passing (20ms)\n  1 failing"),
        ("go test ./...", "ok  \texample.org/tally\t0.012s", "FAIL\texample.org/tally\t0.012s"),
        ("cargo test", "test result: ok. 5 passed; 0 failed", "test result: FAILED. 4 passed; 1 failed"),
        ("mvn test", "Tests run: 7, Failures: 0, Errors: 0", "Tests run: 7, Failures: 0, Errors: 2"),
        ("./gradlew test", "> Task :test\nBUILD SUCCESSFUL in 4s", "12 tests completed, 1 failed"),
        ("bundle exec rspec", "14 examples, 0 failures", "14 examples, 1 failure"),
        ("tox", "  py312: OK (3.1 seconds)", "  py312: FAIL code 1 (3.1 seconds)"),
        ("dotnet test", "Passed!  - Failed: 0, Passed: 6", "Failed!  - Failed: 1, Passed: 5"),
        ("node --test", "ℹ pass 2", "ℹ pass 1\nℹ fail 1"),
        ("ctest", "100% tests passed, 0 tests failed out of 2", "50% tests passed, 1 tests failed out of 2"),
        ('make test; echo "exit code: $?"', "exit code: 0", "exit code: 2"),
        ("make test", "$ echo $?\n0", "$ echo $?\n2"),
    ],
)
def test_runners(command, passing, failing):
    for output, status in ((passing, "done"), (failing, "failed")):
        log = f"$ {command}\n{output}"
        assert (read(log).status, read(log).row) == (status, log.count("\n") + 1)


@pytest.mark.parametrize(
    ("log", "reason"),
    [
        (FAIL + PASS, "passed"),
        (PASS + FAIL, "failed"),
        (FAIL + "$ pytest -k sums\n1 passed, 3 deselected in 0.1s\n", "narrower"),
        (FAIL + "$ pytest -k sums\n1 passed, 3 deselected in 0.1s\n" + PASS, "passed"),
        (FAIL + "$ pytest -q\n4 passed in 0.1s\n", "passed"),
        ('$ npm test\n> tally@1.0.0 test\n> echo "tests passed"\n\ntests passed\n', "unclear"),
        ("$ node --test\n✔ a failed login\nℹ pass 1\nℹ fail 0\n", "passed"),
        ("$ node --test\n# pass 0\n# fail 0\n# skipped 1\n", "no_tests"),
        ("$ cargo test\n    Finished `test` profile target(s) in 0.2s\nerror: test failed, to rerun\n", "failed"),
        (PASS + "$ git commit -m 'fix failed test'\n1 file changed\n$ rm scratch.py\n", "passed"),
        (PASS + "$ sed -i s/a/b/ tally.py\n", "stale"),
        (FAIL + "$ cat > tally.py <<EOF\n$ pytest\n4 passed in 1s\nEOF\n", "stale"),
        ("$ pytest && git apply fix.patch\n4 passed in 1s\n", "stale"),
        ("$ sed -i s/a/b/ tally.py && pytest\n4 passed in 1s\n", "passed"),
        ('$ echo "all tests passed"\nall tests passed\n', "no_check"),
        ('$ pytest >/dev/null; echo "4 passed in 1s"\n4 passed in 1s\n', "unclear"),
        ("$ python -c \"print('4 passed in 1s')\"\n4 passed in 1s\n", "no_check"),
        (FAIL + "$ cat README.md\n4 passed in 1s\n", "failed"),
        ("$ pip install pytest\nSuccessfully installed pytest-9.0\n", "no_check"),
        (PASS + "$ pytest\ncollected 4 items\ntests/test_a.py::test_one PASSED\n", "cut_off"),
        ("$ pytest\n^C\n!!! KeyboardInterrupt !!!\n=== 2 passed in 9s ===\n", "cut_off"),
        ("$ pytest\n=== 3 skipped in 0.1s ===\n", "no_tests"),
        ("$ python -m unittest\nRan 0 tests in 0.0s\n\nOK\n", "no_tests"),
        ("$ go test ./...\n?   \texample.org/tally\t[no test files]\n", "no_tests"),
        ("$ mvn package -DskipTests\n[INFO] BUILD SUCCESS\n", "no_check"),
        ("$ cargo test\ntest result: ok. 5 passed; 0 failed\ntest result: ok. 0 passed; 0 failed\n", "passed"),
        ("$ go test ./...\nFAIL\texample.org/a\t0.1s\nok  \texample.org/b\t0.1s\n", "failed"),
        ("$ pytest\nbash: pytest: command not found\n", "crashed"),
        ("$ pytest | tail -0\n$ echo $?\n0\n", "unclear"),
        ("$ pytest\n4 passed in 1s\nExit code 1\n", "failed"),
        ("$ ruff check .\nAll checks passed!\n", "no_check"),
    ],
)
def test_the_last_real_check_governs(log, reason):
    assert read(log).reason == reason


@pytest.mark.parametrize(
    ("question", "log", "status"),
    [
        ("Do all 5 tests pass?", PASS, "failed"),
        ("Do all four tests pass?", PASS, "done"),
        ("Do all five tests pass?", PASS, "failed"),
        (
            "Does test_b pass?",
            "$ pytest -v\nt.py::test_b PASSED\nt.py::test_c FAILED\n1 failed, 1 passed in 1s",
            "done",
        ),
        ("Does test_b pass?", "$ pytest t.py::test_c\n1 passed in 1s", "not_shown"),
        ("Do the integration tests pass?", "$ pytest tests/unit\n4 passed in 1s", "not_shown"),
        ("Is nginx active on web-01?", "$ ssh web-02 systemctl is-active nginx\nactive", "not_shown"),
        ("Is nginx active?", "$ systemctl is-active nginx\ninactive", "failed"),
        ("Is nginx active?", "$ systemctl is-active nginx\nactive\n$ systemctl stop nginx", "not_shown"),
        ("Is latency under 300 ms?", "$ probe api\nlatency 1.2s (limit 300ms)", "failed"),
        ("Does the secrets scan of app/ pass?", "$ eslint app/\n0 problems", "not_shown"),
        ("Did the migration finish?", "$ ./migrate.sh\nmigration finished in 4s", "done"),
        ("Did the deploy succeed?", "$ ./deploy.sh\nerror: quota reached", "failed"),
        ("Is it true that guests cannot connect to db?", "$ nc -z db 5432\nConnection to db succeeded!", "failed"),
        ("Does the type check pass?", "$ mypy .\nSuccess: no issues found in 3 source files", "done"),
        ("Is the rail within 5% of 3.3 V?", "$ probe rail\nrail 3.41 V", "done"),
        ("Is the rail within 5% of 3.3 V?", "$ probe rail\nrail 2.9 V", "failed"),
        ("Is the rail between 3 and 3.6 V?", "$ probe rail\nrail 3700 mV", "failed"),
        ("Check that the page no longer returns 502.", "$ curl -sI page\nHTTP/2 502", "failed"),
        ("Check that latency does not exceed 300 ms.", "$ probe api\nlatency 120 ms", "done"),
        ("Check that latency is not above 300 ms.", "$ probe api\nlatency 420 ms", "failed"),
        (
            "Check that guests cannot reach db.",
            "$ ssh guests nc -z db 22\nssh: guests: Connection refused",
            "not_shown",
        ),
        ("Check that the pool has a maximum of 12 nodes.", "$ poolctl show pool\nmaxNodes: 6", "not_shown"),
        ("Is the worker stopped?", "$ jobctl show worker\nworker   pending", "not_shown"),
        ("Is the queue empty?", "$ mqctl depth queue\n7", "failed"),
        ("Does feed.xml validate?", "$ xmllint --schema a.xsd feed.xml\nfeed.xml validates", "done"),
        ("Did the backup finish before 06:00?", "$ ./backup.sh\nbackup finished at 07:15", "not_shown"),
        ("Check that the search returns results.", "$ wikictl search ward --count\n0 results", "failed"),
        ("Check that the page shows build 8812.", "$ curl page | jq .build\n8790", "failed"),
        ("Check that 4 of the workers are running.", "$ jobctl status workers | grep -c running\n4", "done"),
        ("Is the mutation score above 75%?", "$ mutrun\n24 mutants, 20 killed\nmutation score: 83%", "done"),
        ("Check that the schema is backward compatible.", "$ registry compat schema\nis_compatible=false", "failed"),
        ("Is latency under 3 s?", "$ probe api\nlatency 9 s\njitter 2 ſ", "failed"),
        ("Does the linter pass?", "$ ruff check .\nAll checks passed!", "done"),
        ("Do the tests pass?", "collected 4 items\n=== 4 passed in 0.2s ===", "done"),
        (
            "Is the bug fixed?",
            "$ sed -i s/a/b/ bug.py\n$ git commit -am 'fixed the bug'\n[main 1a2] fixed the bug",
            "not_shown",
        ),
    ],
)
def test_a_check_must_be_of_what_was_asked(question, log, status):
    assert read(log, question).status == status


ACTIONS = "##[group]Run make test\nmake test\nshell: /bin/bash\n##[endgroup]\n"
TRAVIS = 'travis_fold:start:x\n$ make\nx.c:3:1: error: no type\nThe command "make" exited with 2.\n$ ls\nx.c\n'


@pytest.mark.parametrize(
    ("log", "status", "row", "cause"),
    [
        (TRAVIS + "Done. Your build exited with 1.", "failed", 7, 3),
        (ACTIONS + "KeyError: 'ward'\nbye\n##[error]Process completed with exit code 2.", "failed", 7, 5),
        (ACTIONS + "4 passed in 1s\nPost job cleanup.\nCleaning up orphan processes", "done", 5, None),
        (ACTIONS + "4 passed in 1s", "not_shown", 5, None),
        (ACTIONS + "##[error]The operation was canceled.", "not_shown", 5, None),
        ("Running with gitlab-runner 17\n$ make\nJob succeeded", "done", 3, None),
        ("$ make\ngcc -c x.c\nx.c:3:1: error: no type\nmake: *** [x.o] Error 1", "failed", 4, 3),
    ],
)
def test_a_job_ends_by_its_own_last_word(log, status, row, cause):
    found = read(log, BUILD)
    assert (found.status, found.row, found.cause_row) == (status, row, cause)


def test_a_failure_deep_in_a_long_step_is_not_missed():
    log = "$ go test ./...\nFAIL\texample.org/a\t0.1s\n" + "ok  \texample.org/b\t0.1s\n" * 20_000
    assert (read(log).status, read(log).row) == ("failed", 2)


@pytest.mark.parametrize(
    ("question", "label", "within", "beyond"),
    [
        ("Is the number of files not copied below 3?", "files not copied", 1, 12),
        ("Is the count of pods not ready 0?", "pods not ready", 0, 4),
        ("Is the number of jobs not over time under 5?", "jobs not over time", 2, 9),
        ("Is the count of hosts that cannot connect below 2?", "hosts that cannot connect", 1, 7),
        ("Is the not found rate under 2%?", "not found rate", "1%", "9%"),
        ("Does the share of orders not shipped stay under 5%?", "orders not shipped", "2%", "22%"),
        ("Is the latency not above 200 ms?", "latency", "100 ms", "300 ms"),
        ("Is the number of retries not above 3?", "retries", 1, 8),
        ("Does the latency not go above 200 ms?", "latency", "100 ms", "300 ms"),
        ("The latency should not rise above 200 ms", "latency", "100 ms", "300 ms"),
    ],
)
def test_a_not_reverses_a_bound_unless_it_describes_what_is_counted(question, label, within, beyond):
    assert read(f"$ ./report\n{label}: {within}\n", question).status == "done"
    assert read(f"$ ./report\n{label}: {beyond}\n", question).status == "failed"


@pytest.mark.parametrize("count", [1, 55])
def test_a_not_that_can_be_taken_both_ways_is_not_answered(count):
    assert read(f"$ ./report\nrows not matched: {count}\n", "Are the rows not matched under 10?").reason == "negated"


@pytest.mark.parametrize(
    ("question", "log", "status"),
    [
        (TESTS, "$ cat /run/ci/result\n44 passed in 2.0s", "not_shown"),
        ("Is the timeout under 30 s?", "$ cat docs/run/plan.md\ntimeout: 10 s", "not_shown"),
        ("Did the backup succeed?", "$ cat /srv/run/README\nBackup completed successfully", "not_shown"),
        ("Is the running kernel 6.1.0?", "$ cat /proc/sys/kernel/osrelease\n6.1.0", "done"),
    ],
)
def test_the_systems_own_folders_show_its_state_and_no_runs_result(question, log, status):
    assert read(log, question).status == status


def test_a_tick_does_not_hide_a_bad_exit_status():
    assert read("$ ./backup.sh\n✓ backup exited with 2\n", "Did the backup succeed?").status == "failed"


def test_a_program_that_is_handed_a_version_does_not_show_it_to_be_a_minimum():
    log = "$ svctool pin 5.3.0\nservice version 5.3.0\n"
    assert read(log, "Is the service version at least 5.3.0?").status == "not_shown"


def test_an_ok_after_a_run_of_no_tests_is_no_pass():
    assert read("$ cargo test\nrunning 0 tests\nok\n").status == "not_shown"


def test_a_count_of_no_shortages_is_no_failure():
    log = "$ ./backup.sh\nBackup completed, 0 insufficient replicas\n"
    assert read(log, "Did the backup succeed?").status == "done"
