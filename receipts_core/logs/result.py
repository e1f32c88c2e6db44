"""What a reader proposes about a log, and the final answer once the rules have checked it."""

from typing import Literal

from receipts_core.frozen import Frozen
from receipts_core.trace.result import Result

Status = Literal["done", "failed", "not_shown"]
Reason = Literal[
    "passed",
    "value_met",
    "failed",
    "crashed",
    "value_missed",
    "no_check",
    "no_tests",
    "no_value",
    "cut_off",
    "stale",
    "narrower",
    "unclear",
    "negated",
    "inverted",
    "not_run",
    "filtered",
    "dry_run",
    "unknown_format",
    "mixed_encoding",
    "read",
    "no_such_line",
    "wrong_step",
    "not_evidence",
    "line_reports_failure",
    "line_reports_success",
    "overruled",
]

LABELS: dict[Status, str] = {"done": "Done", "failed": "Failed", "not_shown": "Not shown"}
SENTENCES: dict[Reason, str] = {
    "passed": "The log's last check of this passed.",
    "value_met": "The log's last check shows what you asked about.",
    "failed": "The log's last check of this failed.",
    "crashed": "The log's last check of this crashed.",
    "value_missed": "The log's last check shows something other than what you asked about.",
    "no_check": "Nothing in this log checks the thing that you asked about.",
    "no_tests": "The last check ran no tests, or looked at nothing, so it shows nothing.",
    "no_value": "The last check does not print the value that you asked about.",
    "cut_off": "The check was stopped, or the log ends before its result.",
    "stale": "Something was changed after the last check, and the check was not run again.",
    "narrower": "The last check covered only part of what you asked about, such as some of the tests.",
    "unclear": "The log mentions this, but gives no clear result.",
    "negated": "You asked that something not be so, and no check shows a refusal or a count of none.",
    "inverted": "You asked whether something failed. Ask what should be so, such as “Do the tests pass?”",
    "not_run": "The report lists a test that was meant to run and never did.",
    "filtered": "The check's output was filtered or cut short, so a failure could be missing from it.",
    "dry_run": "The log shows only a plan or a dry run, which changes nothing.",
    "unknown_format": "Receipts does not know the format of this transcript or report, so nothing in it counts as "
    "evidence. Give it the output of the check itself.",
    "mixed_encoding": "The log changes encoding midway, as when two programs write to one file, so part of it may be "
    "misread. Save each run to a file of its own.",
    "read": "No line of the log settles the question.",
    "no_such_line": "The line given as evidence is not in the log, and with no line there is no answer.",
    "wrong_step": "The line given as evidence is not in the step that was named.",
    "not_evidence": "The line given as evidence is a command or somebody's own words, not the result of a check.",
    "line_reports_failure": "The proposed answer was done, but the line given for it reports a failure.",
    "line_reports_success": "The proposed answer was failed, but the line given for it reports a success.",
    "overruled": "The line given as evidence is not the last word: that check, or a later one, shows otherwise.",
}


class Proposal(Frozen):
    status: Status
    reason: Reason
    step: int | None = None
    row: int | None = None
    cause_row: int | None = None
    quote: str | None = None
    """The line as a model or a person gave it. The policy points at its line and copies nothing."""
    by: Literal["policy", "model", "person"] = "policy"


class Claim(Frozen):
    """What somebody in the record said of the work. It is shown, and never decides."""

    text: str
    line: int
    says: Literal["done", "failed"]


class LogResult(Result):
    status: Status | None = None
    """None where the run ended without an answer."""
    reason: Reason | None = None
    line: int | None = None
    """The deciding line's number in the file, counted from 1. Only done and failed have one."""
    quote: str | None = None
    step: int | None = None
    command: str | None = None
    cause_line: int | None = None
    cause: str | None = None
    row: int | None = None
    """The row on screen. It differs from `line` in JSON and XML, and an answer of not shown may have one too."""
    cause_row: int | None = None
    fingerprint: str = ""
    format: str = ""
    coverage: str = ""
    claims: tuple[Claim, ...] = ()
    disagreement: str | None = None

    @property
    def outcome(self) -> str:
        return LABELS[self.status] if self.status else "Limit reached" if self.state == "rate_limited" else "Error"

    @property
    def awaits_review(self) -> bool:
        return self.disagreement is not None
