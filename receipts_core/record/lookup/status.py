"""What is loaded, and whether it has fallen behind."""

from datetime import date
from typing import Literal, NamedTuple

from receipts_core.frozen import Frozen
from receipts_core.providers.local_models.hub import megabytes
from receipts_core.record import tuning
from receipts_core.record.database import Record
from receipts_core.record.senate.congresses import congresses_in_words
from receipts_core.text.dates import in_words

RECORD_SIZE = 50_000_000
"""Roughly what two Congresses take on disk."""


class Download(Frozen):
    state: Literal["ready", "missing", "damaged", "not_indexed"]
    size: int
    left: int
    """The bytes that are still to be fetched."""

    @property
    def ready(self) -> bool:
        return self.state == "ready"

    @property
    def in_words(self) -> str:
        size = megabytes(self.size)
        if self.state == "missing" and self.left < self.size:
            return f"Partly downloaded ({megabytes(self.left)} of {size} to go)."
        return {
            "ready": f"Installed ({size}).",
            "missing": f"Not downloaded ({size}).",
            "damaged": f"Damaged; get it again ({size}).",
            "not_indexed": "Installed, but this record is not indexed yet.",
        }[self.state]


class Downloads(Frozen):
    """The two models that run on this machine."""

    search: Download
    reader: Download


class SetupPart(NamedTuple):
    """One of the three downloads of a first run: the record, the search model or the reading model."""

    name: str
    ready: bool
    words: str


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
    models: Downloads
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
    def parts(self) -> tuple[SetupPart, SetupPart, SetupPart]:
        search, reader = self.models.search, self.models.reader
        reading = f"Promises are read {'for their meaning' if reader.ready else 'by their words alone'}."
        record = f"Not downloaded (about {megabytes(RECORD_SIZE)})." if self.sample else "Installed."
        return (
            SetupPart("Senate record", not self.sample, record),
            SetupPart("Search model", search.ready, f"{search.in_words} {self.search}"),
            SetupPart("Reading model", reader.ready, reader.in_words + f" {reading}" * (reader.state != "damaged")),
        )

    @property
    def warnings(self) -> list[str]:
        sample = "This is the sample record: its senators, bills and votes are invented."
        stale = f"The record may be out of date: no check can see a vote after {in_words(self.votes_through)}."
        return [sample] * self.sample + [stale] * self.stale + list(self.gaps)


def status_of(record: Record, models: Downloads, today: date) -> Status:
    first, last = record.congress_dates()
    return Status(
        **record.manifest.model_dump(
            include={"name", "sample", "congresses", "measures_through", "gaps", "attribution"}
        ),
        **record.counts._asdict(),
        votes_from=first,
        votes_through=last,
        indexed=record.meaning is not None,
        models=models,
        stale=not record.manifest.sample and (today - last).days > tuning.STALE_AFTER_DAYS,
    )
