"""Parses the summary lines of test runners and build tools, and the lines that say how a command ended."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

RunResult = Literal["passed", "failed", "no_tests"]

FAILURE_CUES = (
    *("FAIL", " fail", "Fail", " error", "Errors: ", " exception", " cancelled"),
    *("\nnot ok", ": ***", "ERR!", "npm error"),
)
CUES = (
    *FAILURE_CUES,
    *(" pass", " successes", "Passed", " skipped", " xpassed", " xfailed", " deselected", " warning"),
    *("\nOK", "\nok ", ": OK", "Tests:", "o tests", "O TESTS", "no test files"),
    *("SUCCESS", "uccessfully", "ucceeded", "Finished ", "built in"),
)
"""Plain strings, quick to search for, of which every summary line holds at least one."""

_BAD = r"failed|fails?(?= locally| remotely)|failing|failures?|errors?|errored|exceptions?|broken"
_GOOD = r"passed|passing|pass(?:es)?|successes|xfailed|xpassed|flaky|succeeded"
_RAN = r"tests?(?: run| completed)?|examples?|runs?|specs?|scenarios?"
_SKIPPED = r"skipped|pending|ignored|skips|deselected|todo"
_COUNT = re.compile(rf"\b(\d{{1,12}}) (?:tests? )?({_BAD}|{_GOOD}|{_RAN}|{_SKIPPED})\b", re.I)
_LABELLED = re.compile(rf"\b({_BAD}|{_GOOD}|{_RAN}|{_SKIPPED}): +(\d{{1,12}})\b", re.I)
_WITH_COUNTS = re.compile(
    "|".join(
        (
            # pytest
            rf"[=\s]*(?:tests finished: )?\d+ (?:{_BAD}|{_GOOD}|{_SKIPPED}|warnings?)\b.* in [\d.]+ ?(?:s|seconds)\b",
            # SymPy
            r"[=\s]*tests finished: \d",
            # Playwright, Mocha
            r"\s*\d+ (?:tests? )?(?:passed|failed|passing|failing|flaky|skipped)(?:, \d+ \w+)*(?: \(.*\))?\.?$",
            # Jest, Vitest
            rf"\s*(?:Tests?|Test Suites|Test Files):? +\d+ (?:{_BAD}|{_GOOD}|{_SKIPPED}|total)",
            # Vitest's unhandled errors
            r"\s*Errors +\d+ errors?$",
            # Robot Framework, Behave, Cucumber, Busted, Bazel
            r"\d+ (?:tests?, \d+|scenarios?(?: \(\d+)?) (?:passed|failed)|\d+ successes / ",
            r"Executed \d+ out of \d+ tests?: ",
            # Nextest
            r"\s*Summary \[.*\] \d+(?:/\d+)? tests? run: ",
            # XCTest
            r"\s*Executed \d+ tests?, with ",
            # Cargo
            r"test result: ",
            # Maven, Ant
            r"(?:\[\w+\] |\s*\[junit\] )?Tests run: \d+, Failures",
            # Gradle
            r"\s*\d+ tests? completed, \d+ failed",
            # RSpec, Minitest, ExUnit
            r"\s*(?:\d+ doctests?, )?\d+ (?:examples?|runs|tests?|specs?), .*\d+ failures?",
            # PHPUnit
            r"Tests: \d+, Assertions: ",
            # .NET
            r"\s*(?:Passed|Failed)! +- Failed:",
        )
    )
)
_CTEST = re.compile(r"\d+% tests passed, (\d{1,12}) tests failed out of (\d{1,12})")
_Kind = Literal["tests", "build"]
_WITHOUT_COUNTS: dict[tuple[_Kind, RunResult], re.Pattern[str]] = {
    ("tests", "no_tests"): re.compile(
        r"[=\s]*no tests ran|(?:\[\w+\] |Error: )?No tests? (?:files )?(?:found|to run|executed|were found)"
        r"|NO TESTS RAN|(?:ok|\?) .*\[no test(?:s to run| files)\]|\[INFO\] Tests are skipped|[#ℹ] pass +0"
    ),
    ("tests", "failed"): re.compile(
        r"FAILED \((?:failures|errors|unexpected|SKIP)|FAIL(?:\s+\S+\s+(?:[\d.]+s|\[.*\]))?$"
        r"|\s*[\w.-]+: FAIL code|ERROR: +[\w.-]+: commands failed|[#ℹ] (?:fail|cancelled) +[1-9]"
        r"|error: test failed"
    ),
    ("tests", "passed"): re.compile(
        r"OK(?: \((?:skipped|expected|SKIP|[1-9]\d* tests?).*\))?$|ok +\t?\S+\s+(?:[\d.]+s|\(cached\))"
        r"|\s*[\w.-]+: (?:OK \([\d.]+.* seconds\)|commands succeeded)|[#ℹ] pass +[1-9]"
    ),
    ("build", "failed"): re.compile(
        r"(?:\[\w+\] |\*\* )?BUILD FAIL|g?make(?:\[\d+\])?: \*\*\* (?!.*\(ignored\))|npm (?:ERR!|error) "
        r"|error: could not compile|Build FAILED|Failed to compile|ERROR: failed to (?:solve|build)"
        r"|webpack .*compiled with \d+ error|ninja: build stopped"
    ),
    ("build", "passed"): re.compile(
        r"(?:\[\w+\] |\*\* )?BUILD SUCCE|\s*Finished .*target\(s\) in|Build succeeded|Successfully built"
        r"|\W*Compiled successfully|webpack .*compiled successfully|\W*built in \d"
    ),
}
_EXIT = re.compile(
    r"The command .* exited with (\d{1,3})\b|##\[error\]Process completed with exit code (\d{1,3})\b"
    r"|<returncode>(-?\d{1,3})</returncode>|ERROR: Job failed: exit (?:code|status) (\d{1,3})\b"
    r"|\W{0,2}(?:(?:process|command) )?(?:(?:exited|finished|failed|completed) with )?"
    r"(?:exit(?:ed)?(?:[ _]?(?:code|status))?|return ?code|rc|code"
    r"|status)(?<!^status)(?<!^code)\W{1,3}?(-?\d{1,3})\W{0,2}$",
    re.I,
)


class Summary(NamedTuple):
    kind: _Kind
    outcome: RunResult
    passed: int | None = None
    failed: int = 0


def summary(line: str) -> Summary | None:
    if ctest := _CTEST.match(line):
        passed = int(ctest[2]) - int(ctest[1])
        return Summary("tests", "failed" if int(ctest[1]) else "passed" if passed else "no_tests", passed)
    if _WITH_COUNTS.match(line):
        pairs = [(word, count) for count, word in _COUNT.findall(line)]
        labelled = _LABELLED.findall(line)
        return _tally(labelled if len(labelled) > 1 else pairs)
    return next((Summary(*meaning) for meaning, pattern in _WITHOUT_COUNTS.items() if pattern.match(line)), None)


def _tally(counts: list[tuple[str, str]]) -> Summary:
    def total(words: str) -> int:
        return sum(int(count) for word, count in counts if re.fullmatch(words, word, re.I))

    passed = total(_GOOD) or max(total(_RAN) - total(_SKIPPED) - total(_BAD), 0)
    return Summary("tests", "failed" if total(_BAD) else "passed" if passed else "no_tests", passed, total(_BAD))


def with_unittest_count(result: Summary, lines: Sequence[str]) -> Summary | None:
    """unittest's result line, which is the first of these, with the count from "Ran 3 tests". None for a bare OK."""
    if not (ran := next((found for line in lines if (found := re.match(r"Ran (\d{1,12}) tests? in ", line))), None)):
        if lines[0].startswith("OK (skipped"):
            return Summary("tests", "no_tests", 0)  # With no count, every test may have been skipped.
        return None if lines[0] == "OK" else result
    skipped = re.search(r"skipped=(\d{1,12})", lines[0])
    passed = int(ran[1]) - int(skipped[1] if skipped else 0)
    return Summary("tests", result.outcome if passed or result.outcome == "failed" else "no_tests", passed)


def counts_fall_short(line: str, announced: int) -> bool:
    """Whether a summary accounts for fewer tests than were announced, or than the total that it gives itself."""
    total = re.search(r"\((\d{1,12})\)$|(\d{1,12}) total$", line)
    counts = [int(count) for count, _ in _COUNT.findall(line)]
    return bool(counts) and sum(counts) < (int(total[1] or total[2]) if total else announced)


def exit_code(line: str) -> int | None:
    found = _EXIT.match(line.strip())
    return int(found[found.lastindex or 0]) if found else None
