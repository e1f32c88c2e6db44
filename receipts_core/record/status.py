"""What is loaded, and whether it has fallen behind."""

from datetime import date

from receipts_core.dates import in_words
from receipts_core.frozen import Frozen
from receipts_core.record import tuning
from receipts_core.record.congresses import congresses_in_words
from receipts_core.record.database import Record


class Status(Frozen):
    name: str
    sample: bool
    senators: int
    rollcalls: int
    measures: int
    congresses: tuple[int, ...]
    votes_from: date
    votes_through: date
    measures_through: date | None
    indexed: bool
    stale: bool
    gaps: tuple[str, ...]
    attribution: tuple[str, ...]

    @property
    def contents(self) -> str:
        return (
            f"{self.rollcalls:,} roll calls, {self.measures:,} measures and {self.senators:,} senators of the "
            f"{congresses_in_words(self.congresses)}, with votes from {in_words(self.votes_from)} "
            f"through {in_words(self.votes_through)}."
        )

    @property
    def search(self) -> str:
        return "Search is by keyword and by meaning." if self.indexed else "Search is by keyword only."

    @property
    def warnings(self) -> list[str]:
        sample = "This is the sample record: its senators, bills and votes are invented."
        stale = f"The record may be out of date: no check can see a vote after {in_words(self.votes_through)}."
        return [sample] * self.sample + [stale] * self.stale + list(self.gaps)


def status_of(record: Record, today: date) -> Status:
    first, last = record.congress_dates()
    return Status(
        **record.manifest.model_dump(
            include={"name", "sample", "congresses", "measures_through", "gaps", "attribution"}
        ),
        **record.counts._asdict(),
        votes_from=first,
        votes_through=last,
        indexed=record.meaning is not None,
        stale=not record.manifest.sample and (today - last).days > tuning.STALE_AFTER_DAYS,
    )
