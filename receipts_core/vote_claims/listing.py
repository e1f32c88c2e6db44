"""A table of the roll calls behind a figure. Positions come from the run, and descriptions from the loaded record."""

import datetime as dt
from typing import NamedTuple

from receipts_core.record.database import Record
from receipts_core.record.lookup.browse import subject_of
from receipts_core.record.senate.procedure import classify
from receipts_core.vote_claims.evidence import Case
from receipts_core.vote_claims.result import Total


class RollCallRow(NamedTuple):
    id: str
    position: str
    date: dt.date | None = None
    subject: str = ""
    question: str = ""
    result: str = ""
    url: str = ""

    def cells(self) -> dict[str, str]:
        return {
            "Roll call": self.id,
            "Date": self.date.isoformat() if self.date else "",
            "Subject": self.subject,
            "Vote on": self.question,
            "Position": self.position,
            "Result": self.result,
            "Link": self.url,
        }


def rollcall_rows(total: Total, case: Case, record: Record) -> list[RollCallRow]:
    rows = {
        key: RollCallRow(key, position)
        for key, position in (case.count.counted + case.count.others if case.count else ())
    }
    # The sample and the real record number their roll calls alike.
    described = (
        record.rollcalls_by_id(total.rollcalls) if rows and record.manifest.sample == case.question.sample else []
    )
    for vote in described:
        rows[vote.id] = RollCallRow(
            vote.id,
            rows[vote.id].position,
            vote.date,
            subject_of(record, vote),
            classify(vote).words,
            vote.result_text or "",
            vote.url or "",
        )
    for text in (exhibit.text for exhibit in case.exhibits):
        for kept in text.votes:
            rows[kept.id] = RollCallRow(
                kept.id,
                kept.position or "Not in office",
                kept.date,
                text.name,
                kept.motion.words,
                kept.result or "",
                kept.url or "",
            )
    return [rows[key] for key in total.rollcalls]
