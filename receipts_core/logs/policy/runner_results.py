"""What a test runner's or a build tool's own summary shows."""

import re
from collections.abc import Sequence
from itertools import islice

from receipts_core.logs import tuning
from receipts_core.logs.policy import runners, words
from receipts_core.logs.policy.check import Check
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.reports import check_test_count
from receipts_core.logs.policy.terms import kinds_in
from receipts_core.logs.text import Line

SummaryLine = tuple[Line, runners.Summary]

_RUN_STARTS = re.compile(
    r"(?i)=+ test (?:session|process) starts|collected \d+ item|running \d+ tests?\b|=== RUN|\s*PASS +\S+\.[jt]sx?"
    r"|(?:\[INFO\] )?Running [\w.]+Tests?$"
)
_ABORTED = re.compile(
    r"[!=\s]*(?:Keyboard)?Interrupt|!{3,} .*(?:Interrupt|Exit|stopping)|\^C|Timed out |Bail out!|==\d+==ERROR"
    r"|Aborting |\W*(?:ERROR\W+)?Crashed |Incomplete: "
    r"|.*(?:(?i:\b(?:run|session|execution) (?:was |has been )?(?:aborted|cancell?ed|interrupted))|process crashed"
    r"|\bnode down\b|[Uu]nhandled [Ee]rrors? ⎯|\d+ (?:did not run|interrupted)$|error was not a part of any test)"
)
_ANNOUNCES_RERUN = re.compile(r"(?i)\b(?:re-?running|retrying)\b.*\b(?:fail|flaky)")


def lists_tests(check: Check) -> bool:
    """Whether the output goes through tests one by one, which shows nothing until the runner has summed them up."""
    if check.question.key_terms and "tests" not in check.question.kinds:
        return False
    lines = [line.text for line in check.output]
    # TAP has no summary, only a plan of how many tests will follow.
    plan = next((int(line[3:]) for line in lines if re.fullmatch(r"1\.\.\d{1,9}", line)), 0)
    is_short_of_plan = plan > sum(line.startswith(("ok ", "not ok ")) for line in lines)
    return is_short_of_plan or any(_RUN_STARTS.match(x) or re.search(r" \.\.\. ok|\.py::\w", x) for x in lines)


def runner_result(check: Check) -> Outcome | None:
    """The outcome by a runner's summary. None if there is none, or the question also asks for another value."""
    if not (last := _last(check)):
        return None
    if own := _named_environment(check):
        return own
    asks_for_tests = "tests" in check.question.kinds
    last = (asks_for_tests and _last(check, kind="tests")) or last
    if last[1].outcome == "no_tests":
        last = _last(check, outcome="passed", kind="tests") or last
    failed = last if last[1].outcome == "failed" else _last(check, runners.FAILURE_CUES, "failed")
    if failed and (rerun := _passed_on_rerun(check, failed, last)):
        last = rerun
    elif failed and (outcome := _outcome_of_failure(check, failed[0], last[0])):
        return outcome
    line, summary = last
    if asks_for_tests and kinds_in(line.text.partition(":")[0]) & {"lint", "types"}:
        return Outcome("no_tests", line.row)  # A tox environment that only lints.
    if summary.outcome == "no_tests":
        crash = check.crash(after=line.row - tuning.CRASH_ABOVE)
        return Outcome("crashed", crash.row) if crash else Outcome("no_tests", line.row)
    if asks_for_tests and summary.kind != "tests" and not _build_ran_tests(check):
        return check.bad_ending(after=line.row) or Outcome("no_tests", line.row)
    if spoiled := check.bad_ending(after=line.row) or _incomplete_run(check, line):
        return spoiled
    is_partial = "deselected" in line.text and re.search(r"\b(?:all|every|whole|full|entire)\b", check.question.text)
    return Outcome("narrower", line.row) if is_partial else check_test_count(check.question, summary.passed, line.row)


def _named_environment(check: Check) -> Outcome | None:
    """tox gives each environment its own result, and one that is asked about by name stands alone."""
    for line in reversed(check.tail):
        name = re.match(r"\s*([\w.-]+): (?:OK|FAIL)", line.text)
        if name and name[1] in check.question.text.split() and (own := runners.summary(line.text)):
            return Outcome(own.outcome, line.row)
    return None


def _last(check: Check, cues: Sequence[str] = runners.CUES, outcome: str = "", kind: str = "") -> SummaryLine | None:
    return next(((x, s) for x, s in check.summaries(cues) if outcome in ("", s.outcome) and kind in ("", s.kind)), None)


def _passed_on_rerun(check: Check, failed: SummaryLine, last: SummaryLine) -> SummaryLine | None:
    """The summary that stands, if the runner says that every test that failed then passed."""
    if last[1].outcome == "passed" and last[0].row > failed[0].row:
        announced = any(failed[0].row < x.row < last[0].row and _ANNOUNCES_RERUN.search(x.text) for x in check.tail)
        all_passed = announced and (last[1].passed or 0) >= failed[1].failed > 0
        # Maven prints a failed attempt for the class alone, and then counts it among the total's "Flakes".
        failures = (line for line, summary in check.summaries() if summary.outcome == "failed")
        flaky = "Flakes: " in last[0].text and all("Time elapsed" in line.text for line in failures)
        return last if all_passed or flaky else None
    # Gradle counts each failed attempt, but lists every attempt by name and then lets the build pass.
    attempts = [(m[1], m[2]) for x in check.tail if (m := re.fullmatch(r"(\S+ > .+) (FAILED|PASSED)", x.text))]
    all_listed = sum(result == "FAILED" for _, result in attempts) == failed[1].failed
    build = _last(check, kind="build") if all_listed and set(dict(attempts).values()) == {"PASSED"} else None
    return build if build and build[1].outcome == "passed" else None


def _outcome_of_failure(check: Check, failure: Line, last: Line) -> Outcome | None:
    """One command may run several suites, so a later pass does not undo a failure unless the exit status says so."""
    is_own_run = last.row - failure.row > tuning.SAME_SUMMARY or re.search(r" in [\d.]+ ?s", failure.text)
    if is_own_run and last.row > failure.row and (check.exited_with_zero or not check.command.text):
        return None if check.exited_with_zero else Outcome("unclear", last.row)
    return Outcome("failed", failure.row)


def _incomplete_run(check: Check, summary: Line) -> Outcome | None:
    """The outcome if a passing summary does not cover a whole run, as when a stopped run sums up what it got to."""
    if check.exited_with_zero:
        return None
    if stopped := next((line for line in reversed(check.output) if _ABORTED.match(line.text)), None):
        return Outcome("cut_off", stopped.row)
    for line in (line for line in check.output if line.row > summary.row and not runners.summary(line.text)):
        if words.mentions_errors(line.text):
            return Outcome("unclear", line.row)
        # A run of no tests, such as Cargo's of the documentation, leaves nothing unfinished.
        if _RUN_STARTS.match(line.text) and not line.text.startswith("running 0 "):
            return Outcome("cut_off", line.row)
    start = next(check.record.text.backwards(check.step.output, summary.row, ["collected "]), None)
    collected = re.search(r"collected (\d{1,12}) item", start.text) if start and " in " in summary.text else None
    is_short = runners.counts_fall_short(summary.text, int(collected[1]) if collected else 0)
    return Outcome("cut_off", summary.row) if is_short else None


def _build_ran_tests(check: Check) -> bool:
    """Gradle prints no count when tests pass, only the name of the task."""
    if tasks := list(islice(check.record.backwards(check.step, [":test"]), tuning.RESULT_TAIL)):
        return any(re.search(r":test\w*$", task.text) for task in tasks)
    return bool(re.match(r"(?!.*-x ).*gradlew?\b.* (?:\S*:)?(?:test|check)\b", check.command.text, re.S))
