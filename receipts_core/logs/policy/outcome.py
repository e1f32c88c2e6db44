"""What one step shows about a question, and by which line."""

from dataclasses import dataclass

from receipts_core.logs.result import Reason, Status

_STATUS: dict[Reason, Status] = {
    "passed": "done",
    "value_met": "done",
    "failed": "failed",
    "crashed": "failed",
    "value_missed": "failed",
}


@dataclass(frozen=True)
class Outcome:
    reason: Reason
    row: int | None = None

    @property
    def status(self) -> Status:
        return _STATUS.get(self.reason, "not_shown")
