"""Writing and reading a tracker as a .receipt file, with every check and revision. The file is untrusted input."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import Field

from receipts_core.errors import InputError
from receipts_core.frozen import Frozen
from receipts_core.progress import Progress, silent
from receipts_core.promise.review.audit import result_of
from receipts_core.promise.tracker.new_acts import new_acts
from receipts_core.review.desk import UNUSABLE
from receipts_core.review.receipt import FamilyIds, open_archive, write_archive
from receipts_core.store.tracker_merge import ReceivedRow
from receipts_core.store.tracker_rows import Id, News, RowVersion, TrackerRow
from receipts_core.store.trackers import LONGEST_DESCRIPTION, LONGEST_NAME, Tracker
from receipts_core.trace.chain import Trace

MOST_ROWS = 20_000


class ManifestRow(Frozen):
    row: TrackerRow
    version: RowVersion | None = None
    runs: FamilyIds | None = None


class _Tracker(Frozen):
    id: Id
    name: str = Field(min_length=1, max_length=LONGEST_NAME)
    description: str = Field(default="", max_length=LONGEST_DESCRIPTION)
    is_batch: bool = False
    rows: tuple[ManifestRow, ...] = Field(max_length=MOST_ROWS)


class _Manifest(Frozen):
    tracker: _Tracker | None = None


class TrackerCopy(NamedTuple):
    tracker: Tracker
    rows: list[ReceivedRow]


def write_tracker(
    tracker: Tracker, entries: Sequence[ManifestRow], families: Iterable[Sequence[Trace]], path: Path
) -> None:
    if len(entries) > MOST_ROWS:
        raise InputError(f"A receipt holds up to {MOST_ROWS:,} rows of a tracker; send a backup instead.")
    listed = _Tracker.model_validate(tracker._asdict() | {"rows": entries})
    write_archive({"tracker": listed.model_dump(mode="json")}, families, path)


def read_tracker(path: Path, progress: Progress = silent) -> TrackerCopy | None:
    """Read a tracker's receipt without verifying it. None if the file holds a single check."""
    with open_archive(path) as archive:
        if (listed := archive.manifest(_Manifest).tracker) is None:
            return None
        keys = [key for entry in listed.rows for key in (("row", entry.row.id), *(entry.runs or ()))]
        if len(set(keys)) < len(keys):
            raise InputError(f"Receipts cannot open {path.name}: it lists a row or a run twice.")
        rows = []
        for done, entry in enumerate(listed.rows):
            progress("Reading the tracker", done, len(listed.rows))
            rows.append(_received_row(entry, archive.family(entry.runs or ()), path.name))
    return TrackerCopy(Tracker(listed.id, listed.name, listed.description, listed.is_batch), rows)


def _received_row(entry: ManifestRow, family: Sequence[Trace], name: str) -> ReceivedRow:
    """Validate an imported row. No hash covers it, so its promise, senator and news are taken from its check."""
    blank = {"rival": None, "removed": False, "run_id": None, "news": News()}
    if not family:
        return ReceivedRow(entry.row.model_copy(update=blank))
    opening, version = family[0].opening, entry.version
    runs = {(trace.opening.run_id, trace.opening.kind): trace for trace in family}
    standing = version and (runs.get((version.revision_id, "revision")) or runs.get((version.revision_id, "check")))
    if not (version and standing) or (version.rating_id and (version.rating_id, "rating") not in runs):
        raise InputError(f"Receipts cannot open {name}: a row names a revision or a rating that it does not hold.")
    if (opening.desk, opening.job) != ("promise", "check"):
        raise InputError(f"Receipts cannot open {name}: run {opening.run_id} is not the check of a promise.")
    asked = {"run_id": opening.run_id, "text": opening.question, "senator": opening.subject, "fault": ""}
    row = entry.row.model_copy(update=blank | asked | {"news": _news(entry.row.news, standing)})
    return ReceivedRow(row, version, family)


def _news(claimed: News, standing: Trace) -> News:
    keys = {act.key for act in claimed.acts}
    try:
        acts = [act for act in new_acts((), result_of(standing)) if act.key in keys] if keys else []
    except UNUSABLE:
        acts = []
    return News(acts=tuple(acts), notes=claimed.notes)
