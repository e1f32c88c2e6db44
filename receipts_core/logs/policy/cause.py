"""The line that best explains a failure."""

import re

from receipts_core.logs import tuning
from receipts_core.logs.policy.runners import exit_code, summary
from receipts_core.logs.record import Record, Step

# Lines that every failure prints, which say nothing of this one.
_BOILERPLATE = re.compile(
    r"npm (?:ERR!|error|WARN)|make(?:\[\d+\])?: (?:\*\*\* \[|Leaving|Entering)|\[ERROR\]\s*(?:$|->|To see|Re-run"
    r"|For more|\[Help|After)"
    r"|error Command failed|info Visit|The command |Done\. Your|Your build has|##\[(?:end)?group|FAILURE: Build failed"
    r"|Run with --|ERROR: Job failed|Cleaning up|Uploading artifacts|Traceback \(most|\s*at \S|[\W_]*$"
    r"|.*recipe for target"
    r"|\s*(?:raise|throw|except|catch) |error: (?:aborting|could not compile)|.*: InvocationError"
)
# From a stated reason down to a mere hint of trouble.
_SIGNS = (
    re.compile(
        r"^E {2,}\S|\S:\d+(?::\d+)?:? (?:fatal )?error\b|^error(?:\[\w+\]| TS\d+):|\): error |\[ERROR\] \S+:\[\d+"
        r"|^\W*(?:[\w.]+\.)?[A-Z]\w*(?:Error|Exception)\b(?: \[\w+\])?\)?:? \S|^fatal: |^panic: |panicked at"
        r"|^\s*Failure/Error"
        r"|Failed asserting|[Aa]ssertion.* failed|^\s*[Ee]xpected\b.*(?::|but|to )|undefined reference to"
        r"|^\s+\d+:\d+ +(?:error|✖)"
        r"|^\s*\w+_test\.go:\d+: "
    ),
    re.compile(
        r"^\W*(?:[Ee]rror|ERROR|FATAL|Fatal|E)\b ?[:(\]]|\bERROR\b|^\s*(?:--- )?FAIL|^not ok|[✗✘✖❌●] "
        r"|command not found|No such file|Permission denied|^\s*\d+\) \S"
    ),
    re.compile(
        r"(?<![\w/.-])(?:errors?|fail(?:ed|ure|s)?|cannot|can't|could not|couldn't|unable to|not found"
        r"|not installed|missing"
        r"|invalid|undefined|unexpected|denied|refused|timed out|exceed(?:ed|s)|aborted|no \w+ found)(?![\w/-]|\.\w)",
        re.I,
    ),
)
_HARMLESS = re.compile(r"\b(?:0|no) (?:errors?|fail)|^\s*(?:✓|✔|ok |PASS)|PASSED|\bwarn(?:ing)?\b|deprecat", re.I)


def cause_in(record: Record, step: Step, failure: int) -> int:
    """The first of the plainest signs in the failing step; with none, the last thing that the step said."""
    first = max(step.output, failure - tuning.CAUSE_WINDOW)
    last = min(step.last, failure + tuning.SAME_SUMMARY)
    lines = [
        line
        for line in record.text.backwards(first, last)
        if not _BOILERPLATE.match(line.text) and exit_code(line.text) is None and line.text not in step.command.said
    ][::-1]
    telling = [line for line in lines if not _HARMLESS.search(line.text) and not summary(line.text)]
    for sign in _SIGNS:
        if found := [line.row for line in telling if sign.search(line.text)]:
            # A vague word is common in a healthy log too, so only the last is taken.
            return found[-1] if sign is _SIGNS[-1] else found[0]
    return next((line.row for line in reversed(lines) if line.row <= failure), failure)
