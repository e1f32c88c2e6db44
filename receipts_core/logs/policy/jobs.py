"""How a CI job as a whole came out."""

import re
from itertools import islice

from receipts_core.logs import tuning
from receipts_core.logs.policy.cause import cause_in
from receipts_core.logs.policy.outcome import Outcome
from receipts_core.logs.policy.runners import exit_code
from receipts_core.logs.record import Record
from receipts_core.logs.result import Reason

_RAN_OUT = re.compile(r"No output has been received in the last|The job exceeded the maximum (?:time limit|log length)")
_ENDINGS: dict[Reason, re.Pattern[str]] = {
    "cut_off": re.compile(
        r"Done: Job Cancelled|ERROR: Job failed: cancel|Finished: ABORTED|##\[error\]The operation was c"
    ),
    "passed": re.compile(r"Done\. Your build exited with 0\b|Job succeeded$|Finished: SUCCESS$"),
    "failed": re.compile(
        r"Done\. Your build exited with [1-9]|ERROR: Job failed|Finished: (?:FAILURE|UNSTABLE)$|##\[error\]"
        r"|The command .* failed (?:and exited with \d+ during|3 times)|" + _RAN_OUT.pattern
    ),
}
_ACTIONS_ENDED = ("Cleaning up orphan processes", "Post job cleanup.")


def job_ending(record: Record) -> Outcome | None:
    """The line on which the CI service says how the job ended. GitHub prints none for a job that passed."""
    cues = ["\n##[error]"] if record.format == "GitHub Actions" else []
    for line in islice(record.text.backwards(1, record.text.rows, cues), tuning.ENDING_LINES):
        step = record.step_at(line.row)
        for reason, pattern in _ENDINGS.items():
            if pattern.match(line.text) and step and line.row >= step.output and line.text not in step.command.echoed:
                return Outcome(reason, line.row)
    return None


def ran_to_its_end(record: Record) -> bool:
    return record.format == "GitHub Actions" and any(record.text.backwards(1, record.text.rows, _ACTIONS_ENDED))


def job_cause(record: Record, ending: int) -> int:
    """The row that explains a failed job. Travis goes on after a command fails, so it is in the first one that did."""
    exits = islice(record.text.backwards(1, ending, ["\nThe command "]), tuning.RESULT_TAIL)
    failure = min((line.row for line in exits if exit_code(line.text)), default=ending)
    if failure == ending and _RAN_OUT.match(record.text.shown(ending)):
        return ending
    step = record.step_at(failure)
    return cause_in(record, step, failure) if step else ending
