"""A tracker's exports, and taking in a colleague's copy."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from receipts_core.config.keys import redact
from receipts_core.disk.outputs import Written, write_output
from receipts_core.errors import InputError
from receipts_core.progress import Progress, silent
from receipts_core.promise.tracker import spreadsheet
from receipts_core.promise.tracker.lines import TrackerLine
from receipts_core.promise.tracker.tracker_receipt import ManifestRow, TrackerCopy, read_tracker, write_tracker
from receipts_core.promise.tracker.web_page import as_web_page
from receipts_core.review.export.page import Page
from receipts_core.review.export.story import story_from
from receipts_core.review.verifying.verification import RunCheck, Verification
from receipts_core.sheets.writing import write_sheet
from receipts_core.store.tracker_merge import MergeOutcome, ReceivedRow, merge, version_of
from receipts_core.store.trackers import Tracker, Trackers
from receipts_core.text.phrases import counted
from receipts_core.trace.chain import Trace
from receipts_core.workspace.saved.reviews import ended_family, page_of
from receipts_core.workspace.saved.verification import store_verification, verify_runs
from receipts_core.workspace.tracking.trackers import lines_of
from receipts_core.workspace.workspace import Workspace


def export_tracker(workspace: Workspace, tracker_id: str, path: Path, progress: Progress = silent) -> Written:
    writers = {".html": _write_page, ".xlsx": _write_sheet, ".csv": _write_sheet, ".receipt": _write_receipt}
    if (write := writers.get(path.suffix.lower())) is None:
        raise InputError(f"Cannot write {path.name}: a tracker's file must end in .html, .xlsx, .csv or .receipt.")
    tracker, lines = Trackers(workspace.database).get(tracker_id), lines_of(workspace, tracker_id)
    if not lines:
        raise InputError(f"“{tracker.name}” has no promises yet, so there is nothing to export.")
    return write_output(workspace.home, path, lambda to: write(workspace, tracker, lines, to, progress))


def _each(lines: Sequence[TrackerLine], progress: Progress) -> Iterator[TrackerLine]:
    for done, line in enumerate(lines):
        progress("Writing promises", done, len(lines))
        yield line


def _page_for(workspace: Workspace, line: TrackerLine) -> Page | None:
    try:
        return page_of(workspace, line.answered.id) if line.answered else None
    except InputError as error:
        raise InputError(f"Cannot export “{line.row.text[:80]}”. {error}") from error


def _write_page(
    workspace: Workspace, tracker: Tracker, lines: Sequence[TrackerLine], path: Path, progress: Progress
) -> None:
    pages = (_page_for(workspace, line) for line in _each(lines, progress))
    stories = [story_from(page) if page else None for page in pages]
    path.write_text(redact(as_web_page(tracker, lines, stories)), encoding="utf-8")


def _write_sheet(
    workspace: Workspace, tracker: Tracker, lines: Sequence[TrackerLine], path: Path, progress: Progress
) -> None:
    cells = partial(spreadsheet.cells, is_batch=tracker.is_batch)
    write_sheet(path, [cells(line, _page_for(workspace, line)) for line in _each(lines, progress)])


def _write_receipt(
    workspace: Workspace, tracker: Tracker, lines: Sequence[TrackerLine], path: Path, progress: Progress
) -> None:
    entries, families = [], []
    for line in _each(lines, progress):
        with workspace.database.reading() as db:
            version = version_of(db, line.row.run_id) if line.row.run_id else None
        family = ended_family(workspace, version.revision_id) if version else []
        runs = tuple(trace.opening.run_id for trace in family) or None
        entries.append(ManifestRow(row=line.row.model_copy(update={"rival": None}), version=version, runs=runs))
        families.append(family)
    write_tracker(tracker, entries, families, path)


class OpenedTracker(NamedTuple):
    copy: TrackerCopy
    verification: Verification
    """The verification of every run in the file, in the order of `traces`."""

    @property
    def traces(self) -> list[Trace]:
        return [trace for sent in self.copy.rows for trace in sent.family]


class Imported(NamedTuple):
    tracker: Tracker
    rows: Counter[MergeOutcome]

    @property
    def sentence(self) -> str:
        added, updated, clashes = self.rows["added"], self.rows["updated"], self.rows["clash"]
        parts = {
            f"{counted(added, 'promise')} added": added,
            f"{counted(updated, 'promise')} updated": updated,
            f"{counted(clashes, 'clash', 'clashes')} with your own work, which stands until you choose": clashes,
        }
        told, name = ", ".join(words for words, count in parts.items() if count), f"“{self.tracker.name}”"
        return f"{name}: {told}." if told else f"{name} already has everything in this file."


def open_tracker_file(workspace: Workspace, path: Path, progress: Progress = silent) -> OpenedTracker | None:
    """Read and verify a receipt. None if it holds one check and no tracker."""
    if (copy := read_tracker(path, progress)) is None:
        return None
    rows: list[ReceivedRow] = []
    checks: list[RunCheck] = []
    for done, sent in enumerate(copy.rows):
        progress("Verifying promises", done, len(copy.rows))
        verification = verify_runs(workspace, sent.family) if sent.family else Verification(runs=())
        rows.append(sent._replace(origin="imported" if verification.passed else "unverified"))
        checks += verification.runs
    return OpenedTracker(copy._replace(rows=rows), Verification(runs=tuple(checks)))


def import_tracker(workspace: Workspace, opened: OpenedTracker, *, anyway: bool = False) -> Imported:
    """Merge the file into the user's trackers. With `anyway`, checks that fail verification come in marked."""
    verification, (tracker, rows) = opened.verification, opened.copy
    verification.check_importable(anyway=anyway)
    outcomes = merge(workspace.database, tracker, rows)
    checks = iter(verification.runs)
    for sent in rows:
        store_verification(workspace, sent.family, Verification(runs=tuple(islice(checks, len(sent.family)))))
    return Imported(Trackers(workspace.database).get(tracker.id), outcomes)
