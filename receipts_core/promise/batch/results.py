"""The sheet of results. Each row stands alone, with its caveats and coverage, because rows get copied out."""

from dataclasses import dataclass

from receipts_core.promise.batch.rows import PromiseRow
from receipts_core.promise.result import PromiseResult
from receipts_core.trace.sheet import SAMPLE


@dataclass(frozen=True)
class Outcome:
    """A row, and what has come of it so far."""

    row: PromiseRow
    result: PromiseResult | None = None

    @property
    def waiting(self) -> bool:
        """It has not been checked, or a fault or a limit left it without an answer."""
        return not self.row.fault and (self.result is None or self.result.error is not None)

    @property
    def label(self) -> str:
        return self.result.label if self.result else "Cannot be checked" if self.row.fault else "Not checked"

    @property
    def sentence(self) -> str:
        return self.result.headline if self.result else f"{self.row.place}: {self.row.fault}" if self.row.fault else ""

    def cells(self) -> dict[str, str]:
        row = self.row
        asked = {"Senator": row.senator, "Promise": row.text, "Date": row.date, "Source": row.said_at}
        answer = {"Answer": self.label, "Sentence": self.sentence} | (_details(self.result) if self.result else {})
        return {"Place": row.place} | ({"Id": row.id} if row.id else {}) | asked | answer


def _details(result: PromiseResult) -> dict[str, str]:
    senator, card = result.senator, next(iter(result.evidence), None)
    return {
        "Counterargument": result.counterargument or "",
        "Bear in mind": " ".join([SAMPLE, *result.caveats] if result.sample else result.caveats),
        "Checked as": f"{senator.name} ({senator.party}, {senator.state})" if senator else "",
        "First item": card.label if card else "",
        "Its words": (card and card.quote) or "",
        "Its link": (card and card.url) or "",
        "Coverage": result.coverage,
        "State": result.state,
        "Run": result.run_id,
    }
