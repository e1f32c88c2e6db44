"""The line that best explains a failure.

A healthy run prints errors too, caught or expected. So the cause is sought where a tool reports its own failures or,
with no such report, in the last cluster of errors before the end.
"""

import re
from collections.abc import Sequence

from receipts_core.english.negation import CANNOT
from receipts_core.logs import tuning
from receipts_core.logs.policy.runners import exit_code, summary
from receipts_core.logs.record import Record, Step
from receipts_core.logs.text import Line

# Lines that every failure prints, which say nothing of this one.
_BOILERPLATE = re.compile(
    r"npm (?:ERR!|error|WARN)|make(?:\[\d+\])?: (?:\*\*\* \[|Leaving|Entering)|\[ERROR\]\s*(?:$|->|To see|Re-run"
    r"|For more|\[Help|After|Please refer)"
    r"|error Command failed|info Visit|The command |Done\. Your|Your build has|##\[(?:end)?group|FAILURE: Build failed"
    r"|Run with --|ERROR: Job failed|Cleaning up|Uploading artifacts|Traceback \(most|\s*at \S|[\W_]*$"
    r"|.*recipe for target|ERROR: \S+ exited with|Total time: |rake aborted|\(See full trace"
    r"|\s*(?:raise|throw|except|catch) |error: (?:aborting|could not compile)|.*: InvocationError"
)
_REPORT_OPENS = re.compile(
    r"=+ (?:FAILURES|ERRORS) =+|\s*[Ff]ailures:$|\s*\d+ failing$|(?:FAIL|ERROR): \w+ \(|\s*--- FAIL|\s*● (?!Console)"
    r"|There (?:was|were) \d+ (?:failure|error)|(?:\[ERROR\] )?(?:Failed tests|Tests in error|Failures|Errors):\s"
    r"|\[ERROR\] (?:COMPILATION ERROR|(?:Failures|Errors):$)|\s*1\) (?:Failure|Error|test )|\* What went wrong"
)
# From a stated reason down to a mere hint of an error.
_REASON = re.compile(
    r"^E {2,}\S|\S:\d+(?::\d+)?:? (?:fatal )?error\b|^error(?:\[\w+\]| TS\d+):|\): error |\[ERROR\] \S+:\[\d+"
    r"|^\W*(?:[\w.]+[.:])?[A-Z]\w*(?:Error|Exception)\b(?: \[\w+\])?\)?:? \S|^fatal: |^panic: |panicked at"
    r"|^\s*Failure/Error|[Ff]atal error: |Failed asserting|[Aa]ssertion.* failed|\b[Ee]xpected\b.*(?:but|to )"
    r"|^\s*[Ee]xpected\b.*:|undefined reference to|^\s+\d+:\d+ +(?:error|✖)|^\s*\w+_test\.go:\d+: |^\[error\] \S+:\d"
)
_ERROR = re.compile(
    r"^\W*(?:[Ee]rror|ERROR|FATAL|Fatal|E)\b ?[:(\]]|\bERROR\b|^\s*(?:--- )?FAIL|^not ok|[✗✘✖❌●] "
    r"|command not found|No such file|Permission denied|^\s*\d+\) \S|^\S+\.\w+: ?\d+:(?:\d+:)? ?[A-Z]"
    r"|Segmentation fault"
)
_HINT = re.compile(
    rf"(?i)(?<![\w/.-])(?:errors?|fail(?:ed|ure|s)?|{CANNOT}|not found|not installed|missing|invalid|illegal|undefined"
    r"|unexpected|denied|refused|timed out|exceed(?:ed|s)|aborted|no \w+ found)(?![\w/-]|\.\w)"
)
_HARMLESS = re.compile(
    r"\b(?:0|no) (?:errors?|fail)|^\s*(?:✓|✔|ok |PASS)|PASSED|(?<![\w$-])warn(?:ing)?\b|deprecat", re.I
)


def cause_in(record: Record, step: Step, failure: int) -> int:
    """The row that best explains the failure reported at row `failure`. With no error in sight, the last before it."""
    first = max(step.output, failure - tuning.CAUSE_WINDOW)
    last = min(step.last, failure + tuning.SAME_SUMMARY)
    lines = [
        line
        for line in record.text.backwards(first, last)
        if not _BOILERPLATE.match(line.text) and exit_code(line.text) is None and line.text not in step.command.echoed
    ][::-1]
    candidates = [line for line in lines if not _HARMLESS.search(line.text) and not summary(line.text)]
    found = _in_report(lines, candidates) or _in_last_cluster(candidates)
    # A vague word is common in a healthy log too, so only the last is taken.
    hints = (line.row for line in reversed(candidates) if _HINT.search(line.text))
    return found or next(hints, None) or next((line.row for line in reversed(lines) if line.row <= failure), failure)


def _in_report(lines: Sequence[Line], candidates: Sequence[Line]) -> int | None:
    """The first reason under the heading with which a runner starts to list its failures."""
    heading = next((line for line in lines if _REPORT_OPENS.match(line.text)), None)
    if heading is None:
        return None
    if heading.text.startswith("* What went wrong"):
        # Gradle's own reason follows a ">". For a task that failed, a compiler or a test has given one just above.
        above = [line for line in candidates if heading.row - tuning.CAUSE_GAP <= line.row < heading.row]
        own = (line.row for line in candidates if line.row > heading.row and line.text.startswith("> "))
        return next((line.row for line in above if _REASON.search(line.text)), None) or next(own, heading.row)
    under = [line for line in candidates if line.row >= heading.row]
    # pytest prints the test's source first, however long it is.
    reach = heading.row + (tuning.CAUSE_WINDOW if heading.text.startswith("=") else tuning.CAUSE_GAP)
    reasons = (line.row for line in under if line.row < reach and _REASON.search(line.text))
    return next(reasons, None) or next((line.row for line in under if line.row > heading.row), heading.row)


def _in_last_cluster(candidates: Sequence[Line]) -> int | None:
    """The first reason in the last cluster of errors. An error that the run went on far past did not end it."""
    signs = [line for line in candidates if _REASON.search(line.text) or _ERROR.search(line.text)]
    start = len(signs) - 1
    while start > 0 and signs[start].row - signs[start - 1].row <= tuning.CAUSE_GAP:
        start -= 1
    cluster = signs[max(start, 0) :]
    return next((line.row for sign in (_REASON, _ERROR) for line in cluster if sign.search(line.text)), None)
