"""Invented test reports in each XML dialect."""

import pytest

from receipts_core.logs.formats.detection import read_record
from receipts_core.logs.policy.answer import read_offline
from receipts_core.logs.self_test import self_test

TESTS = "Do the tests pass?"


def trx(second="Passed", run="Completed", counters='failed="0"', info=""):
    results = (
        f'<UnitTestResult testName="Pours" outcome="Passed"/><UnitTestResult testName="Boils" outcome="{second}"/>'
    )
    summary = f'<ResultSummary outcome="{run}"><Counters total="2" {counters}/>{info}</ResultSummary>' if run else ""
    return f"<TestRun><Results>{results}</Results>{summary}</TestRun>"


def nunit(second='result="Passed"', suite='result="Passed"'):
    cases = f'<test-case name="Pours" result="Passed"/><test-case name="Boils" {second}/>'
    return f'<test-run\n failed="0"><test-suite {suite}>{cases}</test-suite></test-run>'


def nunit2(second):
    return f'<test-results><test-case name="Pours" result="Success"/><test-case name="Boils" {second}/></test-results>'


def xunit(second="Pass", errors=""):
    tests = f'<collection><test name="Pours" result="Pass"/><test name="Boils" result="{second}"/></collection>'
    return f'<assemblies><assembly failed="0"><errors>{errors}</errors>{tests}</assembly></assemblies>'


def junit(status="run", inside="", totals=""):
    cases = f'<testcase name="Pours"/><testcase name="Boils" status="{status}">{inside}</testcase>'
    return f'<testsuite tests="2"{totals}>{cases}</testsuite>'


@pytest.mark.parametrize(
    ("report", "reason"),
    [
        (trx(), "passed"),
        (trx("NotExecuted"), "passed"),
        (trx("Failed"), "failed"),
        (trx("Timeout"), "failed"),
        (trx("Aborted"), "not_run"),
        (trx(run="Aborted"), "cut_off"),
        (trx(run=""), "cut_off"),
        (trx(counters='passedButRunAborted="1"'), "cut_off"),
        (trx(info='<RunInfos><RunInfo outcome="Error"/></RunInfos>'), "failed"),
        (nunit(), "passed"),
        (nunit('result="Skipped" label="Ignored"'), "passed"),
        (nunit('result="Failed" label="Error"'), "failed"),
        (nunit('result="Failed" label="Cancelled"'), "not_run"),
        (nunit(suite='result="Failed" site="TearDown"'), "failed"),
        (nunit2('result="Ignored" executed="False"'), "passed"),
        (nunit2('executed="True" success="False"'), "failed"),
        (nunit2('result="NotRunnable"'), "failed"),
        (xunit(), "passed"),
        (xunit("Skip"), "passed"),
        (xunit("Fail"), "failed"),
        (xunit(errors='<error type="fixture-cleanup"/>'), "failed"),
        (junit("notrun", '<skipped message="Unable to find executable"/>'), "not_run"),
        (junit("notrun", '<skipped message="SKIP_RETURN_CODE=77"/>'), "passed"),
        (junit("disabled"), "passed"),
        (junit("fail"), "failed"),
        (junit(inside='<flakyFailure message="late"/>'), "passed"),
        (junit(inside="<failure/><rerunFailure/>"), "failed"),
        (junit(totals='\n errors="1"'), "failed"),
    ],
)
def test_a_report_is_done_only_if_every_test_and_total_is_clean(report, reason):
    record = read_record(report.encode(), "r.xml")
    assert read_offline(record, TESTS).proposal.reason == reason
    if reason == "passed":
        assert all(fault.moved for fault in self_test(record, TESTS))


@pytest.mark.parametrize("report", [trx("Failed"), nunit('result="Failed"'), xunit("Fail"), junit("fail")])
@pytest.mark.parametrize(("name", "status"), [("Pours", "done"), ("Boils", "failed"), ("Whistles", "not_shown")])
def test_a_named_test_stands_alone(report, name, status):
    assert read_offline(read_record(report.encode(), "r.xml"), f"Does {name} pass?").proposal.status == status


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("Do all 500 tests pass?", "value_missed"),
        ("Do at least 1 tests pass?", "passed"),
        ("Do the tests pass in under 5 seconds?", "no_value"),
        ("Does the linter pass?", "no_check"),
        ("Is the server running?", "no_check"),
    ],
)
def test_a_report_answers_only_for_its_tests_and_their_number(question, reason):
    assert read_offline(read_record(trx().encode(), "r.xml"), question).proposal.reason == reason
