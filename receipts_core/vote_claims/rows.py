"""Claims that are checked many at a time, from a script or a sheet, and what has come of each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from receipts_core.text.phrases import counted
from receipts_core.trace.log_sheet import SAMPLE
from receipts_core.vote_claims import wording
from receipts_core.vote_claims.result import VoteClaimResult


@dataclass(frozen=True)
class ClaimRow:
    place: str
    """Where it came from, such as "Row 4" or "Claim 2"."""
    text: str
    senator: str = ""
    """Empty if the text itself names the senator."""
    date: str = ""
    speaker: str = ""
    said_at: str = ""
    id: str = ""
    question: str = ""
    """What must be asked before it can be checked: "Who is “he”?"."""
    candidates: tuple[str, ...] = ()
    fault: str | None = None


@dataclass(frozen=True)
class Outcome:
    row: ClaimRow
    result: VoteClaimResult | None = None

    @property
    def waiting(self) -> bool:
        """Whether the row is still to be checked, or to be tried again after a failure."""
        return not (self.row.fault or self.row.question) and (self.result is None or self.result.error is not None)

    @property
    def senator(self) -> str:
        return self.result.senator.name if self.result and self.result.senator else self.row.senator

    @property
    def label(self) -> str:
        return self.result.outcome if self.result else "Say who" if self.row.question else "Not checked"

    @property
    def sentence(self) -> str:
        return self.result.headline if self.result else self.row.fault or self.row.question

    def cells(self) -> dict[str, str]:
        """The row of a results sheet. It repeats its context and coverage, since it may be copied out alone."""
        row, result = self.row, self.result
        cells = {"Place": row.place} | ({"Id": row.id} if row.id else {})
        cells |= {"Claim": row.text, "Senator": self.senator, "Date": row.date, "Speaker": row.speaker}
        cells |= {"Source": row.said_at, "Finding": self.label, "What the record shows": self.sentence}
        if result is None:
            return cells
        marks = [SAMPLE] * result.sample + [wording.UNREVIEWED] * result.awaits_review
        return cells | {
            "Context": " ".join([*marks, *result.context]),
            "Understood as": wording.understood(result.understood),
            "Counted": "" if result.counted is None else str(result.counted),
            "Roll calls": " ".join(vote.id for vote in result.rollcalls),
            "Coverage": result.coverage,
            "Run": result.run_id,
        }


def summary(outcomes: Sequence[Outcome]) -> str:
    """A count of the findings, such as "5 claims: 2 accurate, 3 inaccurate"."""
    findings = Counter(outcome.label.lower() for outcome in outcomes if outcome.result)
    listed = ", ".join(f"{count} {label}" for label, count in sorted(findings.items()))
    return ": ".join(filter(None, (counted(len(outcomes), "claim"), listed)))
